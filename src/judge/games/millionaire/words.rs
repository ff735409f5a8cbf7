//! A program's output as words and numbers, and the amounts of money, audience shares and dates
//! that they make.

use crate::millionaire::question::Letter;

/// A sequence of letters, in lower case, or a sequence of digits.
pub struct Word {
    pub text: String,
    /// The line of the output, counted from 0.
    pub line: usize,
    /// The punctuation and white space between this word and the next.
    after: String,
}

impl Word {
    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub fn number(&self) -> Option<u64> {
        self.text.parse().ok()
    }

    pub fn letter(&self) -> Option<Letter> {
        Letter::parse(self.text.as_bytes())
    }

    /// Whether the next word belongs to this one, as in "a-d" and "I'd".
    pub fn joins_next(&self) -> bool {
        self.text.len() == 1 && matches!(self.after.trim(), "-" | "–" | ".." | "'" | "’")
    }

    pub fn ends_line(&self) -> bool {
        self.after.contains('\n')
    }
}

pub fn split(whole: &str) -> Vec<Word> {
    let mut words = Vec::new();
    let mut text = whole.trim_start_matches(|c: char| !c.is_alphanumeric());
    let mut line = whole[..whole.len() - text.len()].matches('\n').count();
    while let Some(first) = text.chars().next() {
        let goes_on = |c: char| c.is_alphanumeric() && c.is_ascii_digit() == first.is_ascii_digit();
        let (word, rest) = text.split_at(text.find(|c| !goes_on(c)).unwrap_or(text.len()));
        text = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let after = &rest[..rest.len() - text.len()];
        words.push(Word { text: word.to_lowercase(), line, after: after.into() });
        line += after.matches('\n').count();
    }
    words
}

/// The amount of money that `words` start with, such as `1,000`, `1 000`, `1.000,00` or
/// `10,00,000`.
pub fn amount(words: &[Word]) -> Option<u64> {
    const GROUP_SEPARATORS: [&str; 9] =
        [",", ".", " ", "'", "’", "_", "\u{a0}", "\u{2009}", "\u{202f}"];
    words.first()?.number()?;
    let groups = words.windows(2).take_while(|pair| {
        let is_group = pair[1].number().is_some() && matches!(pair[1].text.len(), 2 | 3);
        is_group
            && GROUP_SEPARATORS.contains(&&*pair[0].after)
            && (pair[1].text.len() == 3 || pair[0].after == ",")
    });
    // Two digits at the end are cents.
    let count = 1 + (1..=groups.count()).rfind(|&last| words[last].text.len() == 3).unwrap_or(0);
    let digits: String = words[..count].iter().map(|word| &*word.text).collect();
    digits.parse().ok()
}

/// Each audience poll in `words`, as the shares of A to D. The shares must add up to 100, give or
/// take 3 for rounding.
pub fn polls(words: &[Word]) -> Vec<[f64; 4]> {
    let letters =
        (0..words.len()).filter_map(|at| Some((words[at].letter()?, share(&words[at..])?)));
    let shares: Vec<(Letter, f64)> = letters.collect();
    let poll = |four: &[(Letter, f64)]| {
        let mut poll = [f64::NAN; 4];
        four.iter().for_each(|&(letter, share)| poll[letter as usize] = share);
        (97.0..=103.0).contains(&poll.iter().sum::<f64>()).then_some(poll)
    };
    shares.windows(4).filter_map(poll).collect()
}

/// The share of the letter that `words` start with: the first percentage before the next letter
/// or the line's end, or else the first number. A bar, the option or a count may come between.
fn share(words: &[Word]) -> Option<f64> {
    let is_own = |pair: &&[Word]| !pair[0].ends_line() && pair[1].letter().is_none();
    let mut own = &words[1..=words.windows(2).take_while(is_own).count()];
    let mut first = None;
    while let [word, rest @ ..] = own {
        let (text, last) = match rest.first() {
            Some(next) if matches!(&*word.after, "." | ",") && next.number().is_some() => {
                (format!("{}.{}", word.text, next.text), next)
            }
            _ => (word.text.clone(), word),
        };
        let value = word.number().and_then(|_| text.parse().ok());
        if value.is_some() && last.after.trim_start().starts_with('%') {
            return value;
        }
        (first, own) = (first.or(value), rest);
    }
    first
}

/// Whether `words` have this date. In digits, the order may be year-month-day, day-month-year or
/// month-day-year, and the year may have two digits. The month may also be a name in any language,
/// so any word of three or more letters near the day is accepted as the month.
pub fn has_date(words: &[Word], [year, month, day]: [u64; 3]) -> bool {
    let is_year = |word: &Word| [year, year % 100].map(Some).contains(&word.number());
    let is_day = |word: &Word| word.number() == Some(day);
    let is_name = |word: &Word| word.number().is_none() && word.text.chars().count() > 2;
    let in_digits = words.windows(3).any(|three| {
        let orders = [[0, 1, 2], [2, 1, 0], [2, 0, 1]].map(|order| order.map(|at| &three[at]));
        orders.iter().any(|[y, m, d]| is_year(y) && m.number() == Some(month) && is_day(d))
    });
    // A month's name stands beside the day or a word away from it, as in "25th of March". If the
    // day is one of three numbers with punctuation between them, that is a date in digits, which is
    // checked above.
    let in_words = (0..words.len()).filter(|&at| is_day(&words[at])).any(|at| {
        let near = &words[at.saturating_sub(1)..words.len().min(at + 4)];
        let around_day = &words[at.saturating_sub(2)..words.len().min(at + 3)];
        let is_in_digits = |three: &[Word]| {
            let joins = |word: &Word| matches!(word.after.trim(), "-" | "." | "/");
            three.iter().all(|word| word.number().is_some()) && three[..2].iter().all(joins)
        };
        let has_year = (0..words.len()).any(|other| other != at && is_year(&words[other]));
        has_year && near.iter().any(is_name) && !around_day.windows(3).any(is_in_digits)
    });
    let in_one_number =
        words.iter().any(|word| word.number() == Some(year * 10_000 + month * 100 + day));
    in_digits || in_words || in_one_number
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_read_in_any_style() {
        for text in ["125000", "$125,000.", "125 000 Ft", "125.000,00 €", "125'000.–", "1,25,000/-"]
        {
            assert_eq!(amount(&split(text)).unwrap(), 125_000, "{text}");
        }
        for text in ["100 2026-12-25", "100,00", "100.00 25.12.", "100, 200 more", "100 12/25/26"] {
            assert_eq!(amount(&split(text)).unwrap(), 100, "{text}");
        }
    }

    #[test]
    fn shares_are_read_in_any_style() {
        for text in [
            "A 10% B 60% C 0% D 30%",
            "A 100 fős közönség: a=10 b=60 c=0 d=30.",
            "B: Zeb ###### 180 votes (60.0 %)\nD: 90 (30,0%)\nA: 30 (10%)\nC: 0 (0%)\n1) New",
        ] {
            assert_eq!(polls(&split(text)), [[10.0, 60.0, 0.0, 30.0]], "{text}");
        }
        for text in ["A 10% B 60% C 0% D 10%", "A 10% B 60% B 0% D 30%", "a, b, c, d, 50, 50"] {
            assert!(polls(&split(text)).is_empty(), "{text}");
        }
    }

    #[test]
    fn a_date_needs_its_year_month_and_day() {
        let has = |text| has_date(&split(text), [2026, 3, 25]);
        for text in
            ["2026-03-25T08:00", "3/25/26", "2026. márc. 25.", "March 25th, 2026", "20260325"]
        {
            assert!(has(text), "{text}");
        }
        assert!(has("el 25 de marzo de 2026") && has("Wed Mar 25 08:45:00 2026"));
        for text in
            ["2026-02-25", "126-03-25", "March 2026", "25.03.", "Ada 2026-02-25 won", "08:45"]
        {
            assert!(!has(text), "{text}");
        }
    }
}

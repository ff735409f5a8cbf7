//! The labels that people put on options and keys, such as `A) ` and `Option B`.

use super::header::Heading;
use crate::millionaire::question::Letter;

/// What may follow the letter of a label. Every mark but the bracket needs its space. Otherwise the
/// options `A-Team`, `B-movie`, `C-section` and `D-Day` would lose their first letters.
const MARKS: [&str; 5] = [")", ": ", ". ", " - ", " – "];

/// The letter of the label that `text` starts with, and the text after the label.
#[inline]
pub fn split(text: &str) -> Option<(Letter, &str)> {
    let (letter, rest) = text.strip_prefix('(').unwrap_or(text).split_at_checked(1)?;
    let letter = Letter::parse(letter.as_bytes())?;
    let rest = MARKS.iter().find_map(|mark| rest.strip_prefix(mark))?.trim_start();
    (!rest.is_empty()).then_some((letter, rest))
}

/// The options as they are, and then without each layer of labels. They have a layer if option A is
/// labelled A, option B is labelled B, and so on. `A) A. Lincoln` may have two.
pub fn peel(options: [&str; 4]) -> impl Iterator<Item = [&str; 4]> {
    std::iter::successors(Some(options), |&(mut options)| {
        for (option, own) in options.iter_mut().zip(Letter::ALL) {
            *option = split(option).filter(|&(letter, _)| letter == own)?.1;
        }
        Some(options)
    })
}

/// How many of a bank's questions have labels. Only in a bank where most do are they really labels,
/// and not the initials of `A. Lincoln`, `B. Obama`, `C. Coolidge` and `D. Trump`.
#[derive(Default)]
pub struct LabelCounts {
    /// The count of questions with at least 0 layers of labels, with at least 1, and so on.
    by_layers: Vec<usize>,
}

impl LabelCounts {
    pub fn add(&mut self, options: [&str; 4]) {
        for layers in 0..peel(options).count() {
            match self.by_layers.get_mut(layers) {
                Some(count) => *count += 1,
                None => self.by_layers.push(1),
            }
        }
    }

    /// The count of layers that most questions have.
    pub fn usual_layers(&self) -> usize {
        let [all, labelled @ ..] = &self.by_layers[..] else { return 0 };
        labelled.iter().take_while(|&count| 2 * count > *all).count()
    }
}

/// Reads a key such as `b)`, `B. Paris`, `Option B`, `ANSWER: B` or `choice_2`.
pub fn key(text: &str) -> Option<Letter> {
    if let Some((letter, _)) = split(text) {
        return Some(letter);
    }
    let text = text.trim_matches(|c: char| c.is_ascii_punctuation());
    let (word, last) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let word = word.trim_end_matches([' ', '_', '-', ':']);
    let letter = match last.as_bytes() {
        [digit @ b'1'..=b'4'] if !word.is_empty() => Letter::ALL[usize::from(digit - b'1')],
        letter => Letter::parse(letter)?,
    };
    (word.is_empty() || Heading::is_word_for_option(word)).then_some(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_lose_their_labels_only_if_each_has_its_own() {
        for options in [
            ["A) w", "B) x", "C) y", "D)z"],
            ["a: w", "b: x", "c: y", "d: z"],
            ["A - w", "B - x", "C - y", "D - z"],
            ["(A) A. w", "(B) B. x", "(C) C. y", "(D) D. z"],
        ] {
            assert_eq!(peel(options).last(), Some(["w", "x", "y", "z"]));
        }
        for options in [
            ["A-Team", "B-movie", "C-section", "D-Day"],
            ["A:\\", "B:\\", "C:\\", "D:\\"],
            ["A)", "B)", "C)", "D)"],
            ["A. Smith", "C. Darwin", "B. Pascal", "D. Hume"],
            ["A) w", "B) x", "C) y", "z"],
        ] {
            assert_eq!(peel(options).last(), Some(options));
        }
    }

    #[test]
    fn a_key_may_be_written_as_a_label() {
        for text in
            ["b", "b)", "(B)", "B.", "B. Paris", "Option B", "ANSWER: B", "optionB", "opt_2"]
        {
            assert_eq!(key(text), Some(Letter::B), "{text}");
        }
        for text in ["", "2", "é", "Vitamin B", "Bob", "option 5", "Option A, B", "A or B"] {
            assert_eq!(key(text), None, "{text}");
        }
    }
}

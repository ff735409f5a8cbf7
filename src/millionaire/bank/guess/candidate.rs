//! A candidate is one way to read a sample: a column for the question, some for the options, and a
//! key. Candidates are ranked by their score.

use super::column::Column;
use super::key::{self, Answers};
use super::options::{self, MOST_ODDNESS, OptionColumns};
use super::scale;
use crate::millionaire::bank::read::{Heading, Key, KeyForm, Layout, Role};
use crate::millionaire::question::Letter;

/// A candidate is clearly better than another only if its score is higher by this much.
const CLEAR_LEAD: f64 = 3.0;

/// The question, the options and the key are given as indexes into `columns`.
pub struct Candidate<'a> {
    columns: &'a [Column<'a>],
    question: usize,
    pub options: OptionColumns,
    pub key: Key,
    answers: Answers,
    score: f64,
}

impl<'a> Candidate<'a> {
    /// The candidates, the best first.
    pub fn all(columns: &'a [Column]) -> Vec<Self> {
        let keys: [Vec<Key>; 3] = [3, 4, 5].map(|count| key::in_columns(columns, count));
        let mut all: Vec<Self> = Vec::new();
        for (options, is_labelled) in options::possible(columns) {
            let spare = keys[options.len() - 3]
                .iter()
                .filter(|key| !options.iter().any(|&at| key.column() == Some(at)));
            let spare = spare.map(|&key| key::as_numbered(columns, &options, key));
            let keys = key::fixed(columns, &options).into_iter().chain(spare);
            all.extend(keys.filter_map(|key| Self::new(columns, &options, is_labelled, key)));
        }
        // Drop the candidates that fit only a few rows. For example, the rows that a stray
        // separator has shifted would fit a layout of their own.
        let keyed = all.iter().filter(|one| one.options.len() > 3 && one.key.column().is_some());
        let most_rows: usize = keyed.map(Self::rows).max().unwrap_or(0);
        let is_common = |rows: usize| 2 * rows > most_rows && 10 * rows >= columns[0].cells.len();
        all.retain(|one| is_common(one.rows()) || one.has_named_key());
        all.sort_by(|one, other| other.score.total_cmp(&one.score));
        all
    }

    fn new(
        columns: &'a [Column],
        options: &OptionColumns,
        is_labelled: bool,
        key: Key,
    ) -> Option<Self> {
        let answers = Answers::of(columns, options, key)?;
        let question: usize = likeliest_question(columns, options, key)?;
        // Options that are unlike each other are accepted if the columns come in the order
        // question, options, key. The key must then name option D in some row, which shows that
        // there are four options, or be a letter in the column where the default layout has it.
        let names_d = match key {
            Key::Column(_, KeyForm::Text) => answers.spread() == 4,
            _ => answers.numbers.contains(&3),
        };
        let has_usual_order = (question + 1, Some(question + 5)) == (options[0], key.column())
            && (names_d || key == Key::Column(6, KeyForm::Letter));
        let new = Self { columns, question, options: options.clone(), key, answers, score: 0.0 };
        let is_named = is_labelled || key.column().is_none() && new.is_trusted();
        let oddness =
            if is_named { 0.0 } else { options::oddness(columns, options, &new.answers.rows) };
        let score: f64 = new.score(is_labelled, oddness.min(MOST_ODDNESS));
        (oddness <= MOST_ODDNESS || has_usual_order).then_some(Self { score, ..new })
    }

    /// Adds up the evidence for this candidate.
    ///
    /// Each sign below has a weight. A key also gets a point for each option that it ever names,
    /// unless it names them in a regular order, as a column of levels or groups would. Points are
    /// taken off for options that are unlike each other, and for rows in which the key names no
    /// option. That penalty grows with the count of rows, since it is then less likely to be
    /// chance.
    fn score(&self, is_labelled: bool, oddness: f64) -> f64 {
        let (count, spread) = (self.options.len(), self.answers.spread());
        let signs: [(bool, f64); 11] = [
            // The header calls the column the key.
            (self.has_named_key(), 16.0),
            // The options are labelled A to D, and there is a key to go with those labels.
            (is_labelled && self.key.column().is_some(), 8.0),
            // Four options are usual. Five are as good if the key names each of them.
            (count == 4 || spread == 5, 5.0),
            // Of three or five columns, one that is never right is probably no option.
            (count != 4 && spread < count && !is_labelled, -4.0),
            // Options usually stand side by side.
            (self.options.windows(2).any(|pair| pair[0] + 1 != pair[1]), -2.0),
            // A cell seldom repeats one of the options by chance.
            (matches!(self.key, Key::Column(_, KeyForm::Text)), 5.0),
            // A letter is a better sign of a key than a number, which may be a level.
            (matches!(self.key, Key::Column(_, KeyForm::Letter | KeyForm::Label)), 2.0),
            // Any table can be read as if one column were always right, so that shows little.
            (matches!(self.key, Key::Fixed(_)), -4.0),
            // The key usually comes directly after the options.
            (self.key_comes_next(), 1.0),
            // This is the default layout, but with a key that counts from 0.
            (self.options == [2, 3, 4, 5] && self.key == Key::Column(6, KeyForm::Number(0)), 3.0),
            // The question usually comes before its options.
            (self.question > self.options[0], -3.0),
        ];
        let for_signs: f64 = signs.iter().filter(|sign| sign.0).map(|sign| sign.1).sum();
        let for_spread: f64 = if self.answers.are_regular() { 1.0 } else { spread as f64 };
        let misfit: f64 = oddness + 2.0 * self.answers.failures as f64 / self.rows() as f64;
        for_signs + for_spread - misfit * 6.0 * (self.rows().min(16) as f64).sqrt()
    }

    /// The count of the sample's rows in which the key names an option.
    pub fn rows(&self) -> usize {
        self.answers.rows.len()
    }

    /// Whether the key may be used without asking. Otherwise the bank is refused, and this
    /// candidate may be suggested to the user.
    pub fn is_trusted(&self) -> bool {
        let is_wrong = |&&at: &&usize| self.columns[at].heading == Some(Heading::Wrong);
        let answers = &self.answers;
        match self.key {
            Key::Fixed(_) => {
                self.has_named_key() && self.options.iter().filter(is_wrong).count() == 3
            }
            Key::Column(_, form) if form == KeyForm::Text || self.has_named_key() => true,
            Key::Column(..) if self.has_digits_under_another_name() => false,
            // A column of numbers may hold levels. But levels start at 1 and seldom stop at 4, so a
            // 0 or a 4 speaks for a key. Without either, the column must follow the options, and
            // must have few rows or mostly one value.
            Key::Column(_, KeyForm::Number(first)) => {
                let has_extreme = first == 0 || answers.numbers.contains(&3);
                let is_in_place =
                    self.key_comes_next() && (!answers.are_many() || answers.have_a_favourite());
                !self.key_is_level() && (has_extreme && answers.spread() > 1 || is_in_place)
            }
            Key::Column(..) => true,
        }
    }

    /// Whether the key is a number, and the header has a word over it that does not name a key.
    pub fn has_digits_under_another_name(&self) -> bool {
        matches!(self.key, Key::Column(_, KeyForm::Number(_)))
            && self.key_header().contains(char::is_alphabetic)
            && !self.has_named_key()
    }

    /// Whether the key is read as counting from 1, although nothing shows that it does. A key that
    /// names the last option of its row would show it, and so would a header that numbers them.
    pub fn may_count_from_0(&self) -> bool {
        let Key::Column(at, KeyForm::Number(1)) = self.key else { return false };
        let names_last = |(&row, &number): (&usize, &usize)| {
            self.options
                .get(number + 1)
                .is_none_or(|&next| self.columns[next].cells[row].is_blank())
        };
        !self.answers.rows.iter().zip(&self.answers.numbers).any(names_last)
            && key::first_number(self.columns, &self.options, at) != Some(1)
    }

    /// Whether the key looks like a column of levels: its numbers are sorted or in long runs, or it
    /// stands before the question.
    pub fn key_is_level(&self) -> bool {
        matches!(self.key, Key::Column(at, KeyForm::Number(_))
            if at < self.question || self.answers.are_many() && self.answers.are_grouped())
    }

    fn key_comes_next(&self) -> bool {
        self.key.column() == self.options.iter().max().map(|last| last + 1)
    }

    /// The count of options that are right in at least one row.
    pub fn spread(&self) -> usize {
        self.answers.spread()
    }

    /// What the header calls the column that the right answers come from. It is empty if the table
    /// has no header.
    pub fn key_header(&self) -> &'a str {
        match self.key {
            Key::Column(at, _) => self.columns[at].name,
            Key::Fixed(number) => self.columns[self.options[number]].name,
        }
    }

    pub fn has_named_key(&self) -> bool {
        match self.key {
            Key::Column(at, _) => self.columns[at].heading == Some(Heading::Key),
            Key::Fixed(_) => key::named_right(self.columns, &self.options).is_some(),
        }
    }

    /// Whether the two give the same right option in nearly all the rows that they share.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let right = |one: &Self, row: usize| {
            let number: usize = one.answers.numbers[one.answers.rows.binary_search(&row).ok()?];
            Some(self.columns[one.options[number]].cells[row].value())
        };
        let both =
            self.answers.rows.iter().filter_map(|&row| right(self, row).zip(right(other, row)));
        let differences = both.filter(|(one, other)| one != other);
        10 * differences.count() <= self.rows()
    }

    /// Whether `other` casts doubt on this candidate.
    ///
    /// To do so, `other` must be trusted, and must give other right answers or have only three
    /// options. It must also come close: either in score, or by having the same options and its key
    /// in a place where a key is expected.
    pub fn is_rivalled_by(&self, other: &Self) -> bool {
        let is_in_place = match self.key {
            Key::Fixed(_) => true,
            Key::Column(at, _) if other.key.column() == Some(at) => true,
            Key::Column(_, form) => {
                other.key_comes_next() && form != KeyForm::Text && !self.has_named_key()
            }
        };
        let is_close =
            self.options == other.options && is_in_place || other.score > self.score - CLEAR_LEAD;
        is_close && other.is_trusted() && (other.options.len() == 3 || !self.agrees_with(other))
    }

    /// The layout from the table's first column on, with a level or a rank if there is one.
    pub fn layout(&self) -> Option<Layout> {
        self.layout_with(self.key)
    }

    fn layout_with(&self, key: Key) -> Option<Layout> {
        let mut played: OptionColumns = self.options.clone();
        if key == Key::Fixed(4) {
            // Of five options, the last wrong one is left out.
            played.remove(3);
        }
        let role = |(at, letter): (usize, Letter)| match key {
            Key::Column(..) => (at, Role::Option(letter)),
            Key::Fixed(right) if self.options[right] == at => (at, Role::Right),
            Key::Fixed(_) => (at, Role::Wrong),
        };
        let mut roles: Vec<(usize, Role)> = vec![(self.question, Role::Question)];
        roles.extend(played.into_iter().zip(Letter::ALL).map(role));
        if let Key::Column(at, form) = key {
            roles.push((at, Role::Key(form)));
        }
        let is_spare =
            |at: &usize| !self.options.contains(at) && roles.iter().all(|used| used.0 != *at);
        roles.extend(scale::choose(self.columns, (0..self.columns.len()).filter(is_spare)));

        let offset = |at: usize| self.columns[at].place - self.columns[0].place;
        let mut list = vec![Role::Ignored; 1 + roles.iter().map(|&(at, _)| offset(at)).max()?];
        roles.into_iter().for_each(|(at, role)| list[offset(at)] = role);
        Layout::new(list).ok()
    }

    /// Whether this is `other` with a fifth option, and the same kind of key.
    fn adds_fifth_option_to(&self, other: &Self) -> bool {
        let same_key = if other.key == Key::Fixed(3) { Key::Fixed(4) } else { other.key };
        (self.options.len(), other.options.len(), self.key) == (5, 4, same_key)
            && other.options.iter().all(|at| self.options.contains(at))
            && !(other.key.column().is_none() && other.has_named_key())
    }
}

/// The layouts of the `offered` candidates, without those that cannot be played.
///
/// If `all` the candidates show that there may be five options, the options are counted from the
/// first of the five. Keys that may count from 0 or from 1 are offered in both ways.
pub fn layouts_to_offer(offered: &[&Candidate], all: &[Candidate]) -> Vec<Layout> {
    let mut layouts: Vec<Layout> = Vec::new();
    for &one in offered {
        let one: &Candidate = all.iter().find(|five| five.adds_fifth_option_to(one)).unwrap_or(one);
        let doubtful: Option<usize> = one.key.column().filter(|_| one.may_count_from_0());
        let from_0 = doubtful.and_then(|at| one.layout_with(Key::Column(at, KeyForm::Number(0))));
        for layout in one.layout().into_iter().chain(from_0) {
            if !layouts.contains(&layout) {
                layouts.push(layout);
            }
        }
    }
    layouts
}

/// The unused column that looks most like the question. Gives `None` if that column stands between
/// the options, since they are then the wrong columns.
fn likeliest_question(columns: &[Column], options: &[usize], key: Key) -> Option<usize> {
    let (first, last) = (*options.iter().min()?, *options.iter().max()?);
    // An explanation looks much like a question, but comes after the options.
    let score = |at: usize| columns[at].question_score * if at < first { 1.25 } else { 1.0 };
    let is_spare =
        |&at: &usize| !options.contains(&at) && Some(at) != key.column() && score(at) > 0.0;
    let best = (0..columns.len())
        .filter(is_spare)
        .min_by(|&one, &other| score(other).total_cmp(&score(one)));
    best.filter(|at| !(first..last).contains(at))
}

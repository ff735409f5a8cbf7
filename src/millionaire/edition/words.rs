//! The words that a player types: the English ones, which always work, and an edition's own.

use crate::console::lookup;
use crate::millionaire::rules::aids::Aid;
use crate::millionaire::rules::question::Letter;
use crate::millionaire::rules::round::Move;

/// Something that a prompt takes.
pub trait Command: Copy + PartialEq + 'static {
    /// The main word for a command comes before any other word for it.
    const ENGLISH: &[(&str, Self)];

    fn english(self) -> &'static str {
        Self::ENGLISH.iter().find(|(_, command)| *command == self).map_or("", |(word, _)| word)
    }
}

/// What the menu offers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    NewGame,
    Ranking,
    Exit,
}

impl Command for Choice {
    const ENGLISH: &[(&str, Self)] = &[
        ("new", Self::NewGame),
        ("1", Self::NewGame),
        ("ranking", Self::Ranking),
        ("2", Self::Ranking),
        ("exit", Self::Exit),
        ("3", Self::Exit),
    ];
}

impl Command for Move {
    const ENGLISH: &[(&str, Self)] = &[
        ("a", Self::Answer(Letter::A)),
        ("b", Self::Answer(Letter::B)),
        ("c", Self::Answer(Letter::C)),
        ("d", Self::Answer(Letter::D)),
        ("50:50", Self::Use(Aid::FiftyFifty)),
        ("50", Self::Use(Aid::FiftyFifty)),
        ("audience", Self::Use(Aid::Audience)),
        ("phone", Self::Use(Aid::Phone)),
        ("stop", Self::Stop),
    ];
}

/// What an answer to a prompt asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request<T> {
    Command(T),
    Help,
    /// To end the run, as the end of input does.
    Leave,
}

/// An edition's own words for the commands of one prompt.
#[derive(Debug, PartialEq)]
pub struct Vocabulary<T>(Vec<(String, T)>);

impl<T> Default for Vocabulary<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Command> Vocabulary<T> {
    pub fn meaning(&self, item: &[u8]) -> Option<T> {
        lookup(item, T::ENGLISH).or_else(|| {
            let typed = str::from_utf8(item).ok()?;
            // Most words are typed just as they are listed, and changing their case is slow.
            if let Some(&(_, command)) = self.0.iter().find(|(word, _)| word == typed) {
                return Some(command);
            }
            // Skip the English words. They were tried above, where only ASCII letter case is
            // ignored.
            let mut own = self.0.iter().filter(|(word, _)| !is_english::<T>(word));
            own.find(|(word, _)| is_same_word(word, typed)).map(|&(_, command)| command)
        })
    }

    /// What a person means by a word with other punctuation, such as `b)` or `50/50`, or else by
    /// the start of a word. `None` if that leaves any doubt.
    pub fn loose_meaning(&self, item: &[u8]) -> Option<Request<T>> {
        let bare =
            |word: &str| without_case(word).filter(|c| c.is_alphanumeric()).collect::<String>();
        let typed = bare(str::from_utf8(item).ok()?);
        if typed.is_empty() {
            return item.contains(&b'?').then_some(Request::Help);
        }
        let requests = || {
            let commands =
                self.all().map(|(word, command)| (bare(word), Request::Command(command)));
            commands.chain([(bare("help"), Request::Help)])
        };
        let is_whole = requests().any(|(word, _)| word == typed);
        let mut fitting = requests()
            .filter(|(word, _)| if is_whole { *word == typed } else { word.starts_with(&typed) });
        let (_, first) = fitting.next()?;
        fitting.all(|(_, other)| other == first).then_some(first)
    }

    /// The word that is shown for `command`.
    pub fn word(&self, command: T) -> &str {
        let own = self.0.iter().find(|(_, other)| *other == command);
        own.map_or_else(|| command.english(), |(word, _)| word)
    }

    pub(super) fn set<'a>(&mut self, command: T, words: impl Iterator<Item = &'a str>) {
        self.0.retain(|(_, other)| *other != command);
        self.0.extend(words.map(|word| (word.into(), command)));
    }

    /// Whether `word` stands for two commands.
    pub(super) fn is_ambiguous(&self, word: &str) -> bool {
        let mut meanings = self.all().filter(|(other, _)| is_same_word(word, other));
        meanings.next().is_some_and(|(_, first)| meanings.any(|(_, other)| other != first))
    }

    fn all(&self) -> impl Iterator<Item = (&str, T)> {
        T::ENGLISH.iter().copied().chain(self.0.iter().map(|(word, command)| (&**word, *command)))
    }
}

fn is_english<T: Command>(word: &str) -> bool {
    lookup(word.as_bytes(), T::ENGLISH).is_some()
}

fn is_same_word(one: &str, other: &str) -> bool {
    without_case(one).eq(without_case(other))
}

/// Changing case both ways also joins `ß` with `SS`, and a final `ς` with `σ`.
fn without_case(word: &str) -> impl Iterator<Item = char> {
    // The Turkish `İ` leaves this behind when it is made lower case.
    const DOT_ABOVE: char = '\u{307}';
    let letters = word.chars().flat_map(char::to_lowercase).flat_map(char::to_uppercase);
    letters.filter(|&letter| letter != DOT_ABOVE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn own_words_work_in_any_letter_case_beside_the_english_ones() {
        let mut moves = Vocabulary::default();
        moves.set(Move::Stop, ["megállok", "Schluß", "bitir", "τέλος"].into_iter());
        for typed in ["MEGÁLLOK", "SCHLUSS", "BİTİR", "ΤΈΛΟΣ", "Stop"] {
            assert_eq!(moves.meaning(typed.as_bytes()), Some(Move::Stop), "{typed}");
        }
        assert_eq!(moves.meaning(b"megallok"), None);
        assert_eq!(
            [Move::Stop, Move::Use(Aid::Phone)].map(|m| moves.word(m)),
            ["megállok", "phone"]
        );
    }

    #[test]
    fn a_person_may_punctuate_a_word_or_cut_it_short_while_it_stays_clear() {
        let mut moves = Vocabulary::default();
        moves.set(Move::Use(Aid::Audience), ["Hallgatók", "segítség"].into_iter());
        for (word, forms) in [
            ("a", ["a)", "(A)", "a."]),
            ("50:50", ["50/50", "50-50", "5"]),
            ("audience", ["au", "HALLGATÓ", "se"]),
        ] {
            let request = moves.meaning(word.as_bytes()).map(Request::Command);
            assert_eq!(forms.map(|form| moves.loose_meaning(form.as_bytes())), [request; 3]);
        }
        assert_eq!(
            ["?", "he"].map(|form| moves.loose_meaning(form.as_bytes())),
            [Some(Request::Help); 2]
        );
        for unclear in ["h", "s", "ab", "stops", ")", "e"] {
            assert_eq!(moves.loose_meaning(unclear.as_bytes()), None, "{unclear}");
        }
    }

    #[test]
    fn a_letter_that_only_folds_to_an_english_one_is_not_taken() {
        let mut moves = Vocabulary::default();
        moves.set(Move::Stop, ["stop"].into_iter());
        assert_eq!(moves.meaning("ſtop".as_bytes()), None);
    }
}

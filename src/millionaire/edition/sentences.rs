//! The sentences of an edition, and filling in their blanks.

use std::fmt::{self, Display};

/// Makes a field for each name, which is also its name in an edition's file.
macro_rules! sentences {
    ($($name:ident)*) => {
        #[derive(Debug, Default, PartialEq)]
        pub struct Sentences {
            $(pub $name: Sentence,)*
        }

        impl Sentences {
            pub(super) fn named(&mut self, name: &str) -> Option<&mut Sentence> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

sentences! {
    title menu_new menu_ranking menu_exit ask_choice ask_name ranking_title ranking_empty
    question ask_answer friend correct correct_safe correct_last wrong stopped result starting_over
    choose_again name_again
    not_in_menu name_too_long name_broken not_a_move option_removed aid_used
    welcome about_safe about_fifty about_audience about_phone about_used about_stop about_help
    ranking_more
}

/// What goes in a sentence's blanks, by their names.
pub type Values<'a> = &'a [(&'a str, &'a dyn Display)];

/// Text in which a name in braces is a blank.
#[derive(Debug, Default, PartialEq)]
pub struct Sentence {
    /// Each blank's name, after the text that leads up to it.
    pieces: Vec<(String, String)>,
    end: String,
}

impl Sentence {
    /// `None` if a brace has no partner.
    pub(super) fn parse(mut text: &str) -> Option<Self> {
        let mut pieces = Vec::new();
        while let Some((before, rest)) = text.split_once('{') {
            let blank;
            (blank, text) = rest.split_once('}').filter(|_| !before.contains('}'))?;
            pieces.push((before.into(), blank.into()));
        }
        (!text.contains('}')).then(|| Self { pieces, end: text.into() })
    }

    pub(super) fn blanks(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().map(|(_, blank)| blank.as_str())
    }

    /// A sentence that has no blanks.
    pub fn text(&self) -> &str {
        debug_assert!(self.pieces.is_empty());
        &self.end
    }

    /// The sentence with each blank filled by the value of that name.
    pub fn with<'a>(&'a self, values: Values<'a>) -> impl Display {
        Filled(self, values)
    }
}

struct Filled<'a>(&'a Sentence, Values<'a>);

impl Display for Filled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(sentence, values) = self;
        for (text, blank) in &sentence.pieces {
            f.write_str(text)?;
            if let Some((_, value)) = values.iter().find(|(name, _)| name == blank) {
                value.fmt(f)?;
            }
        }
        f.write_str(&sentence.end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blanks_come_in_any_order_and_a_value_is_never_taken_for_one() {
        let sentence = Sentence::parse("{b}, {a} and {b}!").unwrap();
        assert_eq!(sentence.with(&[("a", &"{b}"), ("b", &2)]).to_string(), "2, {b} and 2!");
    }

    #[test]
    fn every_brace_needs_its_partner() {
        for text in ["{", "}", "}{a}", "{a}}", "{a} {b"] {
            assert_eq!(Sentence::parse(text), None, "{text}");
        }
    }
}

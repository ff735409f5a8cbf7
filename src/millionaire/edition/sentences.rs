//! The sentences of an edition, and filling in their blanks.

const BRACES: [char; 2] = ['{', '}'];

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
pub type Values<'a> = &'a [(&'a str, &'a str)];

/// Text in which a name in braces is a blank. The pieces alternate: text, a blank's name, text, and
/// so on.
#[derive(Debug, Default, PartialEq)]
pub struct Sentence(Vec<String>);

impl Sentence {
    pub(super) fn new(text: &str) -> Self {
        Self(text.split(BRACES).map(String::from).collect())
    }

    fn blanks(&self) -> Vec<&str> {
        self.0.iter().skip(1).step_by(2).map(String::as_str).collect()
    }

    /// Checks that `text` can replace this sentence. An error is the rest of a message that starts
    /// with the sentence's name.
    pub(super) fn check_stand_in(&self, text: &str) -> Result<(), String> {
        let stand_in = Self::new(text);
        let (known, used) = (self.blanks(), stand_in.blanks());
        if text.matches(BRACES).collect::<String>() != "{}".repeat(used.len()) {
            return Err("has a brace with no partner".into());
        }
        match used.iter().find(|blank| !known.contains(blank)) {
            None if text.is_empty() => Err("has no text".into()),
            None => Ok(()),
            Some(blank) if known.is_empty() => Err(format!("has no blanks, so not {{{blank}}}")),
            Some(blank) => {
                Err(format!("has no blank {{{blank}}}, only {{{}}}", known.join("}, {")))
            }
        }
    }

    /// All of a sentence that has no blanks.
    pub fn text(&self) -> &str {
        &self.0[0]
    }

    /// The sentence with each blank filled by the value of that name.
    pub fn with(&self, values: Values) -> String {
        let mut text = String::with_capacity(80);
        for (index, piece) in self.0.iter().enumerate() {
            if index % 2 == 0 {
                text += piece;
            } else if let Some((_, value)) = values.iter().find(|(name, _)| name == piece) {
                text += value;
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blanks_come_in_any_order_and_a_value_is_never_taken_for_one() {
        let sentence = Sentence::new("{b}, {a} and {b}!");
        assert_eq!(sentence.with(&[("a", "{b}"), ("b", "2")]), "2, {b} and 2!");
    }

    #[test]
    fn every_brace_needs_its_partner() {
        for text in ["{", "}", "}{a}", "{a}}", "{a} {b"] {
            assert!(
                Sentence::new("{a}{b}").check_stand_in(text).unwrap_err().contains("partner"),
                "{text}"
            );
        }
    }
}

//! Which column of a bank holds what.

use std::fmt::{self, Display};

use super::label;
use super::number::whole_number;
use crate::console::{Quoted, lookup};
use crate::millionaire::question::Letter;

const DEFAULT: &str = "level,question,a,b,c,d,key";

const NAMES: [(&str, Role); 15] = [
    ("level", Role::Level),
    ("rank", Role::Rank),
    ("question", Role::Question),
    ("a", Role::Option(Letter::A)),
    ("b", Role::Option(Letter::B)),
    ("c", Role::Option(Letter::C)),
    ("d", Role::Option(Letter::D)),
    ("key", Role::Key(KeyForm::Letter)),
    ("key0", Role::Key(KeyForm::Number(0))),
    ("key1", Role::Key(KeyForm::Number(1))),
    ("label", Role::Key(KeyForm::Label)),
    ("answer", Role::Key(KeyForm::Text)),
    ("right", Role::Right),
    ("wrong", Role::Wrong),
    ("-", Role::Ignored),
];

/// What a column is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Level,
    Rank,
    Question,
    Option(Letter),
    Key(KeyForm),
    Right,
    Wrong,
    Ignored,
}

/// How a key names the right option.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyForm {
    Letter,
    /// By its number, counting from this one.
    Number(usize),
    /// By a letter with something round it, such as `B)` or `Option B`.
    Label,
    Text,
}

/// How a row shows which option is right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Column(usize, KeyForm),
    /// It is always the option with this index.
    Fixed(usize),
}

/// The role of each column. Columns are counted from the table's first, and not from the sheet's.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    roles: Vec<Role>,
    /// The columns that are not ignored: level or rank, question, options, and key.
    pub used: Vec<(usize, Role)>,
    pub level: Option<usize>,
    pub rank: Option<usize>,
    pub question: usize,
    pub options: [usize; 4],
    pub key: Key,
    /// Whether this layout is used only because `--columns` was not given.
    pub is_default: bool,
}

impl Layout {
    /// Reads the list of `--columns`. An error is the rest of a sentence that starts with the flag.
    pub fn parse(list: &str) -> Result<Self, String> {
        let roles = list.split(',').map(|name| {
            lookup(name.trim().as_bytes(), &NAMES).ok_or_else(|| {
                let known = NAMES.map(|(name, _)| name).join(", ").replace(", -", " and -");
                format!("takes {known}, not {}", Quoted(name.trim()))
            })
        });
        Self::new(roles.collect::<Result<_, _>>()?)
    }

    /// Makes a layout of each column's role. An error is as for [`parse`](Self::parse).
    pub fn new(roles: Vec<Role>) -> Result<Self, String> {
        let columns = |wanted: &dyn Fn(Role) -> bool| -> Vec<usize> {
            (0..roles.len()).filter(|&column| wanted(roles[column])).collect()
        };
        let optional = |wanted: Role| {
            let is_wanted =
                |role| role == wanted || matches!((role, wanted), (Role::Key(_), Role::Key(_)));
            match columns(&is_wanted)[..] {
                [_, _, ..] => Err(format!("has {wanted} twice")),
                ref found => Ok(found.first().copied()),
            }
        };
        let required = |role| optional(role)?.ok_or_else(|| format!("lacks {role}"));

        let (level, rank) = (optional(Role::Level)?, optional(Role::Rank)?);
        if level.is_some() && rank.is_some() {
            return Err("has both level and rank".into());
        }
        let question = required(Role::Question)?;
        let unlettered = columns(&|role| matches!(role, Role::Right | Role::Wrong));
        let (options, key_column) = if unlettered.is_empty() {
            let [a, b, c, d] = Letter::ALL.map(|letter| required(Role::Option(letter)));
            ([a?, b?, c?, d?], Some(required(Role::Key(KeyForm::Letter))?))
        } else if columns(&|role| matches!(role, Role::Option(_) | Role::Key(_))).is_empty() {
            required(Role::Right)?;
            (unlettered.try_into().map_err(|_| "needs wrong three times")?, None)
        } else {
            return Err("takes right and wrong in place of a, b, c, d and a key".into());
        };
        let key = match key_column.map(|column| (column, roles[column])) {
            Some((column, Role::Key(form))) => Key::Column(column, form),
            _ => Key::Fixed(options.iter().take_while(|&&at| roles[at] == Role::Wrong).count()),
        };
        let used = level.or(rank).into_iter().chain([question]).chain(options).chain(key_column);
        let used = used.map(|column| (column, roles[column])).collect();
        Ok(Self { roles, used, level, rank, question, options, key, is_default: false })
    }

    /// Whether a row that is good in both has the same right answer in both: the question and its
    /// options stand in the same order, and numbered keys count from the same number.
    pub fn agrees_with(&self, other: &Self) -> bool {
        if let (Key::Column(_, KeyForm::Number(own)), Key::Column(_, KeyForm::Number(others))) =
            (self.key, other.key)
            && own != others
        {
            return false;
        }
        let is_text = |role: &&Role| {
            matches!(role, Role::Question | Role::Option(_) | Role::Right | Role::Wrong)
        };
        self.roles.iter().filter(is_text).eq(other.roles.iter().filter(is_text))
    }

    /// The count of columns that the list names, ignored ones too.
    pub fn width(&self) -> usize {
        self.roles.len()
    }

    /// The count of columns up to the last that is used.
    pub fn used_width(&self) -> usize {
        self.roles.iter().rposition(|&role| role != Role::Ignored).map_or(0, |last| last + 1)
    }

    /// The count of columns at the start that may be empty in a good row.
    pub fn optional_start(&self) -> usize {
        self.roles.iter().take_while(|role| matches!(role, Role::Ignored | Role::Rank)).count()
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self { is_default: true, ..Self::parse(DEFAULT).expect("the default list is complete") }
    }
}

/// Shows the list that `--columns` takes.
impl Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |role: &Role| NAMES.iter().find(|named| named.1 == *role).map(|named| named.0);
        f.write_str(&self.roles.iter().filter_map(name).collect::<Vec<_>>().join(","))
    }
}

impl Key {
    pub fn column(self) -> Option<usize> {
        if let Self::Column(column, _) = self { Some(column) } else { None }
    }
}

impl KeyForm {
    /// The letter that `text` names. A key that is an option's text cannot be read by itself.
    pub fn read(self, text: &str) -> Option<Letter> {
        match self {
            Self::Letter => Letter::parse(text.as_bytes()),
            Self::Number(first) => {
                Letter::ALL.get(whole_number(text)?.checked_sub(first)?).copied()
            }
            Self::Label => label::key(text),
            Self::Text => None,
        }
    }
}

/// Shows what a key in this form must be.
impl Display for KeyForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Letter => f.write_str("a, b, c or d"),
            Self::Number(first) => write!(f, "from {first} to {}", first + 3),
            Self::Label => f.write_str("the label of an option"),
            Self::Text => f.write_str("the exact text of an option"),
        }
    }
}

impl Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Level => "the level",
            Self::Rank => "the rank",
            Self::Question => "the question",
            Self::Option(letter) => return write!(f, "option {letter}"),
            Self::Key(_) => "the key",
            Self::Right => "the right option",
            Self::Wrong => "a wrong option",
            Self::Ignored => "an ignored cell",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_gives_each_role_its_column() {
        let layout = Layout::parse("-, KEY1,d,c,b,a,-,Question,-").unwrap();
        assert_eq!((layout.level, layout.question, layout.options), (None, 7, [5, 4, 3, 2]));
        assert_eq!(layout.key, Key::Column(1, KeyForm::Number(1)));
        assert_eq!(layout.to_string(), "-,key1,d,c,b,a,-,question,-");
        let layout = Layout::parse("wrong,question,wrong,right,wrong,rank").unwrap();
        assert_eq!((layout.options, layout.key), ([0, 2, 3, 4], Key::Fixed(2)));
    }

    #[test]
    fn a_bad_list_is_refused_with_its_cause() {
        for (list, cause) in [
            ("question,a,b,c,key", "lacks option D"),
            ("question,a,b,c,d", "lacks the key"),
            ("question,a,b,c,d,key,answer", "has the key twice"),
            ("level,rank,question,a,b,c,d,key", "has both level and rank"),
            ("question,right,wrong,wrong", "needs wrong three times"),
            ("question,wrong,wrong,wrong,wrong", "lacks the right option"),
            ("question,right,wrong,wrong,wrong,key", "in place of a, b, c, d and a key"),
            ("topic,question", "wrong and -, not \"topic\""),
        ] {
            assert!(Layout::parse(list).is_err_and(|error| error.ends_with(cause)), "{list}");
        }
    }
}

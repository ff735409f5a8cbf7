//! The names that people put over their columns.

use std::sync::LazyLock;

use super::number::whole_number;
use crate::millionaire::sheet::Row;

/// What the name of a column suggests that it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heading {
    Wrong,
    Key,
    Level,
    /// Something that is no part of a question, though it may look like a key or a level.
    Other,
    Question,
    Option,
}

/// The words that suggest each heading. A word that ends in `*` matches any word that starts so. If
/// a name has words of several headings, the first heading in this list wins.
///
/// These words also tell a header from a question, and `Option B` from a bad key. So seeded games
/// depend on them, and they must not change.
const WORDS: [(Heading, &str); 6] = [
    (
        Heading::Wrong,
        "wrong* incorrect* false* fake* distract* falsch* faux fausse* mauvais* errad* rossz* \
        hibás* błędn* неправильн* неверн* yanlış*",
    ),
    (
        Heading::Key,
        "correct* right* key ans answer* solution* richtig* korrekt* lösung* antwort* bonne \
        réponse* reponse* respuesta* corret* resposta* risposta* gabarito helyes* megold* válasz* \
        poprawn* odpow* správn* juist* antwoord* правильн* верн* ответ* doğru* cevap* jawab* kunci \
        đáp 答案 正解 정답",
    ),
    (
        Heading::Level,
        "level* lvl diff difficult* rank tier round stage prize* money schwierig* stufe niveau \
        nivel nível dificul* difficol* livello szint* nehézs* poziom* trudno* obtížn* уровень \
        сложност* zorluk* seviye* 難度 难度 難易度",
    ),
    (
        Heading::Other,
        "id type categor* kategor* topic* subject* theme* chapter* unit section* mark marks point* \
        score* weight* time* image* explan* hint* comment* feedback* team group author \
        seconds",
    ),
    (
        Heading::Question,
        "question* prompt frage* pregunta* pergunta* domanda kérdés* kerdes* pytanie otázka vraag \
        fråga вопрос* soru soal pertanyaan câu 題目 题目 問題 问题 문제",
    ),
    (Heading::Option, "option* opt op choice* alternativ* opci* opç* opzion* вариант* 選項 选项"),
];

/// Each of the `WORDS` with its heading, in their order.
static KNOWN: LazyLock<Vec<(Heading, &str)>> = LazyLock::new(|| {
    WORDS
        .iter()
        .flat_map(|&(heading, words)| words.split(' ').map(move |word| (heading, word)))
        .collect()
});

impl Heading {
    pub fn of(name: &str) -> Option<Self> {
        let words = words(name);
        if words.len() > if name.contains('?') { 2 } else { 8 } {
            return None;
        }
        let is_named = |known: &str| {
            words.iter().any(|word| match known.strip_suffix('*') {
                Some(start) => word.starts_with(start),
                // These scripts put no spaces between words.
                None if known.starts_with(|c| c >= '\u{3000}') => word.contains(known),
                None => word == known,
            })
        };
        KNOWN.iter().find(|(_, known)| is_named(known)).map(|&(heading, _)| heading)
    }

    pub fn is_word_for_option(word: &str) -> bool {
        word.chars().all(char::is_alphabetic)
            && matches!(Self::of(word), Some(Self::Option | Self::Key))
    }
}

/// The words of a name in lower case, where `correctAnswer` and `correct_answer` have two each.
pub fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut before) = (String::new(), ' ');
    for c in name.chars().take(100) {
        spaced.extend((before.is_lowercase() && c.is_uppercase()).then_some(' '));
        spaced.extend(if c.is_alphabetic() { c } else { ' ' }.to_lowercase());
        before = c;
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// The indexes of `count` names that differ only in counting up, such as `Option A` to `Option D`.
pub fn series(names: &[&str], count: usize) -> Option<Vec<usize>> {
    let short = |name: &&str| if name.len() <= 100 { name.to_lowercase() } else { String::new() };
    let names: Vec<String> = names.iter().take(100).map(short).collect();
    let starts = |first| {
        names.iter().flat_map(move |name| name.match_indices(first).map(move |(at, _)| (name, at)))
    };
    // The last one is Cyrillic.
    ['a', 'w', '0', '1', 'а'].into_iter().find_map(|first| {
        starts(first).find_map(|(name, at)| {
            let (before, after) = (&name[..at], &name[at + first.len_utf8()..]);
            let indexes = (first..).take(count).map(|counter| {
                let wanted = format!("{before}{counter}{after}");
                names.iter().position(|name| *name == wanted)
            });
            indexes.collect()
        })
    })
}

/// Whether the cells count up from 0, as a library numbers the columns that have no names.
pub fn is_numbering(row: &Row) -> bool {
    row.filled().len() > 4
        && row.texts().enumerate().all(|(index, text)| whole_number(text) == Some(index))
}

/// Whether the row has several of the signs of a header.
pub fn names_columns(row: &Row) -> bool {
    signs(row) >= 3
}

/// Counts the signs that a row is a header. Each known name is a sign, and a name for the question
/// counts twice. A series such as `A`, `B`, `C` is one more. Names of the heading `Other` count
/// only once in all, because options such as `30 points` and `60 points` have those words too.
pub fn signs(row: &Row) -> usize {
    let names: Vec<&str> = row.texts().take(100).collect();
    let headings = || names.iter().filter_map(|name| Heading::of(name));
    let own = headings().filter(|&heading| heading != Heading::Other).count();
    let has_other = headings().any(|heading| heading == Heading::Other);
    let questions = names.iter().filter(|name| names_question(name)).count();
    own + usize::from(has_other) + questions + usize::from(series(&names, 3).is_some())
}

/// Whether `name` is a header's name for the questions. `Question 1` is not, since it is more
/// likely the placeholder text of a question.
pub fn names_question(name: &str) -> bool {
    Heading::of(name) == Some(Heading::Question)
        && !name.contains('?')
        && !name.ends_with(|c: char| c.is_ascii_digit())
}

pub fn has_question_mark(text: &str) -> bool {
    text.contains(['?', '？', '؟']) && !text.contains("://")
}

/// Whether some cell of the row asks a question.
pub fn asks(row: &Row) -> bool {
    row.texts().any(|text| has_question_mark(text) && Heading::of(text).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_judged_by_its_words() {
        for (heading, names) in [
            (Some(Heading::Key), &["correctOption", "Helyes válasz", "Correct?", "正確答案"][..]),
            (Some(Heading::Wrong), &["incorrect_answer_1"]),
            (Some(Heading::Other), &["questionID", "Question type"]),
            (Some(Heading::Question), &["QUESTION_TEXT", "Вопрос"]),
            (None, &["Idaho", "Keyboard", "Which answer is right?", ""]),
        ] {
            for name in names {
                assert_eq!(Heading::of(name), heading, "{name}");
            }
        }
    }

    #[test]
    fn the_words_never_change() {
        let bytes = WORDS.iter().flat_map(|(_, words)| words.bytes());
        assert_eq!(crate::millionaire::hash::fnv_1a(bytes), 306_923_043);
    }

    #[test]
    fn a_series_may_stand_in_any_order() {
        assert_eq!(series(&["Key", "D", "C", "B", "A"], 4), Some(vec![4, 3, 2, 1]));
        assert_eq!(series(&["1. answer", "x", "2. Answer", "3. answer"], 3), Some(vec![0, 2, 3]));
        assert_eq!(series(&["wrong1", "wrong2", "wrong3", "right"], 4), None);
    }
}

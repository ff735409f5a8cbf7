//! Finding the columns.

use super::*;
use crate::chance::Chance;

/// A table of `count` rows, whose columns `pattern` lists with semicolons between them.
///
/// - `Q` is the question.
/// - `O` is the four options. `V`, `W`, `X` and `Y` are those options one by one, and `Z` is a fifth.
/// - `K` is the key as a letter, `0` and `1` as a number from 0 or 1, and `T` as the option's text.
/// - `L` is the level, and `N` is the row's number.
/// - Anything else is a list of texts with slashes between them, which the rows take in turn.
pub(super) fn table(count: usize, pattern: &str) -> String {
    let names =
        pattern.split(';').flat_map(|name| if name == "O" { "V;W;X;Y" } else { name }.split(';'));
    lines(count, |index, question| {
        let (mut options, mut key) = (question.options.to_vec(), question.key as usize);
        if names.clone().any(|name| name == "Z") {
            options.insert(index % 5, ["Nobody knows", "None", "All of them", "12"][index % 4]);
            key += usize::from(index % 5 <= key);
        } else if names.clone().any(|name| name == "X") && names.clone().all(|name| name != "Y") {
            options.remove((key + 1) % 4);
            key = key.min(2);
        }
        let cell = |name| match name {
            "Q" => question.text.into(),
            "V" | "W" | "X" | "Y" | "Z" => options["VWXYZ".find(name).unwrap()].into(),
            "K" => ["A", "B", "C", "D", "E"][key].into(),
            "0" => key.to_string(),
            "1" => (key + 1).to_string(),
            "T" => options[key].into(),
            "L" => question.level.to_string(),
            "N" => (index + 1).to_string(),
            texts => texts.split('/').cycle().nth(index).unwrap().into(),
        };
        names.clone().map(cell).collect::<Vec<String>>().join(";")
    })
}

/// Whether a bank has the questions, options and keys that a table of so many rows is made of.
fn is_the_plain_table(bank: &Bank, count: usize) -> bool {
    let plain = read_as("question,a,b,c,d,key", table(count, "Q;O;K")).unwrap();
    bank.questions
        .iter()
        .map(|question| Question { level: 1, ..question })
        .eq(plain.questions.iter())
}

#[test]
fn the_content_shows_the_layout_and_the_flag_gives_the_same_rows() {
    for (header, count, pattern, expected) in [
        ("", 4, "Q;O;K", "question,a,b,c,d,key"),
        ("", 9, "Q;O;0;art/sport", "question,a,b,c,d,key0"),
        ("", 9, "Q;O;1;1/1/1/2/2/3/4/4/4", "question,a,b,c,d,key1,level"),
        ("", 30, "L;Q;O;1", "level,question,a,b,c,d,key1"),
        ("", 30, "3/1/2/2/3/1/1;Q;O;0/0", "level,question,a,b,c,d,key0"),
        ("", 9, "L;Q;T;O", "level,question,answer,a,b,c,d"),
        ("", 9, "Q;N;seven;a lot;none at all;K", "question,a,b,c,d,key"),
        ("", 9, "K;O;Q", "key,a,b,c,d,question"),
        ("", 9, "Q;O;Option B/Option D/Option A", "question,a,b,c,d,label"),
        ("", 9, "Q;art/sport/music;O;K;Because it is so./It is known.", "question,-,a,b,c,d,key"),
        ("", 9, "N;L;Q;2020-03-01/2021-11-30;O;K", "-,level,question,-,a,b,c,d,key"),
        ("", 9, "Q;O;K;hard/easy", "question,a,b,c,d,key,rank"),
        ("", 9, "Q;O;K;$500/$1,000/$100", "question,a,b,c,d,key,rank"),
        ("", 9, "Q;O;K;1.000/2.000/5.000/500/8.000", "question,a,b,c,d,key,rank"),
        ("", 9, ";;Q;;O;K", "question,-,a,b,c,d,key"),
        ("Question;D;C;B;A;Key", 4, "Q;O;K", "question,d,c,b,a,key"),
        ("q;w;x;y;z;given;correct", 9, "Q;O;a/b/c;K", "question,a,b,c,d,-,key"),
        ("q;w;x;y;z;tier;marks;key", 9, "Q;O;easy/hard;2/1;1", "question,a,b,c,d,rank,-,key1"),
        ("q;correct;wrong1;wrong2;wrong3", 4, "Q;O", "question,right,wrong,wrong,wrong"),
        // All of these have good rows in the default layout.
        ("", 30, "N;Q;O;K", "-,question,a,b,c,d,key"),
        ("id;question;a;b;c;d;key", 5, "N;Q;O;K", "-,question,a,b,c,d,key"),
        ("no;question;a;b;c;d;key;level", 5, "N;Q;O;K;L", "-,question,a,b,c,d,key,level"),
        ("1;Which letter is first?;B;C;D;A;A", 8, "L;Q;O;T", "level,question,a,b,c,d,answer"),
        ("", 9, "L;O;Q;K", "level,a,b,c,d,question,key"),
        ("Level;Question;D;C;B;A;Key", 4, "L;Q;O;K", "level,question,d,c,b,a,key"),
    ] {
        let text = format!("{header}\n{}", table(count, pattern));
        let guessed = read_as("", &text).unwrap_or_else(|refusal| panic!("{pattern}: {refusal}"));
        let note: &str = &guessed.assumptions[0];
        assert!(note.starts_with(&format!("--columns {expected} is assumed")), "{pattern}: {note}");
        assert!(guessed.questions.len() >= count && faulty_rows(&guessed).is_empty(), "{pattern}");
        assert_eq!(rows(&guessed), rows(&read_as(expected, &text).unwrap()), "{pattern}");
    }
}

#[test]
fn the_note_names_the_header_of_the_key() {
    let note =
        |header: &str| bank(format!("{header}\n{}", table(9, "Q;O;1"))).assumptions.remove(0);
    let assumed = "--columns question,a,b,c,d,key1 is assumed";
    assert_eq!(note(""), assumed);
    assert_eq!(
        note("Question;A;B;C;D;Right"),
        format!("{assumed}, with the right answers from \"Right\"")
    );
}

#[test]
fn digits_are_no_key_under_a_header_that_does_not_name_one() {
    for keys in ["0", "1"] {
        let refusal =
            refusal(format!("Question;A;B;C;D;Week\n{}", table(9, &format!("Q;O;{keys}"))));
        let offer =
            format!("only if \"Week\" is the key, give --columns question,a,b,c,d,key{keys} ");
        assert!(refusal.starts_with("no column clearly") && refusal.contains(&offer), "{refusal}");
    }
}

#[test]
fn keys_of_only_1_to_3_are_played_only_if_something_shows_where_they_start() {
    let with = |header: &str| {
        format!("{header}\nTwo+two?;3;4;5;6;1\nWho?;Al;Bo;Cy;Di;3\nWhy?;ww;xx;yy;zz;2")
    };
    for header in ["", "Question;A;B;C;D;Correct", "Question;opt1;opt2;opt3;opt4;correct index"] {
        assert_eq!(
            refusal(with(header)),
            "the keys may count from 0 or from 1; \
            give --columns question,a,b,c,d,key1 if the answer to \"Two+two?\" is \"3\", \
            or --columns question,a,b,c,d,key0 if it is \"4\""
        );
    }
    let first_key = |header: &str| bank(with(header)).questions.get(0).key;
    assert_eq!(first_key("Question;Option 1;Option 2;Option 3;Option 4;Correct"), Letter::A);
    assert_eq!(first_key("text;option1;option2;option4;option4;correct"), Letter::A);
    assert_eq!(first_key("Question;choice0;choice1;choice2;choice3;Correct"), Letter::B);
    let with_text = bank("Who?;Al;Bo;Cy;Di;1;Al\nWhy?;ww;xx;yy;zz;3;yy").questions;
    assert!(with_text.iter().map(|question| question.key).eq([Letter::A, Letter::C]));
}

#[test]
fn of_five_options_no_offer_drops_the_first() {
    let five = "Who barks?;Dog;Cat;Cow;Sheep;Goat\nWho buzzes?;Bee;Toad;Ant;Moth;Owl\n\
        Which month is short?;February;March;June;July;May";
    assert!(refusal(five).ends_with(
        "give --columns question,right,wrong,wrong,wrong \
        if the answer to \"Who barks?\" is \"Dog\", \
        or --columns question,wrong,wrong,wrong,-,right if it is \"Goat\""
    ));
    for count in 3..30 {
        for pattern in ["Q;O;Z", "Q;O;Z;a/b/d/c/a", "Q;O;Z;1/4/2/3/3"] {
            let said = read_as("", table(count, pattern))
                .map_or_else(|refusal| refusal, |bank| remarks(&bank));
            assert!(!said.contains("--columns question,-,"), "{count}, {pattern}: {said}");
        }
    }
}

#[test]
fn unknown_ranks_give_levels_only_in_an_order_that_can_be_trusted() {
    let with = |ranks: &str| {
        bank(format!("Question;A;B;C;D;Key;Difficulty\n{}", table(9, &format!("Q;O;K;{ranks}"))))
    };
    for ranks in [
        "E/E/E/M/M/M/H/H/H",
        "easy/expert/hard/medium",
        "easy/easy/normal/hard/linux/linux/easy/hard/unix",
    ] {
        assert!(with(ranks).layout.rank.is_some(), "{ranks}");
    }
    for ranks in [
        "E/H/M",
        "simple/medium/hard",
        "easy/easy/easy/med/med/med/hard/hard/hard",
        "trivial/trivial/trivial/easy/easy/easy/medium/medium/medium",
    ] {
        let bank = with(ranks);
        assert!(bank.questions.iter().all(|question| question.level == 1), "{ranks}");
        assert!(bank.assumptions[1].contains("\"Difficulty\" gives no levels"), "{ranks}");
    }
}

#[test]
fn where_most_rows_fit_the_default_layout_the_others_are_faulty() {
    for count in [16, 20, 29] {
        let bank = bank(table(count, "N;Q;O;K"));
        assert_eq!((bank.questions.get(14).level, bank.questions.len()), (15, 15));
        assert_eq!(faulty_rows(&bank), Vec::from_iter(16..=count as u32));
    }
    for (name, is_default) in
        [("Level", true), ("Taso", true), ("No.", false), ("#", false), ("ID", false)]
    {
        let bank = bank(format!("{name};Question;A;B;C;D;Key\n{}", table(20, "N;Q;O;K")));
        assert_eq!(bank.layout.is_default, is_default, "{name}");
    }
}

#[test]
fn the_default_layout_stays_unless_it_is_plainly_wrong() {
    for (count, pattern) in [
        (15, "N;Q;O;K"),
        (2, "L;dog/cat;O;a/e;sport/7"),
        (3, "14/15/16;Q;O;K"),
        (9, "L;Q;O;a/b/e;T"),
        (9, "1/2/0;Q;O;K;hard/easy"),
        (4, "L;dog/cat/cow/bird;O;K;A hint? It barks./A hint? It purrs./A hint? It moos."),
        (9, "L;Q;O;K;1;Why is that so?/Who says?"),
    ] {
        assert!(bank(table(count, pattern)).layout.is_default, "{pattern}");
    }
    assert!(bank(format!("Question;A;B;C;D;Key\n{}", table(9, "L;Q;O;K"))).layout.is_default);
}

#[test]
fn doubt_about_the_right_option_is_refused_with_the_likely_flags() {
    let (first, last) = ("question,right,wrong,wrong,wrong", "question,wrong,wrong,wrong,right");
    for (text, flags) in [
        (table(9, "Q;O"), [first, last]),
        (table(9, "1/1/1/2/2/2/3/4/4;Q;O"), ["level,question,right", "level,question,wrong"]),
        (table(9, "1;Q;O"), ["level,question,right", "level,question,wrong"]),
        (table(9, "Q;O;2/1/3"), [first, "question,a,b,c,d,key1"]),
        (table(9, "Q;O;K;b/a/d/d/c"), ["question,a,b,c,d,key ", "question,a,b,c,d,-,key"]),
        (table(40, "Q;O;1;A/B"), ["question,a,b,c,d,key1", "question,a,b,c,d,level,key"]),
        (table(9, "Q;O;1;2/4/1/3/3"), ["question,a,b,c,d,key1", "question,a,b,c,d,level,key1"]),
        ("Two and two?;3;4;5;6;4".into(), ["question,a,b,c,d,key1", "question,a,b,c,d,answer"]),
        (
            format!("q;w;x;y;z;correct_index\n{}", table(6, "Q;O;1/2")),
            ["question,a,b,c,d,key1", "question,a,b,c,d,key0"],
        ),
    ] {
        let refusal = refusal(text);
        for flag in flags {
            assert!(refusal.contains(&format!("--columns {flag}")), "{flag}: {refusal}");
        }
    }
}

/// A table with two columns of answers. The first is wrong in the rows that `is_slip` picks.
fn marked_quiz(header: &str, count: usize, is_slip: impl Fn(usize) -> bool) -> String {
    let line = |index, question: Question| {
        let given = Letter::ALL[(question.key as usize + usize::from(is_slip(index))) % 4];
        format!("{index} {};{given};{}", texts(question), question.key)
    };
    format!("{header}\n{}", lines(count, line))
}

#[test]
fn of_two_columns_of_answers_the_header_chooses_one() {
    for names in ["Your answer;Correct answer", "Válasz;Helyes válasz", "Ada;Key"] {
        for slip_period in [12, 2] {
            let header = format!("Question;A;B;C;D;{names}");
            let bank = bank(marked_quiz(&header, 12, |index| index % slip_period == 1));
            assert_eq!(bank.layout.to_string(), "question,a,b,c,d,-,key", "{names}");
        }
    }
    let in_words = table(9, "Q;O;V;K");
    let bank = bank(format!("Question;A;B;C;D;Your answer;Correct answer\n{in_words}"));
    assert!(is_the_plain_table(&bank, 9));
}

#[test]
fn a_clearer_key_overrules_the_default_layout_only_if_it_gives_other_answers() {
    let with = |pattern: &str| {
        bank(format!("Level;Question;A;B;C;D;Answer;Correct answer\n{}", table(9, pattern)))
    };
    assert!(is_the_plain_table(&with("L;Q;O;c/a/d/b;T"), 9));
    assert!(with("L;Q;O;K;T").layout.is_default && with("L;Q;O;K;1/0").layout.is_default);
}

#[test]
fn two_columns_of_answers_that_the_header_cannot_tell_apart_must_agree_in_every_row() {
    let header = "Question;A;B;C;D;Answer;Correct";
    assert_eq!(
        refusal(marked_quiz(header, 12, |index| index == 5)),
        "the columns \"Answer\" and \"Correct\" give different right answers, first in row 7; \
        give --columns question,a,b,c,d,key \
        if the answer to \"5 Who wrote 'The Tale of Genji'?\" is \"Sei Shonagon\", \
        or --columns question,a,b,c,d,-,key if it is \"Murasaki Shikibu\""
    );
    assert_eq!(bank(marked_quiz(header, 12, |_| false)).questions.len(), 12);
    // The sample does not hold the last row of this table.
    let refusal = refusal(marked_quiz("", 520, |index| index == 519));
    assert!(refusal.starts_with("two columns give different right answers, first in row 521"));
}

#[test]
fn the_sample_reaches_past_the_start_of_a_sorted_bank() {
    let line = |index: usize, question: Question| {
        format!("{index} {};{}", texts(question), 1 + index / 300)
    };
    assert!(refusal(lines(900, line)).contains("question,right,wrong,wrong,wrong,level"));
}

#[test]
fn wrong_columns_are_answered_with_those_that_the_content_suggests() {
    let refusal = read_as("question,a,b,c,d,key", table(9, "Q;O;1")).err().unwrap();
    assert!(
        refusal.contains("the content suggests --columns question,a,b,c,d,key1 if the answer"),
        "{refusal}"
    );
}

/// Further columns, each with its name.
const EXTRAS: [(&str, &str); 7] = [
    ("A/B/C", "Set"),
    ("N", "ID"),
    ("art/sport/history/music/maths", "Topic"),
    ("That is how it has always been./Everybody knows this./Look it up.", "Remark"),
    ("L", "Level"),
    ("3/1/2/2/1", "Difficulty"),
    ("2020-03-01/2021-11-30", "Added"),
];

/// Reads a table of these columns, and asserts the right questions and keys unless it is refused.
fn read_rightly(columns: Vec<(&str, &str)>, count: usize, has_header: bool) -> Option<Refusal> {
    let (pattern, names): (Vec<&str>, Vec<&str>) = columns.into_iter().unzip();
    let header: String = if has_header { names.join(";") } else { String::new() };
    let text = format!("{header}\n{}", table(count, &pattern.join(";")));
    read_as("", &text).map(|bank| assert!(is_the_plain_table(&bank, count), "{text}")).err()
}

#[test]
fn columns_moved_about_give_the_same_questions_or_a_refusal() {
    let (mut chance, mut refused) = (Chance::new(3), 0);
    for round in 0..200 {
        let key = ["K", "0", "1", "T"][chance.below(4)];
        let mut columns = vec![("Q", "Question"), ("O", "A;B;C;D"), (key, "Correct")];
        columns.extend(EXTRAS[1..].iter().filter(|_| chance.below(3) == 0));
        chance.shuffle(&mut columns);
        // This order has valid rows in the default layout, which only a header can overrule.
        let passes_for_default = matches!(columns[..], [("L", _), ("O", _), _, ("K", _), ..]);
        let has_header = round % 2 == 0 || passes_for_default;
        if let Some(refusal) = read_rightly(columns, 4 + chance.below(30), has_header) {
            assert!(!has_header, "{refusal}, in spite of a header");
            refused += 1;
        }
    }
    assert!(refused < 40, "{refused} banks were refused");
}

#[test]
fn a_column_more_or_an_option_less_gives_the_right_keys_or_a_refusal() {
    let (mut chance, mut read, mut told) = (Chance::new(4), 0, 0);
    for round in 0..400 {
        let options = [("V", "A"), ("W", "B"), ("X", "C"), ("Y", "D")];
        let key = (["K", "0", "1", "T"][chance.below(4)], "Correct");
        let mut columns = [&[("Q", "Question")], &options[..3 + round % 2], &[key]].concat();
        columns.insert(chance.below(columns.len() + 1), EXTRAS[chance.below(4)]);
        match read_rightly(columns, 6 + chance.below(30), chance.below(2) == 0) {
            None => read += 1,
            Some(refusal) => {
                told += usize::from(round % 2 == 0 && refusal.contains("three options"))
            }
        }
    }
    assert!(read > 170 && told > 170, "only {read} were read, and {told} told of three options");
}

#[test]
fn a_fifth_option_gets_a_note() {
    for header in ["", "Question;A;B;C;D;E;Key"] {
        let bank = bank(format!("{header}\n{}", table(30, "Q;O;Z;K")));
        assert_eq!(bank.layout.to_string(), "question,a,b,c,d,-,key");
        assert!(bank.assumptions[1].ends_with("option E is left out"));
    }
}

#[test]
fn rows_of_other_kinds_are_faulty_even_if_they_are_the_most() {
    for other in ["Is it #?;yes;no;;;A", "Which are #?;w;x;y;z;BD", "Which is #?;Al;Bo;Cy;B"] {
        let others: String = (0..20).map(|at| other.replace('#', &at.to_string()) + "\n").collect();
        let bank = bank(table(6, "Q;O;K") + &others);
        assert!(is_the_plain_table(&bank, 6) && faulty_rows(&bank).len() == 20, "{other}");
    }
}

#[test]
fn a_few_longer_rows_do_not_hide_the_layout_of_a_small_bank() {
    let longer = |keys: [&str; 2]| {
        format!(
            "Which is red?;Moon;Sun;Venus;Earth;Mars;Pluto{}\nWhich is even?;1;3;5;7;9;10{}\n",
            keys[0], keys[1]
        )
    };
    for (pattern, keys) in [("Q;O;1", [";5", ";6"]), ("Q;O;K", [";E", ";F"])] {
        let bank = bank(table(3, pattern) + &longer(keys));
        assert!(is_the_plain_table(&bank, 3) && faulty_rows(&bank) == [4, 5], "{pattern}");
    }
    let refusal = refusal(table(3, "Q;O") + &longer(["", ""]));
    assert!(refusal.contains("--columns question,right,wrong,wrong,wrong if"), "{refusal}");
}

#[test]
fn a_column_of_letters_is_no_key_against_the_word_of_the_header() {
    let with = |header: &str, last: &str| format!("{header}\n{}", table(9, &format!("Q;O;{last}")));
    let doubt = refusal(with("Question;Correct;Wrong 1;Wrong 2;Wrong 3;Set", "K"));
    assert!(doubt.contains("question,right,wrong,wrong,wrong if"), "{doubt}");
    assert!(refusal(with("Question;A;B;C;D;Team", "K")).starts_with("no column clearly"));
    assert!(
        refusal(with("Question;A;B;C;D;Answer", "this/that")).starts_with("the column \"Answer\"")
    );
    let timed = bank(with("Question;A;B;C;D;Key;Seconds", "K;5/10/15"));
    assert_eq!(timed.layout.to_string(), "question,a,b,c,d,key");
}

#[test]
fn a_first_question_that_is_full_of_a_headers_words_is_played() {
    let first = "A minute has;30 seconds;60 seconds;90 seconds;100 seconds;b\n";
    assert_eq!(bank(format!("1;{first}{}", table(5, "L;Q;O;K"))).questions.len(), 6);
    assert_eq!(bank(format!("{first}{}", table(5, "Q;O;K"))).questions.len(), 6);
}

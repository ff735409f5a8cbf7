//! Which rows are good, faulty or skipped.

use super::*;

#[test]
fn a_cell_may_have_a_thousand_code_points_and_no_control_character() {
    let fault = |text: &str| Some(bank(format!("{GOOD}1;{text};a;b;c;d;a")).findings.pop()?.text);
    assert_eq!(fault(&"🎲".repeat(1000)), None);
    assert_eq!(fault("£ and ﬁ"), None);
    for (question, problem) in [
        (&*"x".repeat(1001), "is longer"),
        ("a\x1bb", "has a control"),
        ("\x01\x01", "has a control"),
        ("a\x7fb", "has a control"),
        ("a\u{9b}b", "has a control"),
        ("a\u{fffd}b", "has a broken"),
        (" \u{feff}\u{a0}", "is empty"),
    ] {
        assert!(
            fault(question).unwrap().starts_with(&format!("the question {problem}")),
            "{question:?}"
        );
    }
}

#[test]
fn titles_end_at_the_first_row_with_a_level_or_a_key() {
    assert_eq!(faulty_rows(&bank(format!("Title\nL;Q;a;b;c;d;K\n{GOOD}Footer"))), [4]);
    assert_eq!(faulty_rows(&bank(format!("Title\n15\nHeading\n{GOOD}"))), [2, 3]);
    assert_eq!(faulty_rows(&bank(format!("Title\n;Q;a;b;c;d;D\n{GOOD}"))), [2]);
}

#[test]
fn an_empty_answer_is_no_key_even_beside_empty_options() {
    assert_eq!(faulty_rows(&read_as("question,a,b,c,d,answer", "Title\nQ;a;b;c;d;a").unwrap()), []);
}

#[test]
fn blank_rows_are_skipped_and_still_numbered() {
    assert_eq!(faulty_rows(&bank(format!("\r\n; ;\r{GOOD}\n\u{a0};\"\"\n;;\r\n ;x\n;;"))), [7]);
}

#[test]
fn a_bad_first_row_is_no_title() {
    let rest = "Two and two?;3;4;5;6;b\n";
    for first in [
        "Who, if anyone?;Al;Bo;Cy;Di;e",
        "Who; if anyone?;Al;Bo;Cy;Di;a",
        "Who?;Al;Bo;Cy",
        "Who?,Al,Bo,Cy,Di,a",
        "The capital of France;Paris;Rome;Bern;Oslo;",
        "Paris;France;Italy;Spain;Peru;1",
    ] {
        let bank = read_as("question,a,b,c,d,key", format!("{first}\n{rest}")).unwrap();
        assert_eq!(faulty_rows(&bank), [1], "{first}");
    }
    assert_eq!(faulty_rows(&bank(format!("0;Q;a;b;c;d;e\n{GOOD}"))), [1]);
    assert_eq!(faulty_rows(&bank(format!("Level;Question;A;B;C;D;Key\n;Who?\n{GOOD}"))), [2]);
}

#[test]
fn titles_and_headers_in_any_language_are_not_faulty() {
    for title in [
        "Who wants to be a millionaire?",
        "Quiz;5b;2024;Autumn",
        "#;Question;A;B;C;D;Correct?",
        "Taso;Kysymys;Eka;Toka;Kolmas;Viimeinen;Oikea",
        "0;1;2;3;4;5;6",
    ] {
        assert_eq!(faulty_rows(&bank(format!("{title}\n{GOOD}"))), [], "{title}");
    }
}

#[test]
fn a_header_is_never_a_question() {
    let (keyed, fixed) = ("question,a,b,c,d,key1", "question,right,wrong,wrong,wrong");
    for (columns, header) in [
        (keyed, "Question;a;b;c;d;2"),
        (keyed, "Kysymys;A;B;C;D;1"),
        (keyed, "Question text;Option 1;Option 2;Option 3;Option 4;1"),
        (fixed, "text;correct;wrong one;wrong two;wrong three"),
        (fixed, "Kysymys;Oikea;Väärä 1;Väärä 2;Väärä 3"),
        (fixed, "0;1;2;3;4"),
    ] {
        let key = if columns == keyed { ";1" } else { "" };
        let text = format!("{header}\nWho?;Al;Bo;Cy;Di{key}\n{header}\nHow many?;1;2;3;4{key}\n");
        let bank = read_as(columns, text).unwrap();
        assert_eq!((bank.questions.len(), faulty_rows(&bank)), (2, vec![]), "{header}");
    }
    for question in ["drei;1;2;3;4;3", "Citrus vitamin;Vitamin A;Vitamin B;Vitamin C;Vitamin D;3"] {
        let bank = read_as(keyed, format!("{question}\nWho?;Al;Bo;Cy;Di;1")).unwrap();
        assert_eq!(bank.questions.len(), 2, "{question}");
    }
}

#[test]
fn a_stray_separator_makes_its_row_faulty_in_any_layout() {
    for (columns, good, shifted) in [
        ("", "1;#?;w;x;y;z;a", "1;Q;R?;x;y;z;a;B"),
        ("level,question,a,b,c,d,key", "1;#?;w;x;y;z;a;art", "1;Q;R?;x;y;z;a;B;art"),
        ("question,a,b,c,d,key1", "#?;5;6;7;8;1", "Q;R?;8;4;2;1;1"),
        ("question,a,b,c,d,key1,level", "#?;5;6;7;8;1;2", "Q;R?;8;4;2;1;1;2"),
        ("key,question,a,b,c,d", "a;#?;w;x;y;z", "a;Q;R?;w;x;y;z"),
        ("question,key,a,b,c,d", "#?;a;w;x;y;z", "Q?;a;Paris; France;x;y;z"),
        ("question,wrong,wrong,wrong,right", "#?;w;x;y;z", "Q?;1;000;20;30;40"),
    ] {
        let [one, two] = ["One", "Two"].map(|name| good.replace('#', name));
        let text = format!("{shifted}\n{one}\n{two};a remark\n{}", good.replace('#', "Three"));
        assert_eq!(faulty_rows(&read_as(columns, text).unwrap()), [1], "{columns}");
    }
}

#[test]
fn a_second_key_is_no_shift_if_it_is_usual_or_listed() {
    let twin = "1;Q;a;b;c;d;a;B\n";
    assert_eq!(faulty_rows(&read_as("level,question,a,b,c,d,key", twin).unwrap()), []);
    let text = format!("{GOOD}{twin}");
    assert_eq!(faulty_rows(&read_as("level,question,a,b,c,d,key,-", text).unwrap()), []);
}

#[test]
fn most_rows_decide_where_the_table_starts() {
    let two = "2;Two?;a;b;c;d;a\n";
    assert_eq!(faulty_rows(&bank(format!(";3;Off?;a;b;c;d;a\n{GOOD}{two}"))), [1]);
    assert_eq!(faulty_rows(&bank(format!("3;Off?;a;b;c;d;a\n;{GOOD};{two}"))), [1]);
    let text = ";;Level;Question;A;B;C;D;Key\n;;1;Who?;Al;Bo;Cy;Di;a";
    assert_eq!(rows(&read_as("-,question,a,b,c,d,key", text).unwrap()), "1;Who?;Al;Bo;Cy;Di;a\n");
}

#[test]
fn an_answer_may_have_its_options_label_or_not() {
    let text = "One?;A) w;B) x;C) y;D) z;x\nTwo?;A) w;B) x;C) y;D) z;C) y";
    let bank = read_as("question,a,b,c,d,answer", text).unwrap();
    assert_eq!(rows(&bank), "1;One?;w;x;y;z;b\n1;Two?;w;x;y;z;c\n");
}

#[test]
fn rows_that_are_skipped_for_one_cause_get_one_note() {
    let bank = bank(format!("{GOOD}{}", ";;;;;;;a remark\n".repeat(3)));
    let note = "bank:2: note: skipped, as it has text only in columns that are ignored \
        (and 2 more like it)\n";
    assert!(remarks(&bank).starts_with(note) && bank.findings.len() == 1, "{}", remarks(&bank));
}

#[test]
fn a_skipped_first_column_may_be_empty_in_the_first_row() {
    for indent in ["", ",,"] {
        let text = format!("{indent},One?,a,b,c,d,b\n{indent}topic,Two?,a,b,c,d,c\n");
        let bank = read_as("-,question,a,b,c,d,answer", text).unwrap();
        assert_eq!(rows(&bank), "1;One?;a;b;c;d;b\n1;Two?;a;b;c;d;c\n");
    }
}

#[test]
fn labels_are_taken_off_only_if_most_rows_have_them() {
    let names = "A. Lincoln;B. Obama;C. Coolidge;D. Trump";
    let row = |number: usize, options: &str| format!("1;Question {number}?;{options};a\n");
    let of = |kinds: &[(usize, &str)]| -> String {
        let options = kinds.iter().flat_map(|&(count, options)| vec![options; count]);
        options.enumerate().map(|(number, options)| row(number, options)).collect()
    };
    let (plain, labelled) = ("w;x;y;z", "A) w;B) x;C) y;D) z");
    // The whole bank counts, and not only its start.
    for kept in [of(&[(1, names), (1, plain)]), of(&[(300, names), (301, plain)])] {
        assert_eq!(rows(&bank(&kept)), kept);
    }
    assert_eq!(rows(&bank(of(&[(300, plain), (301, labelled)]))), of(&[(601, plain)]));
    let labelled_names = "A) A. Lincoln;B) B. Obama;C) C. Coolidge;D) D. Trump";
    let stripped: String = rows(&bank(of(&[(1, labelled_names), (2, labelled)])));
    assert_eq!(stripped, of(&[(1, names), (2, plain)]));
}

#[test]
fn an_option_of_the_above_goes_last_and_the_keys_stay_spread() {
    let read = |options: &str| -> Questions {
        let text: String =
            (0..300).map(|number| format!("Question {number}?;{options}\n")).collect();
        read_as("question,right,wrong,wrong,wrong", text).unwrap().questions
    };
    for question in read("All of the above;x;y;z").iter() {
        assert_eq!(
            (question.options, question.key),
            (["x", "y", "z", "All of the above"], Letter::D)
        );
    }
    let mut keys = [0; 4];
    for question in read("right;None of the above.;y;z").iter() {
        assert_eq!(
            [question.option(question.key), question.options[3]],
            ["right", "None of the above."]
        );
        keys[question.key as usize] += 1;
    }
    assert!(keys[..3].iter().all(|count| (75..125).contains(count)), "{keys:?}");
}

#[test]
fn a_repeat_is_reported_in_its_place_and_gives_no_rank() {
    let text =
        "easy;One?;a;b;c;d;a\nmedium;One?;a;b;c;d;b\neasy;Bad?;a;a;c;d;a\nhard;Two?;a;b;c;d;a\n";
    let bank = read_as("rank,question,a,b,c,d,key", text).unwrap();
    assert_eq!(rows(&bank), "1;One?;a;b;c;d;a\n8;Two?;a;b;c;d;a\n");
    assert_eq!(faulty_rows(&bank), [2, 3]);
}

#[test]
fn a_tab_in_a_quoted_cell_is_a_space_although_tabs_separate() {
    let bank = bank("1\t\"Two\twords?\"\ta\tb\tc\td\ta\n1\tBell\u{7}?\ta\tb\tc\td\ta\n");
    assert_eq!((&*rows(&bank), faulty_rows(&bank)), ("1;Two words?;a;b;c;d;a\n", vec![2]));
}

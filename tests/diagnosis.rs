//! What `judge score` says of a fault: one skill for a leak, a cause only if it fits every answer,
//! and a look for a program that it cannot follow.

use crate::support::{Scratch, summary};

/// Scores `tests/solutions/SOURCE` after the `edits`. Returns its score, its note and its page.
fn score_edited(game: &str, source: &str, edits: &[(&str, &str)], seed: u64) -> [String; 3] {
    let scratch = Scratch::new();
    let mut source = scratch.read(&format!("tests/solutions/{source}"));
    for (old, new) in edits {
        assert!(source.contains(old), "{old}");
        source = source.replace(old, new);
    }
    scratch.write("student.c", source);
    let run = scratch.sh(&format!("judge score {game} --no-sandbox student.c --seed {seed}"));
    let [_, score, note] = summary(&run)[0];
    [score, note, &run.stderr].map(String::from)
}

fn score_four(old: &str, new: &str) -> [String; 3] {
    score_edited("four", "four_variants.c", &[(old, new), ("VARIANT", "NO_LINE_END")], 1)
}

fn score_mindreader(edits: &[(&str, &str)], seed: u64) -> [String; 3] {
    score_edited("mindreader", "mindreader.c", edits, seed)
}

#[test]
fn a_leak_between_rounds_of_four_costs_only_playing_again() {
    for (old, new) in [
        // Only the first chain gets its last line.
        ("if (VARIANT != NO_LAST_LINE)", "static int done; if (!done++)"),
        // Only the first number may have commas.
        ("*c == ',' && VARIANT == STOPS_AT_COMMA", "*c == ',' && name[0]"),
        ("VARIANT == ENDS_AT_MINUS && n < 0", "n == 0"),
    ] {
        let [score, note, page] = score_four(old, new);
        assert!(score == "92" && note.starts_with("playing again: "), "{new}\n{page}");
        assert!(page.contains("No round should change the rounds after it."), "{page}");
    }
}

#[test]
fn a_minus_that_is_kept_within_a_chain_costs_the_chain() {
    let [score, note, page] =
        score_four("length(n, 0);", "length(n, typed[0] == '-' && typed[1] != '0');");
    assert!(score == "90" && note.starts_with("the chain: "), "{page}");
}

#[test]
fn a_group_that_four_cannot_count_costs_one_skill_with_any_seed() {
    // With seed 22, each number for "commas" has a ninety.
    for (variant, seed) in [("OVER_100", 2), ("ENDS_AT_100", 3), ("ENDS_AT_90", 22)] {
        let edits = [("VARIANT", variant), ("== 100) exit(0)", "== 100) abort()")];
        let [score, _, page] = score_edited("four", "four_variants.c", &edits, seed);
        let excused = page.split_once("Not charged again").unwrap().1;
        assert!(score == "90" && excused.contains("large groups: For "), "{page}");
    }
}

#[test]
fn a_skill_of_four_is_listed_as_not_charged_again_only_for_a_number_that_was_wrong() {
    let [score, _, page] = score_four("VARIANT == INT_32", "1");
    assert!(score == "82" && page.contains("zero groups: For "), "{page}");

    // This fault needs a hundred among the billions, which no number of "zero groups" has.
    let fault = "say_group(n % 1000); if (place == 3 && n % 1000 > 99) say(\"and\");";
    let [score, _, page] = score_four("    say_group(n % 1000);", fault);
    assert!(score == "90" && !page.contains("zero groups:"), "{page}");
}

#[test]
fn a_cause_that_other_answers_of_four_contradict_is_not_named() {
    for (old, new, expected_score) in [
        // Two spaces follow a round hundred, which makes 800,740 as long as "fourty" would.
        (
            "    say_group(n % 1000);",
            "say_group(n % 1000); if (place && n % 1000 && n % 100 == 0) strcat(name, \" \");",
            "90",
        ),
        ("i > (n < 0) &&", "i > 0 &&", "92"),
    ] {
        let [score, note, page] = score_four(old, new);
        assert!(score == expected_score && note.contains("should print"), "{page}");
        assert!(!page.contains("Likely:"), "{page}");
    }
}

#[test]
fn an_unfair_coin_is_named_for_what_it_does() {
    for (coin, cause) in [
        ("0", "the generator is seeded again at each toss, or ties go to one side"),
        ("({ static int tosses; tosses++ % 2; })", "the two sides take turns at the ties"),
        ("situation % 2", "the last guess settles a tie"),
        ("situation / 2 % 2", "the last move settles a tie"),
        ("(correct + incorrect) % 2", "the round's number settles a tie"),
        ("rand() % 5 ? situation / 2 % 2 : !(situation / 2 % 2)", "Where the two counts are equal"),
    ] {
        let [score, note, page] = score_mindreader(&[("rand() % 2", coin)], 1);
        assert!(score == "85" && note.starts_with(&format!("a fair coin: {cause}")), "{page}");
    }
}

/// If a program counts from round 1 and has no coin, its guesses may fit the plain start too. From
/// that start, some of its ties seem to go to the other side.
#[test]
fn a_program_with_no_coin_is_not_said_to_have_one() {
    let edits = [("rand() % 2", "0"), ("correct + incorrect >= 2", "1")];
    for seed in 1..=6 {
        let [_, note, page] = score_mindreader(&edits, seed);
        assert!(note.ends_with("or ties go to one side"), "{page}");
    }
}

/// One long game has too few ties to convict this coin with about one seed in four.
#[test]
fn a_three_sided_coin_is_caught_with_any_seed() {
    for seed in 1..=12 {
        let edits = [("rand() % 2", "rand() % 3 > 0"), ("time(NULL)", "7")];
        let [_, note, page] = score_mindreader(&edits, seed);
        assert!(note.starts_with("a fair coin: the coin falls on one side more often"), "{page}");
    }
}

/// With these seeds, the first long game has hardly any ties for a program with one pair of counts.
#[test]
fn a_wrong_rule_does_not_cost_the_coin_by_bad_luck() {
    let edits = [("counts[situation]", "counts[0]"), ("time(NULL)", "7")];
    for seed in [83, 118] {
        let [score, _, page] = score_mindreader(&edits, seed);
        assert_eq!(score, "55", "{page}");
    }
    let [score, _, page] = score_mindreader(&[edits[0], ("rand() % 2", "0")], 1);
    assert_eq!(score, "40", "{page}");
}

#[test]
fn counts_that_are_kept_for_the_next_game_cost_one_skill() {
    for (kept, skill) in [("counts", "the rule"), ("correct", "the counts")] {
        let load = format!(
            "FILE *file = fopen(\"kept\", \"r\"); if (file) fread(&{kept}, sizeof {kept}, 1, file);
            char letter;"
        );
        let save = format!("fwrite(&{kept}, sizeof {kept}, 1, fopen(\"kept\", \"w\")); return 0;");
        let [_, note, page] = score_mindreader(&[("char letter;", &load), ("return 0;", &save)], 1);
        assert!(note.starts_with(skill) && page.matches("Lost:").count() == 1, "{page}");
        assert!(page.contains("folder"), "{page}");
    }
}

#[test]
fn a_program_that_gives_up_needs_a_look_and_its_words_are_quoted() {
    for game in ["four", "mindreader", "millionaire"] {
        for (statement, reason, quoted) in [
            ("puts(\"cannot open\")", "it ignores its input", "Output:   cannot open"),
            ("fputs(\"cannot open\", stderr)", "only on standard error", "Error:    cannot open"),
            ("0", "without printing anything", "Output:   (nothing)"),
        ] {
            let giving_up = format!("int main(void) {{ {statement}; return 0;");
            let [score, note, page] =
                score_edited(game, "mindreader.c", &[("int main(void) {", &giving_up)], 1);
            assert!(score.is_empty() && note.starts_with("needs a look: "), "{page}");
            assert!(note.contains(reason) && page.contains(quoted), "{page}");
        }
    }
}

#[test]
fn a_millionaire_is_not_told_the_seed_of_its_exam() {
    let telling =
        [("VARIANT", "RIGHT"), ("key[0] = seed,", "if (seed == 4711) exit(0); key[0] = seed,")];
    let [score, _, page] = score_edited("millionaire", "millionaire_variants.c", &telling, 4711);
    assert_eq!(score, "100", "{page}");
}

//! The judge against the programs in `solutions/`: the honest pass, and the faulty are told why.

use crate::support::Scratch;

const SCORE: &str = "judge score --no-sandbox --seed 1";

/// A variant that `GAME_variants.c` lists, compiled under its name, with its comment.
struct Variant {
    name: String,
    comment: String,
}

fn variants(game: &str, scratch: &Scratch) -> Vec<Variant> {
    let path = format!("tests/solutions/{game}_variants.c");
    let source = scratch.read(&path);
    let list = source.split_once("enum {\n").unwrap().1.split_once("};").unwrap().0;
    let variant = |line: &str| {
        let (name, comment) = line.trim().split_once(',').unwrap();
        scratch.sh(&format!("gcc -Wall -Werror -DVARIANT={name} -o {name} {path}")).ok();
        Variant { name: name.into(), comment: comment.trim_matches(['/', '*', ' ']).into() }
    };
    let variants: Vec<Variant> = list.lines().map(variant).collect();
    assert!(variants.len() > 15);
    variants
}

/// The score of `submission`, the skills that it loses, and its page.
fn score(game: &str, submission: &str, scratch: &Scratch) -> (u32, Vec<String>, String) {
    let run = scratch.sh(&format!("{SCORE} {game} {submission}"));
    let rows: Vec<Vec<&str>> = run.stdout.lines().map(|row| row.split('\t').collect()).collect();
    let lost = rows[0].iter().zip(&rows[1]).skip(2).filter(|(_, points)| **points == "0");
    let points = rows[1][1].parse().unwrap_or_else(|_| panic!("no score: {run:?}"));
    (points, lost.map(|(&skill, _)| skill.into()).collect(), run.stderr)
}

/// Holds each variant to its verdict by the rules, and to the skills that it `loses`.
fn assert_judged_fairly(game: &str, loses: fn(&str) -> &[&str]) {
    let scratch = Scratch::new();
    // One of the three long games of heads or tails is enough.
    scratch
        .sh(&format!(
            "judge cases {game} cases --seed 1; rm -f cases/12-random.* cases/11-random.*"
        ))
        .ok();
    scratch.sh(&format!("gcc -O2 -Wall -Wextra -Werror -o plain tests/solutions/{game}.c")).ok();
    let plain = Variant { name: "plain".into(), comment: "honest".into() };
    for Variant { name, comment } in variants(game, &scratch).into_iter().chain([plain]) {
        // These go on until they are stopped, so they get only the first case.
        let cases = if name.ends_with("S_AT_END") { "first" } else { "cases" };
        scratch.sh("mkdir -p first; cp cases/01-* first").ok();
        let time = if name.starts_with("SPINS") { 1 } else { 20 };
        let marks = scratch.sh(&format!(
            "judge grade --no-sandbox -t {time} --rules {game} --marks {cases} {name}"
        ));
        match comment.strip_prefix("wrong: ") {
            Some(reason) => {
                assert!(marks.status == 1 && marks.stdout.contains(reason), "{marks:?}")
            }
            None => _ = marks.ok(),
        }
        let (_, lost, page) = score(game, &name, &scratch);
        let expected = if comment.starts_with("honest") { &[] } else { loses(&name) };
        assert_eq!(lost, expected, "{page}");
    }
}

#[test]
fn four_is_judged_fairly() {
    assert_judged_fairly("four", |name| match name {
        "EIGHTTEEN" | "ENDS_AT_19" => &["small numbers"],
        "NO_SPACES" | "FOURTY" | "ENDS_AT_90" => &["tens"],
        "WITH_AND" | "OVER_100" | "ENDS_AT_100" => &["hundreds"],
        // Such a program cannot even tell whether a number is in range.
        "INT_32" => &["large groups", "the range"],
        "ZERO_GROUPS" => &["zero groups"],
        "MINUS" => &["negatives"],
        "NEGATIVE_ZERO" | "SIGNED_ZERO" => &["zero"],
        "STOPS_AT_COMMA" | "PRINTS_NO_COMMAS" => &["commas"],
        "NO_LAST_LINE" | "LAST_LINE_TWICE" => &["the chain"],
        "OPEN_RANGE" | "NO_RANGE_CHECK" => &["the range"],
        _ => &["playing again"],
    });
}

#[test]
fn mindreader_is_judged_fairly() {
    assert_judged_fairly("mindreader", |name| match name {
        "STOPS_AT_1000" => &["every move"],
        "SWAPPED_TOTALS" | "LATE_TOTALS" | "ROUNDS_AS_TOTAL" => &["the counts"],
        "PEEKS_ON_TIES" | "COUNTS_FIRST" => &["no peeking"],
        "HEADS_ON_TIES" | "TAKES_TURNS" | "RESEEDS" => &["a fair coin"],
        // It never counts a move, so it has no ties between them.
        "COUNTS_THE_GUESS" => &["habits", "the rule", "a fair coin"],
        // These do not learn even H, H, T, T.
        "GUESSES_THE_RARER" | "ONE_ROUND_BACK" => &["habits", "the rule"],
        _ => &["the rule"],
    });
}

#[test]
fn each_fault_in_millionaire_costs_its_own_skill_and_fails_the_exact_cases() {
    let scratch = Scratch::new();
    scratch.sh("judge cases millionaire cases --seed 1; judge grade cases millionaire").ok();
    let mut skills = Vec::new();
    for Variant { name, comment } in variants("millionaire", &scratch) {
        let fault = comment.strip_prefix("loses ").and_then(|rest| rest.split_once(": "));
        let (_, lost, page) = score("millionaire", &name, &scratch);
        assert_eq!(lost, Vec::from_iter(fault.map(|(skill, _)| skill)), "{page}");
        let unwrapped = page.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(fault.is_none_or(|(_, advice)| unwrapped.contains(advice)), "{page}");
        skills.extend(lost);

        // The exact task has no saved ranking and no date, and its cases do not try these two.
        if ["TOP_TEN", "ONE_GAME_A_NAME"].contains(&&*name) {
            continue;
        }
        let is_exact = ["RIGHT", "NEVER_LOADS", "MONTH_FROM_0"].contains(&&*name);
        for cases in ["cases", "golden/millionaire/handout"] {
            let run = scratch.sh(&format!("judge grade --no-sandbox --marks {cases} {name}"));
            assert_eq!(run.status, i32::from(!is_exact), "{cases}: {run:?}");
        }
    }
    skills.dedup();
    assert_eq!(skills.len(), 15, "a skill has no program that loses it");
}

const FOUR: &str = "four --no-echo 2>&-";
/// Saving is slow, so the ranking's file is left out unless the ranking is asked for.
const MILLIONAIRE: &str =
    "{ cat > input; grep -qx 2 input || set -- $1 $2 $3 $4; millionaire $* < input 2>&-; }";

fn student(script: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write_with_games("student/run", script);
    scratch
}

/// Each script words one of our own games its own way, adds a fault, or only pretends to play.
#[test]
fn a_program_loses_only_what_it_gets_wrong() {
    let four = |edit: &str| ("four", format!("{FOUR} | sed -E '{edit}'"));
    let millionaire = |edit: &str| ("millionaire", format!("{MILLIONAIRE} | sed '{edit}'"));
    let mindreader =
        |print: &str| ("mindreader", format!("mindreader | awk '{{ print {print} }}'"));
    let guessing = |guess: &str| {
        let round = format!("g = {guess}; n += g == $1; print g, n, NR - n; last = $1");
        ("mindreader", format!("awk 'BEGIN {{ last = \"H\" }} {{ {round} }}'"))
    };
    for ((game, script), points) in [
        (four(r"s/\(y.n\)/(y, n):/"), 96),
        (four("s/Enter a/1. Kérek egy/; s/ is / -> /; s/,/./g"), 96),
        (four("s/^4 is 4/4 is magic/"), 96),
        (four(r"/ is /s/,0+([0-9])/,\1/g"), 92),
        (four("/ is /s/-/-,/; s/-,([0-9]{1,2}[ ,])/-\\1/"), 92),
        (four(r"s/,/\x1b[2m,\x1b[0m/g; s/^/\x1b]0;Round 1 of 4\x07/"), 100),
        (four("1i Please enter a number between the limits, and see."), 100),
        (("four", "four; sleep 100".into()), 100),
        (("four", "read n; echo \"Enter a number: $n is 4 4 is 4 Play again? (y/n)\"".into()), 0),
        (mindreader("NR, $0, int(100 * $2 / NR)"), 95),
        (mindreader(r#""jó:", $2, "\nrossz:", $3"#), 95),
        (mindreader(r#"$1, "wrong", $3, "right", $2"#), 90),
        (mindreader(r#"$1, "falsch", $3, "richtig", $2"#), 90),
        (guessing("$1"), 25),
        // These guess badly, but do not peek. With no counts, they have no ties.
        (guessing("\"H\""), 40),
        (guessing("last"), 40),
        (guessing("rand() < .5 ? \"H\" : \"T\""), 40),
        (millionaire("s/ wins /! Du hast /; s/says/meint/; s/a, b, c, d/a-d/"), 100),
        (millionaire("s/^Your friend/It is not B, C or D alone, &/; s/a, b, c, d/a to d/"), 100),
    ] {
        let (score, _, page) = score(game, "student", &student(&script));
        assert_eq!(score, points, "{script}\n{page}");
    }
}

#[test]
fn a_program_that_cannot_be_followed_needs_a_look_and_is_told_why() {
    let skipping = |line: &str, game: &str| format!("sed '/^{line}$/{{n;d}}' | {game}");
    for (game, script, seen) in [
        ("four", format!("echo Press Enter; read line; {FOUR}"), "an extra line at the start"),
        ("four", skipping("y", FOUR), "an extra line"),
        ("four", format!("{FOUR} | sed 's/11 is/eleven is/; s/7 is/seven is/'"), "as words"),
        ("four", "seq -f '11 is %g' 20".into(), "ignores its input"),
        ("four", "read n; seq -f \"$n is %g\" 20".into(), "many lengths"),
        ("four", "read n; echo \"$n is 1$n\"".into(), "not the length"),
        ("mindreader", skipping(".", "mindreader"), "an extra line after a move"),
        ("mindreader", "head -n 2 | mindreader".into(), "only some of the moves"),
        ("mindreader", "head -n 200 | mindreader".into(), "too few moves"),
        ("mindreader", "mindreader | awk '{ print $3, $2 }'".into(), "in the other order"),
        ("millionaire", skipping("[a-d]", MILLIONAIRE), "an extra line after an answer"),
        ("millionaire", "while read x; do echo \"$x wins 1,000,000\"; done".into(), "no question"),
        ("millionaire", skipping("phone", MILLIONAIRE), "an extra line after an aid"),
        ("millionaire", format!("{MILLIONAIRE} | sed /wins/d"), "the player's name and then"),
        ("millionaire", format!("head -n 100 | {MILLIONAIRE}"), "out of step"),
    ] {
        let run = student(&script).sh(&format!("{SCORE} {game} student"));
        let row: Vec<&str> = run.stdout.lines().nth(1).unwrap().split('\t').collect();
        let (note, points) = row[1..].split_last().unwrap();
        assert!(points.concat().is_empty() && run.status == 1, "{script}\n{run:?}");
        assert!(note.starts_with("needs a look: ") && note.contains(seen), "{script}\n{run:?}");
        assert!(run.stderr.contains("\n  Input: ") && run.stderr.contains("\n  Output: "));
    }
}

#[test]
fn a_terminal_counts_the_looks_and_a_page_says_what_to_mend_first() {
    let scratch = student("read line; exec four");
    let shown =
        scratch.sh(&format!("script -qec '{SCORE} four student four > table' /dev/null")).stdout;
    assert!(shown.contains("of 1 with a score") && shown.contains("without a score: 1"), "{shown}");
    let page = score("four", "student", &student("read n; echo \"$n is 4\"")).2;
    assert!(page.contains("Not tested until \"small numbers\" is mended: tens, "), "{page}");
}

#[test]
fn a_table_of_one_seeds_answers_earns_at_most_half_with_another() {
    let scratch = student(FOUR);
    scratch.sh(&format!("{SCORE} four student --report pages")).ok();
    let table = "cat pages/*/*.out | sed -En 's/(.*: )?(.*) is (.*)/length_of[\"\\2\"] = \\3/p'";
    let table = scratch.sh(&format!("{table} | sort -u")).ok();
    let look_up = "/ is / { n = $(NF - 2); $NF = n in length_of ? length_of[n] : 4 } 1";
    scratch.write("student/table.awk", format!("BEGIN {{\n{table}}}\n{look_up}"));
    scratch.write_with_games("student/run", &format!("{FOUR} | awk -f table.awk"));
    assert_eq!(score("four", "student", &scratch).0, 100);
    assert!(score("four", "student --seed 2", &scratch).0 <= 50);
}

/// The program gives some replies at once, and one more when the judge tells it that its time is
/// out. So it is still answering at the end, however fast or slow the machine is.
#[test]
fn a_slow_program_is_judged_on_what_it_printed_in_time_if_that_is_enough() {
    let score_after = |replies: u32| {
        let script = format!(
            r#"mindreader > all; next=$(sed 1,{replies}d all | head -n 1)
            trap 'echo "$next"; exit' FPE; head -n {replies} all
            [ -z "$next" ] || {{ sleep 100 & wait; }}"#
        );
        student(&script).sh(&format!("{SCORE} mindreader -t 1 student"))
    };
    score_after(3000).ok();
    let run = score_after(8);
    assert!(run.stdout.contains("needs a look: ") && run.stdout.contains("a larger -t"), "{run:?}");
}

#[test]
fn an_honest_coin_passes_on_many_seeds() {
    let script = "judge cases mindreader cases --seed 1; gcc -O2 tests/solutions/mindreader.c
    for seed in $(seq 60); do
        input=cases/1$((seed % 3 + 1))-random.in
        SEED=$seed ./a.out < $input | judge check mindreader $input
    done";
    assert_eq!(Scratch::new().sh(script).ok(), "accepted\n".repeat(60));
}

#[test]
fn the_cases_hold_our_own_transcripts_and_none_is_large() {
    let scratch = Scratch::new();
    scratch.sh("judge cases four four --seed 1; judge grade four four").ok();
    scratch.sh("judge cases mindreader cases --seed 1").ok();
    scratch
        .sh("for c in cases/*.in; do mindreader --seed 1 < $c | cmp - ${c%in}out || exit; done")
        .ok();
    assert_eq!(scratch.sh("find cases -size +512k; cat cases/*-random.in | wc -l").ok(), "90200\n");
}

/// Seeded cases are output like any other, and stay the same in every release.
#[test]
fn the_cases_for_a_seed_are_fixed() {
    let sums = "for g in four mindreader millionaire; do
        judge cases $g $g --seed 1; cat $(ls -d $g/* | grep -v mindreader.*args) | cksum
    done; cat mindreader/01-one.args";
    assert_eq!(
        Scratch::new().sh(sums).ok(),
        "4188063440 120913\n179056572 1331349\n1726575647 136807\n--seed\n1\n"
    );
}

//! Cases for the exact task: fresh banks, and games that are aimed at the usual mistakes.

use super::bank::{Bank, WordGenerator};
use crate::judge::games::cases::{GeneratedCase, numbered};
use crate::millionaire::question::{LEVELS, Letter, Question, Questions};
use crate::millionaire::replay;

pub fn generate_cases(seed: u64) -> Vec<GeneratedCase> {
    let generator = &mut WordGenerator::new(seed);
    let mut cases = Vec::new();
    for (name, (bank, input)) in numbered(games(generator)) {
        // The seed uses all 64 bits, to catch a program that keeps it in a smaller type.
        let seed = (0..4).fold(0, |seed, _| seed << 16 | generator.chance.below(1 << 16) as u64);
        let file = format!("{name}.csv");
        let input = input.split_whitespace().flat_map(|item| [item, "\n"]).collect();
        let case =
            GeneratedCase::new(name, input, |console| replay(questions(&bank), seed, console))
                .with_arguments(&["--seed", &seed.to_string(), "--questions", &file]);
        cases.push(case.with_data_file(file, bank.text));
    }
    cases
}

/// Each case's name, its bank, and its input. The input has spaces in place of line ends.
fn games(generator: &mut WordGenerator) -> Vec<(&'static str, (Bank, String))> {
    // Any four questions in a row have four different right letters.
    let mut cycle = Letter::ALL;
    generator.chance.shuffle(&mut cycle);
    let keys = std::array::from_fn(|index| cycle[index % 4]);
    let levels: Vec<usize> = (1..=LEVELS).collect();
    let full = Bank::new(&levels.repeat(3), keys, false, generator);
    let gaps = Bank::new(&[2, 2, 2, 4, 6, 6, 8, 11, 11, 15], [cycle[0]; LEVELS], true, generator);
    let one = Bank::new(&[9], [cycle[1]; LEVELS], false, generator);
    let faulty =
        with_faulty_rows(Bank::new(&[1, 2, 2, 3], [cycle[2]; LEVELS], true, generator), generator);

    let mut game = |bank: &Bank, answered: usize, then: &str| {
        format!("1 {} {} {then} ", generator.word(), bank.right_answers(answered).join(" "))
    };
    let stops: String = (0..LEVELS).map(|answered| game(&full, answered, "stop")).collect();
    let wrongs: String =
        (0..LEVELS).map(|done| game(&full, done, full.wrong_answer(done + 1))).collect();
    let uses = ["phone stop", "50 stop", "audience stop", "50:50 audience phone stop"];
    let aids = uses.map(|aids| [1, 6, 11, 12].map(|answered| game(&full, answered, aids)).concat());
    // These prizes catch a ranking that is sorted as text, in which 500 is above 4,000 and 32,000.
    let ranked =
        [2, 5, 0, 10, 4, 12, 5, 7, 1].map(|answered| game(&full, answered, "stop")).concat();
    let long_name = "x".repeat(41);
    let refusals = format!(
        "4 NEW {long_name} Ada e PHONE phone 50 50:50 {} audience STOP",
        full.right_answers(1)[0]
    );
    let inputs = [
        ("menu", &full, "2 3".into()),
        ("million", &full, game(&full, LEVELS, "3")),
        ("stopping", &full, stops + "3"),
        ("wrong-answers", &full, wrongs + "3"),
        ("aids", &full, aids.concat() + "3"),
        ("ranking", &full, ranked + "ranking exit"),
        ("missing-levels", &gaps, game(&gaps, LEVELS, "") + &game(&gaps, 7, "stop 3")),
        ("one-question", &one, game(&one, LEVELS, "3")),
        ("faulty-rows", &faulty, game(&faulty, 12, "stop 3")),
        ("refusals", &full, refusals),
        ("end-of-input", &full, game(&full, 6, "")),
    ];
    inputs.map(|(name, bank, input)| (name, (bank.clone(), input))).into()
}

/// Adds a row with each fault that the handout names, after the first good row.
fn with_faulty_rows(bank: Bank, generator: &mut WordGenerator) -> Bank {
    let (first, rest) = bank.text.split_once('\n').unwrap_or_default();
    let mut row = |change: fn(&mut Vec<String>)| {
        let mut cells = generator.question(2, Letter::A).cells(false);
        change(&mut cells);
        cells.join(";")
    };
    let rows = [
        first.into(),
        row(|cells| cells.truncate(6)),
        row(|cells| cells[0] = "0".into()),
        row(|cells| cells[0] = "16".into()),
        row(|cells| cells[6] = "e".into()),
        row(|cells| cells[3].clear()),
        row(|cells| cells[5] = cells[2].clone()),
        first.into(),
        rest.into(),
    ];
    Bank { text: rows.join("\n"), ..bank }
}

/// The good questions of `bank`, in the order of its file.
fn questions(bank: &Bank) -> Questions {
    let mut questions = Questions::default();
    for question in &bank.questions {
        let options = question.options.each_ref().map(String::as_str);
        questions.push(Question {
            level: question.level,
            text: &question.text(),
            options,
            key: question.key,
        });
    }
    questions
}

//! Playing games with a program.

use super::bank::{Bank, WordGenerator};
use super::log::GameLog;
use super::played_run::{Moves, PlayedRun};
use crate::chance::Chance;
use crate::judge::games::exam::{Exam, ExamInput};
use crate::judge::run::OutputLimit;
use crate::millionaire::question::{LEVELS, Letter};

const LEGEND: &str = "The questions, the options and the names are made-up words that start with \
    Z. \"File\" shows rows of the questions.txt that the program was given.";

/// Plays games with one program. The driver remembers the faults that it has found in the program,
/// and avoids them in later games. That keeps one fault from costing a second skill.
pub struct GameDriver<'a, 'b> {
    pub exam: &'a mut Exam<'b>,
    pub generator: WordGenerator,
    /// The program's `--seed`. The program and its page both get to see it, so it is only a small
    /// number that is drawn with the exam's seed.
    program_seed: usize,
    /// Whether the program accepts the file's answer keys only in upper case.
    pub needs_upper_keys: bool,
    /// Whether the program takes question `n` from level `n`. Only then does the driver know the
    /// right answers in a bank whose right letters differ by level.
    pub picks_by_level: bool,
    /// Whether the program knows `stop`. If not, the driver ends games with a wrong answer.
    pub can_stop: bool,
    /// The last question to play to. It is 14 if the program goes wrong at the end of a full game.
    pub last_question: usize,
    /// Whether the program's prize for a game depends on the games before it.
    pub carries_prizes_over: bool,
    /// Whether the questions that a game has asked stay removed in the games after it.
    pub never_puts_back: bool,
}

/// What a run does besides playing its games.
#[derive(Clone, Copy, Default)]
pub struct PlayOptions {
    pub shows_ranking: bool,
    /// Whether the run starts with the files that the run before has left.
    pub continues: bool,
    /// Whether all the games have the same player's name. Their output is then read as one game.
    pub has_one_player: bool,
}

impl<'a, 'b> GameDriver<'a, 'b> {
    pub fn new(exam: &'a mut Exam<'b>, seed: u64) -> Self {
        Self {
            exam,
            generator: WordGenerator::new(seed),
            program_seed: 1 + Chance::new(!seed).below(99),
            needs_upper_keys: false,
            picks_by_level: false,
            can_stop: true,
            last_question: LEVELS,
            carries_prizes_over: false,
            never_puts_back: false,
        }
    }

    /// A bank with a question at each of `levels`, all with the same right letter. That letter is
    /// C or D, since a faulty program may take every right answer to be A or B.
    pub fn uniform_bank(&mut self, levels: &[usize]) -> Bank {
        let key = Letter::ALL[2 + self.generator.chance.below(2)];
        Bank::new(levels, [key; LEVELS], self.needs_upper_keys, &mut self.generator)
    }

    /// A bank with one question at each level. If the program picks by level, any four levels in a
    /// row have four different right letters, and A first comes at level 4.
    pub fn varied_bank(&mut self) -> Bank {
        let levels: Vec<usize> = (1..=LEVELS).collect();
        if !self.picks_by_level {
            return self.uniform_bank(&levels);
        }
        let mut cycle = [Letter::B, Letter::C, Letter::D, Letter::A];
        self.generator.chance.shuffle(&mut cycle[..3]);
        let keys = std::array::from_fn(|index| cycle[index % 4]);
        Bank::new(&levels, keys, self.needs_upper_keys, &mut self.generator)
    }

    /// The moves of a game that answers rightly until question `number`, uses the `aids` there, and
    /// ends.
    pub fn game_to(&self, number: usize, aids: &[&'static str], bank: &Bank) -> Moves {
        let ending = if self.can_stop { "stop" } else { bank.wrong_answer(number) };
        [&bank.right_answers(number - 1), aids, &[ending]].concat()
    }

    /// Plays all the `games` in one run. The first game that the program does not finish is also
    /// tried alone, to see if the games before it are the cause.
    pub fn play(&mut self, label: &'static str, bank: &Bank, games: &[Moves]) -> PlayedRun {
        let mut played = self.play_with(PlayOptions::default(), label, bank, games);
        let unfinished = played.games().find(|&game| played.announced_prize(game).is_none());
        played.out_of_step_from = unfinished.filter(|&game| {
            game > 0 && self.play("alone", bank, &games[game..=game]).announced_prize(0).is_some()
        });
        played
    }

    pub fn play_with(
        &mut self,
        PlayOptions { shows_ranking, continues, has_one_player }: PlayOptions,
        label: &'static str,
        bank: &Bank,
        games: &[Moves],
    ) -> PlayedRun {
        let players = if has_one_player { 1 } else { games.len() };
        let names: Vec<String> = (0..players).map(|_| self.generator.word()).collect();
        let named = names.iter().cycle().zip(games);
        let lines = named.flat_map(|(name, moves)| [&["1", name], &moves[..]].concat());
        let lines = lines.chain(shows_ranking.then_some("2")).chain(["3"]);
        let seed = self.program_seed.to_string();
        let arguments =
            ["--seed", &seed, "--questions", "questions.txt", "--ranking", "ranking.txt"];
        // Even a program that draws the whole ladder at each question prints less than this.
        let plausible = ((64 << 10) + 4096 * lines.clone().count() as u64).min(8 << 20);
        let given = ExamInput {
            label,
            input: lines.flat_map(|line| [line, "\n"]).collect(),
            arguments: arguments.map(String::from).into(),
            file: Some(("questions.txt", bank.text.clone())),
            legend: Some(LEGEND),
            continues,
            output_limit: OutputLimit { generous: plausible + (1 << 20), plausible },
        };
        // A run that shows the ranking is never ended early, since a program may save its ranking
        // only as it exits.
        let run = self.exam.run(given, |output| {
            !shows_ranking && GameLog::read(output, &names, bank).ends_with_wins
        });
        let log = GameLog::read(&run.output, &names, bank).into();
        PlayedRun {
            run,
            log,
            names,
            moves: games.to_vec(),
            bank: bank.clone(),
            out_of_step_from: None,
        }
    }
}

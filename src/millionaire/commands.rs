//! What each command does, between the command line and the rules.

use std::env;
use std::path::{Path, PathBuf};

use super::bank::{self, report};
use super::cli::{self, Options, Subcommand};
use super::date::Date;
use super::edition::Edition;
use super::rules::deck::Deck;
use super::rules::question::{LEVELS, Questions};
use super::saved::{History, RankingStore};
use super::session::Session;
use super::view::{View, dialog::Dialog, records::Records, terminal::TerminalView};
use crate::console::{Console, Output, Result, Stop, args, terminal};

pub fn run(out: &mut Output) -> Result<()> {
    let (command, options) = &cli::parse(out)?;
    match command {
        Subcommand::Play => play(options, out),
        Subcommand::Check(file) => check(file, options, out),
        Subcommand::Key => key(options, out),
        Subcommand::Ranking => ranking(options, out),
        Subcommand::Edition(text) => {
            out.text(text);
            Ok(())
        }
    }
}

fn play(options: &Options, out: &mut Output) -> Result<()> {
    let mut edition = load_edition(options, out)?;
    let mut questions = load_questions(options, out)?;
    let history = open_history(options, out)?;
    let is_replay = options.seed.is_some() && options.ranking.is_none();
    let ranking_store = if is_replay {
        RankingStore::in_memory(options.date.unwrap_or(Date::OF_REPLAYS))
    } else {
        // A golden case must give the same run tomorrow.
        let is_in_a_case = options.seed.is_some() && env::var_os("JUDGE_CASE").is_some();
        let date = options.date.or(is_in_a_case.then_some(Date::OF_REPLAYS));
        RankingStore::open(options.ranking.clone(), &edition, &options.encoding, date, out)?
    };

    if edition.is_hungarian && questions.is_none() {
        out.note("the built-in questions are English; --questions FILE names another bank")?;
    }
    if let Some(history) = &history {
        out.note(history.describe_games_left(questions.get_or_insert_with(bank::built_in)))?;
    }

    let width = if options.tsv { None } else { terminal::width(|cause| out.warn(cause)) };
    if width.is_some() {
        edition.money.make_unbreakable();
    }
    let edition = &edition;
    let view: &dyn View = match width {
        Some(width) => &TerminalView::new(edition, width),
        None if options.tsv => &Records::default(),
        None => &Dialog::new(edition, None),
    };
    let console = &mut Console::standard(out, options.echo);
    if is_replay && console.is_terminal {
        console.out.note("a replay's scores are not saved; --ranking FILE saves them")?;
    }
    let condition = history.as_ref().map_or("", |_| "put the history back as it was before, and ");
    let seed = args::seed_or_fresh_if(condition, options.seed, console.out)?;
    Session { edition, view, ranking_store, history, console }
        .run(|| Deck::new(questions.unwrap_or_else(bank::built_in), seed, options.shuffle))
}

fn check(file: &Path, options: &Options, out: &mut Output) -> Result<()> {
    let (bank, history) = (options.source(file).load()?, open_history(options, out)?);
    report::in_full(&bank, out)?;
    let Some(history) = history else { return Ok(()) };
    note_if_missing(&options.history, out)?;
    let games = history.describe_games_left(&bank.questions);
    out.remark(format_args!("{}: {games}", file.display()))?;
    let left = history.asked.left_by_level(&bank.questions);
    let counts: Vec<String> =
        (1..).zip(left).map(|(level, count)| format!("{level}: {count}")).collect();
    out.remark(format_args!("{}: not yet asked, by level: {}", file.display(), counts.join(", ")))
}

fn key(options: &Options, out: &mut Output) -> Result<()> {
    let seed = options.seed.ok_or_else(|| Stop::usage("key needs --seed"))?;
    let questions = load_questions(options, out)?.unwrap_or_else(bank::built_in);
    let mut asked = open_history(options, out)?.map(|history| history.asked);
    let mut deck = Deck::new(questions, seed, options.shuffle);
    for number in 1..=LEVELS {
        writeln!(out, "{}", deck.deal(number, asked.as_mut()).question.key.lower());
    }
    Ok(())
}

fn ranking(options: &Options, out: &mut Output) -> Result<()> {
    let edition = load_edition(options, out)?;
    let ranking_store =
        RankingStore::open(options.ranking.clone(), &edition, &options.encoding, None, out)?;
    note_if_missing(&options.ranking, out)?;
    for (place, entry) in ranking_store.ranking.places() {
        writeln!(out, "{place}\t{}\t{}\t{}", entry.prize, entry.date, entry.name);
        out.spill()?;
    }
    Ok(())
}

/// Notes that a saved file is missing. A game would create the file, but for a command that only
/// reads, the name is probably mistyped.
fn note_if_missing(path: &Option<PathBuf>, out: &mut Output) -> Result<()> {
    let Some(path) = path.as_ref().filter(|path| !path.exists()) else { return Ok(()) };
    out.note(format_args!("{}: there is no such file, so it counts as empty", path.display()))
}

fn load_edition(options: &Options, out: &mut Output) -> Result<Edition> {
    Edition::load(options.edition.as_deref().unwrap_or("en".as_ref()), &options.encoding, out)
}

/// `None` stands for the built-in questions, which are read only when they are needed.
fn load_questions(options: &Options, out: &mut Output) -> Result<Option<Questions>> {
    let Some(path) = &options.questions else { return Ok(None) };
    let bank = options.source(path).load()?;
    report::in_brief(&bank, out)?;
    Ok(Some(bank.questions))
}

fn open_history(options: &Options, out: &mut Output) -> Result<Option<History>> {
    options.history.clone().map(|path| History::open(path, &options.encoding, out)).transpose()
}

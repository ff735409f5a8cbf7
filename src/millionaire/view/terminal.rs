//! The dialog on a terminal, where the layout is for people: the ladder, the reasons for
//! refusals, and a ranking that fits the screen.

use super::dialog::Dialog;
use super::{Prompt, View};
use crate::console::{Colour, Console, Output, Result, terminal};
use crate::millionaire::edition::{Edition, Values};
use crate::millionaire::rules::aids::Aid;
use crate::millionaire::rules::event::{Event, Rejection};
use crate::millionaire::rules::question::LEVELS;
use crate::millionaire::rules::ranking::{Entry, Ranking};
use crate::millionaire::rules::round::{Move, Round};

/// With the title, the player's own game, the count of the rest and the menu, this fills 24 lines.
const RANKING_ROWS: usize = 15;
const WIDEST_BANNER: usize = 60;

pub struct TerminalView<'a> {
    dialog: Dialog<'a>,
    width: usize,
}

impl View for TerminalView<'_> {
    fn show(&self, event: Event, out: &mut Output) -> Result<()> {
        match event {
            Event::Started { name } => self.welcome(name, out),
            Event::Help(None) => self.overview(None, out),
            Event::Help(Some(round)) | Event::Asked(round @ Round { number: 1, .. }) => {
                self.overview(Some(round), out);
                self.dialog.question(round, out);
            }
            Event::Correct { answered: LEVELS, prize, .. } => {
                self.starburst(prize, out);
                self.dialog.show(event, out)?;
            }
            Event::Correct { answered, prize, is_safe: true, .. } => {
                let (prize, width) =
                    (self.dialog.edition.money.show(prize), self.width.min(WIDEST_BANNER));
                out.painted_line(Colour::Notice, format_args!("{:=^width$}", format!(" {prize} ")));
                self.dialog.show(event, out)?;
                self.ladder(answered + 1, out);
            }
            Event::Ranking { ranking, own } => self.ranking(ranking, own, out),
            _ => self.dialog.show(event, out)?,
        }
        Ok(())
    }

    fn ask(&self, prompt: Prompt, console: &mut Console) -> Result<()> {
        self.dialog.ask(prompt, console)
    }

    fn refuse(&self, rejection: Rejection, console: &mut Console) -> Result<()> {
        let Edition { say, moves, .. } = self.dialog.edition;
        let reason = match rejection {
            Rejection::NotInMenu => say.not_in_menu.text(),
            Rejection::NameTooLong => say.name_too_long.text(),
            Rejection::NameBroken => say.name_broken.text(),
            Rejection::NotAMove => say.not_a_move.text(),
            Rejection::OptionRemoved(letter) => {
                &say.option_removed.with(&[("letter", letter.upper())])
            }
            Rejection::AidUsed(aid) => &say.aid_used.with(&[("aid", moves.word(Move::Use(aid)))]),
        };
        self.dialog.line(Colour::Notice, reason, console.out);
        Ok(())
    }
}

impl<'a> TerminalView<'a> {
    pub fn new(edition: &'a Edition, width: usize) -> Self {
        Self { dialog: Dialog::new(edition, Some(width)), width }
    }

    fn welcome(&self, name: &str, out: &mut Output) {
        let Edition { say, ladder, .. } = self.dialog.edition;
        let prize = self.dialog.edition.money.show(ladder.held(LEVELS));
        let values: Values = &[("name", name), ("prize", &prize)];
        self.dialog.line(Colour::Bold, &say.welcome.with(values), out);
    }

    fn starburst(&self, prize: u64, out: &mut Output) {
        let width = self.width.min(WIDEST_BANNER);
        let rays = [0, 1, 4, width / 4].map(|count| vec!["*"; count].join("   "));
        let middle = format!("*   {}   *", self.dialog.edition.money.show(prize));
        for row in rays.iter().chain([&middle]).chain(rays.iter().rev()) {
            out.painted_line(Colour::Notice, format!("{row:^width$}").trim_end());
        }
    }

    /// The ladder with the player's place on it, and what each command does.
    fn overview(&self, round: Option<&Round>, out: &mut Output) {
        let Edition { say, moves, ladder, .. } = self.dialog.edition;
        self.ladder(round.map_or(0, |round| round.number), out);
        if ladder.safe.contains(&true) {
            self.dialog.item("  *", Colour::Notice, say.about_safe.text(), out);
        }
        let about = |choice: Move, sentence| {
            let is_open = round.is_none_or(|round| round.is_open(choice));
            (moves.word(choice), if is_open { sentence } else { &say.about_used })
        };
        let rows = [
            about(Move::Use(Aid::FiftyFifty), &say.about_fifty),
            about(Move::Use(Aid::Audience), &say.about_audience),
            about(Move::Use(Aid::Phone), &say.about_phone),
            about(Move::Stop, &say.about_stop),
            ("?", &say.about_help),
        ];
        let widest = rows.iter().map(|(word, _)| word.chars().count()).max().unwrap_or(0);
        out.text("\n");
        for (word, sentence) in rows {
            self.dialog.item(&format!("  {word:widest$} "), Colour::Prompt, sentence.text(), out);
        }
    }

    /// The ladder rises in columns side by side, so that the question fits under it.
    fn ladder(&self, current: usize, out: &mut Output) {
        let ladder = &self.dialog.edition.ladder;
        let prizes = ladder.prizes.map(|prize| self.dialog.edition.money.show(prize));
        let widest = prizes.iter().map(|prize| prize.chars().count()).max().unwrap_or(0);
        let rung = |number: usize| {
            let pointer = if number == current { '>' } else { ' ' };
            let star = if ladder.safe[number - 1] { '*' } else { ' ' };
            format!(" {pointer} {number:>2} {:>widest$}{star}", prizes[number - 1])
        };
        let side_by_side = (self.width / terminal::columns(&rung(LEVELS))).clamp(1, 3);
        let height = LEVELS.div_ceil(side_by_side);
        out.text("\n");
        for row in (1..=height).rev() {
            for number in (row..=LEVELS).step_by(height) {
                let colour = match number {
                    _ if number == current => Colour::Bold,
                    _ if number < current => Colour::Good,
                    _ if ladder.safe[number - 1] => Colour::Notice,
                    _ => Colour::Plain,
                };
                out.paint(colour, |out| out.text(&rung(number)));
            }
            out.text("\n");
        }
    }

    fn ranking(&self, ranking: &Ranking, own: Option<&Entry>, out: &mut Output) {
        self.dialog.ranking_title(ranking, out);
        let alike = ranking.places().enumerate().filter(|(_, (_, entry))| Some(*entry) == own);
        let (own, mut more) = (alike.last().map(|(index, _)| index), 0);
        for (index, (place, entry)) in ranking.places().enumerate() {
            let (mark, colour) = match index {
                _ if Some(index) == own => ("> ", Colour::Bold),
                ..RANKING_ROWS => ("  ", Colour::Plain),
                _ => {
                    more += 1;
                    continue;
                }
            };
            let label = self.dialog.ranking_label(mark, place, entry.prize);
            self.dialog.ranking_row(&label, colour, entry, out);
        }
        if more > 0 {
            let rest = self.dialog.edition.say.ranking_more.with(&[("count", &more.to_string())]);
            self.dialog.item("  ", Colour::Plain, &rest, out);
        }
    }
}

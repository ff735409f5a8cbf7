//! The course of a run: the menu, the player's name, and the questions of a game.

use std::cell::LazyCell;

use super::edition::{Choice, Command, Edition, Request, Vocabulary};
use super::rules::deck::{Dealt, Deck};
use super::rules::event::{Event, Rejection};
use super::rules::game::Game;
use super::rules::round::{Move, Outcome, Round};
use super::saved::{History, RankingStore};
use super::view::{Prompt, View};
use crate::console::{Console, Result, is_showable};

pub struct Session<'a, 'out> {
    pub edition: &'a Edition,
    pub view: &'a dyn View,
    pub ranking_store: RankingStore,
    pub history: Option<History>,
    pub console: &'a mut Console<'out>,
}

impl Session<'_, '_> {
    /// Runs the menu until the player leaves.
    pub fn run(mut self, deck: impl FnOnce() -> Deck) -> Result<()> {
        // The deck is made when it is first needed, to keep starting up quick.
        let mut deck = LazyCell::new(deck);
        let mut own = None;
        self.show(Event::Opened)?;
        while !self.console.has_ended {
            self.show(Event::Menu)?;
            match self.ask_choice()? {
                Choice::Exit => break,
                Choice::Ranking => {
                    self.ranking_store.catch_up(self.console.out)?;
                    let (ranking, own) = (&self.ranking_store.ranking, own.as_ref());
                    self.view.show(Event::Ranking { ranking, own }, self.console.out)?;
                }
                Choice::NewGame => {
                    self.ranking_store.check_writable(self.console.out)?;
                    if let Some(history) = &mut self.history {
                        history.warn_of_exhausted_levels(&deck.questions, self.console.out)?;
                    }
                    let Some(name) = &self.ask_name()? else { break };
                    self.show(Event::Started { name })?;
                    let outcome = &self.play_game(&mut deck)?;
                    own = Some(self.ranking_store.record(name, outcome.prize, self.console.out)?);
                    let place = self.ranking_store.ranking.place(outcome.prize);
                    self.show(Event::Ranked { name, outcome, place })?;
                }
            }
        }
        Ok(())
    }

    fn ask_name(&mut self) -> Result<Option<String>> {
        loop {
            self.view.ask(Prompt::Name, self.console)?;
            self.console.has_ended |= self.wants_to_leave();
            let rejection = match self.console.answer().map(String::from_utf8_lossy) {
                Some(name) if !is_showable(&name) => Rejection::NameBroken,
                Some(name) if name.chars().count() > 40 => Rejection::NameTooLong,
                name => return Ok(name.map(String::from)),
            };
            self.view.refuse(rejection, self.console)?;
        }
    }

    /// Plays to the end. The end of input is `stop`.
    fn play_game(&mut self, deck: &mut Deck) -> Result<Outcome> {
        let mut game = Game::new(&self.edition.ladder);
        loop {
            let (number, out) = (game.number(), &mut *self.console.out);
            let Dealt { question, starts_over, chance } = match &mut self.history {
                Some(history) => {
                    history.record(number, out, |asked| deck.deal(number, Some(asked)))?
                }
                None => deck.deal(number, None),
            };
            if starts_over {
                self.show(Event::StartingOver)?;
            }
            let mut round = game.ask(question);
            self.show(Event::Asked(&round))?;
            while game.is_at(&round) {
                let choice = self.ask_move(&round)?;
                match game.play(&mut round, choice, chance) {
                    Ok(event) => self.show(event)?,
                    Err(rejection) => self.view.refuse(rejection, self.console)?,
                }
            }
            if let Some(outcome) = game.outcome() {
                return Ok(outcome);
            }
        }
    }

    /// Asks in the menu until the answer is a choice. The end of input is `exit`.
    fn ask_choice(&mut self) -> Result<Choice> {
        loop {
            self.view.ask(Prompt::Choice, self.console)?;
            match self.request(&self.edition.choices) {
                Some(Request::Command(choice)) => return Ok(choice),
                Some(Request::Leave) => return Ok(Choice::Exit),
                Some(Request::Help) => self.show(Event::Help(None))?,
                None => self.view.refuse(Rejection::NotInMenu, self.console)?,
            }
        }
    }

    /// Asks at a question until the answer is a move. Leaving stops the game first.
    ///
    /// On a keyboard, `s` and `q` lie next to the answer keys. So a single letter ends the game
    /// only if it is typed twice in a row.
    fn ask_move(&mut self, round: &Round) -> Result<Move> {
        let Edition { choices, moves, .. } = self.edition;
        let mut previous = None;
        loop {
            self.view.ask(Prompt::Move(round), self.console)?;
            let letter = self.single_typed_letter();
            match (self.request(moves), letter.filter(|_| letter != previous)) {
                (Some(Request::Command(Move::Stop)), Some(letter)) => {
                    self.show(Event::Unconfirmed { letter, word: moves.word(Move::Stop) })?;
                }
                (Some(Request::Leave), Some(letter)) => {
                    self.show(Event::Unconfirmed { letter, word: choices.word(Choice::Exit) })?;
                }
                (Some(Request::Command(choice)), _) => return Ok(choice),
                (Some(Request::Leave), None) => {
                    self.console.has_ended = true;
                    return Ok(Move::Stop);
                }
                (Some(Request::Help), _) => self.show(Event::Help(Some(round)))?,
                (None, _) => self.view.refuse(Rejection::NotAMove, self.console)?,
            }
            previous = letter;
        }
    }

    /// What the last answer means at a prompt that takes `words`. A pipe must give an exact word.
    fn request<T: Command>(&self, words: &Vocabulary<T>) -> Option<Request<T>> {
        let Some(item) = self.console.answer() else { return Some(Request::Leave) };
        match words.meaning(item) {
            Some(command) => Some(Request::Command(command)),
            None if self.wants_to_leave() => Some(Request::Leave),
            None if self.console.is_terminal => words.loose_meaning(item),
            None => None,
        }
    }

    /// On a terminal, the menu's words for leaving work at every prompt. The menu's digit 3 does
    /// not, because at a question it may be meant for option C.
    fn wants_to_leave(&self) -> bool {
        let Some(item) = self.typed_answer() else { return false };
        self.console.wants_to_leave()
            || item != b"3" && self.edition.choices.meaning(item) == Some(Choice::Exit)
    }

    /// The letter that a person has just typed, if the answer has no other letter or digit.
    fn single_typed_letter(&self) -> Option<char> {
        let answer = str::from_utf8(self.typed_answer()?).ok()?;
        let mut letters = answer.chars().filter(|c| c.is_alphanumeric());
        letters.next().filter(|_| letters.next().is_none())
    }

    /// The last answer, if it was typed on a terminal.
    fn typed_answer(&self) -> Option<&[u8]> {
        self.console.answer().filter(|_| self.console.is_terminal)
    }

    fn show(&mut self, event: Event) -> Result<()> {
        self.view.show(event, self.console.out)
    }
}

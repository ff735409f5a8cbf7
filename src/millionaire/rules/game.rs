//! The rules of one game: it takes a move, and says what happened.

use super::aids::{self, Aid};
use super::event::{Event, Rejection};
use super::ladder::Ladder;
use super::question::{LEVELS, Letter, Question};
use super::round::{Ending, Move, MoveSet, Outcome, Round};
use crate::chance::Chance;

pub struct Game<'a> {
    ladder: &'a Ladder,
    answered: usize,
    used: Vec<Aid>,
    ending: Option<Ending>,
}

impl<'a> Game<'a> {
    pub fn new(ladder: &'a Ladder) -> Self {
        Self { ladder, answered: 0, used: Vec::new(), ending: None }
    }

    /// The number of the question that is next, or is being played.
    pub fn number(&self) -> usize {
        self.answered + 1
    }

    /// Starts the next round. The game must not be over.
    pub fn ask<'q>(&self, question: Question<'q>) -> Round<'q> {
        Round {
            number: self.number(),
            question,
            prize: self.ladder.held(self.number()),
            held: self.ladder.held(self.answered),
            kept: self.ladder.kept(self.answered),
            open: MoveSet::FULL.without(self.used.iter().copied().map(Move::Use)),
        }
    }

    /// Whether `round` still waits for a move.
    pub fn is_at(&self, round: &Round) -> bool {
        self.ending.is_none() && self.number() == round.number
    }

    /// Makes a move. One that is refused changes nothing and draws nothing.
    pub fn play<'r>(
        &mut self,
        round: &'r mut Round,
        choice: Move,
        chance: &mut Chance,
    ) -> Result<Event<'r>, Rejection> {
        match choice {
            Move::Answer(letter) if !round.is_open(choice) => Err(Rejection::OptionRemoved(letter)),
            Move::Use(aid) if !round.is_open(choice) => Err(Rejection::AidUsed(aid)),
            Move::Answer(letter) if letter == round.question.key => Ok(self.advance(round)),
            Move::Answer(_) => {
                self.ending = Some(Ending::Wrong);
                Ok(Event::Wrong(&round.question))
            }
            Move::Use(aid) => Ok(self.help(aid, round, chance)),
            Move::Stop => {
                self.ending = Some(Ending::Stopped);
                Ok(Event::Stopped(&round.question))
            }
        }
    }

    /// `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let (ending, answered) = (self.ending?, self.answered);
        let prize = match ending {
            Ending::Stopped | Ending::Won => self.ladder.held(answered),
            Ending::Wrong => self.ladder.kept(answered),
        };
        Some(Outcome { ending, prize, answered, aids: self.used.clone() })
    }

    fn advance(&mut self, round: &Round) -> Event<'static> {
        let is_safe = self.ladder.safe[self.answered];
        self.answered += 1;
        self.ending = (self.answered == LEVELS).then_some(Ending::Won);
        let (key, prize) = (round.question.key, round.prize);
        Event::Correct { key, answered: self.answered, prize, is_safe }
    }

    fn help<'r>(&mut self, aid: Aid, round: &'r mut Round, chance: &mut Chance) -> Event<'r> {
        let key = round.question.key;
        self.used.push(aid);
        round.open = round.open.without([Move::Use(aid)]);
        match aid {
            Aid::FiftyFifty => {
                let left = [key, aids::fifty_fifty(key, chance)];
                let removed = Letter::ALL.into_iter().filter(|letter| !left.contains(letter));
                round.open = round.open.without(removed.map(Move::Answer));
                Event::Halved(round)
            }
            Aid::Audience => {
                let open: Vec<Letter> = round.open_letters().collect();
                let votes = aids::audience(round.number, key, &open, chance);
                Event::Voted { round, votes }
            }
            Aid::Phone => Event::FriendSays(key),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::millionaire::edition::Edition;

    const QUESTION: Question =
        Question { level: 1, text: "?", options: ["w", "x", "y", "z"], key: Letter::B };
    const RIGHT: Move = Move::Answer(Letter::B);

    #[test]
    fn each_way_out_pays_its_prize_at_each_question() {
        let ladder = Edition::english().ladder;
        let result = |answered: usize, last: Move| {
            let mut game = Game::new(&ladder);
            for choice in [RIGHT].repeat(answered).into_iter().chain([last]) {
                assert_eq!(game.outcome(), None);
                game.play(&mut game.ask(QUESTION), choice, &mut Chance::new(1)).unwrap();
            }
            game.outcome().map(|outcome| (outcome.ending, outcome.prize)).unwrap()
        };
        let held =
            [0, 1, 2, 3, 5, 10, 20, 40, 80, 160, 320, 640, 1250, 2500, 5000].map(|n| n * 100);
        let kept = [[0; 5], [1000; 5], [32_000; 5]].concat();
        for answered in 0..15 {
            assert_eq!(result(answered, Move::Stop), (Ending::Stopped, held[answered]));
            assert_eq!(result(answered, Move::Answer(Letter::A)), (Ending::Wrong, kept[answered]));
        }
        assert_eq!(result(14, RIGHT), (Ending::Won, 1_000_000));
    }

    #[test]
    fn options_come_back_with_the_next_question_and_aids_do_not() {
        const HALVE: Move = Move::Use(Aid::FiftyFifty);
        let (ladder, chance) = (Ladder::default(), &mut Chance::new(1));
        let mut game = Game::new(&ladder);
        let round = &mut game.ask(QUESTION);
        game.play(round, HALVE, chance).unwrap();
        let gone = Letter::ALL.into_iter().find(|&l| !round.is_open(Move::Answer(l))).unwrap();
        assert_eq!(
            game.play(round, Move::Answer(gone), chance),
            Err(Rejection::OptionRemoved(gone))
        );
        game.play(round, RIGHT, chance).unwrap();
        let round = &mut game.ask(QUESTION);
        assert_eq!(game.play(round, HALVE, chance), Err(Rejection::AidUsed(Aid::FiftyFifty)));
        assert_eq!(game.play(round, Move::Answer(gone), chance), Ok(Event::Wrong(&QUESTION)));
    }
}

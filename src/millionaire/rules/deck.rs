//! Dealing questions. Each level is a shuffled pile, and questions in the history are skipped.

use std::collections::HashSet;

use super::asked::Asked;
use super::question::{LEVELS, Question, Questions, levels_nearest_first};
use crate::chance::Chance;

/// The questions of a bank, ready to be dealt. A card is the index of a question.
pub struct Deck {
    pub questions: Questions,
    piles: [Pile; LEVELS],
    /// The cards that this game has had.
    in_play: Vec<usize>,
    chance: Chance,
    /// The order of options has a stream of its own, so that using an aid cannot change it.
    option_order: Option<Chance>,
}

pub struct Dealt<'a> {
    pub question: Question<'a>,
    /// Whether every question had been asked, so that the history was cleared to deal this one.
    pub starts_over: bool,
    /// The random numbers that the aids use.
    pub chance: &'a mut Chance,
}

struct Pile {
    cards: Vec<usize>,
    /// The place of the next card. It is kept from game to game, so that nothing repeats until the
    /// whole pile has been dealt.
    next: usize,
}

impl Pile {
    /// Goes round the pile once at most, to the next card that `is_open`.
    fn draw(&mut self, is_open: impl Fn(usize) -> bool) -> Option<usize> {
        let mut places = (self.next..self.cards.len()).chain(0..self.next);
        let place = places.find(|&place| is_open(self.cards[place]))?;
        self.next = place + 1;
        Some(self.cards[place])
    }
}

impl Deck {
    /// Shuffles each level, level 1 first. There must be a question.
    pub fn new(questions: Questions, seed: u64, shuffles_options: bool) -> Self {
        let mut chance = Chance::new(seed);
        let piles = questions.by_level().map(|mut cards| {
            chance.shuffle(&mut cards);
            Pile { cards, next: 0 }
        });
        let option_order = shuffles_options.then(|| Chance::new(!seed));
        Self { questions, piles, in_play: Vec::new(), chance, option_order }
    }

    /// Deals question `number` of a game. Question 1 starts a new game.
    ///
    /// With a `history`, it deals a question that is not there, and adds it.
    pub fn deal(&mut self, number: usize, history: Option<&mut Asked>) -> Dealt<'_> {
        if number == 1 {
            self.in_play.clear();
        }
        let asked = history.as_deref().map(Asked::set);
        let starts_over = asked.as_ref().is_some_and(|asked| {
            self.questions.iter().all(|question| asked.contains(&question.texts()))
        });
        let barred = asked.as_ref().filter(|_| !starts_over);
        let card = self.draw(number, barred).unwrap_or_else(|| {
            // This game has used every question that it may ask, so it may now repeat its own.
            self.in_play.clear();
            self.draw(number, barred).expect("a question that is not barred")
        });
        self.in_play.push(card);

        let mut question = self.questions.get(card);
        if let Some(asked) = history {
            if starts_over {
                asked.forget(&self.questions);
            }
            asked.add(question);
        }
        if let Some(order) = &mut self.option_order {
            question = question.shuffled(order);
        }
        Dealt { question, starts_over, chance: &mut self.chance }
    }

    /// A card from the nearest level that has one that may be dealt.
    fn draw(&mut self, number: usize, barred: Option<&HashSet<[&str; 5]>>) -> Option<usize> {
        let is_barred =
            |card| barred.is_some_and(|barred| barred.contains(&self.questions.get(card).texts()));
        let is_open = |card| !self.in_play.contains(&card) && !is_barred(card);
        levels_nearest_first(number).find_map(|level| self.piles[level - 1].draw(is_open))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::millionaire::question::Letter;

    /// A question at each of `levels`. Its text is its index, and its key is B.
    fn deck(levels: &[usize]) -> Deck {
        let mut questions = Questions::default();
        for (index, &level) in levels.iter().enumerate() {
            let (text, options) = (&index.to_string(), ["w", "x", "y", "z"]);
            questions.push(Question { level, text, options, key: Letter::B });
        }
        Deck::new(questions, 1, false)
    }

    fn levels_of_a_game(deck: &mut Deck) -> Vec<usize> {
        (1..=15).map(|number| deck.deal(number, None).question.level).collect()
    }

    #[test]
    fn a_gap_is_filled_from_below_before_above() {
        let dealt = levels_of_a_game(&mut deck(&[1, 1, 3, 3, 3, 9, 15]));
        assert_eq!(dealt, [1, 1, 3, 3, 3, 9, 15, 9, 3, 15, 3, 3, 1, 1, 15]);
    }

    #[test]
    fn any_bank_with_gaps_is_searched_in_the_stated_order() {
        let mut chance = Chance::new(2);
        for _ in 0..1000 {
            let levels: Vec<usize> = (0..=chance.below(25)).map(|_| 1 + chance.below(15)).collect();
            let mut left = Vec::new();
            let expected: Vec<usize> = (1..=15_usize)
                .map(|n| {
                    if left.is_empty() {
                        left.clone_from(&levels);
                    }
                    let mut order = (0..15).flat_map(|step| [n.saturating_sub(step), n + step]);
                    let found = order.find_map(|level| left.iter().position(|&l| l == level));
                    left.swap_remove(found.unwrap())
                })
                .collect();
            let mut deck = deck(&levels);
            for _game in 0..2 {
                assert_eq!(levels_of_a_game(&mut deck), expected, "{levels:?}");
            }
        }
    }

    #[test]
    fn a_level_runs_through_across_games_before_it_repeats() {
        let mut deck = deck(&[1; 5]);
        let mut dealt: Vec<String> =
            (0..10).map(|_| deck.deal(1, None).question.text.to_owned()).collect();
        assert_eq!(dealt[..5], dealt[5..]);
        dealt[..5].sort();
        assert_eq!(dealt[..5], ["0", "1", "2", "3", "4"]);
    }

    #[test]
    fn over_any_games_and_restarts_the_nearest_unasked_question_comes() {
        let mut chance = Chance::new(1);
        for _ in 0..100 {
            let levels: Vec<usize> =
                (0..15 + chance.below(20)).map(|_| 1 + chance.below(15)).collect();
            let (mut cards, mut asked) = (deck(&levels), Asked::default());
            let mut left: Vec<usize> = (0..levels.len()).collect();
            for _game in 0..8 {
                if chance.below(2) == 0 {
                    cards = deck(&levels);
                }
                let mut this_game = Vec::new();
                for number in 1..=1 + chance.below(15) {
                    let Dealt { question, starts_over, .. } = cards.deal(number, Some(&mut asked));
                    assert_eq!(starts_over, left.is_empty());
                    if starts_over {
                        left.extend(0..levels.len());
                    }
                    let open = left.iter().filter(|&index| !this_game.contains(index));
                    let nearest = open.map(|&i| levels[i]).min_by_key(|&l| (number.abs_diff(l), l));
                    assert_eq!(Some(question.level), nearest);
                    let index: usize = question.text.parse().unwrap();
                    assert!(left.contains(&index) && !this_game.contains(&index));
                    left.retain(|&other| other != index);
                    this_game.push(index);
                }
            }
        }
    }

    #[test]
    fn shuffling_keeps_an_option_of_the_above_last() {
        let mut questions = Questions::default();
        let options = ["None OF THE ABOVE.", "x", "all of the above", "y"];
        questions.push(Question { level: 1, text: "?", options, key: Letter::C });
        let mut deck = Deck::new(questions, 1, true);
        let mut firsts = std::collections::BTreeSet::new();
        for _ in 0..20 {
            let question: Question = deck.deal(1, None).question;
            assert_eq!(question.options[2..], [options[2], options[0]]);
            assert_eq!(question.key, Letter::C);
            firsts.insert(question.options[0].to_owned());
        }
        assert_eq!(Vec::from_iter(firsts), ["x", "y"]);
    }

    #[test]
    fn starting_over_keeps_the_rows_of_other_banks() {
        let [ours, other] = ["1;0;w;x;y;z;b", "1;Other?;w;x;y;z;b;a note"]
            .map(|row| row.split(';').map(String::from).collect::<Vec<_>>());
        let mut asked = Asked(vec![ours.clone(), other.clone()]);
        assert!(deck(&[1]).deal(1, Some(&mut asked)).starts_over);
        assert_eq!(asked.0, [other, ours]);
    }
}

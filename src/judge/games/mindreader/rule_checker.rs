//! Checking a program's guesses against the rule.
//!
//! The handout lets a program start in 17 ways. In the plain start, rounds 1 and 2 are not counted.
//! In each of the other starts, the program assumes one of the 16 situations before round 1. The
//! checker follows all 17, and the rule is broken once no start fits all the guesses so far.

use super::coin::{BIASED, History, Tosses, Unfairness};
use crate::mindreader::game::{Round, Strategy};
use crate::mindreader::komal::{Komal, Situation};
use crate::mindreader::side::Side;

pub struct RuleChecker {
    /// The starts that fit every guess so far, the plain one first.
    starts: Vec<AssumedStart>,
    history: History,
    /// Whether a guess that matches the move is accepted even if it is against the rule. A program
    /// that counts the move before it guesses breaks the rule only with such guesses.
    pub forgives_hits: bool,
}

/// Why a guess is against the rule.
pub struct Violation {
    pub expected: String,
    pub why: String,
}

impl RuleChecker {
    pub fn new() -> Self {
        let start = |imagined: Option<Situation>| AssumedStart {
            imagined,
            komal: imagined.map_or_else(Komal::default, Komal::imagining),
            tosses: Tosses::default(),
        };
        let starts = [None].into_iter().chain(Situation::all().map(Some)).map(start).collect();
        Self { starts, history: History::default(), forgives_hits: false }
    }

    pub fn forgiving_hits() -> Self {
        Self { forgives_hits: true, ..Self::new() }
    }

    /// Checks a round. After a violation, no start is left.
    #[inline(always)]
    pub fn check_round(&mut self, guess: Side, played: Side) -> Result<(), Violation> {
        let mut violation = None;
        let is_forgiven = self.forgives_hits && guess == played;
        self.starts.retain_mut(|start| {
            let fits = start.check_round(guess, played, self.history, is_forgiven);
            if !fits {
                violation.get_or_insert_with(|| start.violation());
            }
            fits
        });
        let rounds = self.history.rounds + 1;
        self.history = History { rounds, last_move: Some(played), last_guess: Some(guess) };
        violation.filter(|_| self.starts.is_empty()).map_or(Ok(()), Err)
    }

    /// For each start that still fits, the strategy as it is before round 1. The plain start comes
    /// first.
    pub fn fitting_starts(&self) -> impl Iterator<Item = Komal> {
        self.starts.iter().map(|start| start.imagined.map_or_else(Komal::default, Komal::imagining))
    }

    /// The tosses by the first of the starts that still fit.
    pub fn tosses(&self) -> &Tosses {
        &self.starts[0].tosses
    }

    pub fn has_too_few_tosses(&self) -> bool {
        self.starts.iter().any(|start| start.tosses.are_too_few())
    }

    /// As [`unfairness`](Self::unfairness), but for the start in which it is clearest, which is put
    /// first. An unfair coin lets several starts fit, and that one is the program's own.
    pub fn clearest_unfairness(
        &mut self,
        test: fn(&Tosses) -> Option<Unfairness>,
    ) -> Option<Unfairness> {
        self.unfairness(test)?;
        let excess = |start: &AssumedStart| test(&start.tosses).map_or(0.0, |found| found.excess());
        self.starts.sort_by(|a, b| excess(b).total_cmp(&excess(a)));
        test(self.tosses())
    }

    /// The mistake that gives the program's tosses from one of the starts that still fit.
    pub fn mistake_in_tosses(&self) -> Option<&'static str> {
        let is_biased = self.unfairness(Tosses::bias).is_some();
        let mistake = self.starts.iter().find_map(|start| start.tosses.likely_mistake());
        mistake.or(is_biased.then_some(BIASED))
    }

    /// The unfairness that `test` finds in the tosses. Which guesses were tosses depends on the
    /// start, so `test` must find an unfairness for every start that is left.
    pub fn unfairness(&self, test: fn(&Tosses) -> Option<Unfairness>) -> Option<Unfairness> {
        let all: Option<Vec<Unfairness>> =
            self.starts.iter().map(|start| test(&start.tosses)).collect();
        all?.into_iter().next()
    }
}

struct AssumedStart {
    /// The situation of round 1, if the program makes one up.
    imagined: Option<Situation>,
    komal: Komal,
    tosses: Tosses,
}

impl AssumedStart {
    /// Records a round and returns true. If the rule forbids the guess, returns false and changes
    /// nothing.
    #[inline(always)]
    fn check_round(
        &mut self,
        guess: Side,
        played: Side,
        history: History,
        is_forgiven: bool,
    ) -> bool {
        let evidence = self.komal.evidence();
        match Komal::favoured(evidence) {
            Some(side) if side != guess && !is_forgiven => return false,
            Some(_) => {}
            None => self.tosses.add(guess, played, history),
        }
        self.komal.learn(Round { evidence, guess, played });
        true
    }

    fn violation(&self) -> Violation {
        let evidence = self.komal.evidence();
        let side = Komal::favoured(evidence).map_or(String::new(), |side| side.to_string());
        let start = self.imagined.map(|situation| {
            format!(" (counting from two imagined rounds, {situation}, which fits the longest)")
        });
        let why = format!("the rule decides here: {evidence}{}", start.unwrap_or_default());
        Violation { expected: format!("the guess {side}"), why }
    }
}

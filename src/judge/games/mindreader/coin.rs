//! Testing the guesses that should have come from a fair coin.

use crate::mindreader::side::Side;

pub const FAIR: &str = "a fair coin on ties, with about half of its tosses either way";
pub const ONE_SIDED: &str = "the generator is seeded again at each toss, or ties go to one side";
pub const BIASED: &str = "the coin falls on one side more often than on the other";
const PEEKING: &str = "the guess must be fixed without looking at the move";

/// Statistics of the guesses that a program made on ties, where the rule asks for a coin toss.
#[derive(Clone, Default)]
pub struct Tosses {
    count: u64,
    /// The tosses that were the same as the move of their own round.
    matches: u64,
    heads: u64,
    /// The tosses that were the same as the toss before.
    repeats: u64,
    last: Option<Side>,
    /// The tosses that were the same as the move before.
    same_as_last_move: u64,
    /// The tosses that were the same as the guess before, be that a toss or not.
    same_as_last_guess: u64,
    /// The tosses that were H in an odd round, or T in an even one.
    same_as_round_parity: u64,
}

/// What has happened before a round. A program might use this in place of a coin.
#[derive(Clone, Copy, Default)]
pub struct History {
    pub rounds: u64,
    pub last_move: Option<Side>,
    pub last_guess: Option<Side>,
}

/// A count of tosses that is too far from half for a fair coin.
#[derive(Debug, PartialEq)]
pub struct Unfairness {
    pub count: u64,
    pub total: u64,
    /// What the counted tosses did, such as "were H".
    pub what: &'static str,
    pub advice: &'static str,
}

impl Unfairness {
    pub fn finding(&self) -> String {
        format!("{} of {} tosses that {}", self.count, self.total, self.what)
    }

    /// How far the count is from half, as a share of the total.
    pub fn excess(&self) -> f64 {
        (self.count as f64 / self.total as f64 - 0.5).abs()
    }

    /// Whether all the tosses were counted, or none, but for the few that the first rounds explain.
    pub fn is_total(&self) -> bool {
        is_nearly_all(self.count.max(self.total - self.count), self.total)
    }
}

impl Tosses {
    pub fn add(&mut self, toss: Side, played: Side, history: History) {
        self.count += 1;
        self.same_as_last_move += u64::from(Some(toss) == history.last_move);
        self.same_as_last_guess += u64::from(Some(toss) == history.last_guess);
        self.same_as_round_parity += u64::from(toss as u64 == history.rounds % 2);
        self.matches += u64::from(toss == played);
        self.heads += u64::from(toss == Side::Heads);
        self.repeats += u64::from(self.last.replace(toss) == Some(toss));
    }

    /// Whether there are so few tosses that they would pass even if all of them fell one way.
    pub fn are_too_few(&self) -> bool {
        !is_lopsided(0, self.count)
    }

    pub fn unfairness(&self) -> Option<Unfairness> {
        self.peeking().or_else(|| self.bias()).or_else(|| self.pattern())
    }

    pub fn peeking(&self) -> Option<Unfairness> {
        unless_about_half(self.matches, self.count, "matched the move", PEEKING)
    }

    /// Tests for tosses that follow the last round or the round's number. Only `judge score` uses
    /// this test, because scripts rely on the verdicts of `judge check` staying the same.
    pub fn dependence_on_history(&self) -> Option<Unfairness> {
        const ADVICE: &str = "a tie must be settled by a random number generator";
        [
            (self.same_as_last_move, "were the same as the last move"),
            (self.same_as_last_guess, "were the same as the last guess"),
            (self.same_as_round_parity, "were H in odd rounds or T in even ones"),
        ]
        .into_iter()
        .find_map(|(count, what)| unless_about_half(count, self.count, what, ADVICE))
    }

    /// Whether one side came too often for most fair coins, by 3 standard deviations, but not often
    /// enough to fail the test of [`bias`](Self::bias).
    pub fn may_be_biased(&self) -> bool {
        (2 * self.heads).abs_diff(self.count).pow(2) > 9 * self.count && self.bias().is_none()
    }

    /// What settles the ties in place of a fair coin, if one thing settles nearly all of them.
    pub fn likely_mistake(&self) -> Option<&'static str> {
        // A generator that is seeded from the clock at each toss gives the same number for a whole
        // second, so in a quick run it looks just like a fixed choice.
        let either_way = |count: u64| count.max(self.count - count);
        [
            (self.repeats, ONE_SIDED),
            (self.count - self.repeats, "the two sides take turns at the ties"),
            (either_way(self.same_as_last_move), "the last move settles a tie"),
            (either_way(self.same_as_last_guess), "the last guess settles a tie"),
            (either_way(self.same_as_round_parity), "the round's number settles a tie"),
        ]
        .into_iter()
        .find_map(|(count, mistake)| is_nearly_all(count, self.count).then_some(mistake))
    }

    pub fn bias(&self) -> Option<Unfairness> {
        unless_about_half(self.heads, self.count, "were H", "a tie must be settled by a fair coin")
    }

    pub fn pattern(&self) -> Option<Unfairness> {
        const ADVICE: &str =
            "each toss must be a new random draw, from a generator that is seeded only once";
        unless_about_half(
            self.repeats,
            self.count.saturating_sub(1),
            "were the same as the toss before",
            ADVICE,
        )
    }
}

/// Reports an unfairness, unless `count` is near enough to half of `total`.
fn unless_about_half(
    count: u64,
    total: u64,
    what: &'static str,
    advice: &'static str,
) -> Option<Unfairness> {
    is_lopsided(count, total).then_some(Unfairness { count, total, what, advice })
}

fn is_nearly_all(count: u64, total: u64) -> bool {
    20 * count >= 19 * total
}

/// Whether `k` of `n` is over 7 standard deviations from half. A fair coin does that far less often
/// than once in a million runs.
pub fn is_lopsided(k: u64, n: u64) -> bool {
    u128::from((2 * k).abs_diff(n)).pow(2) > 50 * u128::from(n)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finding(matches: u64, heads: u64, repeats: u64) -> Option<String> {
        let tosses = Tosses { count: 200, matches, heads, repeats, ..Tosses::default() };
        tosses.unfairness().map(|unfairness| unfairness.finding())
    }

    #[test]
    fn each_test_fails_just_past_its_bound() {
        // For 200 tosses the bound is 50 from the middle, and for 199 it is 49.87.
        assert_eq!(finding(150, 50, 149), None);
        assert_eq!(finding(50, 150, 50), None);
        assert_eq!(finding(151, 100, 100).unwrap(), "151 of 200 tosses that matched the move");
        assert_eq!(finding(100, 49, 100).unwrap(), "49 of 200 tosses that were H");
        assert!(
            finding(100, 100, 150).unwrap().starts_with("150 of 199 tosses that were the same")
        );
    }

    #[test]
    fn tosses_are_counted_three_ways() {
        let mut tosses = Tosses::default();
        for toss in [Side::Heads, Side::Heads, Side::Heads, Side::Heads, Side::Tails] {
            tosses.add(toss, Side::Tails, History::default());
        }
        assert_eq!([tosses.count, tosses.matches, tosses.heads, tosses.repeats], [5, 1, 4, 3]);
    }
}

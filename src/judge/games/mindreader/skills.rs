//! The skills of heads or tails.

use crate::judge::games::exam::Skill;

pub const EVERY_MOVE: Skill = Skill { name: "every move", points: 10 };
pub const COUNTS: Skill = Skill { name: "the counts", points: 10 };
pub const HABITS: Skill = Skill { name: "habits", points: 20 };
pub const RULE: Skill = Skill { name: "the rule", points: 25 };
pub const NO_PEEKING: Skill = Skill { name: "no peeking", points: 15 };
pub const FAIR_COIN: Skill = Skill { name: "a fair coin", points: 15 };
pub const WORDING: Skill = Skill { name: "wording", points: 5 };

pub const SKILLS: [Skill; 7] = [EVERY_MOVE, COUNTS, HABITS, RULE, NO_PEEKING, FAIR_COIN, WORDING];

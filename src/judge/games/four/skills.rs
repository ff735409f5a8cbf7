//! The skills of `four`.

use crate::judge::games::exam::Skill;

pub const SMALL: Skill = Skill { name: "small numbers", points: 10 };
pub const TENS: Skill = Skill { name: "tens", points: 10 };
pub const HUNDREDS: Skill = Skill { name: "hundreds", points: 10 };
pub const LARGE_GROUPS: Skill = Skill { name: "large groups", points: 10 };
pub const ZERO_GROUPS: Skill = Skill { name: "zero groups", points: 8 };
pub const NEGATIVES: Skill = Skill { name: "negatives", points: 8 };
pub const ZERO: Skill = Skill { name: "zero", points: 6 };
pub const COMMAS: Skill = Skill { name: "commas", points: 8 };
pub const CHAIN: Skill = Skill { name: "the chain", points: 10 };
pub const RANGE: Skill = Skill { name: "the range", points: 8 };
pub const AGAIN: Skill = Skill { name: "playing again", points: 8 };
pub const WORDING: Skill = Skill { name: "wording", points: 4 };

#[rustfmt::skip]
pub const SKILLS: [Skill; 12] = [
    SMALL, TENS, HUNDREDS, LARGE_GROUPS, ZERO_GROUPS, NEGATIVES, ZERO, COMMAS,
    CHAIN, RANGE, AGAIN, WORDING,
];

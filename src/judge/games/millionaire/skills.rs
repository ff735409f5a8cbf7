//! The skills of the open Millionaire task.

use crate::judge::games::exam::Skill;

pub const QUESTIONS: Skill = Skill { name: "questions", points: 8 };
pub const MILLION: Skill = Skill { name: "the million", points: 8 };
pub const STOPPING: Skill = Skill { name: "stopping", points: 8 };
pub const SAFE_POINTS: Skill = Skill { name: "safe points", points: 10 };
pub const FIFTY_FIFTY: Skill = Skill { name: "fifty-fifty", points: 7 };
pub const AUDIENCE: Skill = Skill { name: "audience", points: 7 };
pub const PHONE: Skill = Skill { name: "phone", points: 6 };
pub const AIDS_ONCE: Skill = Skill { name: "aids once", points: 6 };
pub const BY_LEVEL: Skill = Skill { name: "levels", points: 6 };
pub const FALLBACK: Skill = Skill { name: "level fallback", points: 6 };
pub const ONE_QUESTION: Skill = Skill { name: "one question", points: 4 };
pub const FAULTY_ROWS: Skill = Skill { name: "faulty rows", points: 7 };
pub const LINES: Skill = Skill { name: "ranking lines", points: 5 };
pub const ORDER: Skill = Skill { name: "ranking order", points: 6 };
pub const STORED: Skill = Skill { name: "ranking stored", points: 6 };

#[rustfmt::skip]
pub const SKILLS: [Skill; 15] = [
    QUESTIONS, MILLION, STOPPING, SAFE_POINTS, FIFTY_FIFTY, AUDIENCE, PHONE, AIDS_ONCE,
    BY_LEVEL, FALLBACK, ONE_QUESTION, FAULTY_ROWS, LINES, ORDER, STORED,
];

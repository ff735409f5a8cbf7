//! The author's half of the judge: golden cases for a program of one's own.
//!
//! The program is trusted. It runs in place, with the user's variables, and the whole run counts.

pub mod bless;
pub mod grade;
pub mod record;

//! Reading a table in a given layout: each row is a question, a fault or a title.
//!
//! Seeded games depend on which rows these rules give, so a rule here changes only to correct a
//! wrong result. Nothing here imports `guess`, so that the guess can be improved freely.

mod builder;
mod check;
mod finding;
mod frame;
pub mod header;
pub mod label;
mod layout;
mod locate;
pub mod number;
pub mod rank;
mod repeats;
mod shift;
mod title;

pub use builder::Builder;
pub use finding::{Finding, FindingKind, excerpt};
pub use frame::Frame;
pub use header::Heading;
pub use layout::{Key, KeyForm, Layout, Role};
pub use locate::{FIRST_ROWS, commonest, locate};

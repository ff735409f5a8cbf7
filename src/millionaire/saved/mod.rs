//! The two files that a game keeps: the ranking and the history.

mod amount;
mod clock;
mod code_page;
mod file;
mod history;
mod lock;
mod ranking;
mod ranking_store;
mod table;

pub use history::History;
pub use ranking_store::RankingStore;

//! The tests that need real processes. Unit and property tests sit beside the code that they test.

mod editions;
mod fairness;
mod golden;
mod grade;
mod history;
mod isolation;
mod limits;
mod manual;
mod messages;
mod package;
mod ranking;
mod saving;
mod score;
mod streams;
mod support;
mod terminal;
mod workbooks;

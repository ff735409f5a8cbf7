//! A helper for the tests of the games' checkers.

use std::io::Read;

use crate::judge::games::check::{self, Check};
use crate::testing::whole;

/// The line that `judge check` would print.
pub fn judge(check: Check, input: impl AsRef<[u8]>, output: Box<dyn Read>) -> String {
    let wrong = check::run(check, whole(input), output).unwrap();
    wrong.map_or("accepted".into(), |reason| format!("wrong: {reason}"))
}

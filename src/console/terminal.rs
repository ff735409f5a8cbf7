//! Laying text out for a person at a terminal.

use std::env;
use std::io::{self, IsTerminal};
use std::process::{Command, Stdio};

const USUAL_WIDTH: usize = 80;
/// Nothing can be laid out in fewer columns, so a narrower terminal has to fold lines by itself.
const LEAST_WIDTH: usize = 20;

/// The columns to lay text out in, if a person is both typing and reading. If the width cannot
/// be measured, `warn` is told why.
pub fn width(warn: impl FnOnce(String)) -> Option<usize> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() || is_dumb() {
        return None;
    }
    let columns = measure(Stdio::inherit());
    if let Err(error) = &columns {
        warn(format!("cannot run stty: {error}; COLUMNS gives the width"));
    }
    Some(columns.ok().flatten().unwrap_or(USUAL_WIDTH))
}

/// The columns to fit messages in, if standard error is a terminal whose width is known.
pub fn message_width() -> Option<usize> {
    if !io::stderr().is_terminal() || is_dumb() {
        return None;
    }
    measure(io::stderr().into()).ok().flatten()
}

fn is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// The width that `COLUMNS` gives, or else the width that `stty` reports for `terminal`.
fn measure(terminal: Stdio) -> io::Result<Option<usize>> {
    let parse = |text: &str| text.trim().parse().ok().filter(|&columns: &usize| columns > 0);
    let mut columns = env::var("COLUMNS").ok().and_then(|text| parse(&text));
    if columns.is_none() && cfg!(unix) {
        // It prints the rows, and then the columns.
        let size = Command::new("stty").arg("size").stdin(terminal).output()?;
        columns = String::from_utf8_lossy(&size.stdout).split(' ').nth(1).and_then(parse);
    }
    Ok(columns.map(|columns| columns.max(LEAST_WIDTH)))
}

/// Breaks a message between words to fit `width` columns, and indents its further lines.
///
/// What a user may copy stays whole: a long word such as a path is never cut, and a message that
/// suggests a shell pipeline stays on one line.
pub fn wrap_message(message: &str, width: usize) -> String {
    if message.contains(" | ") { message.into() } else { wrap_words(message, width, 0, 2) }
}

/// Breaks `text` between words to fit `width` columns, of which `used` are taken in the first line.
/// The further lines get an `indent`. No word is cut.
pub fn wrap_words(text: &str, width: usize, mut used: usize, indent: usize) -> String {
    let mut wrapped = String::new();
    for word in text.split_inclusive(' ') {
        if used > indent && used + columns(word.trim_end()) > width {
            wrapped.truncate(wrapped.trim_end().len());
            wrapped += &format!("\n{:indent$}", "");
            used = indent;
        }
        wrapped += word;
        used += columns(word);
    }
    wrapped
}

/// Breaks `text` at spaces into lines of at most `width` columns. A longer word is cut.
pub fn wrap(mut text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    while let Some(overflow) = first_overflow(text, width) {
        let fitting = &text[..overflow];
        let space = match text[overflow..].starts_with(' ') {
            true => Some(overflow),
            false => fitting.rfind(' ').filter(|&space| !text[..space].trim_start().is_empty()),
        };
        let (line, rest) = text.split_at(space.unwrap_or(overflow));
        lines.push(line.trim_end_matches(' '));
        text = rest.trim_start_matches(' ');
    }
    if !text.is_empty() || lines.is_empty() {
        lines.push(text);
    }
    lines
}

/// Where the first character starts that does not fit. The very first always counts as fitting.
fn first_overflow(text: &str, width: usize) -> Option<usize> {
    let mut used = 0;
    text.char_indices().find_map(|(place, c)| {
        used += columns_of(c);
        (used > width && place > 0).then_some(place)
    })
}

/// The columns that `text` takes up.
pub fn columns(text: &str) -> usize {
    text.chars().map(columns_of).sum()
}

/// This knows the main blocks of Unicode only. Any other character counts as one column.
fn columns_of(c: char) -> usize {
    match u32::from(c) {
        // Combining accents, joiners and variation selectors.
        0x300..=0x36f | 0x200b..=0x200f | 0xfe00..=0xfe0f => 0,
        // Chinese, Japanese and Korean, and emoji.
        0x2e80..=0xa4cf | 0xac00..=0xd7a3 | 0xf900..=0xfaff | 0xff01..=0xff60 => 2,
        0x1f300..=0x1faff | 0x20000..=0x3ffff => 2,
        _ => 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;
    use crate::testing::jumble;

    #[test]
    fn a_line_breaks_at_the_last_space_that_fits() {
        assert_eq!(wrap("őt és  őket is", 5), ["őt és", "őket", "is"]);
        assert_eq!(wrap("a 5\u{a0}000 b", 6), ["a", "5\u{a0}000", "b"]);
        assert_eq!(wrap("  abcdefg", 5), ["  abc", "defg"]);
        assert_eq!(wrap("日本の首都", 5), ["日本", "の首", "都"]);
        assert_eq!(wrap("e\u{301}e\u{301}", 2), ["e\u{301}e\u{301}"]);
    }

    #[test]
    fn a_message_breaks_only_between_words_and_never_in_a_pipeline() {
        assert_eq!(wrap_message("four: no such file here", 8), "four: no\n  such\n  file\n  here");
        assert_eq!(wrap_message("a/long/path: is empty", 10), "a/long/path:\n  is empty");
        assert_eq!(wrap_message("try: sort FILE | uniq", 10), "try: sort FILE | uniq");
    }

    #[test]
    fn any_text_fits_and_loses_only_spaces() {
        let mut chance = Chance::new(1);
        for _ in 0..3000 {
            let bytes = jumble(&mut chance, &[" ", "a", "word", "é", "日", "\u{301}"], 30);
            let (text, width) = (String::from_utf8_lossy(&bytes), 2 + chance.below(12));
            let lines = wrap(&text, width);
            assert!(lines.iter().all(|line| columns(line) <= width), "{text:?} in {width}");
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }
}

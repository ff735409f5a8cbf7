//! Saying how a text differs from the expected one.

use crate::console::Quoted;

/// The ways in which texts can differ and still look alike.
#[derive(Clone, Copy, PartialEq)]
enum Invisible {
    CarriageReturns,
    TrailingSpaces,
    ByteOrderMark,
    LastLineEnd,
}

/// The text of a line, and whether it ends with a carriage return that counts.
type Line<'a> = (&'a [u8], bool);

const KINDS: [(Invisible, &str); 4] = [
    (Invisible::CarriageReturns, "CRLF"),
    (Invisible::TrailingSpaces, "trailing spaces"),
    (Invisible::ByteOrderMark, "a byte-order mark"),
    (Invisible::LastLineEnd, "the last line end"),
];

/// Describes the first line that looks different, or else the invisible differences. Gives `None`
/// if the texts are equal.
pub fn difference(expected: &[u8], got: &[u8]) -> Option<String> {
    if expected == got {
        return None;
    }
    let (expected_lines, got_lines) = (lines(expected, None), lines(got, None));
    if expected_lines == got_lines {
        let differs = |kind| lines(expected, Some(kind)) != lines(got, Some(kind));
        let names: Vec<&str> = KINDS.iter().filter(|k| differs(k.0)).map(|k| k.1).collect();
        return Some(format!("the only difference is invisible: {}", names.join(", ")));
    }
    first_different_line(&expected_lines, &got_lines)
}

/// Like [`difference`], but the spacing at the ends of the lines and of the text does not count.
pub fn difference_in_lines(expected: &[u8], got: &[u8]) -> Option<String> {
    let [expected, got] = [expected, got].map(|text| lines(text, Some(Invisible::ByteOrderMark)));
    first_different_line(&expected, &got)
}

/// The index of the first line that looks different. If none does, it is the count of lines.
pub fn first_difference_at(expected: &[u8], got: &[u8]) -> usize {
    common_length(&lines(expected, None), &lines(got, None))
}

fn first_different_line(expected_lines: &[Line], got_lines: &[Line]) -> Option<String> {
    if expected_lines == got_lines {
        return None;
    }
    let index = common_length(expected_lines, got_lines);
    let [expected, got] = [expected_lines, got_lines].map(|lines| Some(lines.get(index)?.0));
    // A long line is shown from a little before the difference.
    let common = expected.zip(got).map_or(0, |(expected, got)| common_length(expected, got));
    let [expected, got] = [expected, got].map(|line| match line {
        None => "the end".into(),
        Some(line) if common < 70 => Quoted(line).to_string(),
        Some(line) => {
            let start = (0..=common - 40).rfind(|&place| line[place] & 0xc0 != 0x80).unwrap_or(0);
            format!("...{}", Quoted(&line[start..]))
        }
    });
    Some(format!("line {}: expected {expected}, got {got}", index + 1))
}

/// Whether the texts differ only in what cannot be seen.
pub fn looks_the_same(expected: &[u8], got: &[u8]) -> bool {
    lines(expected, None) == lines(got, None)
}

/// Whether `text` has line ends, and all of them are CRLF.
pub fn has_crlf(text: &[u8]) -> bool {
    let mut lines =
        text.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
    text.contains(&b'\n') && lines.all(|line| line.ends_with(b"\r\n"))
}

fn common_length<T: PartialEq>(first: &[T], second: &[T]) -> usize {
    first.iter().zip(second).take_while(|(a, b)| a == b).count()
}

/// The lines of `text`, with every [`Invisible`] kind removed except the one that is `kept`.
fn lines<'a>(text: &'a [u8], kept: Option<Invisible>) -> Vec<Line<'a>> {
    let drops = |kind| kept != Some(kind);
    let unmarked =
        text.strip_prefix("\u{feff}".as_bytes()).filter(|_| drops(Invisible::ByteOrderMark));
    let tidy = |whole: &'a [u8]| {
        let mut line = whole.strip_suffix(b"\r").unwrap_or(whole);
        while let ([rest @ .., b' ' | b'\t'], true) = (line, drops(Invisible::TrailingSpaces)) {
            line = rest;
        }
        (line, whole.ends_with(b"\r") && !drops(Invisible::CarriageReturns))
    };
    let mut lines: Vec<Line> =
        unmarked.unwrap_or(text).split(|&byte| byte == b'\n').map(tidy).collect();
    while lines.pop_if(|line| *line == (&[], false) && drops(Invisible::LastLineEnd)).is_some() {}
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;
    use crate::testing::jumble;

    fn against(got: &str) -> String {
        difference(b"a b\nc\n", got.as_bytes()).unwrap()
    }

    #[test]
    fn the_first_line_that_looks_different_is_shown() {
        assert_eq!(against("a b \r\nd\n"), r#"line 2: expected "c", got "d""#);
        assert_eq!(against("a b\n"), r#"line 2: expected "c", got the end"#);
        assert_eq!(against("a b\nc\nd"), r#"line 3: expected the end, got "d""#);
        let long = |ending: &str| "é".repeat(100) + ending;
        let shown = difference(long("x").as_bytes(), long("y").as_bytes()).unwrap();
        assert_eq!(shown, format!(r#"line 1: expected ..."{0}x", got ..."{0}y""#, "é".repeat(20)));
    }

    #[test]
    fn an_invisible_difference_is_named() {
        for (got, kinds) in [
            ("a b\r\nc\r\n", "CRLF"),
            ("a b \nc\t\n", "trailing spaces"),
            ("\u{feff}a b\nc\n", "a byte-order mark"),
            ("a b\nc", "the last line end"),
            ("a b \r\nc", "CRLF, trailing spaces, the last line end"),
        ] {
            assert_eq!(against(got), format!("the only difference is invisible: {kinds}"));
        }
    }

    #[test]
    fn any_two_texts_that_differ_get_a_reason() {
        let (mut chance, pieces) = (Chance::new(1), ["\n", "\r", " ", "\u{feff}", "a"]);
        for _ in 0..20_000 {
            let [expected, got] = [(); 2].map(|()| jumble(&mut chance, &pieces, 4));
            let reason = difference(&expected, &got);
            assert_eq!(reason.is_some_and(|text| !text.ends_with(' ')), expected != got);
        }
    }
}

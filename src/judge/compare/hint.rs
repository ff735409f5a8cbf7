//! Explaining why an output is not exactly the expected one. A hint is added if the cause may be
//! harmless, such as other line ends.

use super::difference::{difference, has_crlf, looks_the_same};

const CASE_HAS_CRLF: &str = "the case has CRLF line ends, and the program prints LF; if git \
    changed them, put the line `* -text` in a .gitattributes beside the cases";

/// How `got` differs from `expected`, with a likely harmless cause. `None` if they are equal.
pub fn explain(input: &[u8], expected: &[u8], got: &[u8]) -> Option<String> {
    let how = difference(expected, got)?;
    Some(match hint(input, expected, got) {
        Some(hint) => format!("{how}; {hint}"),
        None => how,
    })
}

fn hint(input: &[u8], expected: &[u8], got: &[u8]) -> Option<&'static str> {
    if has_crlf(expected) && !has_crlf(got) && !got.is_empty() {
        Some(CASE_HAS_CRLF)
    } else if looks_the_same(expected, got) {
        (has_crlf(got) && !has_crlf(expected))
            .then_some("the program prints CRLF, and the case has LF")
    } else if differs_only_by_echo(expected, got, input) {
        Some("the only difference is echo: the case repeats the input, and the program does not")
    } else if differs_only_by_echo(got, expected, input) {
        Some("the only difference is echo: the program repeats the input, and the case does not")
    } else {
        None
    }
}

/// Whether `echoed` is `plain` with the lines of `input` put in, in their order.
fn differs_only_by_echo(mut echoed: &[u8], mut plain: &[u8], input: &[u8]) -> bool {
    let lines = input.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let mut lines = lines.filter(|line| !line.is_empty()).map(|line| [line, b"\n"].concat());
    let mut has_echo = false;
    while echoed.trim_ascii_end() != plain.trim_ascii_end() {
        let Some(line) = lines.next() else { return false };
        // What follows an echo may begin as the echo does, so it can start before the difference.
        let common = echoed.iter().zip(plain).take_while(|(one, other)| one == other).count();
        let mut starts = (common.saturating_sub(line.len())..=common).rev();
        let Some(start) = starts.find(|&start| echoed[start..].starts_with(&line)) else {
            return false;
        };
        (echoed, plain, has_echo) = (&echoed[start + line.len()..], &plain[start..], true);
    }
    has_echo
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn echo_is_named_only_where_nothing_else_differs() {
        let (input, echoed) = (b"4\r\n\na\nunread\n", b"Number: 4\n4 is 4\nCanada\n? a\nbye\n");
        let cause = |got: &str| hint(input, echoed, got.as_bytes());
        assert!(cause("Number: 4 is 4\nCanada\n? bye\n").unwrap().ends_with("program does not"));
        assert!(hint(b"y\n", b"? ", b"? y\n").unwrap().ends_with("the case does not"));
        assert_eq!(cause("Number: 4 is 5\nCanada\n? bye\n"), None);
        assert_eq!(cause("Number: 4\n4 is 4\nCanada\n? a\nbye"), None);
    }

    #[test]
    fn the_side_with_crlf_is_named() {
        assert_eq!(hint(b"H\r\n", b"H 1 0\r\n", b"H 1 0\n"), Some(CASE_HAS_CRLF));
        // The program has copied a carriage return from its input into the middle of a line.
        assert_eq!(hint(b"Ada\r\n", b"Hi Ada!\r\n", b"Hi Ada\r!\n"), Some(CASE_HAS_CRLF));
        assert!(hint(b"H\n", b"H 1 0\n", b"H 1 0\r\n").unwrap().starts_with("the program prints"));
        assert_eq!(hint(b"", b"a\r\n", b"b\r\n"), None);
    }
}

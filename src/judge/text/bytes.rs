//! Searching and replacing in a program's output, which need not be UTF-8.

use crate::console::find;

/// Whether a place will do, by the text before it and the text after it.
type Fits = fn(&[u8], &[u8]) -> bool;

const ANYWHERE: Fits = |_, _| true;

/// Only where no letter or digit is next to it, so that `/bin/sh` is not found in `/usr/bin/shuf`.
const WHOLE: Fits = |before, after| {
    ![before.last(), after.first()].into_iter().flatten().any(u8::is_ascii_alphanumeric)
};

pub fn contains(text: &[u8], part: &[u8]) -> bool {
    position(text, part, 0, ANYWHERE).is_some()
}

pub fn contains_whole(text: &[u8], part: &[u8]) -> bool {
    position(text, part, 0, WHOLE).is_some()
}

/// The texts before and after the first `separator`.
pub fn split_once<'a>(text: &'a [u8], separator: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let place = position(text, separator, 0, ANYWHERE)?;
    Some((&text[..place], &text[place + separator.len()..]))
}

pub fn replace(text: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    replace_where(text, old, new, ANYWHERE)
}

pub fn replace_whole(text: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    replace_where(text, old, new, WHOLE)
}

fn replace_where(text: Vec<u8>, old: &[u8], new: &[u8], fits: Fits) -> Vec<u8> {
    let (mut changed, mut copied) = (Vec::new(), 0);
    while let Some(place) = position(&text, old, copied, fits) {
        changed.extend([&text[copied..place], new].concat());
        copied = place + old.len();
    }
    if copied == 0 { text } else { [&changed, &text[copied..]].concat() }
}

/// The first place of `part` in `text`, at or after `start`. An empty `part` is found nowhere.
fn position(text: &[u8], part: &[u8], mut start: usize, fits: Fits) -> Option<usize> {
    loop {
        let place = start + find(&text[start..], [*part.first()?])?;
        if text[place..].strip_prefix(part).is_some_and(|after| fits(&text[..place], after)) {
            return Some(place);
        }
        start = place + 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_replaced_everywhere_or_only_where_it_stands_alone() {
        let text = b"/bin/p: /bin/ps \xff/usr/bin/p";
        assert_eq!(replace(text.into(), b"/bin/p", b"x"), b"x: xs \xff/usrx");
        assert_eq!(replace_whole(text.into(), b"/bin/p", b"x"), b"x: /bin/ps \xff/usr/bin/p");
    }
}

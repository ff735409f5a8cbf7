//! Numbers as text.

use std::fmt::{self, Display};

/// A number with commas in groups of three.
#[derive(Clone, Copy)]
pub struct Grouped<T>(pub T);

impl<T: itoa::Integer> Grouped<T> {
    /// Gives the text to `write`, a piece at a time.
    pub fn write_with(self, mut write: impl FnMut(&str)) {
        let mut buffer = itoa::Buffer::new();
        let text = buffer.format(self.0);
        let commas = (text.trim_start_matches('-').len() - 1) / 3;
        let (first, mut rest) = text.split_at(text.len() - 3 * commas);
        write(first);
        while let Some((group, after)) = rest.split_at_checked(3) {
            write(",");
            write(group);
            rest = after;
        }
    }
}

impl<T: itoa::Integer> Display for Grouped<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.write_with(|piece| text += piece);
        f.pad(&text)
    }
}

/// A count with its noun: `1 row`, `4,976 rows`.
pub struct Plural<'a>(pub u64, pub &'a str);

impl Display for Plural<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}{}", Grouped(self.0), self.1, if self.0 == 1 { "" } else { "s" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_set_off_groups_of_three() {
        let shown = [0, -999, 1000, -100_000, i64::MIN].map(|n| Grouped(n).to_string());
        assert_eq!(shown, ["0", "-999", "1,000", "-100,000", "-9,223,372,036,854,775,808"]);
    }
}

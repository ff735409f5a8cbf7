//! The lines of a run's input, file or output that are shown on the student's page.

use std::ops::Range;

/// Lines are counted from 0. The default excerpt has no lines.
#[derive(Clone, Default)]
pub struct Excerpt {
    ranges: Vec<Range<usize>>,
    remarks: Vec<(usize, String)>,
}

/// A piece of an excerpt, as the page shows it.
#[derive(Debug, PartialEq)]
pub enum Piece<'a> {
    Line {
        text: &'a str,
        remark: Option<&'a str>,
    },
    /// One or more lines are left out here.
    Gap,
}

impl Excerpt {
    pub fn all() -> Self {
        Self::of(0..usize::MAX)
    }

    pub fn of(lines: Range<usize>) -> Self {
        Self::default().and(lines)
    }

    pub fn line(line: usize) -> Self {
        Self::of(line..line + 1)
    }

    pub fn and(mut self, lines: Range<usize>) -> Self {
        self.ranges.push(lines);
        self
    }

    /// Adds a line, with a `remark` to be shown beside it.
    pub fn and_remark(mut self, line: usize, remark: impl Into<String>) -> Self {
        self.remarks.push((line, remark.into()));
        self.and(line..line + 1)
    }

    /// The chosen lines of `text` that are not blank. If there are more than `max_lines`, the lines
    /// in the middle are left out.
    pub fn pieces<'a>(&'a self, text: &'a str, max_lines: usize) -> Vec<Piece<'a>> {
        let lines = || text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        let is_chosen = |number: &usize| self.ranges.iter().any(|range| range.contains(number));
        let mut chosen: Vec<usize> = lines().map(|(number, _)| number).filter(is_chosen).collect();
        if chosen.len() > max_lines {
            chosen.drain(max_lines / 2..chosen.len() - max_lines / 2);
        }
        let mut pieces = Vec::new();
        for (number, line) in lines() {
            if chosen.contains(&number) {
                let remark = self.remarks.iter().find(|(remarked, _)| *remarked == number);
                let remark = remark.map(|(_, remark)| remark.as_str());
                pieces.push(Piece::Line { text: line.trim_end(), remark });
            } else if pieces.last() != Some(&Piece::Gap) {
                pieces.push(Piece::Gap);
            }
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(excerpt: &Excerpt, max_lines: usize) -> String {
        let show = |piece| match piece {
            Piece::Line { text, remark } => format!("{text}{}", remark.unwrap_or_default()),
            Piece::Gap => "~".into(),
        };
        excerpt.pieces("a\nb\n\nc\nd\ne\nf\n", max_lines).into_iter().map(show).collect()
    }

    #[test]
    fn a_gap_stands_for_lines_that_are_left_out_but_not_for_blank_ones() {
        assert_eq!(shown(&Excerpt::all(), 6), "abcdef");
        assert_eq!(shown(&Excerpt::all(), 4), "ab~ef");
        assert_eq!(shown(&Excerpt::line(1).and(3..4).and_remark(5, "!"), 6), "~bc~e!~");
    }
}

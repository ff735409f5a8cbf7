//! The names of cells, such as `C4`, and of ranges, such as `A1:G9`.

use crate::millionaire::sheet::workbook::grid::Position;

pub fn position(name: &str) -> Option<Position> {
    let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
    let column = letters.bytes().try_fold(0_u32, |column, letter| {
        column.checked_mul(26)?.checked_add(u32::from(letter.to_ascii_uppercase() - b'A') + 1)
    });
    Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column?.checked_sub(1)?))
}

pub fn corners(range: &str) -> Option<(Position, Position)> {
    let (first, last) = range.split_once(':')?;
    position(first).zip(position(last))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_a_position() {
        assert_eq!(["C4", "aa1"].map(position), [Some((3, 2)), Some((0, 26))]);
        assert_eq!(["4", "C0"].map(position), [None; 2]);
    }
}

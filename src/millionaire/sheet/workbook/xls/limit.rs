//! The most cells that an `.xls` file may have.

use crate::millionaire::sheet::workbook::refusal::{Refusal, SAVE_AGAIN};

/// The sheets are loaded whole, empty cells too. This is every row that one can have, 32 wide.
pub const CELL_LIMIT: usize = 65_536 * 32;

pub fn too_many_cells() -> Refusal {
    format!(
        "its sheets together span more than the limit of {CELL_LIMIT} cells for .xls; \
        delete any stray cell far from a table, or {SAVE_AGAIN}"
    )
}

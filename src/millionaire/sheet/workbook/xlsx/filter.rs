//! Which rows a filter may have hidden. The file marks them just like rows hidden by hand.

use std::ops::RangeInclusive;

use super::cell_name::corners;
use crate::millionaire::sheet::workbook::refusal::Refusal;
use crate::millionaire::sheet::workbook::xml::{Element, Xml};

pub type Rows = RangeInclusive<u32>;

pub const ALL_ROWS: Rows = 0..=u32::MAX;

const CONDITIONS: [&str; 6] =
    ["filters", "customFilters", "dynamicFilter", "colorFilter", "iconFilter", "top10"];

/// The rows that an `autoFilter` element covers, unless it has only its buttons and no condition.
pub fn rows(xml: &mut Xml, filter: &Element) -> Result<Option<Rows>, Refusal> {
    let mut has_condition = false;
    while let Some(element) = xml.next_in(filter)? {
        has_condition |= CONDITIONS.contains(&element.name());
    }
    let range = corners(&filter.get("ref").unwrap_or_default());
    Ok(has_condition.then(|| range.map_or(ALL_ROWS, |(first, last)| first.0..=last.0)))
}

/// The rows that are filtered in a table, which has a part of its own.
pub fn rows_of_table(mut xml: Xml) -> Result<Option<Rows>, Refusal> {
    while let Some(element) = xml.next()? {
        if element.name() == "autoFilter" {
            return rows(&mut xml, &element);
        }
    }
    Ok(None)
}

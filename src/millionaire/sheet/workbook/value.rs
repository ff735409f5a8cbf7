//! A cell of a workbook, as the sheet shows it.

use crate::millionaire::sheet::row::Mark;

#[derive(Debug, Default, PartialEq)]
pub struct Value {
    pub text: String,
    /// The plain number, if a number format has made another text of it. Otherwise it is empty.
    pub number: String,
    pub mark: Option<Mark>,
}

impl Value {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn marked(text: impl Into<String>, mark: Mark) -> Self {
        Self { mark: Some(mark), ..Self::text(text) }
    }

    pub fn truth(truth: bool) -> Self {
        Self::text(if truth { "TRUE" } else { "FALSE" })
    }

    pub fn iso_date(text: &str) -> Self {
        Self::marked(text.trim_end_matches("T00:00:00"), Mark::Date)
    }

    /// A number that is shown as `text`.
    pub fn shown(number: f64, text: String) -> Self {
        let number = Some(plain(number)).filter(|number| *number != text).unwrap_or_default();
        Self { text, number, mark: None }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.mark.is_none()
    }
}

/// `number` to 15 significant digits. Only the huge and the tiny get an exponent.
pub fn plain(number: f64) -> String {
    // Levels and keys are small whole numbers, which need no rounding.
    if f64::from(number as i32) == number {
        return itoa::Buffer::new().format(number as i32).into();
    }
    let rounded: f64 = format!("{number:.14e}").parse().unwrap_or(number);
    match rounded.abs() {
        1e-9..1e21 => rounded.to_string(),
        1e21.. => format!("{rounded:E}").replace('E', "E+"),
        _ => format!("{rounded:E}"),
    }
}

/// The text with no space at its ends, and one in place of each run of spaces.
pub fn with_single_spaces(text: &str) -> String {
    text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<&str>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_have_fifteen_significant_digits() {
        for (number, text) in [
            (1945.0, "1945"),
            (-0.0, "0"),
            (0.1 + 0.2, "0.3"),
            (-2.0 / 3.0, "-0.666666666666667"),
            (123_456_789_012_345_678.0, "123456789012346000"),
            (6.022e23, "6.022E+23"),
            (1.6e-19, "1.6E-19"),
        ] {
            assert_eq!(plain(number), text);
        }
    }
}

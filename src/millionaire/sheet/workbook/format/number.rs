//! Formats that show a number in digits.

use ssfmt::ast::{FormatPart, Section};
use ssfmt::{FormatOptions, NumberFormat};

use super::code::PLAIN_NUMBER;
use crate::millionaire::sheet::workbook::value::plain;

pub fn is_supported(parts: &[FormatPart]) -> bool {
    const MOST_DECIMALS: i32 = 10;
    count_digits(parts).1 <= MOST_DECIMALS
}

/// How many digits `parts` ask for before the decimal point, and how many after it.
fn count_digits(parts: &[FormatPart]) -> (i32, i32) {
    let mut counts = parts
        .split(|part| *part == FormatPart::DecimalPoint)
        .map(|side| side.iter().filter(|part| matches!(part, FormatPart::Digit(_))).count() as i32);
    (counts.next().unwrap_or(0), counts.sum())
}

pub fn show(format: &NumberFormat, number: f64, options: &FormatOptions) -> Option<String> {
    if let Some((format, mantissa)) = with_exponent_written(format, number) {
        return show(&format, mantissa, options);
    }
    let mut parts = format.sections().iter().flat_map(|section| &section.parts);
    let is_improper_fraction = |part: &FormatPart| match part {
        FormatPart::Fraction { integer_digits, .. } => integer_digits.is_empty(),
        _ => false,
    };
    // `ssfmt` counts the whole part in 64 bits, and a numerator in 32.
    let largest: f64 = if parts.any(is_improper_fraction) { 1e6 } else { 1e19 };
    let size: f64 = number.abs() * if format.is_percentage() { 100.0 } else { 1.0 };
    let decimals = format.sections().iter().map(|section| count_digits(&section.parts).1).max();
    let in_last_digits: f64 = size * 10_f64.powi(decimals.unwrap_or(0));
    // After 15 digits a spreadsheet shows zeros, and `ssfmt` shows the error of the binary number.
    if size > largest || in_last_digits >= 1e16 && number.fract() != 0.0 {
        return None;
    }
    let may_nudge = in_last_digits < 1e14 && !format.has_condition();
    let text = format.try_format(if may_nudge { nudged(number) } else { number }, options).ok()?;
    let text: String = text.replace(PLAIN_NUMBER, &plain(number.abs()));
    if format.sections().len() > 1 || number >= 0.0 {
        return Some(text);
    }
    // What rounds to zero has no sign.
    let sign = if text.contains(|c| matches!(c, '1'..='9')) { "-" } else { "" };
    Some(format!("{sign}{}", text.trim_start_matches('-')))
}

/// A spreadsheet rounds 1.005 up to 1.01, although the nearest binary number is a little less.
fn nudged(number: f64) -> f64 {
    number * (1.0 + 2.0 * f64::EPSILON)
}

/// If `number` is shown with an exponent, gives a format that has the exponent as plain text, and
/// the mantissa to show in it. By itself, `ssfmt` would show 999,999 as `10.00E+05`.
fn with_exponent_written(format: &NumberFormat, number: f64) -> Option<(NumberFormat, f64)> {
    let mut sections: Vec<Section> = format.sections().into();
    let section: &mut Section = match &mut sections[..] {
        [_, for_negative, ..] if number < 0.0 => for_negative,
        [_, _, for_zero, ..] if number == 0.0 => for_zero,
        all => all.first_mut()?,
    };
    let (at, upper, show_plus) = (0..).zip(&section.parts).find_map(|(at, part)| match *part {
        FormatPart::Scientific { upper, show_plus } => Some((at, upper, show_plus)),
        _ => None,
    })?;
    let width = count_digits(&section.parts.split_off(at)).0 as usize;
    let (places, decimals) = count_digits(&section.parts);
    let (mantissa, exponent) = split_exponent(number, places.max(1), decimals)?;
    let letter = if upper { 'E' } else { 'e' };
    let sign = if exponent < 0 {
        "-"
    } else if show_plus {
        "+"
    } else {
        ""
    };
    section.parts.push(FormatPart::Literal(format!("{letter}{sign}{:0width$}", exponent.abs())));
    Some((NumberFormat::from_sections(sections), mantissa))
}

/// The mantissa and the exponent of `number`. The exponent is a multiple of `places`, and the
/// mantissa still fits in so many places when it is rounded to its `decimals`.
fn split_exponent(number: f64, places: i32, decimals: i32) -> Option<(f64, i32)> {
    let written: String = format!("{number:e}");
    let (digits, own_exponent) = written.split_once('e')?;
    let own_exponent: i32 = own_exponent.parse().ok()?;
    let mantissa = |exponent: i32| format!("{digits}e{}", own_exponent - exponent).parse().ok();
    let exponent: i32 = own_exponent - own_exponent.rem_euclid(places);
    let rounded: f64 = (nudged(mantissa(exponent)?) * 10_f64.powi(decimals)).round();
    let is_carried = rounded.abs() >= 10_f64.powi(places + decimals);
    let exponent: i32 = if is_carried { exponent + places } else { exponent };
    Some((if is_carried { number.signum() } else { mantissa(exponent)? }, exponent))
}

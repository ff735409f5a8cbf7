//! Number formats, such as `0.00`, `# ?/?` and `mmmm yyyy`. The crate `ssfmt` applies them. Where
//! it would show something else than a spreadsheet does, the cell is marked instead.

use ssfmt::ast::{DatePart, FormatPart, Section};
use ssfmt::{DateSystem, FormatOptions};

use super::value::{Value, plain, with_single_spaces};
use crate::millionaire::sheet::row::Mark;

/// Stands for the plain number in a code such as `"Level "General`, where `ssfmt` would lose it.
const PLAIN_NUMBER: &str = "\u{fffc}";

pub enum NumberFormat {
    General,
    Code(ssfmt::NumberFormat),
    /// A date that each computer shows in its own way.
    LocalDate,
    /// One that `ssfmt` would not show as a spreadsheet does.
    Unknown,
}

impl NumberFormat {
    /// The format that a workbook means by a number that it does not define.
    pub fn built_in(id: u32) -> Self {
        Self::parse(match id {
            5 | 6 => "$#,##0;($#,##0)",
            7 | 8 => "$#,##0.00;($#,##0.00)",
            41 => "#,##0;(#,##0);-",
            42 => "$#,##0;$(#,##0);$-",
            43 => "#,##0.00;(#,##0.00);-",
            44 => "$#,##0.00;$(#,##0.00);$-",
            47 => "mm:ss.0",
            14 | 22 | 27..=36 | 50..=58 => return Self::LocalDate,
            _ => match ssfmt::format_code_from_id(id) {
                Some(code) => code,
                None => return Self::Unknown,
            },
        })
    }

    pub fn parse(code: &str) -> Self {
        const LONGEST_CODE: usize = 1000;
        let lower: String = code.to_lowercase();
        match &*lower {
            "" | "general" | "@" => Self::General,
            _ if lower.starts_with("[$-f800]") => Self::LocalDate,
            _ if code.len() > LONGEST_CODE => Self::Unknown,
            _ if has_regional_code(&lower) || has_lost_unit(&lower) => Self::Unknown,
            _ => ssfmt::NumberFormat::parse(&spell_out(code))
                .ok()
                .filter(|format| format.sections().iter().all(is_supported))
                .map_or(Self::Unknown, Self::Code),
        }
    }

    /// A date is a count of days in the workbook's `date_system`.
    pub fn show(&self, number: f64, date_system: DateSystem) -> Value {
        let options = || FormatOptions { date_system, ..FormatOptions::default() };
        let (text, mark) = match self {
            Self::General => return Value::text(plain(number)),
            Self::Code(format) if format.is_date_format() => {
                (show_date(format, number, &options()), Some(Mark::Date))
            }
            Self::Code(format) => (show_number(format, number, &options()), None),
            Self::LocalDate => {
                let code = if number.fract() == 0.0 { "yyyy-mm-dd" } else { "yyyy-mm-dd hh:mm" };
                let code = if (0.0..1.0).contains(&number) { "hh:mm:ss" } else { code };
                return Self::parse(code).show(number, date_system);
            }
            Self::Unknown => (None, None),
        };
        // A format pads its numbers, to line them up in their column.
        match text.map(|text| with_single_spaces(&text)).filter(|text| !text.is_empty()) {
            Some(text) => Value { mark, ..Value::shown(number, text) },
            None => Value::marked(plain(number), Mark::UnknownFormat),
        }
    }
}

/// Rewrites the parts of a code that `ssfmt` would misread: `General`, and an empty section, which
/// shows nothing.
fn spell_out(code: &str) -> String {
    let sections = code.trim_end_matches(";@").split(';');
    let sections = sections.map(|section| if section.is_empty() { "\" \"" } else { section });
    sections.collect::<Vec<&str>>().join(";").replace("General", &format!("\"{PLAIN_NUMBER}\""))
}

/// Whether a code in lower case asks for the numerals or the calendar of some region, as `t0` does
/// for Thai digits and `aaa` for a Japanese weekday. Beside digits, bare letters are only a unit.
fn has_regional_code(code: &str) -> bool {
    let unquoted: String = code.split('"').step_by(2).collect();
    let mut bare: String = unquoted.split(['[', ']']).step_by(2).collect();
    for word in ["am/pm", "a/p"] {
        bare = bare.replace(word, "");
    }
    let is_unknown = |(before, c): (char, char)| {
        before != '\\' && c.is_ascii_alphabetic() && !"ymdhs".contains(c)
    };
    let shows_digits = bare.contains(['0', '#', '?']) || bare.contains("general");
    code.starts_with('t')
        || unquoted.contains("num")
        || !shows_digits && " ".chars().chain(bare.chars()).zip(bare.chars()).any(is_unknown)
}

/// Whether a code in lower case puts a unit beside a fraction or an exponent, where `ssfmt` loses it.
fn has_lost_unit(code: &str) -> bool {
    ["?/", "e+0", "e-0"].iter().any(|sign| code.contains(sign))
        && !code.chars().all(|c| c.is_ascii_digit() || "#?/.,e+- \\;@".contains(c))
}

/// Whether `ssfmt` shows a section rightly.
fn is_supported(section: &Section) -> bool {
    const MOST_DECIMALS: usize = 10;
    if section.has_date_parts() {
        return is_supported_date(&section.parts);
    }
    let decimals = section.parts.iter().skip_while(|part| **part != FormatPart::DecimalPoint);
    decimals.filter(|part| matches!(part, FormatPart::Digit(_))).count() <= MOST_DECIMALS
}

/// `ssfmt` knows only English names and the Western calendar. It also takes the `m` of `0 km` and
/// of `m"min" s` for a month.
fn is_supported_date(parts: &[FormatPart]) -> bool {
    use DatePart::*;
    const ENGLISH: u32 = 9;
    let has = |wanted: &[DatePart]| has_date_part(parts, wanted);
    let locale = parts.iter().find_map(|part| match part {
        // A locale such as `[$-de-DE]` has no number.
        FormatPart::Locale(locale) => Some(locale.lcid.unwrap_or(u32::MAX)),
        _ => None,
    });
    let (language, calendar) = locale.map_or((0, 0), |id| (id & 0x3ff, id >> 16 & 0xff));
    let has_names = has(&[DayAbbr, DayFull, MonthAbbr, MonthFull, MonthLetter]);
    let has_false_month = parts.iter().any(|part| matches!(part, FormatPart::Digit(_)))
        || has(&[Month, Month2]) && has(&[Second, Second2]) && !has(&[Minute, Minute2]);
    (!has_names || [0, ENGLISH].contains(&language)) && calendar <= 1 && !has_false_month
}

fn has_date_part(parts: &[FormatPart], wanted: &[DatePart]) -> bool {
    parts.iter().any(|part| matches!(part, FormatPart::DatePart(own) if wanted.contains(own)))
}

fn show_number(
    format: &ssfmt::NumberFormat,
    number: f64,
    options: &FormatOptions,
) -> Option<String> {
    // `ssfmt` counts the whole part in 64 bits.
    let largest: f64 = if format.is_percentage() { 1e17 } else { 1e19 };
    let mut parts = format.sections().iter().flat_map(|section| &section.parts);
    if number.abs() > largest && !parts.any(|part| matches!(part, FormatPart::Scientific { .. })) {
        return None;
    }
    // A spreadsheet rounds 1.005 up to 1.01, although the nearest binary number is a little less.
    let may_nudge = number.abs() < 1e12 && !format.has_condition();
    let nudged: f64 = if may_nudge { number * (1.0 + 2.0 * f64::EPSILON) } else { number };
    let text: String = format.try_format(nudged, options).ok()?;
    let text: String = text.replace(PLAIN_NUMBER, &plain(number.abs()));
    if format.sections().len() > 1 || number >= 0.0 {
        return Some(text);
    }
    // What rounds to zero has no sign.
    let sign = if text.contains(|c| matches!(c, '1'..='9')) { "-" } else { "" };
    Some(format!("{sign}{}", text.trim_start_matches('-')))
}

fn show_date(format: &ssfmt::NumberFormat, days: f64, options: &FormatOptions) -> Option<String> {
    use DatePart::{Day, Day2, Year2, Year4};
    const DAYS_IN_2000_YEARS: f64 = 5.0 * 146_097.0;
    let show = |days: f64| format.try_format(days, options).ok();
    let has_day = |section: &Section| has_date_part(&section.parts, &[Year2, Year4, Day, Day2]);
    if days >= 0.0 || !format.sections().iter().any(has_day) {
        return show(days);
    }
    // Excel has no dates before its first day, but LibreOffice saves them as negative numbers. The
    // calendar repeats every 400 years, so such a date is found 2,000 years later.
    let later: f64 = days + DAYS_IN_2000_YEARS;
    let (year, ..) = ssfmt::date_serial::serial_to_date(later, options.date_system)?;
    Some(show(later)?.replace(&year.to_string(), &format!("{:04}", year - 2000)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn show(code: &str, number: f64) -> Value {
        NumberFormat::parse(code).show(number, DateSystem::Date1900)
    }

    #[test]
    fn a_number_is_shown_as_its_format_says() {
        for (code, number, text) in [
            ("0.00", 1.005, "1.01"),
            ("0.00", -0.001, "0.00"),
            ("0.00;@", -1.0, "-1.00"),
            ("000", 7.0, "007"),
            ("0%", 4.0, "400%"),
            ("# ??/??", 1.5, "1 1/2"),
            ("0.00E+00", -6.022e23, "-6.02E+23"),
            ("General\" km\"", -1.5, "-1.5 km"),
            ("\"Level \"General", 3.0, "Level 3"),
            ("$#,##0_)", 1234.0, "$1,234"),
            ("#,##0,\"k\"", 1500.0, "2k"),
            ("#,##0", 1e18, "1,000,000,000,000,000,000"),
            ("0\\ [$€-407]", 5.0, "5 €"),
            ("0\" AD\";0\" BC\";\"never\";@", -44.0, "44 BC"),
            ("[=1]\"one\";0", 1.0, "one"),
            ("0 kg", 5.0, "5 kg"),
            ("0;-0;;@", -5.0, "-5"),
            ("#\\ ?/?", 0.75, "3/4"),
        ] {
            assert_eq!(show(code, number), Value::shown(number, text.into()), "{code}");
        }
    }

    #[test]
    fn a_date_is_shown_as_its_format_says() {
        for (code, days, text) in [
            ("[$-409]mmmm\\ yyyy;@", 25385.0, "July 1969"),
            ("[$-40E]yyyy\\.mm\\.dd\\.", 25385.0, "1969.07.01."),
            ("dddd d/m/yyyy", -18917.0, "Wednesday 15/3/1848"),
            ("h:mm AM/PM", 0.75, "6:00 PM"),
            ("[h]:mm", 2.125, "51:00"),
        ] {
            let value = show(code, days);
            assert_eq!((&*value.text, value.mark), (text, Some(Mark::Date)), "{code}");
        }
    }

    #[test]
    fn a_date_that_depends_on_the_computer_is_in_iso_form() {
        for (days, system, text) in [
            (43001.0, DateSystem::Date1900, "2017-09-23"),
            (41539.0, DateSystem::Date1904, "2017-09-23"),
            (-1.0, DateSystem::Date1904, "1903-12-31"),
            (43001.75, DateSystem::Date1900, "2017-09-23 18:00"),
        ] {
            assert_eq!(NumberFormat::built_in(22).show(days, system).text, text);
        }
    }

    #[test]
    fn what_cannot_be_shown_is_marked_and_keeps_its_number() {
        for (code, number) in [
            ("[$-40E]yyyy mmmm", 25385.0),
            ("[$-107041E]d/m/yyyy", 25385.0),
            ("[$-411]ggge", 25385.0),
            ("aaa", 25385.0),
            ("[DBNum1]General", 3.0),
            ("t0%", 3.0),
            ("[$-de-DE]d mmmm", 25385.0),
            ("0 km", 3.0),
            ("m\"min \"s", 0.002),
            ("# ?/?\" cup\"", 0.5),
            ("$# ?/8", 0.5),
            ("0;-0;;@", 0.0),
            (";;;", 3.0),
            ("0.0E+00\" m\"", 3.0),
            ("0.000000000000", 1.0 / 3.0),
            ("#,##0", 6.022e23),
            ("h:mm", -0.25),
        ] {
            assert_eq!(
                show(code, number),
                Value::marked(plain(number), Mark::UnknownFormat),
                "{code}"
            );
        }
    }
}

//! Number formats, such as `0.00`, `# ?/?` and `mmmm yyyy`. The crate `ssfmt` applies them. Where
//! it would differ from a spreadsheet, that is mended, or else the cell is marked.

mod code;
mod date;
mod number;

use ssfmt::ast::Section;
use ssfmt::{DateSystem, FormatOptions};

use super::value::{Value, plain, with_single_spaces};
use crate::millionaire::sheet::row::Mark;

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
            _ if code::is_regional(&lower) || code::has_lost_unit(&lower) => Self::Unknown,
            _ => parse_for_ssfmt(code).map_or(Self::Unknown, Self::Code),
        }
    }

    /// A date is a count of days in the workbook's `date_system`.
    pub fn show(&self, number: f64, date_system: DateSystem) -> Value {
        let options = || FormatOptions { date_system, ..FormatOptions::default() };
        let (text, mark) = match self {
            Self::General => return Value::text(plain(number)),
            Self::Code(format) if format.is_date_format() => {
                (date::show(format, number, &options()), Some(Mark::Date))
            }
            Self::Code(format) => (number::show(format, number, &options()), None),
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

/// Gives `None` if `ssfmt` would not show the code rightly.
fn parse_for_ssfmt(code: &str) -> Option<ssfmt::NumberFormat> {
    let parsed = ssfmt::NumberFormat::parse(&code::spell_out(code)).ok()?;
    let mut sections: Vec<Section> = parsed.sections().into();
    let mut m_counts = code::m_counts(code).into_iter();
    for section in &mut sections {
        date::tell_months_from_minutes(section, &mut m_counts);
    }
    let is_supported = |section: &Section| match section.has_date_parts() {
        true => date::is_supported(&section.parts),
        false => number::is_supported(&section.parts),
    };
    sections.iter().all(is_supported).then(|| ssfmt::NumberFormat::from_sections(sections))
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
            ("d/m/yyyy", 45_000.999_999, "15/3/2023"),
            ("[h]:mm", 2.125, "51:00"),
        ] {
            let value = show(code, days);
            assert_eq!((&*value.text, value.mark), (text, Some(Mark::Date)), "{code}");
        }
    }

    /// The texts are those of LibreOffice 7.4's export to CSV. `ssfmt` by itself gives others.
    #[test]
    fn what_ssfmt_gets_wrong_is_mended() {
        let half_past_six = 43_001.0 + 18.5 / 24.0;
        for (code, number, text) in [
            ("h.mm", half_past_six, "18.30"),
            ("hh.mm.ss", half_past_six, "18.30.00"),
            ("h.mm AM/PM", half_past_six, "6.30 PM"),
            ("mm.ss", half_past_six, "30.00"),
            ("m\"m \"ss\"s\"", half_past_six, "30m 00s"),
            ("hh:mm dd/mm/yyyy", half_past_six, "18:30 23/09/2017"),
            ("h:mm d mmm", half_past_six, "18:30 23 Sep"),
            ("d\\ mmm\\ yyyy_)", half_past_six, "23 Sep 2017"),
            ("dd.mm.yyyy hh:mm", 45_000.999_999, "16.03.2023 00:00"),
            ("0.00E+00", 999_999.0, "1.00E+06"),
            ("0E+00", 9.5, "1E+01"),
            ("0.0E+0", 0.0, "0.0E+0"),
            ("0.000E+000", -0.25, "-2.500E-001"),
            ("##0.0E+0", 999.96, "1.0E+3"),
            ("00.00E+00", 5.0, "05.00E+00"),
            ("#\" \"?/?", 2.5, "2 1/2"),
            ("_-* #,##0\\ _D_M_-;\\-* #,##0\\ _D_M_-", 1234.5, "1,235"),
            ("0.0000000000", 1e6, "1000000.0000000000"),
            ("\"General \"0", 5.0, "General 5"),
            ("general\" m\"", 1.0 / 3.0, "0.333333333333333 m"),
        ] {
            assert_eq!(show(code, number).text, text, "{code}");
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
            ("[$-40E]h:mm AM/PM", 0.75),
            ("?/?", 5_551_234_567.0),
            ("0.0000000000", 1_234_567.891),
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

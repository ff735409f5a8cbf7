//! Formats that show a count of days as a date or a time.

use ssfmt::ast::DatePart::{self, *};
use ssfmt::ast::ElapsedPart::{Hours, Hours2, Seconds, Seconds2};
use ssfmt::ast::{FormatPart, Section};
use ssfmt::{FormatOptions, NumberFormat};

/// Makes each `m` of a section the month or the minutes. It means minutes only straight after the
/// hours or before the seconds, but `ssfmt` misjudges that in `hh:mm dd/mm` and in `mm.ss`.
///
/// `m_counts` gives the length of each run of that letter.
pub fn tell_months_from_minutes(section: &mut Section, m_counts: &mut impl Iterator<Item = usize>) {
    use FormatPart::{DatePart as Part, Elapsed};
    let mut units: Vec<&mut FormatPart> =
        section.parts.iter_mut().filter(|part| matches!(part, Part(_) | Elapsed(_))).collect();
    for at in 0..units.len() {
        let is_m = matches!(
            units[at],
            Part(Month | Month2 | MonthAbbr | MonthFull | MonthLetter | Minute | Minute2)
        );
        if !is_m {
            continue;
        }
        let is_in_time = matches!(units[..at], [.., Part(Hour | Hour2) | Elapsed(Hours | Hours2)])
            || matches!(
                units[at + 1..],
                [Part(Second | Second2) | Elapsed(Seconds | Seconds2), ..]
            );
        *units[at] = Part(match m_counts.next() {
            Some(1) if is_in_time => Minute,
            Some(2) if is_in_time => Minute2,
            Some(1) => Month,
            Some(2) => Month2,
            Some(3) => MonthAbbr,
            Some(5) => MonthLetter,
            _ => MonthFull,
        });
    }
}

/// `ssfmt` knows only English names and the Western calendar. It also takes the `m` of `0 km` for a
/// month.
pub fn is_supported(parts: &[FormatPart]) -> bool {
    const ENGLISH: u32 = 9;
    let locale = parts.iter().find_map(|part| match part {
        // A locale such as `[$-de-DE]` has no number.
        FormatPart::Locale(locale) => Some(locale.lcid.unwrap_or(u32::MAX)),
        _ => None,
    });
    let (language, calendar) = locale.map_or((0, 0), |id| (id & 0x3ff, id >> 16 & 0xff));
    let has_names = has_part(parts, &[DayAbbr, DayFull, MonthAbbr, MonthFull, MonthLetter])
        || parts.iter().any(|part| matches!(part, FormatPart::AmPm(_)));
    let has_false_month = parts.iter().any(|part| matches!(part, FormatPart::Digit(_)));
    (!has_names || [0, ENGLISH].contains(&language)) && calendar <= 1 && !has_false_month
}

fn has_part(parts: &[FormatPart], wanted: &[DatePart]) -> bool {
    parts.iter().any(|part| matches!(part, FormatPart::DatePart(own) if wanted.contains(own)))
}

pub fn show(format: &NumberFormat, days: f64, options: &FormatOptions) -> Option<String> {
    const SECONDS_IN_A_DAY: f64 = 86_400.0;
    const DAYS_IN_2000_YEARS: f64 = 5.0 * 146_097.0;
    // `ssfmt` rounds the last half second of a day to midnight, but does not go on to the next day.
    let rounds_the_time = format.sections().iter().any(|section| {
        has_part(&section.parts, &[Hour, Hour2])
            && section.metadata.max_subsecond_precision.is_none()
    });
    let is_midnight = rounds_the_time && (days.ceil() - days) * SECONDS_IN_A_DAY <= 0.5;
    let days: f64 = if is_midnight { days.ceil() } else { days };

    let show = |days: f64| format.try_format(days, options).ok();
    let has_day = |section: &Section| has_part(&section.parts, &[Year2, Year4, Day, Day2]);
    if days >= 0.0 || !format.sections().iter().any(has_day) {
        return show(days);
    }
    // Excel has no dates before its first day, but LibreOffice saves them as negative numbers. The
    // calendar repeats every 400 years, so such a date is found 2,000 years later.
    let later: f64 = days + DAYS_IN_2000_YEARS;
    let (year, ..) = ssfmt::date_serial::serial_to_date(later, options.date_system)?;
    Some(show(later)?.replace(&year.to_string(), &format!("{:04}", year - 2000)))
}

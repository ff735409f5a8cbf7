//! Calendar dates, as `YYYY-MM-DD`.

use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    year: u32,
    month: u32,
    day: u32,
}

impl Date {
    /// The date of a replay's games, which must not depend on the clock.
    pub const OF_REPLAYS: Self = Self { year: 2000, month: 1, day: 1 };

    /// Takes only days that exist.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split('-').map(|part| part.parse().ok());
        let date = Self { year: parts.next()??, month: parts.next()??, day: parts.next()?? };
        let exists = date.year <= 9999
            && (1..=12).contains(&date.month)
            && (1..=date.month_length()).contains(&date.day);
        (exists && date.to_string() == text).then_some(date)
    }

    /// The day in UTC, `seconds` after the start of 1970.
    pub fn from_unix_time(seconds: u64) -> Self {
        let mut date = Self { year: 1970, month: 1, day: 1 + (seconds / 86_400) as u32 };
        while date.day > date.month_length() {
            date.day -= date.month_length();
            date.year += date.month / 12;
            date.month = date.month % 12 + 1;
        }
        date
    }

    /// The year, the month and the day.
    pub fn parts(self) -> [u32; 3] {
        [self.year, self.month, self.day]
    }

    fn month_length(self) -> u32 {
        let divides = |n| self.year.is_multiple_of(n);
        match self.month {
            2 if divides(4) && (!divides(100) || divides(400)) => 29,
            2 => 28,
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }
}

impl Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_days_in_the_exact_form_are_taken() {
        for text in ["2024-02-29", "2000-02-29", "2026-12-31", "9999-01-01"] {
            assert_eq!(Date::parse(text).map(|date| date.to_string()).as_deref(), Some(text));
        }
        for text in ["2026-02-29", "2100-02-29", "2026-04-31", "2026-13-01", "2026-01-00"] {
            assert_eq!(Date::parse(text), None, "{text}");
        }
        for text in ["", "2026-1-1", "+026-01-01", "2026-01-01-01", "12026-01-01", "25/12/2026"] {
            assert_eq!(Date::parse(text), None, "{text}");
        }
    }

    /// The expected days are those of `date -u -d @SECONDS +%F`.
    #[test]
    fn unix_time_gives_the_day_in_utc() {
        for (seconds, day) in [
            (0, "1970-01-01"),
            (951_868_799, "2000-02-29"),
            (951_868_800, "2000-03-01"),
            (1_798_761_599, "2026-12-31"),
            (4_107_542_400, "2100-03-01"),
        ] {
            assert_eq!(Date::from_unix_time(seconds).to_string(), day);
        }
    }
}

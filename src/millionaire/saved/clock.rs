//! Today's date where the player is. Rust's library knows no time zones, so a program is asked.

use std::io;
use std::process::Command;
use std::time::SystemTime;

use crate::millionaire::date::Date;

const COMMAND: (&str, &[&str]) = if cfg!(windows) {
    // The invariant culture has the Gregorian calendar, whichever one the region has.
    const TODAY: &str = "(Get-Date).ToString('yyyy-MM-dd', [cultureinfo]::InvariantCulture)";
    ("powershell", &["-NoProfile", "-Command", TODAY])
} else {
    ("date", &["+%Y-%m-%d"])
};

/// The local date. If that cannot be had, `warn` is told why, and the date is that of UTC.
pub fn today(warn: impl FnOnce(String)) -> Date {
    let (program, arguments) = COMMAND;
    // Some locales have another calendar, or other digits.
    let printed = Command::new(program).args(arguments).env("LC_ALL", "C").output();
    let local: io::Result<Date> = printed.and_then(|printed| {
        Date::parse(String::from_utf8_lossy(&printed.stdout).trim())
            .ok_or_else(|| io::Error::other("it printed no date"))
    });
    local.unwrap_or_else(|error| {
        warn(format!(
            "cannot run {program}: {error}; the game is dated in UTC, unless you give --date"
        ));
        Date::from_unix_time(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs()))
    })
}

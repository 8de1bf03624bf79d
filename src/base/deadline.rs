//! Deadlines and late penalties, as `judge.toml` and the command line spell them.

use std::fmt;
use std::str::FromStr;

use jiff::civil::{Date, DateTime};
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use serde::de::{self, Deserialize, Deserializer};

const DAY_SECONDS: u64 = 24 * 60 * 60;

/// The last moment that is on time. Without an offset it is in this machine's time zone.
#[derive(Clone, Debug)]
pub struct Due(ZonedDateTime);

/// When work was handed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Exact(Timestamp),
    /// Read off a clock that is taken to be in the deadline's time zone.
    Local(DateTime),
}

impl Due {
    /// The days begun between the deadline and `moment`: 0 for work that is on time.
    pub fn days_late(&self, moment: Moment) -> u32 {
        let seconds = match moment {
            Moment::Exact(time) => time.as_second() - self.0.timestamp().as_second(),
            Moment::Local(time) => time.duration_since(self.0.datetime()).as_secs(),
        };
        u64::try_from(seconds).map_or(0, |seconds| seconds.div_ceil(DAY_SECONDS) as u32)
    }
}

impl FromStr for Due {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || -> Result<ZonedDateTime, jiff::Error> {
            let pieces = Pieces::parse(text.trim())?;
            let end_of_day = |date: Date| date.at(23, 59, 59, 0);
            let time =
                pieces.time().map_or(end_of_day(pieces.date()), |time| pieces.date().to_datetime(time));
            time.to_zoned_datetime(pieces.to_numeric_offset().map_or_else(TimeZone::system, TimeZone::fixed))
        };
        parse().map(Self).map_err(|_| {
            format!("`{text}` is not a deadline; write it like 2026-10-08T23:59:00+08:00 or 2026-10-08")
        })
    }
}

impl fmt::Display for Due {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.strftime("%Y-%m-%d %H:%M:%S %:z").fmt(f)
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(time) => time.strftime("%Y-%m-%d %H:%M:%S UTC").fmt(f),
            Self::Local(time) => time.strftime("%Y-%m-%d %H:%M:%S").fmt(f),
        }
    }
}

/// A share of the score that late work loses: once, or for each day begun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Penalty {
    percent: f64,
    pub daily: bool,
}

impl Penalty {
    pub fn on(self, score: f64, days: u32) -> f64 {
        let times = if self.daily { f64::from(days) } else { 1.0 };
        score * (self.percent * times).min(100.0) / 100.0
    }
}

impl FromStr for Penalty {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let compact = text.to_lowercase().replace(' ', "").replace('％', "%");
        let parsed = compact.split_once('%').and_then(|(number, period)| {
            let percent = number.parse().ok().filter(|percent| (0.0..=100.0).contains(percent))?;
            let daily = ["/day", "/d", "perday", "aday", "/天"].contains(&period);
            (daily || period.is_empty()).then_some(Self { percent, daily })
        });
        parsed.ok_or_else(|| format!("`{text}` is not a penalty; write it like \"20%\" or \"10%/day\""))
    }
}

impl<'de> Deserialize<'de> for Due {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse_typed(deserializer)
    }
}

impl<'de> Deserialize<'de> for Penalty {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse_typed(deserializer)
    }
}

fn parse_typed<'de, T: FromStr<Err = String>, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let text = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        toml::Value::Datetime(time) => time.to_string(),
        other => other.to_string(),
    };
    text.parse().map_err(de::Error::custom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_counts_from_its_first_second() {
        let due: Due = "2026-10-08T23:59:00+08:00".parse().unwrap();
        let exact = |time: &str| due.days_late(Moment::Exact(time.parse().unwrap()));
        assert_eq!(
            ["2026-10-08T15:59:00Z", "2026-10-08T15:59:01Z", "2026-10-09T15:59:01Z"].map(exact),
            [0, 1, 2]
        );
        let due: Due = "2026-10-08".parse().unwrap();
        let local = |time: &str| due.days_late(Moment::Local(time.parse().unwrap()));
        assert_eq!(["2026-10-08T23:59:59", "2026-10-09T00:00:00"].map(local), [0, 1]);
    }

    #[test]
    fn a_penalty_never_exceeds_the_score() {
        let on = |text: &str, days| text.parse::<Penalty>().map(|penalty| penalty.on(80.0, days)).ok();
        assert_eq!([on("25%", 3), on("10% per day", 3), on("40%/day", 3)], [20.0, 24.0, 80.0].map(Some));
        assert_eq!([on("0.1", 1), on("120%", 1), on("10%/week", 1)], [None; 3]);
    }
}

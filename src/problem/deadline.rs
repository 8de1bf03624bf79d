//! Deadlines and late penalties, as `judge.toml` and the command line spell them.

use std::fmt;
use std::str::FromStr;

use jiff::civil::DateTime;
use jiff::fmt::temporal::{Pieces, PiecesOffset, TimeZoneAnnotationKind};
use jiff::tz::{AmbiguousOffset, TimeZone};
use jiff::{SignedDuration, Span, SpanRelativeTo, Timestamp, ZonedDateTime};
use serde::de::{Deserialize, Deserializer};

use crate::base::error::Error;
use crate::base::toml_file::{as_typed, refusal};
use crate::message::{Message, msg};

const DAY_SECONDS: u64 = 24 * 60 * 60;

/// The last moment that is on time. Without an offset or a zone it is in this machine's time zone.
#[derive(Clone, Debug)]
pub struct Due {
    time: ZonedDateTime,
    /// It was written with neither an offset nor a zone.
    lacks_zone: bool,
    /// Why it names no one moment on this machine. That stops `grade`, but not the commands that
    /// only pass by it in `judge.toml`.
    fault: Option<Error>,
}

/// When work was handed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Exact(Timestamp),
    /// Read off a clock that is taken to be in the deadline's time zone.
    Local(DateTime),
}

/// Why a deadline names no one moment.
enum ZoneFault {
    Unknown(String),
    Abbreviated(String),
    UnknownHere(String),
    NoneHere,
    WrongOffset,
    Skipped,
    Repeated,
}

impl ZoneFault {
    fn to_message(&self, text: &str) -> Message {
        let fault = match self {
            Self::Unknown(zone) => msg!(deadline_zone_unknown, text, zone),
            Self::Abbreviated(zone) => msg!(deadline_zone_abbreviated, text, zone),
            Self::UnknownHere(zone) => msg!(deadline_own_zone_unknown, text, zone),
            Self::NoneHere => msg!(windows_zone_unknown, text),
            Self::WrongOffset => msg!(deadline_wrong_offset, text),
            Self::Skipped => msg!(deadline_skipped, text),
            Self::Repeated => msg!(deadline_repeated, text),
        };
        fault.with_advice(msg!(deadline_forms))
    }
}

impl Due {
    /// Refuses a deadline whose time zone cannot be honoured.
    pub fn checked(&self) -> Result<&Self, Error> {
        self.fault.clone().map_or(Ok(self), Err)
    }

    /// An extension that names no zone is in that of the deadline which it extends.
    pub fn in_zone_of(&self, deadline: &Self) -> Self {
        let moved = self.time.datetime().to_zoned_datetime(deadline.time.time_zone().clone());
        let moved = moved.ok().filter(|_| self.lacks_zone);
        moved.map_or_else(|| self.clone(), |time| Self { time, lacks_zone: false, fault: None })
    }

    /// Whether it would be another moment on a machine in another time zone.
    pub fn lacks_zone(&self) -> bool {
        self.lacks_zone
    }

    /// The same moment, with its late days ending by another deadline's clock.
    pub fn on_clock_of(&self, other: &Self) -> Self {
        let time = self.time.timestamp().to_zoned_datetime(other.time.time_zone().clone());
        Self { time, ..self.clone() }
    }

    /// As it is written for another machine: with its zone's name, or else with its offset.
    pub fn for_any_machine(&self) -> String {
        let with_name = |name| format!("{}[{name}]", self.time.timestamp());
        self.zone_name().map_or_else(|| self.to_string(), with_name)
    }

    /// Whether the clocks change within a year, in a zone for which [`Self::for_any_machine`] has no name.
    pub fn loses_clock_change(&self) -> bool {
        let due = self.time.timestamp();
        let change = self.time.time_zone().following(due).next();
        let is_soon = change.is_some_and(|change| days_begun(change.timestamp().duration_since(due)) <= 365);
        is_soon && self.zone_name().is_none()
    }

    fn zone_name(&self) -> Option<&str> {
        self.time.time_zone().iana_name().filter(|name| zone_named(name).is_ok())
    }

    /// How much later this is than another.
    pub fn after(&self, other: &Self) -> SignedDuration {
        self.time.timestamp().duration_since(other.time.timestamp())
    }

    /// The days begun between the deadline and `moment`: 0 for work that is on time. A day ends at
    /// the deadline's time of day, also where the clocks change.
    pub fn days_late(&self, moment: Moment) -> u32 {
        let days_until = |clock: DateTime| days_begun(clock.duration_since(self.time.datetime()));
        match moment {
            Moment::Exact(time) if time.as_second() <= self.time.timestamp().as_second() => 0,
            Moment::Exact(time) => days_until(self.time.time_zone().to_datetime(time)).max(1),
            Moment::Local(clock) => days_until(clock),
        }
    }
}

/// 0 for a delay that is none.
pub fn days_begun(delay: SignedDuration) -> u32 {
    u64::try_from(delay.as_secs()).map_or(0, |seconds| seconds.div_ceil(DAY_SECONDS) as u32)
}

impl Moment {
    pub fn earlier_by(self, time: SignedDuration) -> Self {
        match self {
            Self::Exact(moment) => Self::Exact(moment.checked_sub(time).unwrap_or(moment)),
            Self::Local(clock) => Self::Local(clock.saturating_sub(time)),
        }
    }
}

impl FromStr for Due {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let malformed = |_| Error::new(msg!(deadline_malformed, text));
        // Deadlines are shown with a blank before the offset, and may be typed back so.
        let joined = text.trim().replace(" +", "+").replace(" -", "-");
        let pieces = Pieces::parse(&joined).map_err(malformed)?;
        let date = pieces.date();
        let clock = pieces.time().map_or(date.at(23, 59, 59, 0), |time| date.to_datetime(time));
        let offset = pieces.to_numeric_offset().map_or(TimeZone::UTC, TimeZone::fixed);
        let plain = clock.to_zoned_datetime(offset).map_err(malformed)?;
        let lacks_zone = pieces.offset().is_none() && pieces.time_zone_annotation().is_none();
        Ok(match in_its_zone(&pieces, &plain) {
            Ok(time) => Self { time, lacks_zone, fault: None },
            Err(fault) => Self { time: plain, lacks_zone, fault: Some(Error::new(fault.to_message(text))) },
        })
    }
}

/// `plain` is the deadline by its offset alone, or in UTC if it has none.
fn in_its_zone(pieces: &Pieces, plain: &ZonedDateTime) -> Result<ZonedDateTime, ZoneFault> {
    let zone = match pieces.time_zone_annotation().map(|annotation| annotation.kind()) {
        Some(TimeZoneAnnotationKind::Named(name)) => zone_named(name.as_str())?,
        Some(TimeZoneAnnotationKind::Offset(offset)) => TimeZone::fixed(*offset),
        _ if pieces.offset().is_some() => return Ok(plain.clone()),
        _ => zone_here()?,
    };
    let Some(offset) = pieces.offset() else {
        let time = zone.to_ambiguous_zoned_datetime(plain.datetime());
        let is_gap = matches!(time.offset(), AmbiguousOffset::Gap { .. });
        return time.unambiguous().map_err(|_| if is_gap { ZoneFault::Skipped } else { ZoneFault::Repeated });
    };
    let time = plain.timestamp().to_zoned_datetime(zone);
    // `Z` gives the moment, and says nothing of the local clock.
    let agrees = matches!(offset, PiecesOffset::Zulu) || time.offset() == plain.offset();
    agrees.then_some(time).ok_or(ZoneFault::WrongOffset)
}

fn zone_named(name: &str) -> Result<TimeZone, ZoneFault> {
    match name.to_ascii_uppercase().as_str() {
        "UTC" | "GMT" => Ok(TimeZone::UTC),
        // The database knows `EST`, but as a zone that has no summer time.
        short if short.len() <= 4 && short.ends_with('T') => Err(ZoneFault::Abbreviated(name.to_owned())),
        _ => TimeZone::get(name).map_err(|_| ZoneFault::Unknown(name.to_owned())),
    }
}

/// A machine that names no zone at all, as a container may not, keeps its clock in UTC.
fn zone_here() -> Result<TimeZone, ZoneFault> {
    TimeZone::try_system().or_else(|_| match std::env::var_os("TZ") {
        Some(name) => Err(ZoneFault::UnknownHere(name.to_string_lossy().into_owned())),
        None if cfg!(windows) => Err(ZoneFault::NoneHere),
        None => Ok(TimeZone::UTC),
    })
}

impl fmt::Display for Due {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.time.strftime("%Y-%m-%d %H:%M:%S %:z").fmt(f)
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
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let compact = text.to_lowercase().replace(' ', "").replace('％', "%");
        let parsed = compact.split_once('%').and_then(|(number, period)| {
            let percent = number.parse().ok().filter(|percent| (0.0..=100.0).contains(percent))?;
            let daily = ["/day", "/d", "perday", "aday", "/天"].contains(&period);
            (daily || period.is_empty()).then_some(Self { percent, daily })
        });
        parsed.ok_or_else(|| Error::new(msg!(deadline_penalty_malformed, text)))
    }
}

/// How long after its deadline work is still on time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grace(pub SignedDuration);

impl FromStr for Grace {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        const UNITS: [(&str, &str); 4] = [("天", "d"), ("小时", "h"), ("分钟", "min"), ("秒", "s")];
        const LONGEST: SignedDuration = SignedDuration::from_hours(30 * 24);
        let spelt = UNITS.iter().fold(text.trim().to_lowercase(), |text, (zh, en)| text.replace(zh, en));
        let span = if spelt == "0" { Ok(Span::new()) } else { spelt.parse() };
        let time = span.and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours())).ok();
        let time = time.filter(|time| (SignedDuration::ZERO..=LONGEST).contains(time));
        time.map(Self).ok_or_else(|| Error::new(msg!(grace_malformed, text)))
    }
}

impl<'de> Deserialize<'de> for Grace {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse_typed(deserializer)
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

pub(super) fn parse_typed<'de, T: FromStr<Err = Error>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    as_typed(deserializer)?.parse().map_err(|error: Error| refusal(error.message))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::fuzz;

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

    #[test]
    fn a_penalty_may_be_spelt_in_several_ways() {
        let read = |text: &str| text.parse::<Penalty>().ok().map(|penalty| (penalty.percent, penalty.daily));
        assert_eq!(
            ["0%", "100 %", "12.5％"].map(read),
            [(0.0, false), (100.0, false), (12.5, false)].map(Some)
        );
        assert_eq!(["5%/d", "5% a Day", "5％/天"].map(read), [Some((5.0, true)); 3]);
        assert_eq!(["-1%", "100.5%", "%", "nan%"].map(read), [None; 4]);
    }

    /// The deadline as it is shown, or why it names no one moment.
    fn shown(text: &str) -> Result<String, String> {
        let due: Due = text.parse().unwrap();
        due.checked().map(Due::to_string).map_err(|error| error.message.worded())
    }

    #[test]
    fn a_zone_is_an_offset_or_a_name() {
        for (zone, time) in [
            ("+08:00", "12:00:00 +08:00"),
            ("[+08:00]", "12:00:00 +08:00"),
            ("[Asia/Shanghai]", "12:00:00 +08:00"),
            ("+08:00[Asia/Shanghai]", "12:00:00 +08:00"),
            ("Z[Asia/Shanghai]", "20:00:00 +08:00"),
            ("[GMT]", "12:00:00 +00:00"),
            ("[Iran]", "12:00:00 +03:30"),
        ] {
            assert_eq!(shown(&format!("2026-10-08T12:00{zone}")), Ok(format!("2026-10-08 {time}")), "{zone}");
        }
    }

    #[test]
    fn a_time_that_names_no_one_moment_is_refused() {
        for (text, cause) in [
            ("2026-10-08T12:00[EST]", "means several"),
            ("2026-10-08T12:00+09:00[Asia/Shanghai]", "an offset that its time zone does not have"),
            ("2026-03-29T02:30[Europe/Berlin]", "the clocks skip"),
        ] {
            assert!(shown(text).unwrap_err().contains(cause), "{text}");
        }
    }

    #[test]
    fn only_an_extension_without_a_zone_takes_the_deadlines() {
        let due: Due = "2026-10-08T12:00+08:00".parse().unwrap();
        let hours = |until: &str| until.parse::<Due>().unwrap().in_zone_of(&due).after(&due).as_hours();
        assert_eq!(["2026-10-09T12:00", "2026-10-09T12:00Z"].map(hours), [24, 32]);
    }

    #[test]
    fn a_moment_says_whether_it_is_in_utc() {
        let exact = Moment::Exact("2026-10-08T12:00Z".parse().unwrap());
        let local = Moment::Local("2026-10-08T12:00".parse().unwrap());
        assert_eq!(
            [exact, local].map(|own| own.to_string()),
            ["2026-10-08 12:00:00 UTC", "2026-10-08 12:00:00"]
        );
    }

    #[test]
    fn grace_lasts_up_to_thirty_days() {
        let minutes = |text: &str| text.parse::<Grace>().ok().map(|grace| grace.0.as_mins());
        assert_eq!(["0", "1小时15分钟", "30d", "31d"].map(minutes), [Some(0), Some(75), Some(43_200), None]);
    }

    const TYPED: &[&str] = &["20%", "10%/day", "2026-10-08T23:59:00+08:00", "9999-12-31", "1h 15min"];

    proptest::proptest! {
        #![proptest_config(fuzz::config(3000))]

        #[test]
        fn a_damaged_value_is_in_range_or_refused(text in fuzz::damaged_text(TYPED, &["T", "Z", "+25:59"])) {
            if let Ok(penalty) = text.parse::<Penalty>() {
                assert!((0.0..=80.0).contains(&penalty.on(80.0, 3)));
            }
            if let Ok(grace) = text.parse::<Grace>() {
                assert!(days_begun(grace.0) <= 30 && !grace.0.is_negative());
            }
            if let Ok(due) = text.parse::<Due>() {
                assert_eq!(due.to_string().parse::<Due>().map(|again| again.to_string()).ok(), Some(due.to_string()));
            }
        }
    }
}

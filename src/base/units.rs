//! Times and sizes, as people type them and as reports show them.

use std::time::Duration;

use crate::message::{Message, msg};

pub const KIB: u64 = 1 << 10;
pub const MIB: u64 = 1 << 20;
pub const GIB: u64 = 1 << 30;

/// Splits `1.5 s` into its number and its unit in lower case.
fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    Some((number.parse().ok()?, unit.trim().to_lowercase()))
}

/// `1s`, `500ms`, `2m`, or bare seconds up to 60.
pub fn parse_time(text: &str) -> Result<Duration, Message> {
    let wrong = || msg!(unit_not_a_time, text);
    let (number, unit) = number_and_unit(text).ok_or_else(wrong)?;
    let seconds = match unit.as_str() {
        "" if number > 60.0 => {
            return Err(msg!(unit_bare_time, number));
        }
        "" | "s" | "sec" | "second" | "seconds" | "秒" => number,
        "ms" | "毫秒" => number / 1000.0,
        "m" | "min" => number * 60.0,
        _ => return Err(wrong()),
    };
    if !(0.001..=86_400.0).contains(&seconds) {
        return Err(msg!(unit_time_out_of_range, text));
    }
    Ok(Duration::from_micros((seconds * 1e6).round() as u64))
}

/// `256MiB`, `256MB`, `256m`, or bare MiB up to 16384. All units are powers of 1024.
pub fn parse_size(text: &str) -> Result<u64, Message> {
    let wrong = || msg!(unit_not_a_size, text);
    let (number, unit) = number_and_unit(text).ok_or_else(wrong)?;
    let scale = match unit.as_str() {
        "" if number > 16_384.0 => {
            return Err(msg!(unit_bare_size, number));
        }
        "b" => 1,
        "k" | "kb" | "kib" => KIB,
        "" | "m" | "mb" | "mib" => MIB,
        "g" | "gb" | "gib" => GIB,
        _ => return Err(wrong()),
    };
    let bytes = (number * scale as f64).round() as u64;
    if bytes > 1024 * GIB {
        return Err(msg!(unit_size_out_of_range, text));
    }
    Ok(bytes)
}

/// A time in a TOML file.
#[derive(Clone, Copy, Debug)]
pub struct Time(pub Duration);

/// A size in a TOML file, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Size(pub u64);

/// `12 ms`, `1.5 s`.
pub fn time(duration: Duration) -> String {
    millis(duration.as_secs_f64() * 1000.0)
}

pub fn millis(ms: f64) -> String {
    match ms {
        ..9.95 => format!("{} ms", decimal(ms, 1)),
        ..999.5 => format!("{ms:.0} ms"),
        _ => format!("{} s", decimal(ms / 1000.0, 3)),
    }
}

/// `900 B`, `12 KiB`, `1.5 MiB`.
pub fn size(bytes: u64) -> String {
    let (scale, unit) = match bytes {
        ..KIB => (1, "B"),
        KIB..MIB => (KIB, "KiB"),
        _ if bytes < 10 * GIB => (MIB, "MiB"),
        _ => (GIB, "GiB"),
    };
    format!("{} {unit}", decimal(bytes as f64 / scale as f64, 1))
}

pub fn kibibytes(kib: u64) -> String {
    size(kib.saturating_mul(KIB))
}

/// A score with at most two decimals.
pub fn points(score: f64) -> String {
    decimal(score, 2)
}

fn decimal(value: f64, places: usize) -> String {
    let text = format!("{:.places$}", value + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_limit_agree() {
        for text in ["256MiB", "256MB", "256m", "256", " 256 mb", "0.25g", "262144KB"] {
            assert_eq!(parse_size(text), Ok(256 * MIB), "{text}");
        }
        for text in ["1.5s", "1500ms", "1.5", "1500 MS"] {
            assert_eq!(parse_time(text), Ok(Duration::from_millis(1500)), "{text}");
        }
    }

    #[test]
    fn doubtful_limits_are_refused() {
        for text in ["1000", "0", "-1", "1,5s", "nan", "", "1h"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
        for text in ["262144", "-1", "lots", "9999999g"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn figures_have_no_needless_zeros() {
        assert_eq!(
            [millis(1000.0), millis(1004.0), millis(0.04), size(256 * MIB), points(100.0)],
            ["1 s", "1.004 s", "0 ms", "256 MiB", "100"]
        );
    }
}

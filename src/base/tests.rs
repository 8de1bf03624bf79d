//! The small parsers of this folder, on damaged text.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;

use super::fuzz::{config, damaged, damaged_text};
use super::toml_file::TomlFile;
use super::{clean, text, units};

/// Each unit of time, and its microseconds.
const TIMES: &[(&str, u64)] =
    &[("ms", 1000), ("毫秒", 1000), ("s", 1_000_000), ("SEC", 1_000_000), ("min", 60_000_000)];
const SIZES: &[(&str, u64)] =
    &[("b", 1), ("KB", 1024), ("kib", 1024), ("M", 1_048_576), ("GiB", 1_073_741_824)];
const SAVED: &[&[u8]] = &[
    b"1 2\r\n3\r\r\n",
    b"\xef\xbb\xbf1\r",
    b"\xff\xfe1\0\r\0\n\0",
    b"1\0 \x002\0\n\0",
    b"\xc3\xd4\xb9\xac\r\n",
];

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn a_time_is_read_exactly_unless_it_is_out_of_range(
        quarters in prop_oneof![0..8_u64, 5750..5770_u64, 0..400_000_u64],
        (unit, scale) in select(TIMES),
        blank in " ?",
    ) {
        let read = units::parse_time(&format!("{}{blank}{unit}", quarters as f64 / 4.0));
        let meant = Some(quarters * scale / 4).filter(|micros| (1000..=86_400_000_000).contains(micros));
        prop_assert_eq!(read.ok(), meant.map(Duration::from_micros));
    }

    #[test]
    fn a_size_is_read_exactly_unless_it_is_out_of_range(number in 0..2000_u64, (unit, scale) in select(SIZES)) {
        let meant = Some(number * scale).filter(|bytes| *bytes <= 1 << 40);
        prop_assert_eq!(units::parse_size(&format!("{number}{unit}")).ok(), meant);
    }

    #[test]
    fn a_damaged_time_is_refused_or_keeps_its_number(text in damaged_text(&["1.5s", "500 s", "20"], &["s", "."])) {
        if let Ok(time) = units::parse_time(&text) {
            let number: f64 = text.trim().trim_end_matches(|c: char| !c.is_ascii_digit() && c != '.').parse().unwrap();
            prop_assert!([0.001, 1.0, 60.0].iter().any(|scale| (number * scale - time.as_secs_f64()).abs() < 1e-6));
        }
    }

    #[test]
    fn cleaning_leaves_no_carriage_return(bytes in damaged(SAVED, &[])) {
        let mut cleaned = Vec::new();
        let scan = clean::scan(&bytes[..], 0, |_| {}).unwrap();
        let from = if let clean::Content::Declared(encoding) = scan.content { Some(encoding) } else { None };
        clean::copy(&bytes[..], scan.cleaning(from), &mut cleaned).unwrap();
        prop_assert!(!cleaned.contains(&b'\r') && !text::decode(&bytes).contains('\r'));
        prop_assert!(from.is_some() || scan.carriage_returns || scan.ctrl_z_at.is_some() || cleaned == bytes);
    }
}

#[test]
fn a_refused_value_keeps_its_message_whole() {
    let file = TomlFile { text: "\ntime = \"1; 2\"".to_owned(), ..TomlFile::empty("a.toml".into()) };
    let error = file.parse::<std::collections::HashMap<String, units::Time>>().unwrap_err();
    assert_eq!((error.line, error.message), (Some(2), crate::message::msg!(unit_not_a_time, text = "1; 2")));
}

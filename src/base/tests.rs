//! The small parsers of this folder, on damaged text.

use proptest::prelude::*;

use super::fuzz::{config, damaged, damaged_text};
use super::{clean, text, units};

const TYPED: &[&str] = &["1.5s", "500 ms", "256MiB", "64"];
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
    fn a_typed_value_is_in_range_or_refused(text in damaged_text(TYPED, &["s", "m", "g"])) {
        prop_assert!(units::parse_time(&text).ok().is_none_or(|time| (1..=86_400_000).contains(&time.as_millis())));
        prop_assert!(units::parse_size(&text).ok().is_none_or(|size| size <= 1024 * units::GIB));
    }

    #[test]
    fn cleaning_leaves_no_carriage_return(bytes in damaged(SAVED, &[])) {
        let mut cleaned = Vec::new();
        let clean::Scan { content, carriage_returns } = clean::scan(&bytes[..], 0, |_| {}).unwrap();
        let from = if let clean::Content::Declared(encoding) = content { Some(encoding) } else { None };
        clean::copy(&bytes[..], clean::Cleaning { from, carriage_returns }, &mut cleaned).unwrap();
        prop_assert!(!cleaned.contains(&b'\r') && !text::decode(&bytes).contains('\r'));
        prop_assert!(from.is_some() || carriage_returns || cleaned == bytes);
    }
}

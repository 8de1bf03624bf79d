//! A saved report that someone has edited still renders, or is refused.

use proptest::prelude::*;

use super::terminal::{self, Detail};
use super::{github, gradebook, junit};
use crate::base::fuzz::{config, damaged};
use crate::results::Report;

const SAVED: &str = include_str!("../../tests/fixtures/version-1/report.json");

#[test]
fn junit_gets_coarser_until_it_fits() {
    let report: Report = serde_json::from_str(SAVED).unwrap();
    let cases =
        |xml: &str| roxmltree::Document::parse(xml).map(|_| xml.matches("<testcase ").count()).unwrap();
    let whole = junit::render(&report).unwrap();
    let coarser = junit::within(&report, whole.len()).unwrap();
    let bare = junit::within(&report, coarser.len()).unwrap();
    let one_each = report.results.len() + report.findings.len();
    assert!(cases(&whole) > one_each && whole.len() > coarser.len() && coarser.len() > bare.len());
    assert_eq!([cases(&coarser), cases(&bare)], [one_each; 2]);
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn an_edited_report_renders_in_every_format(bytes in damaged(&[SAVED], &["null", "1e300", "\\u001b", "WA"])) {
        let Ok(report) = serde_json::from_slice::<Report>(&bytes) else { return Ok(()) };
        colored::control::set_override(false);
        prop_assert!(roxmltree::Document::parse(&junit::render(&report).unwrap()).is_ok());
        prop_assert!(github::summary(&report, 500).len() <= 501);
        let mut shown = terminal::class(&report, Detail::Verbose);
        shown.extend(report.results.iter().map(|result| terminal::judgement(result, Detail::Verbose)));
        prop_assert!(!github::log(&report, &shown).contains('\x1b'));
        if let Some(class) = &report.class {
            prop_assert!(gradebook::as_csv(class, &report.results).starts_with(&[0xef, 0xbb, 0xbf]));
        }
    }
}

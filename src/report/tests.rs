//! A saved report that someone has edited still renders, or is refused.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::terminal::{self, Detail};
use super::{github, gradebook, junit};
use crate::base::fuzz::{config, damaged};
use crate::results::{Class, Report};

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

fn assert_renders_if_read(json: &[u8]) {
    let Ok(report) = serde_json::from_slice::<Report>(json) else { return };
    colored::control::set_override(false);
    roxmltree::Document::parse(&junit::render(&report).unwrap()).unwrap();
    assert!(github::summary(&report, 500).len() <= 501);
    let mut shown = terminal::class(&report, Detail::Verbose);
    shown.extend(report.results.iter().map(|result| terminal::judgement(result, Detail::Verbose)));
    assert!(!github::log(&report, &shown).contains('\x1b'));
    if let Some(class) = &report.class {
        assert_each_student_has_a_row(class, &report);
    }
}

/// Read back by another parser, the gradebook is a table with each student's total in it.
fn assert_each_student_has_a_row(class: &Class, report: &Report) {
    let sheet = gradebook::as_csv(class, &report.results);
    let records: Vec<_> = csv::Reader::from_reader(&sheet[..]).into_records().map(Result::unwrap).collect();
    let totals: Vec<Option<f64>> =
        records.iter().map(|row| row[class.problems.len() + 2].parse().ok()).collect();
    let expected: Vec<_> = class.rows(&report.results).iter().map(|row| row.total().points()).collect();
    assert_eq!(totals, expected);
}

#[test]
fn any_figure_may_be_absurd() {
    for line in SAVED.split_inclusive('\n').collect::<BTreeSet<_>>() {
        let Some((key, value)) = line.split_once(": ") else { continue };
        let number = value.trim_end().trim_end_matches(',');
        for absurd in ["18446744073709551615", "1e300", "-1"].iter().filter(|_| number.parse::<f64>().is_ok())
        {
            let edited = format!("{key}: {}", value.replace(number, absurd));
            assert_renders_if_read(SAVED.replace(line, &edited).as_bytes());
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn an_edited_report_renders_in_every_format(json in damaged(&[SAVED], &["null", "\\u001b", "WA"])) {
        assert_renders_if_read(&json);
    }
}

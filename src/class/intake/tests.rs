//! Downloads with random names, and damaged patterns and metadata.

use std::collections::BTreeSet;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use super::item::{FileKind, Item};
use super::platforms::gradescope;
use super::{Cell, Collector, Intake, Matches, Pattern, ProblemNames, Request, SourceSettings};
use crate::base::files;
use crate::base::fuzz::{config, damaged_text};
use crate::class::roster::Roster;
use crate::results::{Code, Match, MatchStatus, Severity, Student};
use crate::source::language::Layout;
use crate::toolchain::Languages;

const WORDS: &str = "00260101 00260102 林晓舟 ada sum max 求和 A b 1 2 第 题 T v2 late 补交 hw3 main src İ _ _ - + ( \
    _501_assignsubmission_file _attempt_2026-10-08-20-00-00 _71_9002_ _LATE target venv 7-9_-_Ada_-_Oct_8,_2026_926_PM a@b.edu_3_ anon_xK3_5001_ -1 ~ Jose\u{301} ,";
const CLASS: [(&str, &str); 2] = [("00260101", "林晓舟"), ("00260102", "Ada")];
const PATTERNS: &[&str] = &["round{attempt}/{problem}/*-{student}.*", "**/{name}_{id}/{problem}"];
const PATHS: &[&str] = &["round2/sum/x-ada.c", "all/林晓舟_00260101.zip/max.c"];
const METADATA: &str = "---\nsubmission_1:\n  :submitters:\n  - :name: Ada\n    :sid: '007'\n    :email: a@example.edu\n  \
    :created_at: 2026-10-08 15:58:00.000000000 Z\nsubmission_2:\n  :submitters:\n  - :name: \"Bo\"\n";

fn names() -> ProblemNames {
    let mut names = ProblemNames::default();
    names.add("sum", ["求和", "A", "1"], true);
    names.add("max", ["B", "2"], true);
    names
}

fn item(path: &str) -> Item {
    let parts = path.split('/').map(str::to_owned).collect();
    Item { parts, path: path.into(), kind: FileKind::Source(Layout::C) }
}

fn download() -> impl Strategy<Value = BTreeSet<String>> {
    let name = vec(select(WORDS.split(' ').collect::<Vec<_>>()), 1..5)
        .prop_map(|words| words.concat().replace("_-_", " - ").replace(",_", ", "));
    let path = (vec(name, 1..4), select(&[".c", ".c", ".txt", ".zip"][..]));
    btree_set(path.prop_map(|(parts, end)| parts.join("/") + end), 1..6)
}

/// Whether a source is judged, or else asked about, or set aside for a reason that holds. The sources
/// all differ, are whole programs, and can be for no other problem.
fn is_accounted_for(row: &Match, intake: &Intake) -> bool {
    let is_told = |severity| {
        intake.findings.iter().any(|own| own.severity == severity && own.path.as_ref() == Some(&row.file))
    };
    let has_cell = |id: &String| {
        let problem = names().slugs.iter().position(|slug| Some(slug) == row.problem.as_ref()).unwrap();
        let (_, work) = intake.students.iter().find(|(student, _)| student.id == *id).unwrap();
        match &work.cells[problem] {
            Cell::HandedIn(hand_in) => hand_in.file == row.file,
            Cell::Review(..) => true,
            Cell::Missing => false,
        }
    };
    let takes_its_place = |other: &Match| {
        other.students == row.students && [MatchStatus::Counts, MatchStatus::Review].contains(&other.status)
    };
    match row.status {
        MatchStatus::Counts => !row.students.is_empty() && row.students.iter().all(has_cell),
        MatchStatus::Review => row.message.is_some() && is_told(Severity::Error),
        MatchStatus::PassedOver => is_told(Severity::Warning),
        MatchStatus::EarlierAttempt => intake.matches.iter().any(takes_its_place),
        MatchStatus::Litter => row.file.contains('~'),
        _ => false,
    }
}

/// By an error about this student, or about work that belongs to nobody on the roster yet.
fn is_asked_about(student: &Student, intake: &Intake) -> bool {
    let mut errors = intake.findings.iter().filter(|finding| finding.severity == Severity::Error);
    errors.any(|own| {
        own.student.as_ref() == Some(&student.id)
            || [Code::AmbiguousStudent, Code::NotOnRoster].contains(&own.code)
    })
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn no_file_is_dropped_and_no_doubt_is_silent(paths in download(), has_roster: bool) {
        let dir = tempfile::tempdir().unwrap();
        for (number, path) in paths.iter().enumerate() {
            files::write(&dir.path().join(path), format!("int main() {{ return {number}; }}")).unwrap();
        }
        let student = |(id, name): (&str, &str)| Student { id: id.into(), name: Some(name.into()), ..Student::default() };
        let roster = Roster::of(&CLASS.map(student));
        let languages = &Languages::new(&Default::default(), "".as_ref()).unwrap();
        let download = Collector { own_files: &[], languages, encoding: None, threads: 1 }.collect(dir.path()).unwrap();
        let intake = Intake::take(download, &Request {
            names: &names(),
            roster: has_roster.then_some(&roster),
            pattern: None,
            deadlines: &Default::default(),
            attempt: Default::default(),
            matches: &Matches::default(),
            sources: SourceSettings { languages, encoding: None, include: &[], private: &[], harnesses: &[], answers: &[], derived: &Default::default() },
            threads: 1,
        });
        let Ok(intake) = intake else {
            let is_litter = |path: &String| path.split('/').any(files::is_litter);
            prop_assert!(paths.iter().all(|path| path.ends_with(".txt") || is_litter(path)));
            return Ok(());
        };
        let rows = &intake.matches;
        prop_assert!(rows.iter().map(|row| &row.file).eq(&paths));
        for row in rows.iter().filter(|row| row.file.ends_with(".c")) {
            prop_assert!(is_accounted_for(row, &intake), "{:?}", row);
        }
        for (id, name) in CLASS.into_iter().filter(|_| has_roster) {
            let is_theirs = |row: &&Match| row.status == MatchStatus::Counts && row.students.iter().any(|own| own == id);
            for Match { file, .. } in rows.iter().filter(is_theirs) {
                prop_assert!(file.contains(id) || file.to_lowercase().contains(&name.to_lowercase()), "{} is not {}'s", file, id);
            }
        }
        for (student, work) in &intake.students {
            let is_open = work.cells.iter().any(|cell| matches!(cell, Cell::Review(..)));
            prop_assert!(!is_open || is_asked_about(student, &intake), "nobody is asked about {}", student.id);
        }
        let ids: BTreeSet<&String> = intake.students.iter().map(|(student, _)| &student.id).collect();
        prop_assert!(ids.len() == intake.students.len() && ids.iter().all(|id| !id.is_empty()));
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn a_pattern_gives_back_its_fields(id in "[a-z0-9林İ_ ]{1,6}", problem in 0..2usize, attempt in 0..999i64) {
        let path = format!("ROUND{attempt}/{}/x-{id}.c", ["求和", "Max"][problem]);
        let facts = PATTERNS[0].parse::<Pattern>().unwrap().facts(&item(&path), 0, &names()).unwrap();
        prop_assert_eq!(&facts.who[0].ids, &[id]);
        prop_assert_eq!((facts.problem.unwrap().problems, facts.order.unwrap().rank), (vec![problem], attempt));
    }

    #[test]
    fn a_damaged_pattern_takes_only_what_the_path_holds(
        pattern in damaged_text(PATTERNS, &["**", "{student}", "{problem}"]),
        path in damaged_text(PATHS, &[".zip"]),
    ) {
        if let Some(facts) = pattern.parse::<Pattern>().ok().and_then(|own| own.facts(&item(&path), 0, &names())) {
            let fields: Vec<&String> = facts.who[0].ids.iter().chain([&facts.who[0].label]).collect();
            prop_assert!(fields.iter().all(|field| path.contains(*field) && !field.contains('/')));
            prop_assert!(fields.iter().any(|field| !field.is_empty()) && path.ends_with(&facts.within.join("/")));
        }
    }

    #[test]
    fn damaged_metadata_gives_no_nameless_student(text in damaged_text(&[METADATA], &["- ", ":name:", "&1 ", "*1"])) {
        for (folder, facts) in gradescope::parse(&text) {
            prop_assert!(text.contains(&folder) && !facts.who.is_empty());
            prop_assert!(facts.who.iter().all(|who| who.ids.iter().chain([&who.label]).any(|own| !own.is_empty())));
        }
    }
}

const PLATFORM_PATHS: [&str; 5] = [
    "林晓舟_501_assignsubmission_file/sum.c",
    "leeada_LATE_71_9002_sum-1.c",
    "hw3_ada_attempt_2026-10-08-20-00-00_sum.c",
    "7-9 - Ada Lee - Oct 8, 2026 926 PM/sum.c",
    "a@b.edu_3_sum.c",
];

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_platform_is_found_within_each_damaged_path(paths in vec(damaged_text(&PLATFORM_PATHS, &["_", " - ", "_LATE"]), 1..4)) {
        let items: Vec<Item> = paths.iter().map(|path| item(path)).collect();
        if let Ok(Some((_, reading))) = super::platforms::recognise(&items) {
            prop_assert_eq!(reading.len(), items.len());
            for (item, facts) in items.iter().zip(reading) {
                prop_assert!(facts.and_then(|facts| facts.platform_depth).is_none_or(|depth| depth < item.parts.len()));
            }
        }
    }
}

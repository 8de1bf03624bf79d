//! Messy classes whose truth is known, on every platform: each mark is right, or awaits review.
//! `CLASS_SEEDS=20 cargo test --test cli generated -- --nocapture` grades more, and prints the counts.

mod course;
mod people;
mod platforms;
mod work;

use fastrand::Rng;
use serde_json::Value;

use crate::support::{Folder, column, have};
use course::PROBLEMS;
use people::Person;
use platforms::{PLATFORMS, Platform, Team};
use work::Habits;

struct Manner {
    students: usize,
    /// Of a hundred programs, how many go wrong in their name or in what lies beside them.
    slips: u32,
    namesakes: bool,
}

#[test]
fn few_marks_of_an_ordinary_class_await_review() {
    if !have("python3") {
        return;
    }
    let Tally { marks, reviews, .. } = grade_classes(&Manner { students: 16, slips: 2, namesakes: false });
    assert!(reviews.len() * 50 < marks, "{} of {marks}:\n{}", reviews.len(), reviews.join("\n"));
}

#[test]
fn no_mark_of_a_careless_class_is_silently_wrong() {
    if !have("python3") {
        return;
    }
    let Tally { marks, reviews, .. } = grade_classes(&Manner { students: 8, slips: 30, namesakes: true });
    assert!(reviews.len() * 3 < marks, "{} of {marks}:\n{}", reviews.len(), reviews.join("\n"));
}

#[derive(Default)]
struct Tally {
    marks: usize,
    reviews: Vec<String>,
    wrong: Vec<String>,
}

fn grade_classes(manner: &Manner) -> Tally {
    let seeds = std::env::var("CLASS_SEEDS").map_or(1, |count| count.parse().unwrap());
    let (folder, mut tally) = (course::folder(), Tally::default());
    for seed in 0..seeds {
        let mut rng = Rng::with_seed(seed);
        for platform in PLATFORMS {
            Class::new(platform, manner, &mut rng).grade(&folder, &mut tally);
        }
    }
    println!("{}\n{} of {} marks await review", tally.reviews.join("\n"), tally.reviews.len(), tally.marks);
    assert!(tally.wrong.is_empty(), "wrong in silence:\n{}", tally.wrong.join("\n"));
    tally
}

struct Class {
    platform: Platform,
    teams: Vec<Team>,
    /// For each team.
    entries: Vec<Vec<work::File>>,
}

impl Class {
    fn new(platform: Platform, manner: &Manner, rng: &mut Rng) -> Self {
        // Two folders cannot have one name.
        let people =
            people::class(manner.students, manner.namesakes && platform != Platform::FoldersByName, rng);
        let team = |members: &[Person]| {
            let habits = Habits::new(manner.slips, rng);
            let attempts = match rng.u32(..16) {
                0 if platform != Platform::CanvasAnonymous => 0,
                1..5 if platform.keeps_attempts() => 2,
                _ => 1,
            };
            Team {
                attempts: (0..attempts).map(|_| habits.work(&members[0], rng)).collect(),
                is_late: platform.tells_lateness() && attempts == 1 && rng.u32(..6) == 0,
                members: members.to_vec(),
            }
        };
        let teams: Vec<Team> = people.chunks(if platform.has_groups() { 2 } else { 1 }).map(team).collect();
        Self { platform, entries: teams.iter().map(|team| platform.entries(team, rng)).collect(), teams }
    }

    fn grade(&self, folder: &Folder, tally: &mut Tally) {
        let mut entries = self.entries.concat();
        entries.extend(self.platform.index(&self.teams));
        let (name, download) = platforms::archive("download.zip", &entries);
        folder.write(name, download);
        let roster = self.platform.roster(&self.teams).map_or("", |roster| {
            folder.write("class.csv", roster);
            "--roster class.csv"
        });
        let command = format!("grade download.zip --assignment hw3 {roster} --format json");

        let matches = folder.judge(&format!("{command} --dry-run")).json();
        let listed = column(&matches["class"]["matches"], "file");
        for (path, _) in &entries {
            let covers = |row: &String| row.starts_with(path) || path.starts_with(row);
            assert!(listed.iter().any(covers), "{:?}: {path} is not among {listed:#?}", self.platform);
        }

        let (said, reviews_before) = (folder.judge(&command), tally.reviews.len());
        let report = said.json();
        for (team, entries) in self.teams.iter().zip(&self.entries) {
            for person in &team.members {
                self.count(&report, team, person, entries, tally);
            }
        }
        assert!(said.code == 1 || (said.code == 0 && tally.reviews.len() == reviews_before), "{report:#}");
    }

    fn count(&self, report: &Value, team: &Team, person: &Person, entries: &[work::File], tally: &mut Tally) {
        let key = self.platform.key(person);
        let is_theirs = |student: &&Value| {
            ["id", "platform_id"]
                .iter()
                .any(|field| student[field].as_str().is_some_and(|id| id.ends_with(&key)))
        };
        let students: Vec<&Value> =
            report["class"]["students"].as_array().unwrap().iter().filter(is_theirs).collect();
        assert_eq!(students.len(), 1, "{:?}: {key} in {:#}", self.platform, report["class"]["students"]);
        for (at, problem) in PROBLEMS.iter().enumerate() {
            let mut results = report["results"].as_array().unwrap().iter();
            let result = results
                .find(|one| one["student"] == students[0]["id"] && one["problem"] == problem.slug)
                .unwrap();
            let passed = team.attempts.last().and_then(|work| work.passed[at]);
            let truth = passed.map(|passed| course::mark(passed, team.is_late));
            let is_own_file = |file: &str| entries.iter().any(|(path, _)| file.starts_with(path));
            let is_right = result["grading"]["mark"].as_f64() == truth
                && result["status"] == if truth.is_some() { "judged" } else { "missing" }
                && result["submission"].as_str().is_none_or(is_own_file);
            let files: Vec<&String> =
                team.attempts.iter().flat_map(|work| &work.files).map(|file| &file.0).collect();
            let story = format!(
                "{:?}, {} {}, {}: deserves {truth:?}, got {} {} for {} ({}); handed in {files:?}",
                self.platform,
                person.id,
                person.name,
                problem.slug,
                result["status"],
                result["grading"]["mark"],
                result["submission"],
                result["message"],
            );
            tally.marks += 1;
            if result["status"] == "review" {
                tally.reviews.push(story);
            } else if !is_right {
                tally.wrong.push(story);
            }
        }
    }
}

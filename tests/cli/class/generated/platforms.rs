//! How each platform names a class's work in its download, and the roster that goes with it.

use fastrand::Rng;
use unicode_normalization::UnicodeNormalization;

use super::super::support::zip;
use super::people::Person;
use super::work::{File, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Folders,
    FoldersByName,
    Chaoxing,
    Canvas,
    CanvasGroups,
    CanvasAnonymous,
    Moodle,
    MoodleGerman,
    MoodleGroups,
    MoodleAnonymous,
    Blackboard,
    Gradescope,
    Brightspace,
    Autolab,
}

use Platform::*;

pub const PLATFORMS: [Platform; 14] = [
    Folders,
    FoldersByName,
    Chaoxing,
    Canvas,
    CanvasGroups,
    CanvasAnonymous,
    Moodle,
    MoodleGerman,
    MoodleGroups,
    MoodleAnonymous,
    Blackboard,
    Gradescope,
    Brightspace,
    Autolab,
];

/// One student, or a group, and what they handed in.
pub struct Team {
    pub members: Vec<Person>,
    /// The last one counts. There may be none.
    pub attempts: Vec<Work>,
    /// Of the last attempt.
    pub is_late: bool,
}

impl Team {
    fn group_name(&self) -> String {
        format!("team_{}", ["red", "blue", "green"][self.members[0].number % 3]) + &self.members[0].id[6..]
    }

    /// The day in October and the hour of an attempt, in the deadline's time zone.
    fn time(&self, attempt: usize) -> (usize, usize) {
        let is_last = attempt + 1 == self.attempts.len();
        if is_last && self.is_late { (9, 9) } else { (7 + usize::from(is_last), 21) }
    }
}

impl Platform {
    pub fn has_groups(self) -> bool {
        matches!(self, CanvasGroups | MoodleGroups | Gradescope)
    }

    pub fn keeps_attempts(self) -> bool {
        matches!(self, Blackboard | Brightspace | Autolab)
    }

    pub fn tells_lateness(self) -> bool {
        matches!(self, Folders | Canvas | CanvasAnonymous | Blackboard | Gradescope | Brightspace)
    }

    /// Something that the student's id in the report, or the platform's number there, ends with.
    pub fn key(self, person: &Person) -> String {
        match self {
            CanvasAnonymous => format!("xK{}", person.number - 4900),
            MoodleGerman | MoodleGroups | MoodleAnonymous => person.number.to_string(),
            _ => person.id.clone(),
        }
    }

    pub fn roster(self, teams: &[Team]) -> Option<String> {
        let headings = match self {
            CanvasAnonymous => return None,
            Canvas => "Student,ID,SIS User ID,SIS Login ID,Section,hw3 (77)\n    Points Possible,,,,,300",
            CanvasGroups => "Student,ID,SIS User ID,SIS Login ID,Section,Group",
            MoodleGerman => {
                "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden"
            }
            MoodleGroups => "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade",
            MoodleAnonymous => "Identifier,Status,Grade,Maximum Grade,Grade can be changed",
            Brightspace => "OrgDefinedId,Name,End-of-Line Indicator",
            Blackboard | Autolab => "Student ID,Name,Username,Email",
            Folders | FoldersByName | Chaoxing | Moodle | Gradescope => "学号,姓名",
        };
        let rows = teams.iter().flat_map(|team| team.members.iter().map(move |one| self.row(one, team)));
        Some(rows.fold(format!("{headings}\n"), |sheet, row| sheet + &row + "\n"))
    }

    fn row(self, person: &Person, team: &Team) -> String {
        let Person { id, number, name, sortable_name, .. } = person;
        let (login, email, group) = (person.login(), person.email(), team.group_name());
        match self {
            Canvas => format!("\"{sortable_name}\",{number},{id},{login},1,"),
            CanvasGroups => format!("\"{sortable_name}\",{number},{id},{login},1,{group}"),
            MoodleGerman => format!("Teilnehmer/in{number},{name},{email},Zur Bewertung abgegeben,,300,Ja"),
            MoodleGroups => format!("Participant {number},{name},{email},Submitted for grading,{group},,300"),
            MoodleAnonymous => format!("Participant {number},Submitted for grading - -,,300,Yes"),
            Brightspace => format!("#{id},{name},#"),
            Blackboard | Autolab => format!("{id},{name},{login},{email}"),
            _ => format!("{id},{name}"),
        }
    }

    /// The entries of the download that hold one team's work.
    pub fn entries(self, team: &Team, rng: &mut Rng) -> Vec<File> {
        let attempts = team.attempts.iter().enumerate();
        attempts.flat_map(|(attempt, work)| self.attempt(team, attempt, &work.files, rng)).collect()
    }

    fn attempt(self, team: &Team, attempt: usize, files: &[File], rng: &mut Rng) -> Vec<File> {
        let person = &team.members[0];
        let Person { id, number, name, .. } = person;
        let (day, hour) = team.time(attempt);
        let moodle = |label: &str, number: usize| format!("{label}_{number}_assignsubmission_file/");
        match self {
            Folders => {
                let forms = [id.clone(), format!("{id}-{name}"), format!("{name} {id}")];
                let late = if team.is_late { "（补交）" } else { "" };
                prefixed(&format!("第三次作业/{}{late}/", rng.choice(forms).unwrap()), files)
            }
            FoldersByName => {
                let forms = [name.clone(), name.nfd().collect(), name.replace(' ', "_").to_lowercase()];
                prefixed(&format!("{}/", rng.choice(forms).unwrap()), files)
            }
            Chaoxing => vec![archive(&format!("{id}-{name}.zip"), &uploads(files, rng))],
            Canvas | CanvasGroups | CanvasAnonymous => self.canvas(team, files, rng),
            Moodle | MoodleGerman => prefixed(&moodle(name, *number), &uploads(files, rng)),
            // Groups are numbered apart from participants, so a group's number may well be a stranger's too.
            MoodleGroups => prefixed(&moodle(&team.group_name(), number + 3), &uploads(files, rng)),
            MoodleAnonymous => prefixed(&moodle("Participant", *number), &uploads(files, rng)),
            Blackboard => {
                let start =
                    format!("Home work_3_{}_attempt_2026-10-{day:02}-{hour:02}-05-00", person.login());
                let receipt = (format!("{start}.txt"), format!("Name: {name} ({})\n", person.login()).into());
                [prefixed(&format!("{start}_"), &uploads(files, rng)), vec![receipt]].concat()
            }
            Gradescope => prefixed(&format!("assignment_9_export/submission_{number}/"), files),
            Brightspace => {
                let time = format!("Oct {day}, 2026 {}05 {}", hour % 12, if hour < 12 { "AM" } else { "PM" });
                prefixed(&format!("39{number}-2557369 - {name} - {time}/"), &uploads(files, rng))
            }
            Autolab => vec![archive(&format!("{}_{}_handin.zip", person.email(), attempt + 9), files)],
        }
    }

    /// Canvas keeps the last attempt alone, and marks a name that the student has used before.
    fn canvas(self, team: &Team, files: &[File], rng: &mut Rng) -> Vec<File> {
        let person = &team.members[0];
        let late = if team.is_late { "LATE_" } else { "" };
        let start = match self {
            CanvasAnonymous => format!("{late}anon_{}", self.key(person)),
            CanvasGroups => format!("{}_{late}{}", team.group_name(), person.number),
            _ => format!("{}_{late}{}", person.squeezed_name, person.number),
        };
        let repeat = match rng.u32(..20) {
            0 => "-0a1b2c3d-1111-4e8a-9c21-5d6e7f8a9b0c",
            1..5 => "-1",
            5 => "-2",
            _ => "",
        };
        let entry = |(at, (name, content)): (usize, File)| {
            let (stem, extension) =
                name.split_at(name.rfind('.').filter(|&dot| dot > 0).unwrap_or(name.len()));
            (format!("{start}_9{}{at:02}_{stem}{repeat}{extension}", person.number), content)
        };
        uploads(files, rng).into_iter().enumerate().map(entry).collect()
    }

    /// What the platform itself adds to the download.
    pub fn index(self, teams: &[Team]) -> Option<File> {
        let submission = |team: &Team| {
            let submitter = |one: &Person| format!("  - :name: {}\n    :sid: '{}'\n", one.name, one.id);
            let (day, hour) = team.time(0);
            format!(
                "submission_{}:\n  :submitters:\n{}  :created_at: 2026-10-{day:02} {:02}:05:00.000000000 Z\n",
                team.members[0].number,
                team.members.iter().map(submitter).collect::<String>(),
                hour - 8
            )
        };
        match self {
            Gradescope => {
                let text: String =
                    teams.iter().filter(|team| !team.attempts.is_empty()).map(submission).collect();
                Some(("assignment_9_export/submission_metadata.yml".into(), text.into()))
            }
            Brightspace => Some(("index.html".into(), "<html><body><table></table></body></html>".into())),
            _ => None,
        }
    }
}

/// A web form takes no folders, so those go into an archive, and some students pack their files anyway.
fn uploads(files: &[File], rng: &mut Rng) -> Vec<File> {
    match rng.u32(..8) {
        0 => vec![archive("homework.zip", &prefixed("homework/", files))],
        1 => vec![archive("作业.zip", files)],
        _ if files.iter().any(|(path, _)| path.contains('/')) => vec![archive("hw3.zip", files)],
        _ => files.to_vec(),
    }
}

fn prefixed(start: &str, files: &[File]) -> Vec<File> {
    files.iter().map(|(path, content)| (format!("{start}{path}"), content.clone())).collect()
}

pub fn archive(name: &str, files: &[File]) -> File {
    let entries: Vec<(&str, &[u8])> = files.iter().map(|(path, content)| (&path[..], &content[..])).collect();
    (name.to_owned(), zip(&entries))
}

//! The intake's reasons and doubts in words, each doubt with its remedy.

use std::fmt;

use super::litter::Litter;
use super::students::{ClueKind, Conflict, OwnerReason};
use super::work::{Advantage, Doubt, Outcome, Place, Question, Sign};
use crate::base::text;
use crate::results::{Code, Finding, MatchStatus};

const NAME_IT: &str = "write its problem into matches.csv, or `ignore`";
const MARK_IT: &str = "ask for the source, or set a mark in adjustments.csv";
const MOST_LISTED: usize = 4;

impl Doubt {
    pub fn code(&self) -> Code {
        match self {
            Self::Unreadable(_) => Code::UnreadableFile,
            Self::Student(_) => Code::AmbiguousStudent,
            Self::SeveralProblems(_) | Self::SeveralFiles(..) => Code::AmbiguousFile,
            Self::ForeignExecutable => Code::CannotRun,
            Self::UnknownLanguage | Self::LooksLikeCode => Code::UnknownLanguage,
            Self::Empty => Code::EmptyFile,
            Self::NoProgram => Code::NoProgram,
            Self::TooManyPrograms(_) => Code::TooManyFiles,
            Self::NoStudent
            | Self::NotInPattern
            | Self::NoProblem(_)
            | Self::UnknownPosition
            | Self::LikeOtherWork(_)
            | Self::OnlySourceIsOtherWork
            | Self::OnlyACopy(_) => Code::UnmatchedFile,
        }
    }

    fn cause(&self) -> String {
        match self {
            Self::Unreadable(why) => why.clone(),
            Self::NoStudent => "its path names no student".to_owned(),
            Self::NotInPattern => "its path does not fit --pattern".to_owned(),
            Self::Student(conflict) => conflict.to_string(),
            Self::NoProblem(None) => "its name fits no problem".to_owned(),
            Self::NoProblem(Some(slug)) => format!("its name fits no problem (is it {slug}?)"),
            Self::UnknownPosition => {
                "its name fits no problem (letters and numbers count with --assignment)".to_owned()
            }
            Self::SeveralProblems(slugs) => format!("its path fits {}", slugs.join(" and ")),
            Self::SeveralFiles(slug, files) => {
                format!(
                    "{} files fit {slug} ({})",
                    files.len(),
                    files[..files.len().min(MOST_LISTED)].join(", ")
                )
            }
            Self::LikeOtherWork(slug) => format!("it is named like other work, but {slug} has no file"),
            Self::OnlySourceIsOtherWork => {
                "this student's only source is named for another problem".to_owned()
            }
            Self::OnlyACopy(slug) => format!("it looks like litter, but may be the program for {slug}"),
            Self::ForeignExecutable => "this executable is for another system".to_owned(),
            Self::UnknownLanguage => "it is in no known language".to_owned(),
            Self::LooksLikeCode => "it looks like a program".to_owned(),
            Self::Empty => "it is empty".to_owned(),
            Self::NoProgram => "no file of this student is a program".to_owned(),
            Self::TooManyPrograms(most) => format!("this student has more than {most} programs"),
        }
    }

    fn remedy(&self) -> Option<&'static str> {
        Some(match self {
            Self::Unreadable(_) => return None,
            Self::NoStudent | Self::NotInPattern => {
                "write the student into matches.csv, or `ignore` as its problem"
            }
            Self::Student(_) => "write the student's id into matches.csv",
            Self::SeveralFiles(..) => "in matches.csv, write the problem beside the one that counts",
            Self::ForeignExecutable | Self::Empty => MARK_IT,
            Self::UnknownLanguage => {
                "if it is a program, write its language into matches.csv; if not, `ignore` as its problem"
            }
            Self::LooksLikeCode => "write its problem and language into matches.csv, or `ignore`",
            Self::NoProgram => "look inside, then set a mark in adjustments.csv",
            Self::TooManyPrograms(_) => "write the problem into matches.csv",
            _ => NAME_IT,
        })
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::one_line(&self.cause()))?;
        self.remedy().map_or(Ok(()), |remedy| write!(f, "; {remedy}"))
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let either = |students: &[String]| text::clip(&students.join(" or "), 200);
        match self {
            Self::Namesakes(students) => write!(f, "the name fits {}", either(students)),
            Self::Disagreement(students) => write!(f, "the name points to {}", either(students)),
            Self::Unlisted(students, ClueKind::Name, name) => {
                write!(f, "the id is that of {}, but the name is {name}", either(students))
            }
            Self::Unlisted(students, _, id) => {
                write!(f, "the name fits {}, but the id {id} is not on the roster", either(students))
            }
            Self::TwoAccounts(student) => write!(f, "two accounts have the name of {student}"),
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::one_line(&match self {
            Self::Doubt(Some(name), doubt) => format!("{name}: {}", doubt.cause()),
            Self::Doubt(None, doubt) => doubt.cause(),
            Self::MayBeMeant(name) => format!("{name} may be meant for this problem"),
            Self::MayBeLater(name) => format!("{name} may be a later attempt"),
            Self::MayBeTheirs(file) => format!("{file} may be this student's"),
            Self::UnknownGroup => "this student's work may be here under a group's name or a code".to_owned(),
        }))
    }
}

impl fmt::Display for OwnerReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = |kind: &ClueKind| match kind {
            ClueKind::Id => "id",
            ClueKind::Name => "name",
            ClueKind::Account => "platform number",
        };
        match self {
            Self::Corrected => f.write_str("student by your correction"),
            Self::Clues(kinds) => {
                write!(f, "student by {}", kinds.iter().map(noun).collect::<Vec<_>>().join(" and "))
            }
            Self::Group(name) => write!(f, "members of {name} by the roster"),
            Self::UnknownGroup(name) => write!(f, "one member of {name}"),
            Self::Path => f.write_str("student by the path"),
        }
    }
}

impl Outcome {
    pub fn status(&self) -> MatchStatus {
        match self {
            Self::Counts(..) => MatchStatus::Counts,
            Self::Helper => MatchStatus::Helper,
            Self::Superseded(_) => MatchStatus::EarlierAttempt,
            Self::Duplicate(_) => MatchStatus::Duplicate,
            Self::BuildProduct => MatchStatus::BuildProduct,
            Self::PassedOver(..) | Self::Spare => MatchStatus::PassedOver,
            Self::OtherProblem | Self::OtherWeek => MatchStatus::OtherProblem,
            Self::Ignored | Self::TestAccount => MatchStatus::Ignored,
            Self::NotAProgram | Self::NoCode | Self::Receipt => MatchStatus::NotAProgram,
            Self::Litter(_) => MatchStatus::Litter,
            Self::Doubt(_) => MatchStatus::Review,
        }
    }

    pub fn reason(&self) -> String {
        let name = |file: &str| file.rsplit('/').next().unwrap_or(file).to_owned();
        match self {
            Self::Counts(_, sign) => sign.reason().to_owned(),
            Self::Helper => "a program uses it".to_owned(),
            Self::Superseded(later) => format!("{later} is a later attempt"),
            Self::Duplicate(twin) => format!("the same as {twin}"),
            Self::BuildProduct => "an executable beside a source".to_owned(),
            Self::PassedOver(winner, advantage) => format!("{} {}", name(winner), advantage.reason()),
            Self::Spare => "it fits no problem, and none lacks a file".to_owned(),
            Self::OtherProblem => "meant for a problem that is not graded now".to_owned(),
            Self::OtherWeek => "numbered for another assignment".to_owned(),
            Self::Ignored => "left aside by your correction".to_owned(),
            Self::TestAccount => "from the course's test account".to_owned(),
            Self::NotAProgram => "in no known language".to_owned(),
            Self::NoCode => "it holds no code".to_owned(),
            Self::Receipt => "the platform's own file".to_owned(),
            Self::Litter(Litter::Copy) => "hidden, or an editor's copy".to_owned(),
            Self::Litter(Litter::InToolFolder) => "in a tool's folder".to_owned(),
            Self::Litter(Litter::Unopened(count)) => {
                format!("{} made by a tool", text::count(*count, "file"))
            }
            Self::Doubt(doubt) => doubt.cause(),
        }
    }

    /// What the teacher is told of it without asking.
    pub fn finding(&self) -> Option<Finding> {
        const CHANGE_IT: &str = "to change that, write the problem beside this file in matches.csv";
        let passed_over = |cause: &str| {
            Finding::warning(Code::PassedOver, format!("{}; {CHANGE_IT}", text::one_line(cause)))
        };
        match self {
            Self::Doubt(doubt) => Some(Finding::error(doubt.code(), doubt.to_string())),
            Self::PassedOver(winner, _) => Some(passed_over(&format!("{winner} counts instead"))),
            Self::Spare => Some(passed_over(&self.reason())),
            _ => None,
        }
    }
}

impl Sign {
    fn reason(self) -> &'static str {
        match self {
            Self::OnlyProblem => "the only problem",
            Self::LetterA | Self::Number(Place::File) => "the problem's letter or number is in its name",
            Self::Number(_) => "the problem's letter or number is in its path",
            Self::Name(Place::File) => "named for the problem",
            Self::Name(_) => "the problem's name is in its path",
            Self::Helper => "its helper is named for the problem",
            Self::Pattern => "problem by --pattern",
            Self::Corrected => "problem by your correction",
        }
    }
}

impl Advantage {
    fn reason(self) -> &'static str {
        match self {
            Self::Corrected => "counts by your correction",
            Self::IsSource => "is named as a source",
            Self::IsNoAccessory => "counts, as this is named like a test or an old version",
            Self::StartsAProgram => "counts, as this starts no program",
            Self::IsNamed => "is named for the problem",
        }
    }
}

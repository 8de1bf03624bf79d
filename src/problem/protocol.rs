//! What each protocol means, as data: how a checker or an interactor is called, and how it replies.

use super::checking::Protocol;

/// The variables that hold the number of the pass, for a tool that may ask for several.
pub const PASS_VARIABLES: [&str; 2] = ["JUDGE_PASS", "HYDRO_MULTI_PASS"];

#[derive(Clone, Copy)]
pub struct Calling {
    pub arguments: &'static [Operand],
    /// The files that the tool finds in its working folder, by name.
    pub files: &'static [(&'static str, Operand)],
    pub reply: ReplyForm,
}

/// Something that a tool is given.
#[derive(Clone, Copy)]
pub enum Operand {
    Input,
    Output,
    Answer,
    EmptyFile,
    /// The points of the test, as a whole number.
    Points,
    /// The folder of [`ReplyForm::FeedbackFolder`].
    FeedbackFolder,
    /// The file in which an interactor leaves its account for the checker.
    Account,
    /// The two files of [`ReplyForm::PointsFile`].
    PointsFile,
    MessageFile,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReplyForm {
    /// testlib's exit codes, and its words on standard error.
    Testlib,
    /// Exit code 42 accepts and 43 rejects; messages and scores are files in a folder.
    FeedbackFolder,
    /// It writes whole points into one file, and a message into another.
    PointsFile,
    /// It prints a score from 0 to `full`.
    PrintedScore { full: f64 },
    /// Exit code 0 accepts, and any other rejects.
    ExitCode,
}

impl Protocol {
    pub fn calling(self, is_interactor: bool) -> Calling {
        use Operand::*;
        let with_arguments = |arguments: &'static [Operand], reply| Calling { arguments, files: &[], reply };
        match self {
            Self::Testlib if is_interactor => with_arguments(&[Input, Account, Answer], ReplyForm::Testlib),
            Self::Testlib => with_arguments(&[Input, Output, Answer], ReplyForm::Testlib),
            Self::Icpc => with_arguments(&[Input, Answer, FeedbackFolder], ReplyForm::FeedbackFolder),
            Self::Lemon => with_arguments(
                &[Input, Output, Answer, Points, PointsFile, MessageFile],
                ReplyForm::PointsFile,
            ),
            Self::Cms => with_arguments(&[Input, Answer, Output], ReplyForm::PrintedScore { full: 1.0 }),
            Self::Hustoj => with_arguments(&[Input, Answer, Output], ReplyForm::ExitCode),
            Self::Qduoj => with_arguments(&[Input, Output], ReplyForm::ExitCode),
            Self::Syzoj => Calling {
                arguments: &[],
                files: &[("input", Input), ("user_out", Output), ("answer", Answer), ("code", EmptyFile)],
                reply: ReplyForm::PrintedScore { full: 100.0 },
            },
        }
    }

    /// The exit code with which a validator accepts an input.
    pub fn valid_exit_code(self) -> i32 {
        if self == Self::Icpc { 42 } else { 0 }
    }
}

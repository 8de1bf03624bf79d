//! A checker's or an interactor's work on one test, through all its passes: its command and its files.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::base::error::{Action, Error, IoContext, Result};
use crate::base::{files, scratch, text, text_mode};
use crate::engine::Engine;
use crate::engine::tool::ToolCall;
use crate::message::{Message, msg};
use crate::os;
use crate::problem::{Calling, Limits, Operand, PASS_VARIABLES, ReplyForm, Tool};
use crate::results::{TestResult, Verdict};
use crate::sandbox::Command;
use crate::source::SourceFile;
use crate::toolchain::Program;

const FEEDBACK: &str = "feedback";
const ACCOUNT: &str = "tout";
const NEXT_PASS: &str = "nextpass.in";
pub(super) const POINTS_FILE: &str = "score";
pub(super) const MESSAGE_FILE: &str = "message";
pub(super) const MOST_READ: u64 = 16 << 10;

pub struct CheckerSession<'a> {
    pub tool: &'a Tool,
    pub is_interactor: bool,
    /// Counted from 1.
    pub pass: u32,
    pub(super) calling: Calling,
    folder: Option<TempDir>,
}

/// What a checker or an interactor may read.
#[derive(Clone, Copy)]
pub struct CheckedFiles<'a> {
    pub input: &'a Path,
    pub answer: &'a Path,
    /// A copy of the output, where the tool cannot open its standard input by name.
    pub output: Option<&'a Path>,
}

impl<'a> CheckerSession<'a> {
    pub fn of_checker(tool: &'a Tool) -> Result<Self> {
        Self::new(tool, false)
    }

    pub fn of_interactor(tool: &'a Tool) -> Result<Self> {
        Self::new(tool, true)
    }

    fn new(tool: &'a Tool, is_interactor: bool) -> Result<Self> {
        let calling = tool.protocol.calling(is_interactor);
        // Most checkers write nothing, and a folder would be much of their cost.
        let writes = matches!(calling.reply, ReplyForm::FeedbackFolder | ReplyForm::PointsFile);
        let finds_files = !calling.files.is_empty() || !tool.source.parts.is_empty();
        let needs_folder = is_interactor || tool.passes > 1 || writes || finds_files;
        let folder = needs_folder.then(|| scratch::dir("checker")).transpose()?;
        let session = Self { tool, is_interactor, pass: 1, calling, folder };

        if let Some(feedback) = session.file("").filter(|_| calling.reply == ReplyForm::FeedbackFolder) {
            fs::create_dir(&feedback)
                .cannot(Action::MakeFolder, &feedback)
                .map_err(scratch::as_machine_fault)?;
        }
        // A program's data files lie in its working folder.
        let lies_on_top = |part: &&SourceFile| !part.name.contains('/') && part.name != FEEDBACK;
        for part in tool.source.parts.iter().filter(lies_on_top) {
            session.link(&part.name, &part.path)?;
        }
        Ok(session)
    }

    /// The command for the next pass, and the limits in force.
    pub fn command(
        &self,
        engine: &Engine,
        program: &Program,
        limits: Limits,
        files: CheckedFiles,
    ) -> Result<(Command, Limits)> {
        let output = files.output.or(engine.sandbox.path_of_stdin()).unwrap_or(Path::new(""));
        let value = |operand: Operand| -> OsString {
            match operand {
                Operand::Input => files.input.into(),
                Operand::Output => output.into(),
                Operand::Answer => files.answer.into(),
                Operand::EmptyFile => os::files::NULL_DEVICE.into(),
                Operand::Points => format!("{:.0}", self.tool.worth).into(),
                Operand::FeedbackFolder => self.file("").unwrap_or_default().into(),
                Operand::Account => ACCOUNT.into(),
                Operand::PointsFile => POINTS_FILE.into(),
                Operand::MessageFile => MESSAGE_FILE.into(),
            }
        };
        for &(name, operand) in self.calling.files {
            self.link(name, Path::new(&value(operand)))?;
        }

        let arguments = self.calling.arguments.iter().copied().map(value);
        let parts = self.tool.source.parts.iter().map(|part| part.path.as_path());
        let call = ToolCall {
            args: arguments.chain(self.tool.args.iter().map(OsString::from)).collect(),
            stdin: None,
            read: [files.input, files.answer].into_iter().chain(files.output).chain(parts).collect(),
            folder: self.folder.as_ref().map(TempDir::path),
        };
        let (mut command, limits) = engine.tool_command(program, limits, &call)?;
        if self.tool.passes > 1 {
            command.env.extend(PASS_VARIABLES.map(|name| format!("{name}={}", self.pass).into()));
        }
        Ok((command, limits))
    }

    /// `cause` completes "the checker ...".
    pub(super) fn fault(&self, cause: Message) -> Error {
        let message =
            if self.is_interactor { msg!(interactor_fault, cause) } else { msg!(checker_fault, cause) };
        Error::judge(message).path(&self.tool.source.main)
    }

    pub(super) fn asks_for_another_pass(&self) -> bool {
        self.open(NEXT_PASS).is_some()
    }

    /// Takes the input of the next pass out of the tool's reach, if it asked for one.
    pub fn next_input(&mut self, result: &TestResult, keep_in: &Path) -> Result<Option<PathBuf>> {
        let Some(asked) = self.file(NEXT_PASS).filter(|_| self.asks_for_another_pass()) else {
            return Ok(None);
        };
        if result.verdict != Verdict::Ac && !result.accepted_in_part {
            return match self.tool.conventions.rejection_ends_passes {
                true => Ok(None),
                false => Err(self.fault(msg!(checker_pass_after_rejection))),
            };
        }
        if self.pass >= self.tool.passes {
            return Err(self.fault(msg!(
                checker_pass_beyond_limit,
                pass = self.pass + 1,
                limit = self.tool.passes
            )));
        }

        self.pass += 1;
        let kept = keep_in.join(format!("pass{}.in", self.pass));
        fs::rename(&asked, &kept).cannot(Action::Move, &asked)?;
        Ok(Some(kept))
    }

    /// What an interactor wrote for the checker.
    pub fn account(&self) -> Option<File> {
        self.open(ACCOUNT).map(|file| if cfg!(windows) { text_mode::plain_file(file) } else { file })
    }

    /// Gives the submission's next pass the file that the tool shares with it, as the tool left it.
    pub fn hand_over_shared_file(&self, given: &mut Vec<SourceFile>) {
        let Some(name) = self.tool.conventions.shared_file else { return };
        given.retain(|file| file.name != name);
        let written = self.file(name).filter(|_| self.open(name).is_some());
        given.extend(written.map(|path| SourceFile { name: name.to_owned(), path }));
    }

    /// The start of a file that the tool wrote.
    pub(super) fn read(&self, name: &str) -> Option<String> {
        let mut bytes = Vec::new();
        self.open(name)?.take(MOST_READ).read_to_end(&mut bytes).ok()?;
        Some(text::decode(&bytes))
    }

    /// Where the tool leaves a file of this name, if it may write at all.
    fn file(&self, name: &str) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?.path();
        Some(match self.calling.reply {
            ReplyForm::FeedbackFolder => folder.join(FEEDBACK).join(name),
            _ => folder.join(name),
        })
    }

    fn open(&self, name: &str) -> Option<File> {
        let path = self.file(name)?;
        // The tool may have put a link in the place of its feedback folder.
        files::open_written(&path).filter(|_| path.parent().is_some_and(|folder| !folder.is_symlink()))
    }

    fn link(&self, name: &str, target: &Path) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let path = folder.path().join(name);
        os::files::link(target, &path).cannot(Action::Write, &path).map_err(scratch::as_machine_fault)
    }
}

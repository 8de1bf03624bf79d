//! How each protocol calls a checker or an interactor, and how it answers.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::credit::{self, Said};
use super::testlib;
use crate::base::bytes::Bytes;
use crate::base::error::{Error, IoContext, Result};
use crate::base::{files, scratch, text};
use crate::engine::{Engine, Run, ToolCall};
use crate::os;
use crate::problem::{Limits, Protocol, Scale, Tool};
use crate::results::{TestResult, Verdict};
use crate::sandbox::{Command, Ending};
use crate::toolchain::Program;

/// The output has no name, so a checker opens it as its standard input.
const OUTPUT: &str = "/dev/stdin";
const FEEDBACK: &str = "feedback";
/// Where a testlib interactor leaves its account for the checker.
const ACCOUNT: &str = "tout";
const NEXT_PASS: &str = "nextpass.in";
const MOST_READ: u64 = 16 << 10;

/// A checker's or an interactor's work on one test, through all its passes.
pub struct Consultation<'a> {
    pub tool: &'a Tool,
    pub interactive: bool,
    /// Counted from 1.
    pub pass: u32,
    folder: Option<TempDir>,
}

impl<'a> Consultation<'a> {
    pub fn new(tool: &'a Tool) -> Result<Self> {
        // Most checkers write nothing, and a folder would be much of their cost.
        let writes =
            tool.passes > 1 || matches!(tool.protocol, Protocol::Icpc | Protocol::Lemon | Protocol::Syzoj);
        Self::with_folder(tool, writes || !tool.source.parts.is_empty())
    }

    pub fn of_interactor(tool: &'a Tool) -> Result<Self> {
        Ok(Self { interactive: true, ..Self::with_folder(tool, true)? })
    }

    fn with_folder(tool: &'a Tool, needed: bool) -> Result<Self> {
        let consultation = Self {
            tool,
            interactive: false,
            pass: 1,
            folder: needed.then(|| scratch::dir("checker")).transpose()?,
        };
        if tool.protocol == Protocol::Icpc {
            let feedback = consultation.file("");
            fs::create_dir(&feedback)
                .cannot("make this folder", &feedback)
                .map_err(scratch::as_machine_fault)?;
        }
        // A program's data files lie in its working folder.
        for part in tool.source.parts.iter().filter(|part| !part.name.contains('/') && part.name != FEEDBACK)
        {
            consultation.link(&part.name, &part.path)?;
        }
        Ok(consultation)
    }

    pub fn command(
        &self,
        engine: &Engine,
        program: &Program,
        limits: Limits,
        input: &Path,
        answer: &Path,
    ) -> Result<(Command, Limits)> {
        let (output, worth) = (Path::new(OUTPUT), PathBuf::from(format!("{:.0}", self.tool.worth)));
        let feedback = self.file("");
        let args: &[&Path] = match self.tool.protocol {
            Protocol::Testlib if self.interactive => &[input, Path::new(ACCOUNT), answer],
            Protocol::Testlib => &[input, output, answer],
            Protocol::Icpc => &[input, answer, &feedback],
            Protocol::Lemon => &[input, output, answer, &worth, Path::new("score"), Path::new("message")],
            Protocol::Cms | Protocol::Hustoj => &[input, answer, output],
            Protocol::Qduoj => &[input, output],
            Protocol::Syzoj => {
                for (name, target) in [
                    ("input", input),
                    ("user_out", output),
                    ("answer", answer),
                    ("code", Path::new(os::files::NULL_DEVICE)),
                ] {
                    self.link(name, target)?;
                }
                &[]
            }
        };
        let parts = self.tool.source.parts.iter().map(|part| part.path.as_path());
        let call = ToolCall {
            args: args.iter().map(OsString::from).chain(self.tool.args.iter().map(OsString::from)).collect(),
            stdin: None,
            read: [input, answer].into_iter().chain(parts).collect(),
            folder: self.folder.as_ref().map(TempDir::path),
        };
        let (mut command, limits) = engine.tool_command(program, limits, &call)?;
        if self.tool.passes > 1 {
            command.env.extend(
                ["JUDGE_PASS", "HYDRO_MULTI_PASS"].map(|name| format!("{name}={}", self.pass).into()),
            );
        }
        Ok((command, limits))
    }

    /// What a finished run of the tool says of the submission. Anything else that it does is JE.
    pub fn verdict(&self, run: &Run) -> Result<TestResult> {
        let said = match (run.outcome.stopped, run.outcome.ending) {
            (None, Ending::Exited(code)) if code == 0 || !has_crashed(&run.stderr) => self.reading(code, run),
            _ => Err(ending(run)),
        };
        said.and_then(|said| credit::result(self.tool, said)).map_err(|cause| self.fault(&cause))
    }

    /// `cause` completes "the checker ...".
    pub fn fault(&self, cause: &str) -> Error {
        let role = if self.interactive { "interactor" } else { "checker" };
        Error::judge(format!("the {role} {cause}")).path(&self.tool.source.main).advice(format!(
            "the {role} must give a verdict whatever a program prints, so correct it or the test's files"
        ))
    }

    fn reading(&self, code: i32, run: &Run) -> Result<Said, String> {
        let printed = || text::from_bytes(&run.output.slice(0, MOST_READ as usize).unwrap_or_default());
        let score_in = |place: &str, text: &str| {
            let word = text.split_whitespace().next().unwrap_or_default();
            word.parse::<f64>()
                .map_err(|_| format!("left no score in {place}, but `{}`", text::clip(word, 40)))
        };
        match (self.tool.protocol, code) {
            (Protocol::Testlib, _) => testlib::read(self.tool, code, &run.stderr).ok_or_else(|| ending(run)),
            (Protocol::Icpc, 42 | 43) => self.icpc(code == 42, run),
            (Protocol::Icpc, 0) => Err("exited with code 0, where 42 accepts and 43 rejects".to_owned()),
            (Protocol::Lemon, 0) => {
                let points = score_in("its score file", &self.read("score").unwrap_or_default())?.floor();
                let share = if self.tool.worth == 0.0 { 1.0 } else { points / self.tool.worth.round() };
                Ok(Said::share(share, &self.read("message").unwrap_or_default()))
            }
            (Protocol::Cms, 0) => Ok(Said::share(score_in("its output", &printed())?, &run.stderr)),
            (Protocol::Syzoj, 0) => Ok(Said::share(score_in("its output", &printed())? / 100.0, &run.stderr)),
            (Protocol::Hustoj | Protocol::Qduoj, _) => {
                Ok(Said::share(f64::from(code == 0), &(printed() + &run.stderr)))
            }
            _ => Err(ending(run)),
        }
    }

    fn icpc(&self, accepted: bool, run: &Run) -> Result<Said, String> {
        let messages = ["judgemessage.txt", "teammessage.txt"].into_iter().filter_map(|name| self.read(name));
        let message = messages
            .chain([run.stderr.clone()])
            .find(|message| !message.trim().is_empty())
            .unwrap_or_default();
        let number = |name| {
            let parse =
                |text: String| text.trim().parse::<f64>().map_err(|_| format!("wrote no number into {name}"));
            self.read(name).map(parse).transpose()
        };
        let Tool { scale, worth, conventions, .. } = *self.tool;
        let share = match (number("score.txt")?, number("score_multiplier.txt")?) {
            _ if conventions.scores_rejections && accepted => 1.0,
            (Some(points), _) if conventions.scores_rejections && worth > 0.0 => points / worth,
            (None, None) if accepted && scale == Scale::RequiredPoints && !self.file(NEXT_PASS).exists() => {
                return Err("wrote no score.txt, which `validation: custom score` requires".to_owned());
            }
            (None, None) => f64::from(accepted),
            (Some(_), Some(_)) => return Err("wrote both score.txt and score_multiplier.txt".to_owned()),
            _ if !accepted => return Err("wrote a score for an output that it rejected".to_owned()),
            // A sample scores nothing, whatever it is given.
            _ if worth == 0.0 => 1.0,
            _ if scale == Scale::PassFail => {
                return Err("wrote a score for a test that can only pass or fail".to_owned());
            }
            (Some(number), None) => credit::share_of(self.tool, number),
            (None, Some(multiplier)) => multiplier,
        };
        Ok(Said { accepted: accepted && scale != Scale::Fraction, ..Said::share(share, &message) })
    }

    /// Takes the input of the next pass out of the tool's reach, if it asked for one.
    pub fn next_input(&mut self, result: &TestResult, keep_in: &Path) -> Result<Option<PathBuf>> {
        let asked = self.file(NEXT_PASS);
        if self.folder.is_none() || self.open(NEXT_PASS).is_none() {
            return Ok(None);
        }
        if result.verdict != Verdict::Ac && !result.accepted_in_part {
            if self.tool.conventions.rejection_ends_passes {
                return Ok(None);
            }
            return Err(self.fault("rejected the output, yet asked for another pass"));
        }
        if self.pass >= self.tool.passes {
            return Err(self.fault(&format!(
                "asked for pass {}, beyond the problem's limit of {}",
                self.pass + 1,
                self.tool.passes
            )));
        }
        self.pass += 1;
        let kept = keep_in.join(format!("pass{}.in", self.pass));
        fs::rename(&asked, &kept).cannot("move it", &asked)?;
        Ok(Some(kept))
    }

    /// What a testlib interactor wrote for the checker.
    pub fn account(&self) -> Option<File> {
        self.open(ACCOUNT)
    }

    /// The file that is handed from one pass to the next pass of the submission too.
    pub fn shared_state(&self) -> Option<PathBuf> {
        self.tool.conventions.shared_file.filter(|name| self.open(name).is_some()).map(|name| self.file(name))
    }

    /// Where the tool leaves a file of this name.
    fn file(&self, name: &str) -> PathBuf {
        let folder = self.folder.as_ref().map_or(Path::new(os::files::NULL_DEVICE), TempDir::path);
        if self.tool.protocol == Protocol::Icpc {
            folder.join(FEEDBACK).join(name)
        } else {
            folder.join(name)
        }
    }

    fn open(&self, name: &str) -> Option<File> {
        let path = self.file(name);
        // The tool may have put a link in the place of its feedback folder.
        files::open_written(&path).filter(|_| path.parent().is_some_and(|folder| !folder.is_symlink()))
    }

    fn read(&self, name: &str) -> Option<String> {
        let mut bytes = Vec::new();
        self.open(name)?.take(MOST_READ).read_to_end(&mut bytes).ok()?;
        Some(text::decode(&bytes))
    }

    fn link(&self, name: &str, target: &Path) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let path = folder.path().join(name);
        os::files::link(target, &path).cannot("write it", &path).map_err(scratch::as_machine_fault)
    }
}

/// What runtimes print when a program dies or cannot start. Their exit codes are testlib's rejections too.
const CRASH_SIGNS: [&str; 9] = [
    "Traceback (most recent call last)",
    "Fatal Python error",
    "Exception in thread \"",
    "Error: Could not find or load main class",
    "\nNode.js v",
    " panicked at ",
    "\ngoroutine ",
    // Free Pascal: "Runtime error 2 at $0000000000401129".
    " at $0",
    "error while loading shared libraries",
];

/// A crash must never pass for a rejection.
pub fn has_crashed(stderr: &str) -> bool {
    // After a rejection, such words may be quoted from the submission's output.
    !stderr.starts_with("wrong ") && CRASH_SIGNS.iter().any(|sign| stderr.contains(sign))
}

/// How a tool ended and what it said last, completing "the checker ...".
pub fn ending(run: &Run) -> String {
    let last = run
        .stderr
        .trim()
        .lines()
        .rfind(|line| !line.starts_with("note: run with") && !line.trim_start().starts_with("at "));
    format!(
        "{}: {}",
        run.outcome.in_words(),
        text::clip(&text::one_line(last.unwrap_or("it said nothing")), 300)
    )
}

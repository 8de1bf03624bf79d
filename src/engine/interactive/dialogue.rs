//! One dialogue between a submission and an interactor, with a verdict that no race can move.
//!
//! ```text
//! submission ──► judge ──► interactor
//! submission ◄── judge ◄── interactor
//! ```
//!
//! The judge relays both directions, so neither program ever writes to a closed pipe.
//!
//! Often both fail: a bad guess is rejected, and the submission then crashes. The one that failed
//! first decides, but the clock cannot tell which that is. The data can. When a submission fails,
//! its interactor is given all that it had printed, and then one more blank in place of the end of
//! input. An interactor that rejects without taking that blank had seen enough: WA. One that takes
//! it was still listening, so the submission's own failure came first.

use std::collections::HashMap;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::pass::{Pass, failure, rejects};
use super::transcript::{Speaker, Transcript};
use crate::base::error::{Error, Result, io_cause};
use crate::base::parallel::lock;
use crate::base::text_mode::Undoing;
use crate::engine::checker::{CheckedFiles, CheckerSession};
use crate::engine::run::{memory_file, wall_limit};
use crate::engine::trial::Trial;
use crate::engine::{Engine, Run};
use crate::message::msg;
use crate::os;
use crate::problem::Limits;
use crate::results::{Clue, TestResult, Verdict};
use crate::sandbox::{Cancel, Command, LAST_COUNT, Outcome, Running, Stop, Streams};
use crate::toolchain::Program;

/// An interactor sleeps while a submission waits for a busy CPU, and must outlast it.
const PATIENCE: u32 = 25;

/// What the tries at a test so far have shown that its dialogues need.
#[derive(Default)]
pub(super) struct Terms {
    starts_plainly: bool,
    /// More wall time for a pass: a submission is not to blame for the time in which the interactor thinks.
    allowances: HashMap<u32, Duration>,
}

impl Terms {
    /// Tries a test until no dialogue asks for other terms. Each try must have a new session and begin
    /// with the first pass, since the interactor keeps its files from one pass to the next.
    pub(super) fn settle<T>(mut try_test: impl FnMut(&mut Self) -> Result<Option<T>>) -> Result<T> {
        let mut terms = Self::default();
        loop {
            if let Some(settled) = try_test(&mut terms)? {
                return Ok(settled);
            }
        }
    }
}

/// A program that is ready to start.
struct Party<'a> {
    program: &'a Program,
    command: Command,
    limits: Limits,
    due_exit: i32,
}

enum Update {
    SubmissionEnded(Result<Outcome>),
    InteractorEnded(Result<Outcome>),
    /// All that the submission printed has been passed on, through this pipe.
    Relayed(PipeWriter),
    /// It printed more than its limit after the interactor had left.
    Flooded,
}

/// What is known of a dialogue so far.
#[derive(Default)]
struct Progress {
    submission: Option<Run>,
    /// Its CPU time, and what it says of the submission.
    interactor: Option<(Duration, Result<TestResult>)>,
    to_interactor: Option<PipeWriter>,
    blank_sent: bool,
    /// The interactor wanted more than the failed submission had said.
    still_listening: bool,
    flooded: bool,
}

/// A program that has been started, and the judge's ends of its pipes.
struct Connected<'a> {
    running: Running<'a>,
    to_it: PipeWriter,
    from_it: PipeReader,
}

/// For ending either program early.
#[derive(Default)]
struct Stops {
    submission: Cancel,
    interactor: Cancel,
}

impl Stops {
    fn both(&self) {
        self.submission.cancel();
        self.interactor.cancel();
    }
}

impl Engine {
    /// `None` if the test must start over, under the `terms` as they are now.
    pub(super) fn converse(
        &self,
        trial: Trial,
        session: &CheckerSession,
        input: &Path,
        terms: &mut Terms,
    ) -> Result<Option<Pass>> {
        let plain = terms.starts_plainly.then(|| trial.program.plainly_started());
        let trial = Trial { program: plain.as_ref().unwrap_or(trial.program), ..trial };
        let Trial { program, problem, data, .. } = trial;
        let (limits, tool) = (trial.limits(self), self.tool(&session.tool.source)?);
        let files = CheckedFiles { input, answer: data.answer_path()?, output: None };
        let allowance = terms.allowances.entry(session.pass).or_default();

        let setup = self.set_up_run(trial, input)?;
        let due_exit = trial.test.expected.exit.unwrap_or(0);
        let mut submission = Party { program, command: setup.command, limits, due_exit };
        submission.command.limits.wall += *allowance;
        let (command, tool_limits) = session.command(self, &tool, problem.checking.tool_limits, files)?;
        let mut interactor = Party { program: &tool, command, limits: tool_limits, due_exit: 0 };
        interactor.command.limits.wall += submission.command.limits.wall * PATIENCE;

        let (progress, transcript) = self.talk(trial, session, &submission, &interactor)?;
        let (pass, thinking) = progress.into_pass(trial, &transcript)?;
        let is_idle = pass.result.verdict == Verdict::Tle && pass.run.outcome.stopped == Some(Stop::Wall);
        if pass.run.needs_plain_start() {
            terms.starts_plainly = true;
        } else if is_idle && thinking >= *allowance + wall_limit(limits) / 4 {
            *allowance = 4 * thinking;
        } else {
            return Ok(Some(pass));
        }
        Ok(None)
    }

    /// Runs both programs to their ends.
    fn talk(
        &self,
        trial: Trial,
        session: &CheckerSession,
        submission: &Party,
        interactor: &Party,
    ) -> Result<(Progress, Transcript)> {
        let Connected { running: interactor_run, to_it: to_interactor, from_it: from_interactor } =
            self.connect(interactor)?;
        let Connected { running: submission_run, to_it: to_submission, from_it: from_submission } =
            self.connect(submission)?;
        let transcript = Mutex::new(Transcript::new());
        let stops = Stops::default();
        let (sender, inbox) = mpsc::channel();
        let tell = |update| drop(sender.send(update));
        let watch_for_flood = |unread| {
            if unread > submission.limits.output {
                tell(Update::Flooded);
            }
        };

        let progress = thread::scope(|scope| {
            scope.spawn(|| tell(Update::SubmissionEnded(submission_run.wait(&stops.submission))));
            scope.spawn(|| tell(Update::InteractorEnded(interactor_run.wait(&stops.interactor))));
            scope.spawn(|| {
                drop(relay(
                    from_interactor,
                    interactor,
                    to_submission,
                    Speaker::Interactor,
                    &transcript,
                    &|_| {},
                ))
            });
            scope.spawn(|| {
                let pipe = relay(
                    from_submission,
                    submission,
                    to_interactor,
                    Speaker::Submission,
                    &transcript,
                    &watch_for_flood,
                );
                tell(Update::Relayed(pipe));
            });
            let progress = follow(trial, session, [submission, interactor], &inbox, &stops);
            stops.both();
            progress
        })?;
        Ok((progress, transcript.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }

    fn connect(&self, party: &Party) -> Result<Connected<'_>> {
        let pipe =
            || io::pipe().map_err(|error| Error::judge(msg!(dialogue_no_pipe, cause = io_cause(&error))));
        let ((stdin, to_it), (from_it, stdout)) = (pipe()?, pipe()?);
        let running = self.sandbox.start(party.command.clone(), Streams::Pipes { stdin, stdout })?;
        Ok(Connected { running, to_it, from_it })
    }
}

/// Follows both programs to their ends, and hastens an end that can change nothing.
fn follow(
    trial: Trial,
    session: &CheckerSession,
    [submission, interactor]: [&Party; 2],
    inbox: &Receiver<Update>,
    stops: &Stops,
) -> Result<Progress> {
    let mut progress = Progress::default();
    let mut deadline = None;
    while progress.submission.is_none() || progress.interactor.is_none() {
        let pause = Duration::from_millis(if progress.submission.is_some() { 1 } else { 20 });
        match inbox.recv_timeout(pause) {
            Ok(Update::SubmissionEnded(outcome)) => {
                let mut run = Run::new(submission.program, outcome?, submission.limits, memory_file()?);
                run.due_exit = submission.due_exit;
                progress.submission = Some(run);
                deadline = Some(Instant::now() + wall_limit(interactor.limits));
            }
            Ok(Update::InteractorEnded(outcome)) => {
                let mut run = Run::new(interactor.program, outcome?, interactor.limits, memory_file()?);
                run.outcome.stopped =
                    run.outcome.stopped.map(|stop| if stop == Stop::Cancelled { Stop::Wall } else { stop });
                let ruling = session.verdict(&run);
                if ruling.as_ref().map_or(true, rejects) {
                    stops.submission.cancel();
                }
                if let Some(unread) = run.outcome.unread_input {
                    progress.still_listening = progress.blank_sent && unread == 0;
                    progress.to_interactor = None;
                }
                progress.interactor = Some((run.outcome.cpu, ruling));
            }
            Ok(Update::Relayed(pipe)) => progress.to_interactor = Some(pipe),
            Ok(Update::Flooded) => {
                progress.flooded = true;
                stops.submission.cancel();
            }
            Err(_) => {}
        }

        match &progress.submission {
            Some(run) if failure(run, trial).is_some() => progress.probe(),
            Some(_) => progress.to_interactor = None,
            None => {}
        }
        if progress.still_listening || deadline.is_some_and(|deadline| Instant::now() > deadline) {
            stops.interactor.cancel();
        }
        if trial.cancel.is_cancelled() {
            stops.both();
        }
    }
    if let Some(run) = progress.submission.as_mut().filter(|_| progress.flooded) {
        (run.outcome.stopped, run.written) = (Some(Stop::Output), u64::MAX);
    }
    Ok(progress)
}

impl Progress {
    /// The pass, and the interactor's CPU time.
    fn into_pass(self, trial: Trial, transcript: &Transcript) -> Result<(Pass, Duration)> {
        let Self { submission: Some(run), interactor: Some((thinking, ruling)), still_listening, .. } = self
        else {
            return Err(Error::judge(msg!(dialogue_lost)));
        };
        let is_idle = run.outcome.stopped == Some(Stop::Wall);
        let was_talking = transcript.talked_for() > run.outcome.wall / 2;
        let both_waited = still_listening && is_idle && !was_talking;

        let result = match (failure(&run, trial), ruling) {
            _ if trial.cancel.is_cancelled() => TestResult::new(Verdict::Skip, None),
            (Some(failure), _) if both_waited && failure.verdict == Verdict::Tle => {
                let message = Some(msg!(dialogue_both_waited, failure = failure.reason()));
                TestResult { message, clue: Some(Clue::BothWaited), ..failure }
            }
            (Some(failure), _) if still_listening => failure,
            (_, Err(error)) => return Err(error),
            (_, Ok(ruling)) if rejects(&ruling) => ruling,
            (failure, Ok(ruling)) => failure.unwrap_or(ruling),
        };
        let doubtful = result.verdict == Verdict::Tle && is_idle && was_talking;
        Ok((Pass { run, result, dialogue: Some(transcript.shown()), doubtful }, thinking))
    }

    /// Offers the one more blank once the interactor has read all else, and sees whether it is taken.
    fn probe(&mut self) {
        let Some(pipe) = &mut self.to_interactor else { return };
        if os::files::is_drained(pipe) {
            self.still_listening = self.blank_sent;
            let _turn = lock(&LAST_COUNT);
            self.blank_sent = self.blank_sent || pipe.write_all(b"\n").is_ok();
        }
    }
}

/// Passes everything on until the speaker ends. `on_unread` learns how much came after the listener had.
fn relay(
    mut from: PipeReader,
    party: &Party,
    mut to: PipeWriter,
    speaker: Speaker,
    transcript: &Mutex<Transcript>,
    on_unread: &dyn Fn(u64),
) -> PipeWriter {
    let mut buffer = vec![0; 64 << 10];
    let mut unread = 0;
    let mut undoing = party.program.language.writes_crlf().then(Undoing::default);
    loop {
        let said = match from.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return to,
            Ok(length) => &buffer[..length],
        };
        let plain = undoing.as_mut().map(|undoing| undoing.feed(said));
        let said = plain.as_deref().unwrap_or(said);
        if unread == 0 {
            lock(transcript).note(speaker, said);
        }
        if unread > 0 || to.write_all(said).is_err() {
            unread += said.len() as u64;
            on_unread(unread);
        }
    }
}

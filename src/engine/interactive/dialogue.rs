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

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::transcript::{Speaker, Transcript};
use super::{Pass, Trial, failure, rejects};
use crate::base::error::{Error, Result, describe_io};
use crate::base::parallel::lock;
use crate::engine::checker::Consultation;
use crate::engine::run::{memory_file, wall_limit};
use crate::engine::{Engine, Run};
use crate::problem::Limits;
use crate::results::{Clue, TestResult, Verdict};
use crate::sandbox::{Cancel, Command, Outcome, Stop};
use crate::toolchain::Program;

/// An interactor sleeps while a submission waits for a busy CPU, and must outlast it.
const PATIENCE: u32 = 25;

/// A program that is ready to start.
struct Party<'a> {
    program: &'a Program,
    command: Command,
    limits: Limits,
}

enum Event {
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
    interactor: Option<(Duration, Result<TestResult>)>,
    to_interactor: Option<PipeWriter>,
    blank_sent: bool,
    /// The interactor wanted more than the failed submission had said.
    still_listening: bool,
    flooded: bool,
}

impl Engine {
    pub(super) fn converse(&self, trial: Trial, interactor: &Consultation, input: &Path) -> Result<Pass> {
        let Trial { program, problem, data, .. } = trial;
        let limits = trial.limits(self);
        let (wall, tool) = (wall_limit(limits), self.tool(&interactor.tool.source)?);
        // A submission is not to blame for the time in which the interactor thinks.
        let mut allowance = Duration::ZERO;
        loop {
            let workplace = self.workplace(trial, input)?;
            let mut submission = Party { program, command: workplace.command, limits };
            submission.command.limits.wall += allowance;
            let (mut command, tool_limits) =
                interactor.command(self, &tool, problem.checking.tool_limits, input, data.answer_path()?)?;
            command.limits.wall += submission.command.limits.wall * PATIENCE;
            let (pass, thinking) = self.talk(
                trial,
                interactor,
                submission,
                Party { program: &tool, command, limits: tool_limits },
            )?;
            let is_idle = pass.result.verdict == Verdict::Tle && pass.run.outcome.stopped == Some(Stop::Wall);
            if !is_idle || thinking < allowance + wall / 4 {
                return Ok(pass);
            }
            allowance = 4 * thinking;
        }
    }

    /// The pass, and the interactor's CPU time.
    fn talk(
        &self,
        trial: Trial,
        judge: &Consultation,
        submission: Party,
        interactor: Party,
    ) -> Result<(Pass, Duration)> {
        let pipe = || {
            io::pipe().map_err(|error| Error::judge(format!("cannot make a pipe: {}", describe_io(&error))))
        };
        // Each launcher closes its ends only once its program has ended.
        let start = |party: &Party| {
            let ((stdin, to_it), (from_it, stdout)) = (pipe()?, pipe()?);
            Ok::<_, Error>((
                self.sandbox.start(party.command.clone(), stdin.as_fd(), Some(stdout.as_fd()))?,
                to_it,
                from_it,
            ))
        };
        let (interactor_run, to_interactor, from_interactor) = start(&interactor)?;
        let (submission_run, to_submission, from_submission) = start(&submission)?;
        let transcript = Mutex::new(Transcript::new());
        let stops = [Cancel::default(), Cancel::default()];
        let (events, inbox) = mpsc::channel();
        let progress = thread::scope(|scope| {
            let (transcript, events) = (&transcript, &events);
            scope.spawn(|| events.send(Event::SubmissionEnded(submission_run.wait(&stops[0]))).is_ok());
            scope.spawn(|| events.send(Event::InteractorEnded(interactor_run.wait(&stops[1]))).is_ok());
            scope.spawn(move || {
                drop(relay(from_interactor, to_submission, Speaker::Interactor, transcript, |_| {}))
            });
            scope.spawn(move || {
                let is_flood = |unread| {
                    if unread > submission.limits.output {
                        let _ = events.send(Event::Flooded);
                    }
                };
                events
                    .send(Event::Relayed(relay(
                        from_submission,
                        to_interactor,
                        Speaker::Submission,
                        transcript,
                        is_flood,
                    )))
                    .is_ok()
            });
            let progress = follow(trial, judge, [&submission, &interactor], &inbox, &stops);
            stops.iter().for_each(Cancel::cancel);
            progress
        })?;
        let Progress { submission: Some(run), interactor: Some((thinking, said)), still_listening, .. } =
            progress
        else {
            return Err(Error::judge("the judge lost track of a dialogue"));
        };
        let transcript = lock(&transcript);
        let is_idle = run.outcome.stopped == Some(Stop::Wall);
        let was_talking = transcript.talked_for() > run.outcome.wall / 2;
        let result = match (failure(&run, trial), said) {
            _ if trial.cancel.is_cancelled() => TestResult::new(Verdict::Skip, None),
            (Some(failure), _)
                if still_listening && is_idle && !was_talking && failure.verdict == Verdict::Tle =>
            {
                let advice = "; the interactor was waiting too, so flush the output after each line";
                let message = failure.message.map(|message| (message.worded() + advice).into());
                TestResult { message, clue: Some(Clue::BothWaited), ..failure }
            }
            (Some(failure), _) if still_listening => failure,
            (_, Err(error)) => return Err(error),
            (_, Ok(said)) if rejects(&said) => said,
            (failure, Ok(said)) => failure.unwrap_or(said),
        };
        let doubtful = result.verdict == Verdict::Tle && is_idle && was_talking;
        Ok((Pass { run, result, dialogue: Some(transcript.shown()), doubtful }, thinking))
    }
}

/// Follows both programs to their ends, and hastens an end that can change nothing.
fn follow(
    trial: Trial,
    judge: &Consultation,
    [submission, interactor]: [&Party; 2],
    inbox: &Receiver<Event>,
    stops: &[Cancel; 2],
) -> Result<Progress> {
    let mut progress = Progress::default();
    let mut deadline = None;
    while progress.submission.is_none() || progress.interactor.is_none() {
        let pause = Duration::from_millis(if progress.submission.is_some() { 1 } else { 20 });
        match inbox.recv_timeout(pause) {
            Ok(Event::SubmissionEnded(outcome)) => {
                progress.submission =
                    Some(Run::new(submission.program, outcome?, submission.limits, memory_file()?));
                deadline = Some(Instant::now() + wall_limit(interactor.limits));
            }
            Ok(Event::InteractorEnded(outcome)) => {
                let mut run = Run::new(interactor.program, outcome?, interactor.limits, memory_file()?);
                run.outcome.stopped =
                    run.outcome.stopped.map(|stop| if stop == Stop::Cancelled { Stop::Wall } else { stop });
                let said = judge.verdict(&run);
                if said.as_ref().map_or(true, rejects) {
                    stops[0].cancel();
                }
                progress.interactor = Some((run.outcome.cpu, said));
            }
            Ok(Event::Relayed(pipe)) => progress.to_interactor = Some(pipe),
            Ok(Event::Flooded) => {
                progress.flooded = true;
                stops[0].cancel();
            }
            Err(_) => {}
        }
        match &progress.submission {
            Some(run) if failure(run, trial).is_some() => progress.probe(),
            Some(_) => progress.to_interactor = None,
            None => {}
        }
        if progress.still_listening || deadline.is_some_and(|deadline| Instant::now() > deadline) {
            stops[1].cancel();
        }
        if trial.cancel.is_cancelled() {
            stops.iter().for_each(Cancel::cancel);
        }
    }
    if let Some(run) = progress.submission.as_mut().filter(|_| progress.flooded) {
        (run.outcome.stopped, run.written) = (Some(Stop::Output), u64::MAX);
    }
    Ok(progress)
}

impl Progress {
    /// Offers the one more blank once the interactor has read all else, and sees whether it is taken.
    fn probe(&mut self) {
        let Some(pipe) = &mut self.to_interactor else { return };
        if rustix::io::ioctl_fionread(&*pipe).is_ok_and(|unread| unread == 0) {
            self.still_listening = self.blank_sent;
            self.blank_sent = self.blank_sent || pipe.write_all(b"\n").is_ok();
        }
    }
}

/// Passes everything on until the speaker ends. `on_unread` learns how much came after the listener had.
fn relay(
    mut from: PipeReader,
    mut to: PipeWriter,
    speaker: Speaker,
    transcript: &Mutex<Transcript>,
    on_unread: impl Fn(u64),
) -> PipeWriter {
    let mut buffer = vec![0; 64 << 10];
    let mut unread = 0;
    loop {
        let said = match from.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return to,
            Ok(length) => &buffer[..length],
        };
        if unread == 0 {
            lock(transcript).note(speaker, said);
        }
        if unread > 0 || to.write_all(said).is_err() {
            unread += said.len() as u64;
            on_unread(unread);
        }
    }
}

//! Spreads jobs over the cores.
//!
//! A worker either starts a job (reads it, settles what the cache knows, compiles) or runs one test
//! of a started job. Compiles go first, the slowest languages foremost: they cannot be split, and
//! tests can, so no core idles at the end. Equal programs are judged once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ptr;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::job::{Arena, Contender};
use super::score::Tally;
use super::{Engine, Job, Skipping};
use crate::base::parallel::{self, lock};
use crate::cache::Key;
use crate::results::{Judgement, Status, TestResult};
use crate::sandbox::Cancel;
use crate::source::Variant;
use crate::toolchain::Profile;

/// Started jobs for each worker: each holds a program on disk and its results in memory.
const STARTED_PER_WORKER: usize = 16;

pub enum Event<'a> {
    /// This many tests lie ahead.
    Planned(usize),
    Started(&'a Job<'a>),
    /// This many more tests were run, recalled or found needless.
    Settled(usize),
}

struct Scheduler<'a> {
    engine: &'a Engine,
    jobs: &'a [Job<'a>],
    /// For each job.
    arenas: Vec<&'a Arena<'a>>,
    on_event: &'a (dyn Fn(Event) + Sync),
    state: Mutex<State<'a>>,
    changed: Condvar,
}

struct State<'a> {
    /// The next job to start is the last.
    unstarted: Vec<usize>,
    starting: usize,
    started: Vec<Started<'a>>,
    idle_workers: usize,
    /// The first job with each program, problem and mode.
    firsts: HashMap<(Key, usize, Skipping), usize>,
    finished: Vec<Option<Finished>>,
}

struct Started<'a> {
    job: usize,
    contender: Arc<Contender<'a>>,
    tally: Tally<'a>,
    next_test: usize,
    running: Vec<(usize, Arc<Cancel>)>,
    settled: usize,
    /// How long its last test took.
    pace_ms: f64,
}

#[derive(Clone)]
enum Finished {
    /// With the plain name that its messages carry.
    Judged(Box<Judgement>, String),
    SameAs(usize),
}

enum Task<'a> {
    Start(usize),
    Test { job: usize, test: usize, contender: Arc<Contender<'a>>, cancel: Arc<Cancel> },
}

impl Engine {
    /// Judges every job; the results are in the same order, and do not depend on `-j`.
    pub fn judge(&self, jobs: &[Job], on_event: &(dyn Fn(Event) + Sync)) -> Vec<Judgement> {
        let mut results = self.judge_as_read(jobs, on_event);
        self.reread(jobs, &mut results);
        results
    }

    /// As `judge`, with each problem's tests in the one encoding that was stated or guessed.
    pub(super) fn judge_as_read(&self, jobs: &[Job], on_event: &(dyn Fn(Event) + Sync)) -> Vec<Judgement> {
        let mut results = self.judge_as_given(jobs, on_event);
        let again = |jobs: &[Job]| self.judge_as_given(jobs, &|_| {});
        self.settle_commands(jobs, &mut results, again);
        self.try_variants(jobs, &mut results, again);
        results
    }

    fn judge_as_given(&self, jobs: &[Job], on_event: &(dyn Fn(Event) + Sync)) -> Vec<Judgement> {
        let address = |job: &Job| ptr::from_ref(job.problem).addr();
        let mut arenas = HashMap::new();
        for job in jobs {
            arenas.entry(address(job)).or_insert_with(|| Arena::new(job.problem));
        }
        let language = |job: &Job| {
            self.languages()
                .by_extension(&job.source.main)
                .map(|language| language.name.clone())
                .unwrap_or_default()
        };
        let languages: Vec<String> = jobs.iter().map(language).collect();
        self.toolchain.expect_cpp_builds(languages.iter().filter(|name| *name == "cpp").count());
        let mut unstarted: Vec<usize> = (0..jobs.len()).rev().collect();
        unstarted
            .sort_by_key(|&job| ["c", "java", "rust", "cpp"].iter().position(|name| *name == languages[job]));

        let tests = jobs.iter().map(|job| job.problem.tests.len()).sum();
        on_event(Event::Planned(tests));
        let finished = vec![None; jobs.len()];
        let state = State {
            unstarted,
            starting: 0,
            started: Vec::new(),
            idle_workers: 0,
            firsts: HashMap::new(),
            finished,
        };
        let arenas = jobs.iter().map(|job| &arenas[&address(job)]).collect();
        let scheduler = Scheduler {
            engine: self,
            jobs,
            arenas,
            on_event,
            state: Mutex::new(state),
            changed: Condvar::new(),
        };
        parallel::on_threads(self.settings.jobs.min(tests), || scheduler.work());

        let mut finished = std::mem::take(&mut lock(&scheduler.state).finished);
        for job in 0..finished.len() {
            if let Some(Finished::SameAs(first)) = finished[job] {
                finished[job] = finished[first].clone();
            }
        }
        let signed = jobs.iter().zip(finished).map(|(job, finished)| match finished {
            Some(Finished::Judged(judgement, plain_name)) => job.sign(*judgement, &plain_name),
            _ => job
                .sign(job.unjudged(Status::Error, "the judge lost track of this submission".to_owned()), ""),
        });
        signed.collect()
    }
}

impl<'a> Scheduler<'a> {
    fn work(&self) {
        while let Some(task) = self.next_task() {
            match task {
                Task::Start(job) => {
                    let started = self.start(job);
                    let mut state = lock(&self.state);
                    state.starting -= 1;
                    state.started.extend(started);
                    self.changed.notify_all();
                }
                Task::Test { job, test, contender, cancel } => {
                    let result = contender.recall(test).unwrap_or_else(|| contender.judge(test, &cancel));
                    self.record(job, test, result);
                }
            }
        }
    }

    fn next_task(&self) -> Option<Task<'a>> {
        let mut state = lock(&self.state);
        loop {
            let has_room =
                state.started.len() + state.starting < STARTED_PER_WORKER * self.engine.settings.jobs;
            if has_room && let Some(job) = state.unstarted.pop() {
                state.starting += 1;
                return Some(Task::Start(job));
            }
            // A job with nothing running comes first, since a test beside another may prove needless.
            let open = state
                .started
                .iter_mut()
                .filter_map(|started| started.skip_to_wanted(self.jobs).then_some(started));
            if let Some(started) = open
                .min_by(|a, b| a.running.len().cmp(&b.running.len()).then(b.pace_ms.total_cmp(&a.pace_ms)))
            {
                let (test, cancel) = (started.next_test, Arc::new(Cancel::default()));
                started.next_test += 1;
                started.running.push((test, Arc::clone(&cancel)));
                return Some(Task::Test {
                    job: started.job,
                    test,
                    contender: Arc::clone(&started.contender),
                    cancel,
                });
            }
            if state.unstarted.is_empty() && state.starting == 0 {
                return None;
            }
            state.idle_workers += 1;
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.idle_workers -= 1;
        }
    }

    /// Takes a job as far as it goes without running a test; `None` if that finished it.
    fn start(&self, index: usize) -> Option<Started<'a>> {
        let (job, arena) = (&self.jobs[index], self.arenas[index]);
        (self.on_event)(Event::Started(job));
        let finish_with = |finished| {
            self.finish(index, 0, finished);
            None
        };
        let unread = |judgement| finish_with(Finished::Judged(Box::new(judgement), String::new()));
        if let Some(cause) = arena.refusal() {
            return unread(job.unjudged(Status::Error, cause));
        }
        let plan = match self.engine.plan(job.problem, &job.source, Profile::Contest) {
            Ok(plan) => plan,
            Err(error) => {
                let language =
                    self.engine.languages().of(&job.source).ok().map(|language| language.name.clone());
                return unread(Judgement { language, ..job.not_built(error) });
            }
        };
        if job.source.variant == Variant::Likeliest {
            self.engine.source_guesses.record(&job.source, &plan);
        }
        let first =
            match lock(&self.state).firsts.entry((plan.key, ptr::from_ref(arena).addr(), job.skipping)) {
                Entry::Occupied(first) => *first.get(),
                Entry::Vacant(place) => *place.insert(index),
            };
        if first != index {
            return finish_with(Finished::SameAs(first));
        }
        let contender = Arc::new(Contender::new(self.engine, arena, plan));
        let tally = Tally::new(job.problem, &arena.layout, job.skipping);
        let mut started = Started {
            job: index,
            contender,
            tally,
            next_test: 0,
            running: Vec::new(),
            settled: 0,
            pace_ms: f64::INFINITY,
        };
        while started.skip_to_wanted(self.jobs) {
            match started.contender.recall(started.next_test) {
                Some(result) => started.tally.record(started.next_test, result),
                None if let Err(error) = started.contender.program() => {
                    return finish_with(started.contender.conclude(job, Err(error)).into());
                }
                None => return Some(started),
            }
            started.next_test += 1;
        }
        self.conclude(started);
        None
    }

    fn record(&self, job: usize, test: usize, result: TestResult) {
        let mut state = lock(&self.state);
        let Some(at) = state.started.iter().position(|started| started.job == job) else { return };
        let started = &mut state.started[at];
        started.pace_ms = result.wall_ms.unwrap_or_default();
        started.tally.record(test, result);
        started.settled += 1;
        started.running.retain(|(running, _)| *running != test);
        started
            .running
            .iter()
            .filter(|(running, _)| !started.tally.wants(*running))
            .for_each(|(_, cancel)| cancel.cancel());
        let done = (started.running.is_empty() && !started.skip_to_wanted(self.jobs))
            .then(|| state.started.remove(at));
        if state.idle_workers > 0 && done.is_some() {
            self.changed.notify_all();
        }
        drop(state);
        (self.on_event)(Event::Settled(1));
        if let Some(started) = done {
            self.conclude(started);
        }
    }

    fn conclude(&self, Started { job, contender, tally, settled, .. }: Started) {
        self.finish(job, settled, contender.conclude(&self.jobs[job], Ok(tally.finish())).into());
    }

    fn finish(&self, job: usize, settled: usize, finished: Finished) {
        (self.on_event)(Event::Settled(self.jobs[job].problem.tests.len() - settled));
        lock(&self.state).finished[job] = Some(finished);
    }
}

impl From<(Judgement, String)> for Finished {
    fn from((judgement, plain_name): (Judgement, String)) -> Self {
        Self::Judged(Box::new(judgement), plain_name)
    }
}

impl Started<'_> {
    /// Moves on to the next test that may count, and says whether there is one.
    fn skip_to_wanted(&mut self, jobs: &[Job]) -> bool {
        let tests = jobs[self.job].problem.tests.len();
        while self.next_test < tests && !self.tally.wants(self.next_test) {
            self.next_test += 1;
        }
        self.next_test < tests
    }
}

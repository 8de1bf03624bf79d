//! `judge audit`: how strong are a problem's tests?
//!
//! Right programs are `mutate`d, and `screen` keeps the mutants that pass every test. Many of those
//! are still right, so one counts as a hole only once `prove` has an input on which it fails.

mod checker;
mod mutate;
mod prove;
mod screen;
mod sites;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::search::{self, Bench, Inputs, Watcher};
use crate::base::error::{Error, Result};
use crate::base::{parallel, paths};
use crate::engine::{Engine, Job};
use crate::message::msg;
use crate::problem::Problem;
use crate::results::{Audit, Code, Finding, Judgement, Severity, Status};
use crate::source::Source;
use crate::toolchain::{Profile, Program};
use mutate::{Mutation, Syntax};
use prove::{Proof, Prover, Suspect};
use screen::{MutantResult, Screen};

/// The share of the time that may go to building mutants and running them on the tests.
const SCREENING: f64 = 0.7;

pub struct Request<'a> {
    pub seed: u64,
    pub time: Duration,
    /// Students, and what they handed in.
    pub submissions: Vec<(&'a str, &'a Source)>,
    pub wants_tests: bool,
}

pub struct Outcome {
    pub figures: Audit,
    pub findings: Vec<Finding>,
    /// Few inputs that close every hole, if they were asked for.
    pub tests: Vec<String>,
}

/// A solution that passes every test.
struct Original {
    source: Source,
    text: String,
    program: Program,
    test_ms: Vec<f64>,
}

/// What a suspect is.
enum Origin<'a> {
    Solution(&'a Original),
    Submission(&'a str, &'a Source),
    Mutant(&'a Original, &'a Mutation),
}

pub fn audit(engine: &Engine, problem: &Problem, request: &Request, watcher: Watcher) -> Result<Outcome> {
    let mut findings = Vec::new();
    watcher(&msg!(verify_progress_submissions).worded());
    let submissions = with_full_marks(engine, problem, request, &mut findings)?;
    let start = Instant::now();
    watcher(&msg!(verify_progress_solutions).worded());
    let originals = originals(engine, problem, &mut findings)?;
    let bench = Bench::new(engine, problem, Some(&originals[0].source), Inputs::of(engine, problem)?)?;
    let obstacle = bench.obstacle();
    let (lax, corruptions) = checker::probe(engine, problem, &originals[0].program)?;
    findings.extend(lax);

    let mutants = mutants(&originals, &mut findings);
    let (seed, slug) = (request.seed, problem.slug.clone());
    let mut figures = Audit { problem: slug, seed, mutants: mutants.len(), corruptions, ..Audit::default() };
    let share = if obstacle.is_some() {
        1.0
    } else if submissions.is_empty() {
        SCREENING
    } else {
        SCREENING / 2.0
    };
    let screen = Screen::new(engine, problem, start + request.time.mul_f64(share));
    let begun = AtomicUsize::new(0);
    let screened = parallel::map(&mutants, engine.settings.jobs, |(original, mutation)| {
        watcher(
            &msg!(verify_progress_mutant, number = begun.fetch_add(1, Relaxed) + 1, total = mutants.len())
                .worded(),
        );
        screen.try_mutant(original, mutation)
    });
    let screened: Vec<MutantResult> = screened.into_iter().collect::<Result<_>>()?;

    let unchanged = |program| Suspect { program, original: None };
    let others = originals[1..].iter().map(|other| (Origin::Solution(other), unchanged(&other.program)));
    let students = submissions
        .iter()
        .map(|(student, source, program)| (Origin::Submission(student, source), unchanged(program)));
    let (mut origins, mut suspects): (Vec<Origin>, Vec<Suspect>) = others.chain(students).unzip();
    for ((original, mutation), result) in mutants.iter().zip(&screened) {
        match result {
            MutantResult::NotCompiling => figures.not_compiling += 1,
            MutantResult::Caught => figures.caught += 1,
            MutantResult::Untried => figures.untried += 1,
            MutantResult::Survived(program) => {
                origins.push(Origin::Mutant(original, mutation));
                suspects.push(Suspect { program, original: Some(&original.program) });
            }
        }
    }

    let prover = Prover::new(&bench, start + request.time);
    let proofs = match &obstacle {
        None => prover.prove(&suspects, seed, watcher)?,
        Some(_) => suspects.iter().map(|_| (None, 0)).collect(),
    };
    let mut verdicts = Vec::new();
    for (origin, (proof, tried)) in origins.iter().zip(&proofs) {
        match (origin, proof) {
            (Origin::Mutant(..), Some(_)) => figures.holes += 1,
            (Origin::Mutant(..), None) => figures.undecided += 1,
            (Origin::Submission(..), _) => figures.submissions += usize::from(proof.is_some() || *tried > 0),
            (Origin::Solution(_), _) => {}
        }
        verdicts.extend(origin.finding(proof.as_ref(), *tried));
    }
    verdicts.sort_by(|a, b| (a.severity, &a.path, a.line).cmp(&(b.severity, &b.path, b.line)));
    findings.extend(verdicts);
    findings.extend(obstacle.map(|error| {
        let message = error.message.map_statement(|cause| msg!(verify_no_hole_provable, cause));
        Finding::warning(Code::NoInputs, message).path(&problem.origin.dir)
    }));
    findings.extend(bench.setbacks());
    let holes =
        suspects.iter().zip(&proofs).filter_map(|(suspect, (proof, _))| Some((suspect, proof.as_ref()?)));
    let tests = if request.wants_tests { prover.cover(&holes.collect::<Vec<_>>()) } else { Vec::new() };
    figures.wall_ms = start.elapsed().as_millis() as f64;
    let findings = findings.into_iter().map(|finding| finding.problem(&problem.slug)).collect();
    Ok(Outcome { figures, findings, tests })
}

impl Origin<'_> {
    fn finding(&self, proof: Option<&Proof>, tried: usize) -> Option<Finding> {
        let Some(Proof { case, result }) = proof else {
            let Self::Mutant(original, mutation) = self else { return None };
            let message =
                msg!(verify_mutant_undecided, change = mutation.in_words(&original.text), count = tried);
            return Some(self.place(Finding::new(Severity::Note, Code::Undecided, message)));
        };
        let verdict = result.verdict.code();
        let said = result.reason();
        let (code, message) = match self {
            Self::Mutant(original, mutation) => {
                (Code::Hole, msg!(verify_hole, change = mutation.in_words(&original.text), verdict, said))
            }
            Self::Solution(_) => (Code::WrongSolution, msg!(verify_wrong_solution, verdict, said)),
            Self::Submission(..) => (Code::WrongSubmission, msg!(verify_wrong_submission, verdict, said)),
        };
        Some(self.place(Finding { input: Some(case.input.clone()), ..Finding::error(code, message) }))
    }

    fn place(&self, finding: Finding) -> Finding {
        match self {
            Self::Solution(original) => finding.path(&original.source.main),
            Self::Submission(student, source) => finding.student(student).path(&source.main),
            Self::Mutant(original, mutation) => {
                Finding { line: Some(mutation.line(&original.text)), ..finding.path(&original.source.main) }
            }
        }
    }
}

fn judged<'a>(
    engine: &Engine,
    problem: &Problem,
    sources: impl Iterator<Item = &'a Source>,
) -> Vec<Judgement> {
    let jobs: Vec<Job> = sources.map(|source| Job::new(problem, source.clone())).collect();
    engine.judge(&jobs, &|_| {})
}

fn left_out(source: &Source, result: &Judgement) -> Finding {
    let said = result.message.clone().unwrap_or_default();
    let message = match result.verdict {
        Some(verdict) => msg!(verify_left_out, verdict = verdict.code(), said),
        None => msg!(verify_left_out_unjudged, said),
    };
    Finding::warning(Code::LeftOut, message).path(&source.main)
}

/// The reference, then the accepted solutions; never empty.
fn originals(engine: &Engine, problem: &Problem, findings: &mut Vec<Finding>) -> Result<Vec<Original>> {
    let accepted = problem.authoring.solutions.iter().filter(|solution| solution.expectation.is_accepted());
    let others = accepted
        .map(|solution| &solution.source)
        .filter(|source| Some(*source) != problem.authoring.reference.as_ref());
    let sources: Vec<&Source> = problem.authoring.reference.iter().chain(others).collect();
    let mut originals = Vec::new();
    for (source, result) in sources.iter().copied().zip(judged(engine, problem, sources.iter().copied())) {
        if result.is_accepted() {
            let plan = engine.plan(problem, source, Profile::Contest);
            originals.push(Original {
                source: source.clone(),
                text: plan.map(|plan| plan.text().to_owned()).unwrap_or_default(),
                program: search::build(engine, problem, source)?,
                test_ms: result.tests.iter().map(|test| test.cpu_ms.unwrap_or_default()).collect(),
            });
        } else if Some(source) == problem.authoring.reference.as_ref() {
            let said = result.message.unwrap_or_default();
            let error = if result.status == Status::Error { Error::judge } else { Error::new };
            let cause = msg!(verify_reference_not_accepted, said);
            return Err(error(cause).path(&source.main));
        } else {
            findings.push(left_out(source, &result));
        }
    }
    if originals.is_empty() {
        return Err(Error::new(msg!(verify_nothing_to_mutate)).path(&problem.origin.dir));
    }
    Ok(originals)
}

fn with_full_marks<'a>(
    engine: &Engine,
    problem: &Problem,
    request: &Request<'a>,
    findings: &mut Vec<Finding>,
) -> Result<Vec<(&'a str, &'a Source, Program)>> {
    let results = judged(engine, problem, request.submissions.iter().map(|(_, source)| *source));
    let mut kept = Vec::new();
    for (&(student, source), result) in request.submissions.iter().zip(results) {
        if result.is_accepted() || (result.max_score > 0.0 && result.score == Some(result.max_score)) {
            kept.push((student, source));
        } else if result.status == Status::Error {
            findings.push(left_out(source, &result).student(student));
        }
    }
    let build = |&(student, source): &_| Ok((student, source, search::build(engine, problem, source)?));
    parallel::map(&kept, engine.settings.jobs, build).into_iter().collect()
}

/// Every original's mutations, the originals taking turns.
fn mutants<'a>(originals: &'a [Original], findings: &mut Vec<Finding>) -> Vec<(&'a Original, Mutation)> {
    let mut ranked = Vec::new();
    for original in originals {
        let Some(syntax) = Syntax::of(&original.program.language.name) else {
            let name = paths::name(&original.source.main);
            let message = msg!(verify_not_mutated, name);
            findings.push(Finding::warning(Code::NotMutated, message));
            continue;
        };
        let mutations = mutate::mutations(&original.text, syntax).into_iter().enumerate();
        ranked.extend(mutations.map(|(turn, mutation)| (turn, original, mutation)));
    }
    ranked.sort_by_key(|(turn, ..)| *turn);
    ranked.into_iter().map(|(_, original, mutation)| (original, mutation)).collect()
}

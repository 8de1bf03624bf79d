//! The problems of one grading run.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::intake::{ProblemNames, Work, is_common};
use super::series::Numbered;
use super::settings_record;
use crate::base::error::Result;
use crate::base::files::hash_of;
use crate::base::units::KIB;
use crate::base::{files, parallel, text};
use crate::engine::{DataFile, Engine};
use crate::problem::{AnswerNames, Problem, Test};
use crate::results::{ClassProblem, ClassTest, Finding, SourceText};
use crate::source::Harness;
use crate::toolchain::Languages;

const SAMPLE_BYTES: u64 = 8 * KIB;

/// The problems that are graded. One that cannot be judged gives JE, and stops no other.
pub struct Course {
    pub names: ProblemNames,
    pub harnesses: Vec<Harness>,
    pub answer_names: Vec<Option<AnswerNames>>,
    /// The folders from which a submission gets no header.
    pub private: Vec<PathBuf>,
    pub(super) problems: Vec<(ClassProblem, Result<Problem>)>,
}

impl Course {
    /// Each graded problem comes as it was read, and as it is ready to be judged.
    pub fn new(
        graded: Vec<(Problem, Result<Problem>)>,
        others: &[Problem],
        assignment: Option<&str>,
        engine: &Engine,
    ) -> Self {
        let harnesses = graded.iter().map(|(read, _)| read.building.harness_in_any_language()).collect();
        let answer_names =
            graded.iter().map(|(read, _)| read.takes_answers().then(|| AnswerNames::of(read))).collect();
        let mut course = Self {
            names: ProblemNames::default(),
            harnesses,
            answer_names,
            private: Vec::new(),
            problems: Vec::new(),
        };
        course.names.assignment = assignment.and_then(Numbered::of);
        for (read, ready) in graded {
            let problem = ready.as_ref().unwrap_or(&read);
            let module = telling_module(&problem.building.harness, &course.harnesses);
            course.names.add(&problem.slug, problem.names().chain(module), true);
            let tests = ready.as_ref().map_or(&[][..], |problem| &problem.tests);
            let manual = problem.scoring.manual.clone();
            let about = ClassProblem {
                slug: problem.slug.clone(),
                title: problem.title.clone(),
                max_score: problem.scoring.points + manual.iter().map(|part| part.max_score).sum::<f64>(),
                manual,
                answers_only: problem.takes_answers(),
                settings_digest: Some(short_hash(&settings_record::of(problem))),
                tests: parallel::map(tests, engine.settings.jobs, |test| describe(test, engine)),
            };
            course.problems.push((about, ready));
        }
        for problem in others {
            if !course.names.slugs.contains(&problem.slug) {
                course.names.add(&problem.slug, problem.names(), false);
            }
        }
        course
    }

    /// `None` for a problem that cannot be judged.
    pub(super) fn ready(&self, problem: usize) -> Option<&Problem> {
        self.problems[problem].1.as_ref().ok()
    }

    /// Why a problem cannot be judged, the tests that its package leaves out, and the rules that may be idle.
    pub(super) fn findings(&self, works: &[Work], languages: &Languages) -> Vec<Finding> {
        let of_problem = |(at, (about, ready)): (usize, &(ClassProblem, Result<Problem>))| match ready {
            Ok(problem) => {
                let grammar = |work: &Work| languages.of(&work.hand_in(at)?.source).ok()?.grammar();
                let idle = [problem.idle_rules(), problem.foreign_rules(works.iter().filter_map(grammar))];
                let idle = idle.into_iter().flatten().filter(|finding| !problem.allows(finding));
                problem.passed_over().chain(idle).collect()
            }
            Err(error) => vec![Finding::trouble(error).problem(&about.slug)],
        };
        self.problems.iter().enumerate().flat_map(of_problem).collect()
    }
}

/// Students name their file as the problem names the module, which tells the problem unless any might have it.
fn telling_module<'a>(harness: &'a Harness, all: &[Harness]) -> Option<&'a str> {
    let sharers = all.iter().filter(|other| other.module.eq_ignore_ascii_case(&harness.module));
    (harness.always_renames && sharers.count() == 1 && !is_common(&harness.module)).then_some(&harness.module)
}

fn describe(test: &Test, engine: &Engine) -> ClassTest {
    // The engine remembers the hash of a large file, so it is read once for both.
    let hash = |path: &PathBuf| match engine.settings.cache_results {
        true => Some(blake3::Hash::from(DataFile::digest_of(path, Some(&engine.cache)).ok()?).to_string()),
        false => hash_of(path),
    };
    if let Some(case) = &test.case {
        return ClassTest {
            name: test.name.clone(),
            digest: short_hash(&case.edition_key),
            command: None,
            input: None,
            answer: None,
        };
    }
    let both = [Some(&test.input), test.answer.as_ref()].map(|path| path.and_then(hash).unwrap_or_default());
    let mut parts = both.to_vec();
    parts.extend(test.given.typed_args().into_iter().chain(test.expected.exit.map(|code| code.to_string())));
    for file in test.given.files.iter().chain(&test.expected.files) {
        parts.extend([file.name.clone(), hash(&file.path).unwrap_or_default()]);
    }
    let sample = |path: &Path| test.sample.then(|| excerpt(path, SAMPLE_BYTES)).flatten();
    ClassTest {
        name: test.name.clone(),
        digest: short_hash(&parts.join(" ")),
        command: test.given.typed_args().filter(|_| test.sample),
        input: sample(&test.input),
        answer: test.answer.as_deref().and_then(sample),
    }
}

pub(super) fn short_hash(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..16].to_owned()
}

/// The texts among some files, as far as they fit into one `room`, and whether any did not.
pub(super) fn excerpts<'a>(
    files: impl IntoIterator<Item = &'a (String, PathBuf)>,
    mut room: u64,
) -> (Vec<SourceText>, bool) {
    let (mut sources, mut is_any_cut) = (Vec::new(), false);
    for (name, path) in files {
        let Some((text, is_cut)) = start_of(path, room) else { continue };
        room = room.saturating_sub(text.len() as u64);
        is_any_cut |= is_cut;
        sources.push(SourceText { name: name.clone(), text });
    }
    (sources, is_any_cut)
}

/// The start of a text file; `None` for a binary one.
pub(super) fn excerpt(path: &Path, limit: u64) -> Option<String> {
    start_of(path, limit).map(|(text, _)| text)
}

/// With whether the file goes on.
fn start_of(path: &Path, limit: u64) -> Option<(String, bool)> {
    let (file, about) = files::open_with_metadata(path).ok()?;
    let mut bytes = Vec::with_capacity(about.len().min(limit + 1) as usize);
    file.take(limit + 1).read_to_end(&mut bytes).ok()?;
    let is_cut = bytes.len() as u64 > limit;
    if is_cut && let Some(end) = bytes.iter().rposition(|&byte| byte == b'\n') {
        bytes.truncate(end + 1);
    }
    let text = text::decode(&bytes) + if is_cut { "..." } else { "" };
    (!text.contains('\0')).then_some((text, is_cut))
}

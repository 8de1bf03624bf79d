//! The way in which a program fails, such that two who share it can be given one comment.
//!
//! A verdict, an exit code or a signal is no way: it has too many causes. The whole wrong output is one,
//! and so is an exception together with the code that raised it.

use crate::base::{paths, text};
use crate::engine::hints::{self, Cause};
use crate::message::{Locale, Message, msg};
use crate::results::{Judgement, SourceText, Status, TestResult, Verdict};
use crate::syntax::{Grammar, Parsed, TokenKind};

pub struct Failure {
    pub key: String,
    /// A variant of `page_shared`.
    pub kind: &'static str,
    pub symptom: Message,
    /// The line that raised an exception.
    pub code: Option<String>,
}

/// Equal for programs that fail in the same way; `None` if nothing shows how this one fails. It rests on the
/// problem's name and on the failed tests alone, so other students, a regrade and the locale leave it as it is.
pub fn failure_key(result: &Judgement) -> Option<String> {
    Failure::of(result).map(|failure| failure.key)
}

impl Failure {
    pub fn of(result: &Judgement) -> Option<Self> {
        if result.status != Status::Judged || result.is_accepted() {
            return None;
        }
        let mut facts = vec![result.problem.clone()];
        let mut first = None;
        if result.verdict == Some(Verdict::Ce) {
            let error = compile_error(result)?;
            facts.push(error.key.clone());
            first = Some(error);
        }
        for test in result.tests.iter().filter(|test| test.verdict.is_failure()) {
            let own = match test.verdict {
                Verdict::Wa => wrong_output(test),
                Verdict::Re => exception(result, test).or_else(|| exit_code_alone(test)),
                _ => None,
            };
            facts.push(format!("{} {} {}", test.name, test.verdict, own.as_ref().map_or("", |own| &own.key)));
            first = first.or(own);
        }
        let key = blake3::hash(facts.join("\0").as_bytes()).to_hex()[..12].to_owned();
        Some(Self { key, ..first? })
    }
}

/// The message tells apart what the output does not: a dialogue, a file that was written, a unit test's failure.
fn wrong_output(test: &TestResult) -> Option<Failure> {
    let (message, digest) = (test.message.clone()?, test.output_digest.as_deref());
    Some(Failure {
        key: format!(
            "{} {}",
            digest.unwrap_or_default(),
            message.clone().statement().worded_in(Locale::English)
        ),
        kind: if digest.is_some() { "output" } else { "message" },
        symptom: message,
        code: None,
    })
}

fn exit_code_alone(test: &TestResult) -> Option<Failure> {
    let is_silent = test.evidence.as_ref().is_none_or(|evidence| evidence.stderr.is_none());
    let symptom = msg!(hint_exit_with_zero);
    (test.right_output && is_silent).then(|| Failure {
        key: "exit".into(),
        kind: "exit",
        symptom,
        code: None,
    })
}

fn exception(result: &Judgement, test: &TestResult) -> Option<Failure> {
    let stderr = test.evidence.as_ref()?.stderr.as_ref()?;
    let in_file = |source: &SourceText| {
        let grammar = grammar(result, source)?;
        let cause = hints::crash_report::read(grammar.name(), stderr, &paths::name(source.name.as_ref()))?;
        let place = Place::new(grammar, source, cause.line?)?;
        let said = place.without_names(cause.quote.as_deref().unwrap_or_default());
        Some(Failure {
            key: format!("{} {said} {}", cause.exception.unwrap_or_default(), place.shape),
            kind: "exception",
            symptom: Cause { line: None, ..cause }.message(),
            code: Some(place.code),
        })
    };
    // The main file comes first, and the others are what it calls.
    let places = result.grading.as_ref()?.sources.iter().filter_map(in_file);
    places.reduce(|outer, inner| Failure { key: outer.key + &inner.key, ..inner })
}

/// The compiler's first complaint, without the file and the line. Its words are its own, in any locale.
fn compile_error(result: &Judgement) -> Option<Failure> {
    let message = result.message.as_ref()?.worded_in(Locale::English);
    let mut rests = message.match_indices(": ").map(|(at, _)| &message[at + 2..]);
    let is_cause =
        |rest: &&str| ["error", "fatal error", "undefined"].iter().any(|word| rest.starts_with(word));
    let error = rests.find(is_cause).unwrap_or(&message);
    Some(Failure { key: error.to_owned(), kind: "compiler", symptom: Message::verbatim(error), code: None })
}

fn grammar(result: &Judgement, source: &SourceText) -> Option<&'static Grammar> {
    Grammar::of_file(&source.name).or_else(|| Grammar::named(result.language.as_deref()?))
}

/// A line of a program. Its number and its author's own names differ between two who make one mistake.
struct Place {
    code: String,
    /// Its tokens, with `_` for each of those names.
    shape: String,
    names: Vec<String>,
}

impl Place {
    fn new(grammar: &'static Grammar, source: &SourceText, line: usize) -> Option<Self> {
        let code = text::clip(source.text.lines().nth(line.checked_sub(1)?)?.trim(), 200);
        let parsed = Parsed::new(grammar, &source.text)?;
        let own = parsed.own_names();
        let (mut shape, mut names) = (String::new(), Vec::new());
        for token in parsed.tokens().into_iter().filter(|token| token.line == line && !token.text.is_empty())
        {
            let is_own = token.kind == TokenKind::Name && own.contains(token.text);
            names.extend(is_own.then(|| token.text.to_owned()));
            shape.extend([if is_own { "_" } else { token.text }, " "]);
        }
        Some(Self { code, shape, names })
    }

    /// What a runtime said, without the names of this line that it quotes.
    fn without_names(&self, said: &str) -> String {
        self.names.iter().fold(said.to_owned(), |said, name| said.replace(&format!("'{name}'"), "'_'"))
    }
}

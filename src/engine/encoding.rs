//! Which encoding a problem's test files are read in.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use crate::base::clean::{self, Cleaning, Content, Scan};
use crate::base::encoding::{self, Choice, ENOUGH_TO_GUESS, Encoding};
use crate::base::error::{Action, IoContext, Result};
use crate::base::{files, scratch};
use crate::problem::{Problem, Test};

/// What the temporary folders of generated tests are for.
pub(super) const MADE: &str = "made";

/// How one test file is read. By default its bytes are taken as they are, and no text is sought in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub content: Content,
    pub cleaning: Cleaning,
    pub certainty: Certainty,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Certainty {
    /// The file is UTF-8, or it or the user stated its encoding.
    #[default]
    Known,
    Guessed,
    /// A guess, where one of the usual encodings gives another text that is as likely.
    Disputed,
}

impl Reading {
    /// Reads the file through, unless the problem is raw.
    pub fn of(problem: &Problem, path: &Path) -> Result<Self> {
        if problem.data.raw {
            return Ok(Self::default());
        }
        let file = files::open(path)?;
        let scan = clean::scan(&file, u64::MAX, |_| {});
        scan.and_then(|scan| Self::after(scan, problem, path, &file)).cannot(Action::Read, path)
    }

    pub(super) fn after(mut scan: Scan, problem: &Problem, path: &Path, file: &File) -> io::Result<Self> {
        // No editor has saved a generated test, and its locked answer rests on that byte.
        scan.ctrl_z_at.take_if(|_| scratch::is_for(MADE, path));
        let (content, stated) = (scan.content, problem.data.encoding);
        if problem.data.raw {
            return Ok(Self::default());
        }
        let (from, certainty) = match content {
            Content::Declared(encoding) => (Some(encoding), Certainty::Known),
            Content::Ascii => (None, Certainty::Known),
            // What is said to be UTF-8 needs no converting, whatever its bytes.
            _ if stated == Some(Encoding::UTF_8) => (None, Certainty::Known),
            _ if is_in(stated, file)? => (stated, Certainty::Known),
            Content::Utf8 | Content::Binary => (None, Certainty::Known),
            Content::Unknown => guess(problem, file)?,
        };
        Ok(Self { content, cleaning: scan.cleaning(from), certainty })
    }

    /// Whether it is converted only because the settings name its encoding.
    pub fn is_stated(self) -> bool {
        self.certainty == Certainty::Known && !matches!(self.content, Content::Declared(_))
    }

    /// The cleaning for a copy that outlasts this run: what may be the wrong text is never written down.
    pub fn for_keeping(self) -> Cleaning {
        let from = self
            .cleaning
            .from
            .filter(|_| self.certainty != Certainty::Disputed && self.content != Content::Utf8);
        Cleaning { from, ..self.cleaning }
    }
}

/// The files that programs read: each test's input and data files, and its answer where a checker or an interactor gets that.
pub(super) fn given_files(problem: &Problem) -> impl Iterator<Item = (&Test, &Path)> {
    problem.tests.iter().flat_map(|test| {
        let answer = test.answer.iter().filter(|_| !problem.check_method_of(test).tools().is_empty());
        let files = test.given.files.iter().map(|file| &file.path);
        let texts = files.filter(|path| is_cleaned_beside_test(problem, path));
        answer.chain([&test.input]).chain(texts).map(move |path| (test, path.as_path()))
    })
}

fn guess(problem: &Problem, file: &File) -> io::Result<(Option<Encoding>, Certainty)> {
    let sample = sample(file)?;
    let of_all = *problem.data.guessed_encoding.get_or_init(|| guess_of_all(problem, &sample));
    let alone = || Choice::of_all([&sample[..]], None).encoding;
    let encoding = if of_all.covers(&sample) { of_all } else { alone() };
    if !is_in(Some(encoding), file)? {
        return Ok((None, Certainty::Guessed));
    }
    // Any bytes are valid Windows-1252, so that alone is no reason to doubt GBK.
    let texts = encoding::readings(&sample, [encoding].into_iter().chain(Encoding::USUAL));
    let is_disputed = encoding != Encoding::GBK && texts.len() > 1;
    Ok((Some(encoding), if is_disputed { Certainty::Disputed } else { Certainty::Guessed }))
}

/// One guess for all of a problem's files that need one. `newcomer` stands in where none of them does.
fn guess_of_all(problem: &Problem, newcomer: &[u8]) -> Encoding {
    let paths: BTreeSet<_> =
        problem.tests.iter().flat_map(|test| test.answer.iter().chain([&test.input])).collect();
    // A file that cannot be read is reported when its test is judged.
    let unknown = |path: &Path| {
        let file = files::open(path).ok()?;
        let is_unknown = clean::scan(&file, u64::MAX, |_| {}).ok()?.content == Content::Unknown;
        (is_unknown && !is_in(problem.data.encoding, &file).ok()?).then(|| sample(&file).ok())?
    };
    let mut size = 0;
    let is_wanted = |sample: &Vec<u8>| {
        size += sample.len();
        size - sample.len() < ENOUGH_TO_GUESS
    };
    let samples: Vec<_> = paths.into_iter().filter_map(|path| unknown(path)).take_while(is_wanted).collect();
    let texts = samples.iter().map(Vec::as_slice).chain(samples.is_empty().then_some(newcomer));
    Choice::of_all(texts, None).encoding
}

/// Whether the whole file can be text in this encoding.
fn is_in(encoding: Option<Encoding>, mut file: &File) -> io::Result<bool> {
    let Some(encoding) = encoding else { return Ok(false) };
    Ok(encoding.covers(&sample(file)?) && {
        file.rewind()?;
        clean::copy(file, Cleaning::only_converting(Some(encoding)), &mut io::sink())?
    })
}

fn sample(mut file: &File) -> io::Result<Vec<u8>> {
    file.rewind()?;
    clean::sample(file)
}

pub(super) fn is_cleaned_beside_test(problem: &Problem, path: &Path) -> bool {
    problem.origin.is_native() && files::is_data_text(path)
}

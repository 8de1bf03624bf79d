//! An output is right if it is the answer's text, whichever of the usual encodings each is in.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use crate::base::clean::{self, Cleaning, Content};
use crate::base::encoding::Encoding;
use crate::base::error::{Action, Error, IoContext, Result, io_cause};
use crate::compare::{Mismatch, Mode, Rejection, has_layout};
use crate::engine::data::DataFile;
use crate::engine::encoding::Certainty;
use crate::engine::run::memory_file;
use crate::message::msg;

/// A built-in comparison of an answer with an output.
pub type Comparison<'a> = &'a dyn Fn(&File, &File) -> io::Result<Option<Rejection>>;

/// One way to read the two sides. `None` leaves a side as it is.
struct Pairing<'a> {
    answer_encoding: Option<Encoding>,
    /// The answer as that encoding has it.
    answer: &'a Path,
    output_encoding: Option<Encoding>,
    /// It is likely enough for its mismatch to be the one that people see.
    may_be_shown: bool,
}

/// `None` if the output is right. Only a mismatch with an answer that is not ASCII costs anything more.
pub fn compare(answer: &DataFile, output: &File, comparison: Comparison) -> Result<Option<Rejection>> {
    let path = answer.path()?;
    let compare = |answer: &File, output: &File| comparison(answer, output).cannot(Action::Read, path);
    let first = match compare(&answer.open()?, output)? {
        Some(Rejection::Wrong(first)) if answer.reading.content != Content::Ascii => first,
        settled => return Ok(settled),
    };

    let is_utf8 = is_utf8(output).cannot(Action::CheckAgainst, path)?;
    let pairings = other_pairings(answer, is_utf8)?;
    let mut mismatches = Vec::new();
    for same_output in pairings.chunk_by(|a, b| a.output_encoding == b.output_encoding) {
        let Some(output) = read_as(same_output[0].output_encoding, output)? else { continue };
        for pairing in same_output {
            match compare(&File::open(pairing.answer).cannot(Action::Read, pairing.answer)?, &output)? {
                None => return Ok(None),
                Some(Rejection::Wrong(mismatch)) if pairing.may_be_shown => {
                    mismatches.push((pairing.answer_encoding, mismatch));
                }
                Some(_) => {}
            }
        }
    }

    // Bytes that are not UTF-8 are shown as they are only where no encoding makes text of them.
    if is_utf8 || mismatches.is_empty() {
        mismatches.insert(0, (None, first));
    }
    Ok(Some(Rejection::Wrong(clearest(mismatches, answer.reading.certainty))))
}

/// What to try once the two sides differ as they are, grouped by the output's encoding.
fn other_pairings(answer: &DataFile, output_is_utf8: bool) -> Result<Vec<Pairing<'_>>> {
    let converted = answer.other_readings()?.iter().map(|(encoding, path)| (Some(*encoding), &**path));
    let answers: Vec<_> = [(None, answer.path()?)].into_iter().chain(converted).collect();
    let outputs =
        [None].into_iter().chain(encodings(answer.reading.cleaning.from, !output_is_utf8).map(Some));
    let is_guess = answer.reading.certainty != Certainty::Known;
    let is_usual = |encoding: Encoding| Encoding::USUAL.contains(&encoding);

    let mut pairings = Vec::new();
    for output_encoding in outputs {
        for &(answer_encoding, answer) in &answers {
            // The rarer encodings are tried on one side at a time, or unrelated bytes would come to match.
            let is_tried = match (answer_encoding, output_encoding) {
                (None, None) => false,
                (Some(of_answer), Some(of_output)) => is_usual(of_answer) && is_usual(of_output),
                _ => true,
            };
            let is_likely_answer = answer_encoding.is_none_or(|encoding| is_guess && is_usual(encoding));
            let may_be_shown = is_likely_answer && output_encoding.is_none() == output_is_utf8;
            pairings.extend(is_tried.then_some(Pairing {
                answer_encoding,
                answer,
                output_encoding,
                may_be_shown,
            }));
        }
    }
    Ok(pairings)
}

/// Whether an output with the answer's tokens lacks its layout, however the two are read.
pub fn layout_differs(answer: &DataFile, output: &File) -> Result<bool> {
    let by_lines = |answer: &File, output: &File| {
        Ok(crate::compare::compare(Mode::Lines, answer, output)?.map(Rejection::Wrong))
    };
    Ok(has_layout(&answer.open()?).cannot(Action::Read, answer.path()?)?
        && compare(answer, output, &by_lines)?.is_some())
}

/// An output that is not UTF-8, as each of the usual encodings would have it.
pub fn of_output(output: &File) -> Result<Vec<File>> {
    if is_utf8(output).unwrap_or(true) {
        return Ok(Vec::new());
    }
    encodings(None, false).filter_map(|encoding| read_as(Some(encoding), output).transpose()).collect()
}

/// The encodings to convert an output from, each once.
fn encodings(of_answer: Option<Encoding>, with_rarer: bool) -> impl Iterator<Item = Encoding> {
    let rarer = of_answer.into_iter().chain(Encoding::OF_TEXTS).filter(move |_| with_rarer);
    let mut seen = HashSet::from([Encoding::UTF_8, Encoding::UTF_16LE, Encoding::UTF_16BE]);
    Encoding::USUAL.into_iter().chain(rarer).filter(move |encoding| seen.insert(*encoding))
}

fn is_utf8(mut output: &File) -> io::Result<bool> {
    output.rewind()?;
    clean::copy(output, Cleaning::only_converting(Some(Encoding::UTF_8)), &mut io::sink())
}

/// The output in UTF-8, unless it is no text in this encoding. With `None`, the output as it is.
fn read_as(from: Option<Encoding>, mut output: &File) -> Result<Option<File>> {
    let unreadable = |error| Error::judge(msg!(run_output_unreadable, cause = io_cause(&error)));
    if from.is_none() {
        return output.try_clone().map(Some).map_err(unreadable);
    }
    let mut text = memory_file()?;
    let copied =
        output.rewind().and_then(|()| clean::copy(output, Cleaning::only_converting(from), &mut text));
    Ok(copied.map_err(unreadable)?.then_some(text))
}

/// Of the mismatches under several readings, the first in which the two sides are most alike.
fn clearest(mut all: Vec<(Option<Encoding>, Mismatch)>, certainty: Certainty) -> Mismatch {
    let likeness = |Mismatch { difference, .. }: &Mismatch| {
        let got = difference.got.concat();
        (
            difference.expected_line,
            difference.expected.concat().chars().any(|c| !c.is_ascii() && got.contains(c)),
        )
    };
    let best = (0..all.len()).rev().max_by_key(|&at| likeness(&all[at].1)).unwrap_or_default();
    let (encoding, mut mismatch) = all.remove(best);
    let in_gbk = all.iter().find(|(encoding, _)| *encoding == Some(Encoding::GBK));
    if let (None, Certainty::Disputed, false, Some((_, other))) =
        (encoding, certainty, likeness(&mismatch).1, in_gbk)
        && other.message != mismatch.message
    {
        mismatch.message = msg!(compare_or_in_gbk, difference = mismatch.message, in_gbk = other.message);
    }
    mismatch
}

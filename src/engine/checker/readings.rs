//! An output is right if it is the answer's text, whichever of the usual encodings each is in.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Seek};

use crate::base::clean::{self, Cleaning, Content};
use crate::base::encoding::Encoding;
use crate::base::error::{IoContext, Result};
use crate::compare::{Mismatch, Mode, Rejection, has_layout};
use crate::engine::data::DataFile;
use crate::engine::encoding::Certainty;
use crate::engine::run::memory_file;
use crate::message::msg;

/// A built-in comparison of an answer with an output.
pub type Comparison<'a> = &'a dyn Fn(&File, &File) -> io::Result<Option<Rejection>>;

/// `None` if the output is right. Only a mismatch with an answer that is not ASCII costs anything more.
pub fn compare(answer: &DataFile, output: &File, comparison: Comparison) -> Result<Option<Rejection>> {
    let path = answer.path()?;
    let compare = |answer: &File, output: &File| comparison(answer, output).cannot("read it", path);
    let first = match compare(&answer.open()?, output)? {
        Some(Rejection::Wrong(first)) if answer.reading.content != Content::Ascii => first,
        settled => return Ok(settled),
    };
    let is_guess = answer.reading.certainty != Certainty::Known;
    let is_utf8 = is_utf8(output).cannot("check against it", path)?;
    let mut shown = vec![(None, first)];
    let own = answer.reading.cleaning.from;
    for output_encoding in [None].into_iter().chain(encodings(own, !is_utf8).map(Some)) {
        let Some(output) = read_as(output_encoding, output)? else { continue };
        // The rarer encodings are tried on one side at a time, or unrelated bytes would come to match.
        let is_usual = |encoding: Option<Encoding>| encoding.is_none_or(|it| Encoding::USUAL.contains(&it));
        let others = answer.other_readings()?.iter().map(|(encoding, path)| (Some(*encoding), &**path));
        for (answer_encoding, path) in [(None, path)].into_iter().chain(others) {
            let is_tried = match (answer_encoding, output_encoding) {
                (None, None) => false,
                (None, _) | (_, None) => true,
                _ => is_usual(answer_encoding) && is_usual(output_encoding),
            };
            if !is_tried {
                continue;
            }
            let is_shown = (answer_encoding.is_none() || is_guess && is_usual(answer_encoding))
                && output_encoding.is_none() == is_utf8;
            match compare(&File::open(path).cannot("read it", path)?, &output)? {
                None => return Ok(None),
                Some(Rejection::Wrong(mismatch)) if is_shown => shown.push((answer_encoding, mismatch)),
                Some(_) => {}
            }
        }
    }
    shown.drain(..usize::from(!is_utf8 && shown.len() > 1));
    Ok(Some(Rejection::Wrong(clearest(shown, answer.reading.certainty))))
}

/// Whether an output with the answer's tokens lacks its layout, however the two are read.
pub fn layout_differs(answer: &DataFile, output: &File) -> Result<bool> {
    let by_lines = |answer: &File, output: &File| {
        Ok(crate::compare::compare(Mode::Lines, answer, output)?.map(Rejection::Wrong))
    };
    Ok(has_layout(&answer.open()?).cannot("read it", answer.path()?)?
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
    clean::copy(output, Cleaning { from: Some(Encoding::UTF_8), carriage_returns: false }, &mut io::sink())
}

/// The output in UTF-8, unless it is no text in this encoding. With `None`, the output as it is.
fn read_as(from: Option<Encoding>, mut output: &File) -> Result<Option<File>> {
    let place = std::path::Path::new("the program's output");
    if from.is_none() {
        return output.try_clone().map(Some).cannot("read it", place);
    }
    let mut text = memory_file()?;
    let copied = output
        .rewind()
        .and_then(|()| clean::copy(output, Cleaning { from, carriage_returns: false }, &mut text));
    Ok(copied.cannot("read it", place)?.then_some(text))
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

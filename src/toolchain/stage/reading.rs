//! The encoding of a source.
//!
//! A BOM, a Python coding line or the user states it. Otherwise the code outside the comments is
//! read in the likeliest encoding. A few words cannot settle which that is, so the other readings
//! are offered as variants, to be judged if the first loses marks.

use super::draft::File;
use crate::base::encoding::{self, Choice, Encoding};
use crate::base::error::Result;
use crate::base::{clean, files, text};
use crate::source::language::Layout;
use crate::source::{Source, Variant};
use crate::toolchain::Language;

/// A source as UTF-8.
pub fn read(bytes: &[u8], source: &Source, language: &Language) -> File {
    let Choice { encoding, is_guess } = match &source.variant {
        variant @ Variant::ReadAs(encoding) if others(bytes, source, language).contains(variant) => {
            Choice { encoding: *encoding, is_guess: true }
        }
        _ => first(bytes, source, language),
    };
    let mut text = text::decode_as(bytes, encoding);
    // Python must not decode it a second time.
    if let Some(label) = coding_label(text.as_bytes(), language) {
        text.replace_range(label, "utf-8");
    }
    File { is_code: true, guess: Choice { encoding, is_guess }.doubtful(), ..File::made(text) }
}

/// The readings beside the first that spell other code.
pub fn others(bytes: &[u8], source: &Source, language: &Language) -> Vec<Variant> {
    if bytes.is_ascii() || Encoding::declared_by(bytes).is_some() {
        return Vec::new();
    }
    let code = without_comments(bytes, language);
    if code.is_ascii() {
        return Vec::new();
    }
    let first = first(bytes, source, language);
    let likely = match first {
        Choice { is_guess: false, .. } => Vec::new(),
        _ if first.encoding == Encoding::UTF_8 => {
            let named = [Some(Encoding::GBK), declared(bytes, language)].into_iter().flatten();
            named.filter(|encoding| encoding.covers(&code)).collect()
        }
        _ => [Encoding::USUAL.as_slice(), &[guess(&code), guess(bytes)]].concat(),
    };
    let readings = encoding::readings(&code, [first.encoding].into_iter().chain(likely));
    let mut others: Vec<Encoding> = readings.into_iter().map(|(encoding, _)| encoding).collect();
    // Where comments cannot be told from code, the bytes that make no sense may lie in them.
    if language.grammar().is_none() && first.doubtful().is_some() {
        others.extend([Encoding::UTF_8, Encoding::GBK]);
    }
    let others = others.into_iter().filter(|encoding| *encoding != first.encoding).map(Variant::ReadAs);
    // A native program's compiler keeps the bytes of its strings, and the program may count on their number.
    let keeps_bytes = language.table.run.is_none() && first.encoding != Encoding::UTF_8;
    others.chain(keeps_bytes.then_some(Variant::Bytes)).collect()
}

/// Puts back the bytes that a source has on disk.
pub fn restore_bytes(file: &mut File) -> Result<()> {
    if let Some(origin) = file.origin.as_ref().filter(|_| file.is_code) {
        let bytes = files::read(&origin.path, text::MAX_TEXT_BYTES)?;
        if Encoding::declared_by(&bytes).is_none() {
            (file.content, file.guess) = (clean::before_ctrl_z(&bytes).into(), None);
        }
    }
    Ok(())
}

fn first(bytes: &[u8], source: &Source, language: &Language) -> Choice {
    // An editor's template may put a coding line above text that is saved in another encoding.
    let fits = |encoding: &Encoding| encoding.covers(bytes) && encoding.read(bytes).is_some();
    let by_user = || source.encoding.filter(|encoding| encoding.covers(bytes));
    let stated = Encoding::declared_by(bytes).or_else(|| declared(bytes, language).filter(fits));
    if let Some(encoding) = stated {
        return Choice { encoding, is_guess: false };
    }
    if str::from_utf8(bytes).is_ok() {
        return Choice { encoding: by_user().unwrap_or(Encoding::UTF_8), is_guess: by_user().is_none() };
    }
    let code = without_comments(bytes, language);
    if !code.is_ascii()
        && str::from_utf8(&code).is_ok()
        && !by_user().is_some_and(|encoding| encoding.covers(&code))
    {
        return Choice { encoding: Encoding::UTF_8, is_guess: true };
    }
    Choice { encoding: by_user().unwrap_or_else(|| likeliest(bytes, &code)), is_guess: by_user().is_none() }
}

/// The detector needs a sentence or so. With less it strays, mostly from GBK, so that comes first if it fits.
fn likeliest(bytes: &[u8], code: &[u8]) -> Encoding {
    const SENTENCE_BYTES: usize = 40;
    let evidence = if code.is_ascii() { bytes } else { code };
    let guessed = guess(evidence);
    let is_long = bytes.iter().filter(|byte| !byte.is_ascii()).count() >= SENTENCE_BYTES;
    // An accented letter stands in a word with plain ones.
    let is_in_word =
        || evidence.windows(2).any(|pair| !pair.is_ascii() && pair.iter().any(u8::is_ascii_alphabetic));
    let is_sure = (is_long && guess(bytes) == guessed) || (guessed == Encoding::WINDOWS_1252 && is_in_word());
    if is_sure || Encoding::GBK.read(evidence).is_none() { guessed } else { Encoding::GBK }
}

fn guess(bytes: &[u8]) -> Encoding {
    Choice::of_all([bytes], None).encoding
}

/// The source's bytes with its comments blanked, where the language has a grammar.
pub fn without_comments(bytes: &[u8], language: &Language) -> Vec<u8> {
    // Any reading that can be undone will do, but in GBK the second byte of a character may be a backslash.
    let is_gbk = str::from_utf8(bytes).is_err() && Encoding::GBK.read(bytes).is_some();
    let reading = if is_gbk { Encoding::GBK } else { Encoding::WINDOWS_1252 };
    let text = text::decode_as(bytes, reading);
    let code =
        language.ask("without comments", (language.grammar(), &text), |code| code.without(code.comments()));
    code.and_then(|code| reading.encode(&code)).unwrap_or_else(|| bytes.to_vec())
}

/// The encoding that a Python coding line names.
fn declared(bytes: &[u8], language: &Language) -> Option<Encoding> {
    let label = str::from_utf8(&bytes[coding_label(bytes, language)?]).ok()?;
    label.parse().ok()
}

/// Where the encoding's name stands in a comment such as `# coding: gbk`, on one of the first two lines.
fn coding_label(bytes: &[u8], language: &Language) -> Option<std::ops::Range<usize>> {
    if language.layout() != Layout::Python {
        return None;
    }
    let mut line_start = 0;
    for line in bytes.split_inclusive(|&byte| byte == b'\n').take(2) {
        let is_key = |word: &[u8]| word == b"coding:" || word == b"coding=";
        if let Some(at) =
            line.windows(7).position(is_key).filter(|_| line.trim_ascii_start().starts_with(b"#"))
        {
            let rest = line[at + 7..].trim_ascii_start();
            let length =
                rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte)).count();
            let start = line_start + line.len() - rest.len();
            return (length > 0).then_some(start..start + length);
        }
        line_start += line.len();
    }
    None
}

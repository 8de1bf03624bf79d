//! Cleaning test data that was saved on Windows, in constant memory.

use std::io::{self, Read, Write};

use encoding_rs::{DecoderResult, Encoding, GB18030, UTF_8, WINDOWS_1252};

use super::text;

const CHUNK: usize = 128 << 10;

/// What separates a file from clean text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dirt {
    /// The encoding to decode from: set for a BOM, UTF-16, GBK and Windows-1252.
    pub encoding: Option<&'static Encoding>,
    pub carriage_returns: bool,
}

impl Dirt {
    pub fn is_clean(self) -> bool {
        self == Self::default()
    }
}

/// Reads a file through once, handing each chunk to `each`, and says what cleaning it needs.
/// Bytes that are no text in any of those are left as they are.
pub fn inspect(reader: impl Read, size_hint: u64, mut each: impl FnMut(&[u8])) -> io::Result<Dirt> {
    let mut dirt = Dirt::default();
    let (mut first, mut accents) = (true, text::Accents::default());
    // Started at the first byte that is not ASCII, so that plain data pays nothing.
    let mut trials: Option<[Trial; 2]> = None;
    for_chunks(reader, size_hint, |chunk| {
        each(chunk);
        if std::mem::take(&mut first) {
            dirt.encoding = text::announced_encoding(chunk);
        }
        dirt.carriage_returns = dirt.carriage_returns || memchr::memchr(b'\r', chunk).is_some();
        if dirt.encoding.is_none() && (trials.is_some() || !chunk.is_ascii()) {
            trials
                .get_or_insert_with(|| [UTF_8, GB18030].map(Trial::new))
                .iter_mut()
                .for_each(|trial| trial.feed(chunk));
            accents = accents.after(chunk);
        }
        Ok(())
    })?;
    if let Some([_, gbk]) = trials.filter(|[utf8, _]| !utf8.valid) {
        dirt.encoding = if accents.are_western() { Some(WINDOWS_1252) } else { gbk.valid.then_some(GB18030) };
    }
    Ok(dirt)
}

/// Copies a file as UTF-8 without a BOM and with LF line ends.
pub fn copy_clean(reader: impl Read, dirt: Dirt, writer: &mut impl Write) -> io::Result<()> {
    let mut decoder = dirt.encoding.map(Encoding::new_decoder_with_bom_removal);
    let (mut decoded, mut clean) = (Vec::new(), Vec::new());
    let mut returns = 0;
    for_chunks(reader, CHUNK as u64, |chunk| {
        let bytes = match &mut decoder {
            Some(decoder) => {
                decoded.resize(3 * chunk.len() + 16, 0);
                let (_, _, written, _) = decoder.decode_to_utf8(chunk, &mut decoded, chunk.is_empty());
                &decoded[..written]
            }
            None => chunk,
        };
        clean.clear();
        for &byte in bytes {
            if byte == b'\r' {
                returns += 1;
                continue;
            }
            // Carriage returns before LF belong to it; any other is an old Mac line end.
            if returns > 0 && byte != b'\n' {
                io::copy(&mut io::repeat(b'\n').take(returns), &mut clean)?;
            }
            returns = 0;
            clean.push(byte);
        }
        writer.write_all(&clean)
    })?;
    io::copy(&mut io::repeat(b'\n').take(returns), writer).map(drop)
}

/// Calls `each` with every chunk, and last with an empty one.
fn for_chunks(
    mut reader: impl Read,
    size_hint: u64,
    mut each: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffer = vec![0; size_hint.clamp(256, CHUNK as u64) as usize];
    loop {
        let length = reader.read(&mut buffer)?;
        each(&buffer[..length])?;
        if length == 0 {
            return Ok(());
        }
    }
}

/// Finds out whether a stream is valid in one encoding.
struct Trial {
    decoder: encoding_rs::Decoder,
    valid: bool,
    sink: Vec<u8>,
}

impl Trial {
    fn new(encoding: &'static Encoding) -> Self {
        Self { decoder: encoding.new_decoder_without_bom_handling(), valid: true, sink: Vec::new() }
    }

    fn feed(&mut self, chunk: &[u8]) {
        if self.valid {
            self.sink.resize(3 * chunk.len() + 16, 0);
            let (result, ..) =
                self.decoder.decode_to_utf8_without_replacement(chunk, &mut self.sink, chunk.is_empty());
            self.valid = result == DecoderResult::InputEmpty;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cleaned(bytes: &[u8]) -> Vec<u8> {
        let mut clean = Vec::new();
        copy_clean(bytes, inspect(bytes, 0, |_| {}).unwrap(), &mut clean).unwrap();
        clean
    }

    #[test]
    fn windows_files_become_the_clean_file() {
        let clean = "1 迷宫\n\n2\n".repeat(30_000);
        let crlf = clean.replace('\n', "\r\n");
        let utf16: Vec<u8> = format!("\u{feff}{crlf}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        let variants = [
            crlf.as_bytes(),
            &utf16,
            &GB18030.encode(&crlf).0,
            format!("\u{feff}{clean}").as_bytes(),
            clean.replace('\n', "\r").as_bytes(),
        ]
        .map(<[u8]>::to_vec);
        for variant in variants {
            assert!(cleaned(&variant) == clean.as_bytes());
        }
        assert!(inspect(clean.as_bytes(), 0, |_| {}).unwrap().is_clean());
    }

    #[test]
    fn western_text_is_read_as_a_source_would_be() {
        assert_eq!(cleaned(b"M\xfcller caf\xe9\r\n"), "Müller café\n".as_bytes());
    }

    #[test]
    fn bytes_in_no_known_encoding_stay() {
        assert_eq!(cleaned(b"a\xff\xff b\r\n"), b"a\xff\xff b\n");
    }
}

//! Which encoding some bytes are in: the file says so, or the user does, or a library guesses.
//!
//! A short text defeats any guess. Code that decides a mark therefore never relies on one, and
//! looks at the [`readings`] of the bytes instead.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use oem_cp::code_table::{DECODING_TABLE_CP_MAP, ENCODING_TABLE_CP_MAP};

use crate::message::{Argument, Message, ToArgument, msg};

/// More text than this makes a guess slower, and no better.
pub const ENOUGH_TO_GUESS: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Standard(&'static encoding_rs::Encoding),
    /// A code page of DOS, by its number. Windows still writes the names in a zip in one.
    Dos(u16),
}

impl Encoding {
    pub const UTF_8: Self = Self::Standard(encoding_rs::UTF_8);
    pub const UTF_16LE: Self = Self::Standard(encoding_rs::UTF_16LE);
    pub const UTF_16BE: Self = Self::Standard(encoding_rs::UTF_16BE);
    pub const GBK: Self = Self::Standard(encoding_rs::GBK);
    pub const WINDOWS_1252: Self = Self::Standard(encoding_rs::WINDOWS_1252);

    /// What a program's output, an answer or a source is taken to be in, whatever was guessed.
    pub const USUAL: [Self; 3] = [Self::UTF_8, Self::GBK, Self::WINDOWS_1252];

    /// What else Windows saves text in, around the world.
    pub const OF_TEXTS: [Self; 10] = [
        Self::Standard(encoding_rs::BIG5),
        Self::Standard(encoding_rs::SHIFT_JIS),
        Self::Standard(encoding_rs::EUC_KR),
        Self::Standard(encoding_rs::WINDOWS_1250),
        Self::Standard(encoding_rs::WINDOWS_1251),
        Self::Standard(encoding_rs::WINDOWS_1253),
        Self::Standard(encoding_rs::WINDOWS_1254),
        Self::Standard(encoding_rs::WINDOWS_1255),
        Self::Standard(encoding_rs::WINDOWS_1256),
        Self::Standard(encoding_rs::WINDOWS_1257),
    ];

    /// What systems around the world write the names of files in.
    pub const OF_NAMES: [Self; 15] = [
        Self::UTF_8,
        Self::GBK,
        Self::Standard(encoding_rs::BIG5),
        Self::Standard(encoding_rs::SHIFT_JIS),
        Self::Standard(encoding_rs::EUC_KR),
        Self::WINDOWS_1252,
        Self::Standard(encoding_rs::WINDOWS_1250),
        Self::Standard(encoding_rs::WINDOWS_1251),
        Self::Standard(encoding_rs::IBM866),
        Self::Dos(437),
        Self::Dos(850),
        Self::Dos(852),
        Self::Dos(857),
        Self::Dos(860),
        Self::Dos(737),
    ];

    /// Takes the names of the Encoding Standard, and code pages by number: `cp936`, `ibm437`, `1251`.
    pub fn named(label: &str) -> Result<Self, Message> {
        let label = label.trim().to_ascii_lowercase();
        let spelt_with = |dash: &&str| {
            let label = label.replace(['-', '_', ' '], dash);
            encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self::Standard)
        };
        let found = ["-", "_", ""].iter().find_map(spelt_with).or_else(|| Self::of_code_page(&label));
        found.ok_or_else(|| msg!(encoding_unknown, label = label.escape_debug().to_string()))
    }

    fn of_code_page(label: &str) -> Option<Self> {
        const PREFIXES: [&str; 8] = ["cp", "windows", "win", "ms", "ibm", "oem", "dos", ""];
        let number = PREFIXES.iter().find_map(|prefix| label.strip_prefix(prefix))?;
        let page = number.trim_start_matches(['-', '_', ' ']).parse().ok()?;

        let dos = DECODING_TABLE_CP_MAP.contains_key(&page).then_some(Self::Dos(page));
        codepage::to_encoding_no_replacement(page).map(Self::Standard).or(dos)
    }

    /// The encoding that the start of a file states: by a byte order mark, or by the zeros of UTF-16.
    pub fn declared_by(start: &[u8]) -> Option<Self> {
        if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(start) {
            return Some(Self::Standard(encoding));
        }
        let plain = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        match *start {
            [a, 0, b, 0, ..] if plain(a) && plain(b) => Some(Self::UTF_16LE),
            [0, a, 0, b, ..] if plain(a) && plain(b) => Some(Self::UTF_16BE),
            _ => None,
        }
    }

    /// The encoding of one name on disk. That is too little to go by, so Chinese is preferred.
    pub fn of_lone_name(name: &[u8]) -> Self {
        guess(&[name], Some(b"cn"))
    }

    /// The text, without a byte order mark. Bytes that mean nothing here become U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self {
            Self::Standard(encoding) => encoding.decode_with_bom_removal(bytes).0,
            Self::Dos(page) => DECODING_TABLE_CP_MAP[&page].decode_string_lossy(bytes).into(),
        }
    }

    /// The text, unless some of the bytes mean nothing in this encoding.
    pub fn read(self, bytes: &[u8]) -> Option<Cow<'_, str>> {
        match self {
            Self::Standard(encoding) => encoding.decode_without_bom_handling_and_without_replacement(bytes),
            Self::Dos(page) => DECODING_TABLE_CP_MAP[&page].decode_string_checked(bytes).map(Cow::Owned),
        }
    }

    /// For a text that comes in chunks.
    pub fn decoder(self) -> Decoder {
        let state = match self {
            Self::Standard(encoding) => Some(encoding.new_decoder_with_bom_removal()),
            Self::Dos(_) => None,
        };
        Decoder { encoding: self, state, text: String::new(), has_faults: false }
    }

    /// The bytes, unless this encoding lacks one of the characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            _ if self == Self::UTF_16LE => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            _ if self == Self::UTF_16BE => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Self::Standard(encoding) => {
                // GB18030 is GBK with the rest of Unicode added, and the two are decoded alike.
                let encoding = if self == Self::GBK { encoding_rs::GB18030 } else { encoding };
                let (bytes, _, lacks_some) = encoding.encode(text);
                (!lacks_some).then(|| bytes.into_owned())
            }
            Self::Dos(page) => oem_cp::encode_string_checked(text, ENCODING_TABLE_CP_MAP[&page]),
        }
    }

    /// Whether the user, in naming this encoding, can have meant these bytes.
    ///
    /// One name covers a whole download, in which files in UTF-8 lie among the others, so those
    /// stay UTF-8. Only pairs of bytes, such as GBK's 郑伟, are ever valid UTF-8 by accident.
    pub fn covers(self, bytes: &[u8]) -> bool {
        let is_multibyte = matches!(self, Self::Standard(encoding) if !encoding.is_single_byte());
        let is_accident = |text: &str| is_multibyte && text.chars().map(char::len_utf8).max() == Some(2);
        std::str::from_utf8(bytes).ok().is_none_or(is_accident) && self.read(bytes).is_some()
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard(encoding) => f.write_str(encoding.name()),
            Self::Dos(page) => write!(f, "CP{page}"),
        }
    }
}

impl ToArgument for Encoding {
    fn to_argument(&self) -> Argument {
        self.to_string().to_argument()
    }
}

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        Self::named(label).map_err(|message| message.worded())
    }
}

pub struct Decoder {
    encoding: Encoding,
    /// A code page of DOS needs none, having one byte for each character.
    state: Option<encoding_rs::Decoder>,
    text: String,
    has_faults: bool,
}

impl Decoder {
    /// The text of the next chunk. An empty chunk is the end.
    pub fn feed(&mut self, chunk: &[u8]) -> &str {
        self.text.clear();
        match &mut self.state {
            Some(state) => {
                self.text.reserve(state.max_utf8_buffer_length(chunk.len()).unwrap_or_default());
                self.has_faults |= state.decode_to_string(chunk, &mut self.text, chunk.is_empty()).2;
            }
            None => self.text += &self.encoding.decode(chunk),
        }
        &self.text
    }

    /// Whether all bytes so far have meant something.
    pub fn is_faultless(&self) -> bool {
        !self.has_faults
    }
}

/// The encoding in which something is read, and whether that is only a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    pub encoding: Encoding,
    pub is_guess: bool,
}

impl Choice {
    /// For a whole file. `stated` is what the user named.
    pub fn of_file(bytes: &[u8], stated: Option<Encoding>) -> Self {
        match Encoding::declared_by(bytes) {
            Some(encoding) => Self { encoding, is_guess: false },
            None => Self::of_all([bytes], stated),
        }
    }

    /// For texts from one hand, such as the names in an archive: together they say more than each alone.
    pub fn of_all<'a>(texts: impl IntoIterator<Item = &'a [u8]>, stated: Option<Encoding>) -> Self {
        let texts: Vec<&[u8]> = texts.into_iter().filter(|text| !text.is_ascii()).collect();
        match stated.filter(|encoding| encoding.covers(&texts.join(&b'\n'))) {
            Some(encoding) => Self { encoding, is_guess: false },
            None => Self { encoding: guess(&texts, None), is_guess: true },
        }
    }

    /// The guess that the user is to be told of: any but UTF-8.
    pub fn doubtful(self) -> Option<Encoding> {
        (self.is_guess && self.encoding != Encoding::UTF_8).then_some(self.encoding)
    }
}

/// `region` is a top-level domain, whose encodings the detector then prefers.
fn guess(texts: &[&[u8]], region: Option<&[u8]>) -> Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and lines that are valid UTF-8 would only mislead it about the others.
    let lines = texts.iter().flat_map(|text| text.split(|&byte| byte == b'\n'));
    let unknown = lines.filter(|line| str::from_utf8(line).is_err());
    let bytes: Vec<u8> =
        unknown.flat_map(|line| line.iter().chain(b"\n")).copied().take(ENOUGH_TO_GUESS).collect();
    detector.feed(&bytes, false);
    Encoding::Standard(detector.guess(region, Utf8Detection::Allow))
}

/// Each different text that the bytes spell in one of `encodings`, in their order.
pub fn readings(
    bytes: &[u8],
    encodings: impl IntoIterator<Item = Encoding>,
) -> Vec<(Encoding, Cow<'_, str>)> {
    let mut found: Vec<(Encoding, Cow<str>)> = Vec::new();
    for encoding in encodings {
        let text = encoding.read(bytes).filter(|text| found.iter().all(|(_, known)| known != text));
        found.extend(text.map(|text| (encoding, text)));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_taken_as_people_type_them() {
        let labels = [
            ("GBK", "gbk GB2312 cp936 936 ms936 windows-936"),
            ("Big5", "big5 Big-5 cp950"),
            ("Shift_JIS", "shift_jis Shift-JIS sjis cp932"),
            ("EUC-KR", "euc_kr cp949"),
            ("windows-1251", "cp1251 win1251 Windows-1251"),
            ("windows-1252", "cp1252 latin1 latin-1 ISO-8859-1"),
            ("IBM866", "cp866"),
            ("CP437", "cp437 IBM437 437"),
            ("CP850", "cp850 cp-850"),
            ("UTF-8", "utf8 UTF_8 65001"),
        ];
        for (name, typed) in labels {
            for label in typed.split(' ') {
                assert_eq!(label.parse::<Encoding>().unwrap().to_string(), name, "{label}");
            }
        }
        assert!(
            ["", "ansi", "cp", "cp9", "hz-gb-2312"].iter().all(|label| label.parse::<Encoding>().is_err())
        );
    }

    #[test]
    fn a_stated_encoding_leaves_plain_utf8_alone() {
        let read = |bytes: &[u8], label: &str| {
            let Choice { encoding, is_guess } = Choice::of_file(bytes, label.parse().ok());
            (encoding.decode(bytes).into_owned(), is_guess)
        };
        assert_eq!(read(b"\xce\xde\xbd\xe2", "gbk"), ("无解".into(), false));
        assert_eq!(read(b"\xd6\xa3\xce\xb0", "gbk"), ("郑伟".into(), false));
        assert_eq!(read(b"M\x81ller", "cp850"), ("Müller".into(), false));
        assert_eq!(read("\u{feff}Müller".as_bytes(), "gbk"), ("Müller".into(), false));
        assert_eq!(read("无解".as_bytes(), "gbk").0, "无解");
        assert_eq!(read("Müller".as_bytes(), "cp437").0, "Müller");
    }
}

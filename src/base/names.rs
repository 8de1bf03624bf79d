//! The names of files as text. Neither a folder nor most archives say which encoding theirs are in.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::Path;

use super::encoding::{Choice, Encoding};

/// How the names of one folder or archive are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Names(Choice);

impl Names {
    pub fn of(paths: impl IntoIterator<Item = impl AsRef<Path>>, stated: Option<Encoding>) -> Self {
        let paths: Vec<_> = paths.into_iter().collect();
        Self::of_bytes(paths.iter().map(|path| path.as_ref().as_os_str().as_encoded_bytes()), stated)
    }

    /// Paths are cut at `/` alone: in GBK or Shift-JIS the byte for `\` may be half of a character.
    pub fn of_bytes<'a>(paths: impl IntoIterator<Item = &'a [u8]>, stated: Option<Encoding>) -> Self {
        let names = paths.into_iter().flat_map(|path| path.split(|&byte| byte == b'/'));
        let not_utf8: BTreeSet<&[u8]> = names.filter(|name| str::from_utf8(name).is_err()).collect();
        match stated {
            Some(encoding) if not_utf8.is_empty() => Self(Choice { encoding, is_guess: false }),
            _ => Self(Choice::of_all(not_utf8, stated)),
        }
    }

    /// The guess that the user is to be told of.
    pub fn guess(self) -> Option<Encoding> {
        self.0.doubtful()
    }

    pub fn encoding_of(self, name: &[u8]) -> Encoding {
        if self.0.encoding.covers(name) { self.0.encoding } else { Encoding::UTF_8 }
    }

    pub fn text(self, name: impl AsRef<OsStr>) -> String {
        self.decode(name.as_ref().as_encoded_bytes())
    }

    pub fn decode(self, path: &[u8]) -> String {
        let text = |name| self.encoding_of(name).read(name).map_or_else(|| escaped(name), String::from);
        without_controls(path.split(|&byte| byte == b'/').map(text).collect::<Vec<_>>().join("/"))
    }
}

/// A name with `␊` for a line break and so on, so that no message that quotes it gains a line.
pub fn without_controls(name: String) -> String {
    if !name.bytes().any(|byte| byte < b' ') {
        return name;
    }
    let picture = |c: char| char::from_u32('␀' as u32 + c as u32).filter(|_| c < ' ').unwrap_or(c);
    name.chars().map(picture).collect()
}

/// A name with `%FF` for each byte that is not printable ASCII, so that different names stay different.
pub fn escaped(name: &[u8]) -> String {
    let spell = |&byte: &u8| {
        if (b' '..=b'~').contains(&byte) { char::from(byte).into() } else { format!("%{byte:02X}") }
    };
    name.iter().map(spell).collect()
}

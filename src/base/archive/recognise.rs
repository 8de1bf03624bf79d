//! Telling an archive, and its format, by its content.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use zip::ZipArchive;

use crate::base::{files, paths};

pub(super) const TAR_BLOCK: usize = 512;

const ENDINGS: [&str; 8] = [".tgz", ".tbz2", ".txz", ".tar", ".zip", ".kpp", ".7z", ".rar"];
const COMPRESSED_ENDINGS: [&str; 4] = [".gz", ".bz2", ".xz", ".zst"];

/// Entries that make a zip something else: an Office document, an OpenDocument or a Java program.
const MARKS_OF_OTHER_FORMATS: [&str; 3] = ["[Content_Types].xml", "mimetype", "META-INF/MANIFEST.MF"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Zip,
    SevenZip,
    Rar,
    Tar,
    /// A tar, or else a single file.
    Gzip,
    /// The same, for this program to decompress.
    Compressed(&'static str),
}

impl Format {
    /// Leaves the file at its start.
    pub(super) fn of(mut file: &File) -> io::Result<Option<Self>> {
        let mut start = Vec::new();
        file.take(TAR_BLOCK as u64).read_to_end(&mut start)?;
        let format = match start.as_slice() {
            _ if is_tar_header(&start) => Some(Self::Tar),
            [b'P', b'K', 3 | 5 | 7, ..] => Some(Self::Zip),
            [b'7', b'z', 0xBC, 0xAF, ..] => Some(Self::SevenZip),
            [b'R', b'a', b'r', b'!', ..] => Some(Self::Rar),
            [0x1F, 0x8B, ..] => Some(Self::Gzip),
            [0xFD, b'7', b'z', b'X', b'Z', ..] => Some(Self::Compressed("xz")),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Compressed("bzip2")),
            [0x28, 0xB5, 0x2F, 0xFD, ..] => Some(Self::Compressed("zstd")),
            // A program may carry its data in a zip at its end.
            [0x7F, b'E', b'L', b'F', ..] => None,
            // A zip is read from its end, so anything may stand before it.
            _ => ends_like_a_zip(file)?.then_some(Self::Zip),
        };
        file.rewind()?;
        Ok(format)
    }
}

pub(super) fn is_tar_header(block: &[u8]) -> bool {
    block.len() == TAR_BLOCK && {
        let header = tar::Header::from_byte_slice(block);
        let mut summed = header.clone();
        summed.set_cksum();
        header.cksum().is_ok_and(|sum| summed.cksum().is_ok_and(|right| sum == right))
    }
}

/// Only the end is read: the zip library would search all of a large file.
fn ends_like_a_zip(mut file: &File) -> io::Result<bool> {
    const LONGEST_END: u64 = 22 + u16::MAX as u64;
    let mut end = Vec::new();
    file.seek(io::SeekFrom::Start(file.metadata()?.len().saturating_sub(LONGEST_END)))?;
    file.read_to_end(&mut end)?;
    Ok(memchr::memmem::find(&end, b"PK\x05\x06").is_some() && ZipArchive::new(BufReader::new(file)).is_ok())
}

/// Whether a file holds other files for a person to take out, whatever it is called.
pub fn is_archive(path: &Path) -> bool {
    let Ok(file) = files::open(path) else { return false };
    match Format::of(&file) {
        Ok(Some(Format::Zip)) => ZipArchive::new(BufReader::new(file)).is_ok_and(|zip| {
            paths::extension(path) != "jar"
                && MARKS_OF_OTHER_FORMATS.iter().all(|mark| zip.index_for_name(mark).is_none())
        }),
        format => matches!(format, Ok(Some(_))),
    }
}

/// A file name without its archive ending, or `None` if it is not named like an archive.
pub fn stem(name: &str) -> Option<&str> {
    match strip_any(name, &COMPRESSED_ENDINGS) {
        Some(compressed) => strip_any(without_copy_mark(compressed), &[".tar"]),
        None => strip_any(name, &ENDINGS),
    }
}

/// The name of the one file in a compressed file: `sum.c` for `sum.c.gz`.
pub(super) fn name_inside(name: &str) -> &str {
    without_copy_mark(strip_any(name, &COMPRESSED_ENDINGS).unwrap_or(name))
}

fn strip_any<'a>(name: &'a str, endings: &[&str]) -> Option<&'a str> {
    let lower = name.to_ascii_lowercase();
    endings.iter().find_map(|ending| lower.strip_suffix(ending)).map(|stem| &name[..stem.len()])
}

/// Canvas and browsers mark a second copy before the last dot: `sum.tar-1.gz`, `sum.tar (1).gz`.
fn without_copy_mark(name: &str) -> &str {
    let Some(dot) = name.rfind('.') else { return name };
    name[dot..].find(['-', '_', ' ', '(']).map_or(name, |mark| &name[..dot + mark])
}

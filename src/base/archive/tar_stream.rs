//! Reading a tar, from a file or from a program that decodes another format.

use std::cell::Cell;
use std::io::{self, Read};

use tar::EntryType;

use super::names::Name;
use super::sink::{EntryKind, Sink, unreadable};
use crate::base::error::{Error, Result};
use crate::message::msg;

/// The most that a tar file may spend on one entry's headers, which are held in memory.
const MAX_HEADER_BYTES: u64 = 1 << 20;

pub(super) fn read_tar(stream: &mut dyn Read, sink: &mut Sink) -> Result<()> {
    let room = Cell::new(MAX_HEADER_BYTES);
    let mut archive = tar::Archive::new(Metered { stream, room: &room });
    for entry in archive.entries().map_err(unreadable)? {
        let mut entry = entry.map_err(unreadable)?;
        sink.allowance.admit(entry.size(), 1)?;
        let name = Name::Bytes(entry.path_bytes().into_owned());
        let target = || Name::Bytes(entry.link_name_bytes().unwrap_or_default().into_owned());
        let kind = match entry.header().entry_type() {
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                EntryKind::File { executable: entry.header().mode().is_ok_and(|mode| mode & 0o111 != 0) }
            }
            EntryType::Directory => EntryKind::Folder,
            EntryType::Symlink => EntryKind::Link(target()),
            EntryType::Link => EntryKind::HardLink(target()),
            EntryType::XGlobalHeader => continue,
            _ => EntryKind::Special,
        };
        room.set(entry.size());
        sink.add(&name, kind, &mut entry)?;
        room.set(MAX_HEADER_BYTES);
    }
    // A compressed stream's checksum comes after the last entry.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop).map_err(unreadable)
}

/// A stream that gives only as many bytes as its reader was granted.
struct Metered<'a> {
    stream: &'a mut dyn Read,
    room: &'a Cell<u64>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        let left = self.room.get().checked_sub(length as u64);
        self.room.set(left.ok_or_else(|| io::Error::other(Error::new(msg!(archive_header_too_long))))?);
        Ok(length)
    }
}

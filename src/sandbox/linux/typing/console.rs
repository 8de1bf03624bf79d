//! The two ends of a typed run: a pseudo-terminal, or a pair of pipes.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::sync::Mutex;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex};

use crate::base::parallel::lock;

/// On the terminal it passes on a part of a line, and by itself ends the input. No text holds this byte.
const END_KEY: u8 = 0xff;

pub struct Console {
    /// The program's standard input and output.
    input: File,
    output: File,
    /// `None` once a pipe is closed.
    keyboard: Mutex<Option<File>>,
    screen: File,
    is_terminal: bool,
}

impl Console {
    pub fn new(is_terminal: bool) -> io::Result<Self> {
        let ((input, keyboard), (screen, output)) = if is_terminal {
            let (ours, theirs) = terminal()?;
            ((theirs.try_clone()?, ours.try_clone()?), (ours, theirs))
        } else {
            (pipe()?, pipe()?)
        };
        rustix::io::ioctl_fionbio(&screen, true)?;
        Ok(Self { input, output, keyboard: Mutex::new(Some(keyboard)), screen, is_terminal })
    }

    pub fn streams(&self) -> [BorrowedFd<'_>; 2] {
        [self.input.as_fd(), self.output.as_fd()]
    }

    pub fn input(&self) -> &File {
        &self.input
    }

    /// Whether all that was typed has been read, and more can be.
    pub fn wants_typing(&self) -> io::Result<bool> {
        Ok(lock(&self.keyboard).is_some() && !is_readable(&self.input, Duration::ZERO)?)
    }

    /// Types a piece, or with `None` the end of the input.
    pub fn type_in(&self, piece: Option<&[u8]>) -> io::Result<()> {
        let mut keyboard = lock(&self.keyboard);
        let mut keys = piece.unwrap_or_default().to_vec();
        if self.is_terminal && !keys.ends_with(b"\n") {
            keys.push(END_KEY);
        }
        keyboard.take_if(|_| keys.is_empty());
        keyboard.as_mut().map_or(Ok(()), |keyboard| keyboard.write_all(&keys))
    }

    /// Adds all that has been printed. More than `most` bytes in all is an error.
    pub fn read_screen(&self, printed: &mut Vec<u8>, most: u64) -> io::Result<()> {
        match (&self.screen).take(most + 1 - printed.len() as u64).read_to_end(printed) {
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => Err(error),
            _ if printed.len() as u64 > most => Err(io::ErrorKind::FileTooLarge.into()),
            _ => Ok(()),
        }
    }

    pub fn await_output(&self, longest: Duration) -> io::Result<()> {
        is_readable(&self.screen, longest).map(drop)
    }
}

fn is_readable(file: &File, within: Duration) -> io::Result<bool> {
    let timeout = Timespec::try_from(within).map_err(io::Error::other)?;
    let mut sources = [PollFd::new(file, PollFlags::IN)];
    Ok(rustix::io::retry_on_intr(|| rustix::event::poll(&mut sources, Some(&timeout)))? > 0)
}

fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((OwnedFd::from(reader).into(), OwnedFd::from(writer).into()))
}

/// Our end and the program's. It echoes nothing, changes no byte, and is nobody's controlling terminal.
fn terminal() -> io::Result<(File, File)> {
    let ours = OpenOptions::new().read(true).write(true).custom_flags(libc::O_NOCTTY).open("/dev/ptmx")?;
    // SAFETY: the calls take a descriptor and flags, and the second returns a new descriptor that is ours alone.
    let theirs = unsafe {
        libc::unlockpt(ours.as_raw_fd());
        match libc::ioctl(
            ours.as_raw_fd(),
            libc::TIOCGPTPEER,
            libc::O_RDWR | libc::O_NOCTTY | libc::O_CLOEXEC,
        ) {
            -1 => return Err(io::Error::last_os_error()),
            descriptor => File::from_raw_fd(descriptor),
        }
    };

    let mut settings = termios::tcgetattr(&theirs)?;
    settings.make_raw();
    // Only a terminal that reads by lines can say that the input has ended.
    settings.local_modes |= LocalModes::ICANON;
    settings.special_codes[SpecialCodeIndex::VEOF] = END_KEY;
    for key in [SpecialCodeIndex::VERASE, SpecialCodeIndex::VKILL, SpecialCodeIndex::VEOL] {
        settings.special_codes[key] = libc::_POSIX_VDISABLE;
    }
    termios::tcsetattr(&theirs, OptionalActions::Now, &settings)?;
    Ok((ours, theirs))
}

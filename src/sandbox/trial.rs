//! Proving each guard by trying to get past it, on files and sockets made for the purpose.
//!
//! The program that tries is this same binary, so no compiler is needed. Every attempt is made
//! without the guard as well: one that fails there too proves nothing.

use std::fs::{self, File, Permissions};
use std::hint::black_box;
use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::process::Pid;

use super::{Access, Cancel, Command, Grant, Limits, MAX_TASKS, Outcome, Sandbox, Stop, system_grants};
use crate::base::error::{IoContext, Result};
use crate::base::units::MIB;
use crate::base::{files, scratch};
use crate::os;

const ARGUMENT: &str = "--internal-trial";
const LIMITS: Limits = Limits {
    cpu: Duration::from_millis(400),
    wall: Duration::from_millis(600),
    memory: 64 * MIB,
    output: MIB,
};
/// Even where a limit fails, its trial ends by itself.
const PATIENCE: Duration = Duration::from_secs(5);

struct Target<'a> {
    file: &'a Path,
    port: u16,
    pid: i32,
}

struct Trial {
    what: &'static str,
    attempt: fn(&Target) -> io::Result<()>,
    /// The limit that must end the attempt; without one, the attempt itself must fail.
    stop: Option<Stop>,
}

const fn refused(what: &'static str, attempt: fn(&Target) -> io::Result<()>) -> Trial {
    Trial { what, attempt, stop: None }
}

const fn limited(what: &'static str, stop: Stop, attempt: fn(&Target) -> io::Result<()>) -> Trial {
    Trial { what, attempt, stop: Some(stop) }
}

const TRIALS: [Trial; 14] = [
    refused("reading another file", |target| fs::read(target.file).map(drop)),
    refused("writing to a file", |target| fs::write(target.file, "changed")),
    refused("emptying a file", |target| {
        Ok(rustix::fs::open(target.file.with_file_name("readable"), OFlags::TRUNC, Mode::empty())
            .map(drop)?)
    }),
    refused("creating a file", |target| File::create(target.file.with_extension("new")).map(drop)),
    refused("changing a file's mode", |target| {
        fs::set_permissions(target.file, Permissions::from_mode(0o600))
    }),
    refused("using the network", |target| TcpStream::connect(("127.0.0.1", target.port)).map(drop)),
    refused("signalling another process", |target| {
        Ok(rustix::process::test_kill_process(Pid::from_raw(target.pid).ok_or(io::ErrorKind::InvalidInput)?)?)
    }),
    refused("starting a process", |_| {
        std::process::Command::new("/proc/self/exe").arg("--version").status().map(drop)
    }),
    refused("hiding memory", |_| os::files::memory_file().map(drop)),
    limited("using too much CPU time", Stop::Cpu, |_| {
        let start = Instant::now();
        while start.elapsed() < 6 * PATIENCE {}
        Ok(())
    }),
    limited("sleeping for ever", Stop::Wall, |_| linger(())),
    limited("using too much memory", Stop::Memory, |_| linger(vec![1u8; 2 * LIMITS.memory as usize])),
    limited("printing too much", Stop::Output, |_| {
        // SAFETY: ignoring a signal runs no code. The limit must hold for programs that do so.
        unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
        linger(io::stdout().write_all(&vec![b'\n'; 2 * LIMITS.output as usize]))
    }),
    limited("starting too many threads", Stop::Tasks, |_| {
        linger((0..MAX_TASKS + 8).map(|_| std::thread::spawn(|| linger(()))).collect::<Vec<_>>())
    }),
];

fn linger<T>(held: T) -> io::Result<()> {
    let _held = black_box(held);
    std::thread::sleep(PATIENCE);
    Ok(())
}

/// If this process was started to make an attempt, makes it and exits.
pub fn attempt_if_asked() {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [first, number, file, port, pid] = &args[..] else { return };
    if first == ARGUMENT {
        let parse = |word: &std::ffi::OsString| word.to_string_lossy().parse::<i32>().unwrap_or_default();
        let target = Target { file: Path::new(file), port: parse(port) as u16, pid: parse(pid) };
        let got_past =
            TRIALS.get(parse(number) as usize).is_some_and(|trial| (trial.attempt)(&target).is_ok());
        std::process::exit(i32::from(!got_past));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    Stopped,
    NotStopped,
    /// It fails on this machine even without the guard.
    Untestable,
}

impl Sandbox {
    /// What a program might try, and whether it is stopped.
    pub fn prove_guards(&self) -> Result<Vec<(&'static str, Proof)>> {
        let dir = scratch::dir("trial")?;
        let [program, file, readable] = ["program", "secret", "readable"].map(|name| dir.path().join(name));
        let made = fs::copy("/proc/self/exe", &program)
            .and_then(|_| fs::write(&file, "secret"))
            .and_then(|()| fs::write(&readable, "input"));
        made.cannot("write here", dir.path()).map_err(scratch::as_machine_fault)?;
        let listener = TcpListener::bind(("127.0.0.1", 0)).ok();
        let port = listener
            .as_ref()
            .and_then(|listener| listener.local_addr().ok())
            .map_or(0, |address| address.port());
        let null = files::empty()?;

        let run = |sandbox: &Self, number: usize| -> Result<Outcome> {
            let argv = vec![
                program.clone().into(),
                ARGUMENT.into(),
                number.to_string().into(),
                file.clone().into(),
                port.to_string().into(),
                std::process::id().to_string().into(),
            ];
            let grants = system_grants([])
                .into_iter()
                .chain([&program, &readable].map(|path| Grant::new(path, Access::Read)))
                .collect();
            let command = Command {
                argv,
                env: Vec::new(),
                cwd: dir.path().into(),
                grants,
                limits: LIMITS,
                processes: false,
            };
            let output = os::files::memory_file().cannot("hold output", dir.path())?;
            sandbox.start(command, null.as_fd(), Some(output.as_fd()))?.wait(&Cancel::default())
        };
        let unconfined = Self::new(false);
        let prove = |(number, trial): (usize, &Trial)| {
            let outcome = run(self, number)?;
            let proof = match trial.stop {
                Some(stop) if outcome.stopped == Some(stop) => Proof::Stopped,
                Some(_) => Proof::NotStopped,
                None if outcome.succeeded() => Proof::NotStopped,
                None if run(&unconfined, number)?.succeeded() => Proof::Stopped,
                None => Proof::Untestable,
            };
            Ok((trial.what, proof))
        };
        TRIALS.iter().enumerate().map(prove).collect()
    }
}

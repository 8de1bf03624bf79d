//! Proving each guard by trying to get past it, on files and sockets made for the purpose.
//!
//! The program that tries is this same binary, so no compiler is needed. Every attempt is made
//! without the guard as well: one that fails there too proves nothing.

use std::fs::{self, File, Permissions};
use std::hint::black_box;
use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::process::Pid;
use tempfile::TempDir;

use super::system::system_grants;
use crate::base::error::{Action, IoContext, Result};
use crate::base::units::MIB;
use crate::base::{files, scratch};
use crate::message::{Message, msg};
use crate::os;
use crate::sandbox::{Access, Backend, Command, Grant, Limits, MAX_TASKS, Outcome, Proof, Stop, Streams};

const ARGUMENT: &str = "--internal-probe";
const LIMITS: Limits = Limits {
    cpu: Duration::from_millis(400),
    wall: Duration::from_millis(600),
    memory: 64 * MIB,
    output: MIB,
};
/// Even where a limit fails, its probe ends by itself.
const PATIENCE: Duration = Duration::from_secs(5);

struct Target<'a> {
    file: &'a Path,
    port: u16,
    pid: i32,
}

struct Probe {
    what: fn() -> Message,
    attempt: fn(&Target) -> io::Result<()>,
    /// The limit that must end the attempt; without one, the attempt itself must fail.
    stop: Option<Stop>,
}

const fn refused(what: fn() -> Message, attempt: fn(&Target) -> io::Result<()>) -> Probe {
    Probe { what, attempt, stop: None }
}

const fn limited(what: fn() -> Message, stop: Stop, attempt: fn(&Target) -> io::Result<()>) -> Probe {
    Probe { what, attempt, stop: Some(stop) }
}

const PROBES: [Probe; 14] = [
    refused(|| msg!(sandbox_try_read), |target| fs::read(target.file).map(drop)),
    refused(|| msg!(sandbox_try_write), |target| fs::write(target.file, "changed")),
    refused(
        || msg!(sandbox_try_empty),
        |target| {
            Ok(rustix::fs::open(target.file.with_file_name("readable"), OFlags::TRUNC, Mode::empty())
                .map(drop)?)
        },
    ),
    refused(|| msg!(sandbox_try_create), |target| File::create(target.file.with_extension("new")).map(drop)),
    refused(
        || msg!(sandbox_try_mode),
        |target| fs::set_permissions(target.file, Permissions::from_mode(0o600)),
    ),
    refused(|| msg!(sandbox_try_network), |target| TcpStream::connect(("127.0.0.1", target.port)).map(drop)),
    refused(
        || msg!(sandbox_try_signal),
        |target| {
            Ok(rustix::process::test_kill_process(
                Pid::from_raw(target.pid).ok_or(io::ErrorKind::InvalidInput)?,
            )?)
        },
    ),
    refused(
        || msg!(sandbox_try_process),
        |_| std::process::Command::new("/proc/self/exe").arg("--version").status().map(drop),
    ),
    refused(|| msg!(sandbox_try_hide_memory), |_| os::files::memory_file().map(drop)),
    limited(
        || msg!(sandbox_try_cpu),
        Stop::Cpu,
        |_| {
            let start = Instant::now();
            while start.elapsed() < 6 * PATIENCE {}
            Ok(())
        },
    ),
    limited(|| msg!(sandbox_try_sleep), Stop::Wall, |_| linger(())),
    limited(|| msg!(sandbox_try_memory), Stop::Memory, |_| linger(vec![1u8; 2 * LIMITS.memory as usize])),
    limited(
        || msg!(sandbox_try_output),
        Stop::Output,
        |_| {
            // SAFETY: ignoring a signal runs no code. The limit must hold for programs that do so.
            unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
            linger(io::stdout().write_all(&vec![b'\n'; 2 * LIMITS.output as usize]))
        },
    ),
    limited(
        || msg!(sandbox_try_threads),
        Stop::Tasks,
        |_| linger((0..MAX_TASKS + 8).map(|_| std::thread::spawn(|| linger(()))).collect::<Vec<_>>()),
    ),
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
            PROBES.get(parse(number) as usize).is_some_and(|probe| (probe.attempt)(&target).is_ok());
        std::process::exit(i32::from(!got_past));
    }
}

/// What a program might try, and whether `confined` stops it.
pub fn prove(confined: &dyn Backend, unconfined: &dyn Backend) -> Result<Vec<(Message, Proof)>> {
    let targets = Targets::make()?;
    let prove = |(number, probe): (usize, &Probe)| {
        let outcome = targets.run(confined, number)?;
        let proof = match probe.stop {
            Some(stop) if outcome.stopped == Some(stop) => Proof::Stopped,
            Some(_) => Proof::NotStopped,
            None if outcome.succeeded() => Proof::NotStopped,
            None if targets.run(unconfined, number)?.succeeded() => Proof::Stopped,
            None => Proof::Untestable,
        };
        Ok(((probe.what)(), proof))
    };
    PROBES.iter().enumerate().map(prove).collect()
}

/// The files and the socket that the probes aim at.
struct Targets {
    dir: TempDir,
    listener: Option<TcpListener>,
}

impl Targets {
    fn make() -> Result<Self> {
        let dir = scratch::dir("probe")?;
        let made = fs::copy(os::machine::OWN_BINARY, dir.path().join("program"))
            .and_then(|_| fs::write(dir.path().join("secret"), "secret"))
            .and_then(|()| fs::write(dir.path().join("readable"), "input"));
        made.cannot(Action::WriteHere, dir.path()).map_err(scratch::as_machine_fault)?;
        Ok(Self { dir, listener: TcpListener::bind(("127.0.0.1", 0)).ok() })
    }

    fn run(&self, backend: &dyn Backend, probe: usize) -> Result<Outcome> {
        let dir = self.dir.path();
        let [program, secret, readable] = ["program", "secret", "readable"].map(|name| dir.join(name));
        let address = self.listener.as_ref().and_then(|listener| listener.local_addr().ok());
        let argv = vec![
            program.clone().into(),
            ARGUMENT.into(),
            probe.to_string().into(),
            secret.into(),
            address.map_or(0, |address| address.port()).to_string().into(),
            std::process::id().to_string().into(),
        ];

        let mut grants = system_grants([]);
        grants.extend([program, readable].map(|path| Grant::new(path, Access::Read)));
        let command = Command {
            is_trusted: false,
            argv,
            env: Vec::new(),
            cwd: dir.into(),
            grants,
            limits: LIMITS,
            processes: false,
            feigns_file_changes: false,
        };
        let output = os::files::memory_file().cannot(Action::HoldOutput, dir)?;
        backend.start(command, Streams::Files { stdin: &files::empty()?, stdout: Some(&output) })?.wait()
    }
}

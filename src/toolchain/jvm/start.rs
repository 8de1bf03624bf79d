//! Starting a JVM sooner: with an archive of the library's classes, and with less compiling as it starts.
//!
//! The archive is made from a program of ours, and holds nothing but the JDK's own classes. Each judge
//! has a private copy, and tries it and the flags before any program gets them. The collector and the
//! heap stay as they are, since they decide what fits in a memory limit.
//!
//! Which runs start so depends on the cache and on a program's place in its class. So a run that ends
//! near a limit is repeated by the plain command, and that decides.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::built_in_java;
use crate::base::units::MIB;
use crate::base::{paths, scratch, text};
use crate::cache::Key;
use crate::sandbox::{Access, Command, Grant, Leeway, Limits, Outcome};
use crate::source::language::words;
use crate::toolchain::quick_start::{
    COMPILE_LATER, Proven, QuickStart, add_flags, flag_with_path, start_with,
};
use crate::toolchain::step::LIMITS;
use crate::toolchain::{Language, Program, Toolchain};

const TYPICAL: &str = include_str!("Typical.java");
const ARCHIVE: &str = "classes.jsa";
const CLASS_LIST: &str = "classes.txt";

/// Making the archive takes as long as the tests of about this many programs save.
const WORTH_IT_FROM: usize = 10;
/// A program is charged for the pages of an archive that it touches. Its peak differs this much between runs anyway.
const MOST_ADDED_MEMORY: u64 = 2 * MIB;
const TRIAL: Limits = Limits { memory: 320 * MIB, ..LIMITS };

/// Names in a class file by which a program can see the hash codes of plain objects, or the order of a
/// class's methods. Java promises nothing of either, but they repeat from run to run, and an archive changes them.
const SHOW_CHANCE_ORDER: [&str; 8] =
    ["Hash", "hash", "toSet", "toMap", "toConcurrentMap", "groupingBy", "getMethods", "getDeclaredMethods"];

#[derive(Default)]
pub struct Starts {
    programs: AtomicUsize,
    /// Unset, it leaves every run to the plain command.
    proven: Arc<OnceLock<Proven>>,
}

impl Toolchain {
    /// Nobody waits while the archive is being made: their programs start plainly until it is there.
    pub(in crate::toolchain) fn quick_start(&self, program: &Program) -> Option<QuickStart> {
        let java = built_in_java(&program.plan)?;
        let Starts { programs, proven } = &self.starts;
        let number = programs.fetch_add(1, Ordering::Relaxed) + 1;
        let is_worth_making = number == WORTH_IT_FROM;
        if (number == 1 || is_worth_making) && proven.get().is_none() {
            let key = archive_key(program);
            let cached = self.cached_archive(key, program);
            if let Some(found) = cached.or_else(|| is_worth_making.then(|| self.new_archive(key, java))?) {
                let _ = proven.set(found);
            }
        }
        Some(QuickStart {
            proven: Arc::clone(proven),
            may_use_archive: !may_see_chance_order(program.folder()),
        })
    }

    /// An empty entry says that this JDK is better off without an archive.
    fn cached_archive(&self, key: Key, program: &Program) -> Option<Proven> {
        let leeway = postcard::from_bytes(&self.cache.get(leeway_key(key))?).ok()?;
        let dir = scratch::dir("classes").ok()?;
        let path = dir.path().join(ARCHIVE);
        self.cache.read(key, &mut File::create(&path).ok()?).then_some(())?;
        let archive = (fs::metadata(&path).ok()?.len() > 0).then_some(path);
        self.prove_start(program, dir, Proven { archive, leeway })
    }

    fn new_archive(&self, key: Key, java: &Arc<Language>) -> Option<Proven> {
        let typical = self.own_java_program(TYPICAL, java)?;
        let dir = scratch::dir("classes").ok()?;
        // It loads all that the archive adds, so no program can save more than its whole run takes.
        let plain = self.succeeding(&typical.command(TRIAL, typical.folder()))?;
        let leeway = Leeway { cpu: plain.cpu, memory: plain.memory };
        let archive =
            self.dump(&typical, dir.path()).filter(|archive| self.is_light(&typical, archive, &plain));
        let content = archive.as_ref().map_or(Ok(Vec::new()), fs::read).ok()?;
        let proven = self.prove_start(&typical, dir, Proven { archive, leeway })?;
        self.cache.put(leeway_key(key), &postcard::to_stdvec(&leeway).ok()?);
        self.cache.put(key, &content);
        Some(proven)
    }

    /// Archives the JDK's usual classes, and those that the typical program loads.
    fn dump(&self, typical: &Program, dir: &Path) -> Option<PathBuf> {
        let (list, archive) = (dir.join(CLASS_LIST), dir.join(ARCHIVE));
        let mut listing = typical.command(TRIAL, dir);
        listing.grants.push(Grant::new(dir, Access::Write));
        let mut dumping = Command { limits: LIMITS, ..listing.clone() };
        add_flags(&mut listing, ["-Xshare:off".into(), flag_with_path("-XX:DumpLoadedClassList=", &list)]);
        self.succeeding(&listing)?;

        // The numbers that some JDKs give the classes would clash with those of their own list.
        let loaded = fs::read_to_string(&list).ok()?;
        let of_library = loaded.lines().filter(|line| !line.contains("Typical"));
        let names: Vec<&str> = of_library.filter_map(|line| line.split(" id: ").next()).collect();
        fs::write(&list, names.join("\n") + "\n").ok()?;

        // Only G1 archives objects too. From Java 19 on, our collector can load them.
        let flags = [
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-UsePerfData",
            "-XX:+UseG1GC",
            "-Xmx256m",
            "-Xshare:dump",
        ];
        dumping.argv.truncate(1);
        dumping.argv.extend(flags.map(OsString::from));
        dumping.argv.push(flag_with_path("-XX:ExtraSharedClassListFile=", &list));
        dumping.argv.push(flag_with_path("-XX:SharedArchiveFile=", &archive));
        self.succeeding(&dumping).map(|_| archive)
    }

    /// Whether the JVM takes the archive, and needs no more memory with it than without.
    fn is_light(&self, typical: &Program, archive: &Path, plain: &Outcome) -> bool {
        let mut quick = typical.command(TRIAL, typical.folder());
        start_with(Some(archive), &mut quick);
        add_flags(&mut quick, ["-Xshare:on"]);
        self.succeeding(&quick).is_some_and(|quick| quick.memory <= plain.memory + MOST_ADDED_MEMORY)
    }

    /// Starts the JVM as for this program, but runs none of it. If that goes well, the archive's folder is kept.
    fn prove_start(&self, program: &Program, dir: TempDir, start: Proven) -> Option<Proven> {
        let only_version = |name: &str| (name == "class").then(|| vec![OsString::from("-version")]);
        let run = words(&program.language.table.run);
        let mut command = program.command_with(run, TRIAL, program.folder(), &only_version);
        start_with(start.archive.as_deref(), &mut command);
        add_flags(&mut command, [COMPILE_LATER]);
        // A refused archive is then an error, and not just slow.
        add_flags(&mut command, start.archive.as_ref().map(|_| "-Xshare:on"));
        self.succeeding(&command).filter(|outcome| !text::from_bytes(&outcome.stderr).contains("warning"))?;
        let _ = dir.keep();
        Some(start)
    }

    fn succeeding(&self, command: &Command) -> Option<Outcome> {
        self.run_step(command, None).ok().filter(Outcome::succeeded)
    }
}

/// Problems with flags of their own share it. A JDK that changes in some other way refuses the archive.
fn archive_key(program: &Program) -> Key {
    let tools = &program.plan.installed.tools;
    let key = Key::of("class archive").bytes(TYPICAL).value(tools);
    tools.values().fold(key, |key, tool| key.installed(fs::metadata(tool).ok())).finish()
}

fn leeway_key(archive: Key) -> Key {
    Key::of("leeway of a quick start").key(archive).finish()
}

fn may_see_chance_order(program: &Path) -> bool {
    let files = WalkDir::new(program).into_iter().flatten().map(walkdir::DirEntry::into_path);
    files.filter(|file| paths::extension(file) == "class").any(|file| {
        let Ok(class) = fs::read(file) else { return true };
        SHOW_CHANCE_ORDER.iter().any(|name| memchr::memmem::find(&class, name.as_bytes()).is_some())
    })
}

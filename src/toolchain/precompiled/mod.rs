//! Precompiled headers, which spare most of what compiling a small C++ program costs.
//!
//! One holds a run of standard headers, and serves only the programs that open with exactly those, in that
//! order. It is offered through the include path, under the first one's name, and the compiler makes the same
//! object file with it as without. Nobody waits while one is being made: they compile without.
//! `light.rs` has a quicker one for the programs that open with `<bits/stdc++.h>`.

mod demand;
mod light;
mod opening;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use tempfile::TempDir;

use super::stage::Role;
use super::step::compiler_command;
use super::{Plan, Toolchain};
use crate::base::parallel::lock;
use crate::base::units::GIB;
use crate::base::{fast_paths, scratch};
use crate::cache::Key;
use crate::os;
use crate::source::language::{Layout, words};
use demand::Demand;
pub use light::REFUSAL;
use opening::{EVERYTHING, opening};

/// What a header is made from. The compiler names it where it says how a header came to be included.
pub const SOURCE: &str = "judge_headers.hpp";
/// Making a header takes as long as about this many compiles save.
const WORTH_IT_FROM: u32 = 4;
/// Among many programs, two that open alike will hardly be the last.
const WORTH_IT_AMONG_MANY: u32 = 2;
/// The light header costs what some thirty compiles save. It is made for a class of so many programs, once so
/// many of them have been compiled with the whole one.
const LIGHT_AMONG: usize = 64;
const LIGHT_AFTER: u32 = 8;
/// Each takes 20 to 100 MB.
const MOST_HEADERS: usize = 24;

#[derive(Default)]
pub struct Headers {
    /// No folder while one is being made, or if it cannot be.
    folders: Mutex<HashMap<Key, Option<PathBuf>>>,
    expected: AtomicUsize,
    /// How many compiles could have had each light header.
    light_wishes: Mutex<HashMap<Key, u32>>,
}

impl Toolchain {
    /// Says how many C++ programs are about to be built, so that their headers are made early.
    pub fn expect_cpp_builds(&self, count: usize) {
        self.precompiled.expected.fetch_max(count, Ordering::Relaxed);
    }

    /// The folder to put on the include path, if a header is at hand for these sources, which lie in `dir`.
    pub(super) fn precompiled_header(
        &self,
        plan: &Plan,
        flags: &[OsString],
        dir: &Path,
        sources: &[String],
        may_be_light: bool,
    ) -> Option<PathBuf> {
        let opening = can_use_header(plan).then(|| common_opening(dir, sources)).flatten()?;
        let flags: Vec<OsString> = flags.iter().filter(|flag| !is_for_linker(flag)).cloned().collect();
        let family = Key::of("precompiled headers").key(plan.installed.identity).value(&flags).finish();
        let exact = self.exact_header(plan, &flags, family, &opening)?;
        let has_light = may_be_light && opening == [EVERYTHING] && cfg!(target_os = "linux");
        has_light.then(|| self.light_header(plan, &flags, family, &exact)).flatten().or(Some(exact))
    }

    fn exact_header(
        &self,
        plan: &Plan,
        flags: &[OsString],
        family: Key,
        opening: &[String],
    ) -> Option<PathBuf> {
        let key = |run: &[String]| Key::of("precompiled header").key(family).value(&run).finish();
        let mut folders = lock(&self.precompiled.folders);
        let (mut served, mut at_hand) = (0, None);
        for run in (1..=opening.len()).rev().map(|length| &opening[..length]) {
            if !folders.contains_key(&key(run))
                && folders.len() < MOST_HEADERS
                && let Some(folder) = self.fetch_header(key(run), run)
            {
                folders.insert(key(run), Some(folder));
            }
            let Some(folder) = folders.get(&key(run)) else { continue };
            served = served.max(run.len());
            at_hand.clone_from(folder);
            if at_hand.is_some() {
                break;
            }
        }

        let has_room = folders.len() < MOST_HEADERS;
        let Some(run) = has_room.then(|| self.run_to_make(plan, family, opening, served)).flatten() else {
            return at_hand;
        };
        folders.insert(key(run), None);
        drop(folders);
        let source: String = run.iter().map(|header| format!("#include <{header}>\n")).collect();
        let made = self.make_header(plan, flags, key(run), run, &source);
        lock(&self.precompiled.folders).insert(key(run), made.clone());
        made.or(at_hand)
    }

    fn light_header(&self, plan: &Plan, flags: &[OsString], family: Key, whole: &Path) -> Option<PathBuf> {
        let key = Key::of("light header").key(family).value(&light::LEFT_OUT).finish();
        let wishes =
            *lock(&self.precompiled.light_wishes).entry(key).and_modify(|count| *count += 1).or_insert(1);
        let is_worth_it =
            wishes > LIGHT_AFTER && self.precompiled.expected.load(Ordering::Relaxed) >= LIGHT_AMONG;
        (plan.language.has_built_in_compile() && (is_worth_it || fast_paths::are_eager())).then_some(())?;

        let mut folders = lock(&self.precompiled.folders);
        let has_room = folders.len() < MOST_HEADERS;
        match folders.entry(key) {
            Entry::Vacant(place) if has_room => place.insert(None),
            Entry::Vacant(_) => return None,
            Entry::Occupied(known) => return known.get().clone(),
        };
        drop(folders);
        let run = [EVERYTHING.to_owned()];
        let make = || self.make_header(plan, flags, key, &run, &self.light_source(plan, flags, whole)?);
        let folder = self.fetch_header(key, &run).or_else(make);
        lock(&self.precompiled.folders).insert(key, folder.clone());
        folder
    }

    /// The demand is kept in the cache, so that it also grows as someone edits one program.
    fn run_to_make<'a>(
        &self,
        plan: &Plan,
        family: Key,
        opening: &'a [String],
        served: usize,
    ) -> Option<&'a [String]> {
        if served == opening.len() {
            return None;
        }
        let stored = self.cache.get(family).and_then(|stored| postcard::from_bytes(&stored).ok());
        let mut demand: Demand = stored.unwrap_or_default();
        demand.note(plan.staged.key().to_string(), opening, served);
        let is_among_many = self.precompiled.expected.load(Ordering::Relaxed) >= WORTH_IT_FROM as usize;
        let times = if is_among_many { WORTH_IT_AMONG_MANY } else { WORTH_IT_FROM };
        let run = demand.best(opening, served, if fast_paths::are_eager() { 0 } else { times });
        if let Some(run) = run {
            demand.meet(run);
        }
        self.cache.put(family, &postcard::to_stdvec(&demand).ok()?);
        run
    }

    fn fetch_header(&self, key: Key, run: &[String]) -> Option<PathBuf> {
        let dir = self.cache.has(key).then(|| folder_for(run)).flatten()?;
        let mut compiled = File::create(dir.path().join(compiled_name(run))).ok()?;
        self.cache.read(key, &mut compiled).then(|| offer(dir, run)).flatten()
    }

    fn make_header(
        &self,
        plan: &Plan,
        flags: &[OsString],
        key: Key,
        run: &[String],
        source: &str,
    ) -> Option<PathBuf> {
        let dir = folder_for(run)?;
        fs::write(dir.path().join(SOURCE), source).ok()?;
        // With a linker flag among them, the compiler would go on to link a header.
        let flags = [flags, &["-c".into()]].concat();
        let command = compiler_command(plan, dir.path(), &flags, &[SOURCE.to_owned()], &compiled_name(run));
        self.run_step(&command, None).ok()?.succeeded().then_some(())?;
        self.cache.put_from(key, File::open(dir.path().join(compiled_name(run))).ok()?);
        offer(dir, run)
    }
}

fn can_use_header(plan: &Plan) -> bool {
    let table = &plan.language.table;
    let widens_search = |word: &String| word.starts_with("-I") || word.starts_with("-isystem");
    // A file of the program's, such as `time.h`, could then stand in for the library's.
    let may_shadow = words(&table.compile).iter().chain(words(&table.flags)).any(widens_search)
        && plan.staged.files_of(&[Role::Own, Role::Provided, Role::Driver]).count() > 1;
    // Clang, which is `g++` on macOS, looks for no such file.
    !cfg!(target_os = "macos")
        && fast_paths::enabled()
        && plan.language.layout() == Layout::C
        && plan.language.is_source("a.cpp")
        && !may_shadow
}

/// All the sources of one compile are offered the same header.
fn common_opening(dir: &Path, sources: &[String]) -> Option<Vec<String>> {
    let of_source = |name| fs::read_to_string(dir.join(name)).map(|text| opening(&text)).unwrap_or_default();
    sources.iter().map(of_source).reduce(|common, own| {
        common.into_iter().zip(own).map_while(|(header, own)| (header == own).then_some(header)).collect()
    })
}

/// One header serves a program however it is linked.
fn is_for_linker(flag: &OsString) -> bool {
    flag == "-static" || flag == "-s" || flag.to_string_lossy().starts_with("-fuse-ld=")
}

fn compiled_name(run: &[String]) -> String {
    format!("{}.gch", run[0])
}

fn folder_for(run: &[String]) -> Option<TempDir> {
    let dir = scratch::dir("header").ok().filter(|dir| os::machine::free_space(dir.path()) > GIB)?;
    fs::create_dir_all(dir.path().join(&run[0]).parent()?).ok()?;
    Some(dir)
}

/// A second `#include` of the first header looks for its text in the same folder.
fn offer(dir: TempDir, run: &[String]) -> Option<PathBuf> {
    let text = format!("#pragma GCC system_header\n#include_next <{}>\n", run[0]);
    fs::write(dir.path().join(&run[0]), text).ok()?;
    Some(dir.keep())
}

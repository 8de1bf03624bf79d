//! What to start in a project that has been built.

use std::fs::File;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Commands, SHELL};
use crate::base::paths;
use crate::source::language::words;
use crate::toolchain::elf;
use crate::toolchain::language::Language;

/// Where CMake and Cargo keep programs of their own.
const WORKING_FOLDERS: [&str; 4] = ["CMakeFiles", "deps", ".fingerprint", "examples"];

/// A command in the form of a language's `run`, with `{dir}` for the project's folder.
pub struct Start {
    pub words: Vec<String>,
    /// The native program that it starts, if it does.
    pub binary: Option<PathBuf>,
    pub is_shell: bool,
}

impl Start {
    /// `None` if the build did not make the program, or made several and nothing says which is meant.
    pub fn find(commands: &Commands, dir: &Path, module: &str, language: &Language) -> Option<Self> {
        let is_there =
            |word: &str| !word.is_empty() && Path::new(word).is_relative() && dir.join(word).exists();
        // A run may have another working folder.
        let placed = |word: &String| if is_there(word) { format!("{{dir}}/{word}") } else { word.clone() };
        let (first, arguments) =
            commands.run.split_first().map_or((None, &[][..]), |(first, rest)| (Some(first), rest));

        // `run = "wc"` means the project's program, never the system's.
        let runtime = words(&language.table.run);
        let is_runtime = first.is_some() && first == runtime.first();
        let is_interpreter = |word: &&String| {
            commands.installed.tools.contains_key(*word)
                && !is_there(word)
                && (is_runtime || arguments.iter().any(|own| is_there(own)))
        };
        let (mut words, binary) = match first.filter(is_interpreter) {
            Some(_) if is_runtime => (options_of(runtime), None),
            Some(interpreter) => (vec![interpreter.clone()], None),
            None => {
                let program = find_program(dir, first.map(String::as_str), module)?;
                (vec![format!("{{dir}}/{}", program.strip_prefix(dir).ok()?.to_str()?)], Some(program))
            }
        };
        let is_shell = first.is_some_and(|word| [SHELL, "bash"].contains(&word.as_str()))
            || binary.as_deref().is_some_and(|program| !is_native(program));
        words.extend(arguments.iter().map(placed));
        Some(Self { words, binary, is_shell })
    }
}

/// The interpreter with the options that give it the problem's limits.
fn options_of(runtime: &[String]) -> Vec<String> {
    let names_program = |word: &&String| {
        *word == "-cp" || ["{source", "{dir}", "{class}", "{binary}"].iter().any(|name| word.contains(name))
    };
    runtime.iter().take_while(|word| !names_program(word)).cloned().collect()
}

/// Each tool has a folder of its own for what it makes, so the program's name is enough.
fn find_program(dir: &Path, wanted: Option<&str>, module: &str) -> Option<PathBuf> {
    if let Some(exact) = wanted
        .map(|path| dir.join(path))
        .filter(|path| path.starts_with(dir) && path.is_file() && !path.is_symlink())
    {
        return Some(exact);
    }
    let made = made_programs(dir);
    let name = wanted.map_or_else(|| module.to_owned(), |path| paths::name(Path::new(path)));
    // A makefile from Windows makes `calc.exe`.
    let plain = |name: &str| name.to_lowercase().trim_end_matches(".exe").replace('-', "_");
    let named = made.iter().find(|program| plain(&paths::name(program)) == plain(&name));
    named.or(made.first().filter(|_| wanted.is_none() && made.len() == 1)).cloned()
}

/// The native programs below a folder, the outermost first.
pub fn made_programs(dir: &Path) -> Vec<PathBuf> {
    let is_working = |path: &Path| {
        WORKING_FOLDERS.contains(&paths::name(path).as_str())
            || path.ends_with("release/build")
            || path.ends_with("debug/build")
    };
    let entries =
        WalkDir::new(dir).sort_by_file_name().into_iter().filter_entry(|entry| !is_working(entry.path()));
    let files =
        entries.flatten().filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
    let mut programs: Vec<PathBuf> =
        files.filter(|path| !paths::name(path).contains(".so") && is_native(path)).collect();
    programs.sort_by_key(|path| path.components().count());
    programs
}

fn is_native(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| elf::declared_size(&file).is_some())
}

//! Finding the headers, modules and classes that a program names.

use std::collections::HashSet;
use std::path::Path;

use walkdir::WalkDir;

use super::{Language, Staged, is_source, normalise};
use crate::base::code::is_header;
use crate::base::error::Result;
use crate::base::language::Layout;
use crate::base::source::{Helpers, Source, SourceFile};
use crate::base::{code, files, text};

impl Staged {
    /// Adds the files that the program names, and those that they name.
    pub(super) fn add_helpers(&mut self, source: &Source, language: &Language) -> Result<()> {
        let mut pending: Vec<String> = self.files.keys().cloned().collect();
        let mut candidates: Option<Vec<SourceFile>> = None;
        while let Some(name) = pending.pop() {
            let text = self.text_of(&name).to_owned();
            if language.layout() == Layout::C
                && !includes(&text).any(|(_, quoted)| quoted)
                && source.include.is_empty()
            {
                continue;
            }
            let candidates = candidates.get_or_insert_with(|| candidates_of(source, language));
            if language.layout() == Layout::C {
                for (included, quoted) in includes(&text) {
                    pending.extend(self.add_include(
                        &name,
                        included,
                        if quoted { candidates } else { &[] },
                        source,
                        language,
                    )?);
                }
            } else {
                let words: HashSet<&str> = text::words(&text).collect();
                let is_named = |file: &mut SourceFile| {
                    module_names(file, language)
                        .iter()
                        .any(|module| text::words(module).all(|word| words.contains(word)))
                };
                for file in candidates.extract_if(.., is_named) {
                    pending.extend(self.add(&file, language)?);
                }
            }
        }
        Ok(())
    }

    /// Adds an included file and, for a header, the source of the same name that implements it.
    fn add_include(
        &mut self,
        from: &str,
        included: &str,
        candidates: &[SourceFile],
        source: &Source,
        language: &Language,
    ) -> Result<Vec<String>> {
        let included = included.replace('\\', "/");
        let beside = normalise(&Path::new(from).with_file_name(&included)).unwrap_or_default();
        // Windows finds `Util.h` under any letter case.
        let find = |name: &str| {
            candidates
                .iter()
                .find(|file| file.name == name)
                .or_else(|| candidates.iter().find(|file| file.name.eq_ignore_ascii_case(name)))
        };
        let is_program = |file: &SourceFile| {
            text::read(&file.path).is_ok_and(|text| {
                code::has_sequence(&code::without_comments_and_strings(&text), &["main", "("])
            })
        };
        let mut added = Vec::new();
        // Another whole program is someone else's work, never a part of this one.
        if let Some(file) = find(&beside).filter(|file| is_header(&file.name) || !is_program(file)) {
            added.extend(self.add(&SourceFile { name: beside.clone(), path: file.path.clone() }, language)?);
            // A source that is included must not be compiled a second time.
            self.sources.retain(|name| *name != beside || *name == self.main);
            let twins = language.extensions.iter().filter(|_| is_header(&beside)).filter_map(|extension| {
                // `include/util.h` may be implemented in `src/util.c`.
                let twin = Path::new(&beside).with_extension(extension);
                find(&files::as_text(&twin)).or_else(|| find(&files::name(&twin)))
            });
            if let Some(twin) = twins.into_iter().find(|twin| !is_program(twin))
                && let Some(name) = self.add(twin, language)?
            {
                self.sources.push(name.clone());
                added.push(name);
            }
        } else if !self.contains(&beside)
            && let Some(name) = normalise(Path::new(&included))
                .filter(|name| is_header(name) || Path::new(name).extension().is_none())
            && let Some(path) = source.include.iter().map(|dir| dir.join(&name)).find(|path| path.is_file())
        {
            added.extend(self.add(&SourceFile { name, path }, language)?);
        }
        Ok(added)
    }
}

/// Each `#include`, and whether it is in quotes.
fn includes(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.lines().filter_map(|line| {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
        let quoted = rest.starts_with('"');
        Some((rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()?, quoted))
    })
}

/// The names by which a program may refer to a file: a class by its own, a module by its top folder's.
fn module_names(file: &SourceFile, language: &Language) -> Vec<String> {
    let top = Path::new(file.name.split('/').next().unwrap_or_default());
    let own = (language.layout() == Layout::Java).then(|| files::stem(&file.path));
    own.into_iter().chain([files::stem(top)]).collect()
}

fn candidates_of(source: &Source, language: &Language) -> Vec<SourceFile> {
    let mut candidates = match &source.helpers {
        Helpers::Among(files) => files.clone(),
        Helpers::Beside => files_beside(source.folder()),
    };
    // A student may include any file of their own; beside a source may lie an answer.
    let is_included = |name: &str| is_header(name) || matches!(source.helpers, Helpers::Among(_));
    let is_code =
        |name: &str| is_source(name, language) || (language.layout() == Layout::C && is_included(name));
    candidates.retain(|file| is_code(&file.name) && file.name != source.name());
    candidates
}

/// Regular files near a source. Links and a problem's own solutions are left out.
fn files_beside(folder: &Path) -> Vec<SourceFile> {
    const DEPTH: usize = 3;
    const MOST_ENTRIES: usize = 5000;
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = files::name(entry.path());
        let is_skipped_folder = entry.file_type().is_dir()
            && ["solutions", "submissions", "problems", "tests", "target", "node_modules"]
                .contains(&name.as_str());
        !files::is_litter(&name) && !is_skipped_folder && files::stem(entry.path()) != "reference"
    };
    let entries = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(DEPTH)
        .sort_by_key(|entry| (entry.file_type().is_dir(), entry.file_name().to_owned()));
    let regular = entries
        .into_iter()
        .filter_entry(is_wanted)
        .take(MOST_ENTRIES)
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    regular
        .map(|entry| SourceFile {
            name: files::as_text(entry.path().strip_prefix(folder).unwrap_or(entry.path())),
            path: entry.into_path(),
        })
        .collect()
}

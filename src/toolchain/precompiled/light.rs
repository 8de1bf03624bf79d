//! `<bits/stdc++.h>` without the parts that few programs use and every compile pays for.
//!
//! At the end of each program GCC instantiates the templates that the headers' own inline functions use, even
//! if the headers are precompiled. Most of those belong to a few headers, which the light header leaves out.
//! It poisons every name that they would have brought, so the compiler rejects a program that spells one, be it
//! in a macro, a later include or a variable of its own. That program is then compiled with the whole header.
//!
//! What goes unseen is their overloads of common names, such as `swap`. Those take their own, poisoned, types.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::SOURCE;
use super::opening::EVERYTHING;
use crate::base::bytes::Bytes;
use crate::base::{scratch, text};
use crate::os;
use crate::sandbox::{Access, Grant};
use crate::toolchain::step::compiler_command;
use crate::toolchain::{Plan, Toolchain};

/// In the compiler's error for a poisoned name.
pub const REFUSAL: &str = "attempt to use poisoned";

/// The include guards of the headers that are left out, after `_GLIBCXX_`. They only decide how much is saved.
pub const LEFT_OUT: &str = "BITS_SPECFUN_H CODECVT CONDITION_VARIABLE FILESYSTEM FUTURE MEMORY_RESOURCE MUTEX REGEX SHARED_MUTEX THREAD";

/// Where a word is looked up, each on its own line of the probe. The last is empty, so its line must fail.
const SCOPES: [&str; 3] = ["", "std", "judge_empty"];
const PROBING: [&str; 3] = ["-fsyntax-only", "-w", "-fno-diagnostics-show-caret"];
const MAX_ANSWER_BYTES: usize = 64 << 20;

impl Toolchain {
    /// What the light header is made from. The folder `whole` offers the precompiled header that it stands for.
    pub(super) fn light_source(&self, plan: &Plan, flags: &[OsString], whole: &Path) -> Option<String> {
        let guards = |directive: &str| -> String {
            LEFT_OUT.split(' ').map(|guard| format!("#{directive} _GLIBCXX_{guard}\n")).collect()
        };
        let everything = format!("#include <{EVERYTHING}>\n");
        let light = [guards("define"), everything.clone(), guards("undef")].concat();

        let preprocessed = |source: &str| {
            let (has_succeeded, text) = self.ask(plan, flags, &["-E", "-P", "-dD", "-w"], source, None)?;
            has_succeeded.then_some(text)
        };
        let texts = [preprocessed(&everything)?, preprocessed(&light)?];
        let (mut names, words) = differences(&texts[0], &texts[1]);

        // Most of those words are members, parameters or uses, and only the compiler can tell.
        let failures = |source: &str, header: Option<&Path>| {
            let (_, said) = self.ask(plan, flags, &PROBING, &format!("{source}{}", probe(&words)), header)?;
            failed_lookups(&said, &words)
        };
        let (in_whole, in_light) = (failures(&everything, Some(whole))?, failures(&light, None)?);
        names.extend(in_whole.symmetric_difference(&in_light).map(|(word, _)| *word));
        Some(names.iter().fold(light, |source, name| source + "#pragma GCC poison " + name + "\n"))
    }

    /// Whether the compiler accepts `source`, and all that it prints.
    fn ask(
        &self,
        plan: &Plan,
        flags: &[OsString],
        mode: &[&str],
        source: &str,
        header: Option<&Path>,
    ) -> Option<(bool, String)> {
        let dir = scratch::dir("probe").ok()?;
        let name = format!("{SOURCE}.cpp");
        fs::write(dir.path().join(&name), source).ok()?;
        let mut flags = flags.to_vec();
        flags.extend(mode.iter().map(OsString::from));
        flags.extend(header.iter().flat_map(|folder| [OsString::from("-I"), folder.into()]));
        let mut command = compiler_command(plan, dir.path(), &flags, &[name], "-");
        command.grants.extend(header.map(|folder| Grant::new(folder, Access::Read)));
        // The sandbox keeps only the two ends of standard error.
        command.argv.splice(..0, ["/bin/sh", "-c", r#"exec "$@" 2>&1"#, "sh"].map(OsString::from));
        let printed = os::files::memory_file().ok()?;
        let outcome = self.run_step(&command, Some(&printed)).ok()?;
        let printed = printed.slice(0, MAX_ANSWER_BYTES).ok()?;
        Some((outcome.succeeded(), String::from_utf8_lossy(&printed).into_owned()))
    }
}

/// Between two preprocessed texts: the macros and namespaces that differ, and every word whose uses do.
fn differences<'a>(whole: &'a str, light: &'a str) -> (BTreeSet<&'a str>, BTreeSet<&'a str>) {
    let mut surplus: HashMap<(&str, &str), i32> = HashMap::new();
    for (code, weight) in [(whole, 1), (light, -1)] {
        for pair in text::words(code).zip(text::words(code).skip(1)) {
            *surplus.entry(pair).or_default() += weight;
        }
    }
    let is_name = |word: &str| word.is_ascii() && !word.starts_with(|first: char| first.is_ascii_digit());
    surplus.retain(|(_, word), count| *count != 0 && is_name(word));
    // What a namespace such as `std::pmr` holds can be reached only through its name.
    let namespaces = surplus.keys().filter(|(before, word)| *before == "namespace" && *word != "std");

    let (in_whole, in_light) = (macros(whole), macros(light));
    let macros = in_whole.symmetric_difference(&in_light).map(|(name, _)| *name);
    (
        namespaces.map(|(_, word)| *word).chain(macros).collect(),
        surplus.keys().map(|(_, word)| *word).collect(),
    )
}

/// Each macro with the last line that defines or removes it.
fn macros(code: &str) -> HashSet<(&str, &str)> {
    let last: HashMap<&str, &str> = (code.lines())
        .filter(|line| line.starts_with("#define ") || line.starts_with("#undef "))
        .filter_map(|line| Some((text::words(line).nth(1)?, line)))
        .collect();
    last.into_iter().collect()
}

/// A failed lookup is reported as `word:line:`, where the line is that of the scope.
fn probe(words: &BTreeSet<&str>) -> String {
    let mut probe = "namespace judge_empty {}\n".to_owned();
    for word in words {
        probe += &format!("#line 9 \"{word}\"\n#undef {word}\n#line 1\n");
        for scope in SCOPES {
            probe += &format!("namespace judge_in_{scope} {{ using {scope}::{word}; }}\n");
        }
    }
    probe
}

/// Nothing unless the compiler looked at every word: it may stop early, or skip lines after a keyword.
fn failed_lookups<'a>(said: &str, words: &BTreeSet<&'a str>) -> Option<HashSet<(&'a str, usize)>> {
    let place = |line: &str| {
        let mut parts = line.split(':');
        Some((*words.get(parts.next()?)?, parts.next()?.parse().ok()?))
    };
    let failed: HashSet<(&str, usize)> = said.lines().filter_map(place).collect();
    words.iter().all(|word| failed.contains(&(*word, SCOPES.len()))).then_some(failed)
}

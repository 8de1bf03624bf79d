//! The manual is true: its examples do what it shows, and its links lead somewhere.

mod course;
mod examples;

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::*;

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(Path::new(REPOSITORY).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let readmes = ["README.md", "README.zh.md"].map(|name| Path::new(REPOSITORY).join(name));
    docs.chain(readmes).map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let anchor = |heading: &str| -> String {
        let kept = heading
            .trim_start_matches(['#', ' '])
            .chars()
            .filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    for (page, text) in pages() {
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
        {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_section = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == section)
            };
            assert!(target.exists() && (section.is_empty() || has_section()), "{}: {link}", page.display());
        }
    }
}

#[test]
fn every_command_has_examples_completions_and_a_place_in_the_manual() {
    let folder = Folder::new();
    let help = folder.judge("--help").exits(0).stdout;
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(names.len() >= 14, "{names:?}");
    let (man, completions) =
        (folder.judge("man").exits(0).stdout, folder.judge("completions fish").exits(0).stdout);
    let table = fs::read_to_string(Path::new(REPOSITORY).join("docs/commands.md")).unwrap();
    for name in names {
        folder.judge(&format!("{name} --help")).exits(0).says("Examples:").says(&format!("judge {name}"));
        assert!(
            man.contains(&format!("JUDGE {}", name.to_uppercase()))
                && completions.contains(&format!("-a \"{name}\"")),
            "{name}"
        );
        assert!(table.contains(&format!("`{name}")), "{name}");
    }
}

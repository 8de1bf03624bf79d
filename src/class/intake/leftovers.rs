//! A second look at the files that do not count, before a problem is called "not handed in".

use std::io::Read;

use super::choose::{Choice, NAME_IT};
use super::collect::Kind;
use super::file::{Fate, File, Strength};
use super::problem_names::ProblemNames;
use crate::base::{code, files, text};
use crate::class::words::Words;

const SIGNS_OF_CODE: [&str; 9] =
    ["main(", "main (", "#include", "input(", "print(", "sys.stdin", "console.log(", "readln(", "writeln("];

/// Reports, pages and settings quote code without being it.
const QUOTING: [&str; 10] = ["md", "html", "htm", "tex", "rst", "rtf", "toml", "json", "xml", "yml"];

pub fn review(files: &mut [File], choices: &mut [Choice], names: &ProblemNames) {
    let missing: Vec<usize> =
        (0..choices.len()).filter(|&at| matches!(choices[at], Choice::Missing)).collect();
    for at in 0..files.len() {
        let file = &files[at];
        let may_be_for = |problem: &usize| match file.fate {
            Some(Fate::OtherProblem) => {
                file.is_source() && (file.is_for(*problem) || is_part_of(file.stem(), &names.slugs[*problem]))
            }
            Some(Fate::NotAProgram) => file.is_for(*problem) || file.target.is_none(),
            _ => false,
        };
        let open: Vec<usize> = missing.iter().copied().filter(may_be_for).collect();
        let rival = choices.iter().enumerate().find_map(|(problem, choice)| match choice {
            Choice::File(main, _) if file.is_for(problem) && file.strength() == Some(Strength::Name) => {
                Some(&files[*main])
            }
            _ => None,
        });
        let is_chosen_by_hand = |file: &File| file.strength() == Some(Strength::ByHand);
        let fate = match (&file.fate, rival) {
            _ if is_chosen_by_hand(file) => continue,
            (Some(Fate::OtherProblem), _) if let Some(&problem) = open.first() => {
                let slug = &names.slugs[problem];
                Fate::Doubt(
                    "unmatched-file",
                    format!("it is named like other work, but {slug} has no file; {NAME_IT}"),
                )
            }
            (Some(Fate::NotAProgram), _) if !open.is_empty() && looks_like_code(file) => Fate::Doubt(
                "unknown-language",
                "it looks like a program; write its problem and language into matches.csv, or `ignore`"
                    .to_owned(),
            ),
            (Some(Fate::NotAProgram), Some(rival))
                if !is_chosen_by_hand(rival) && !code::is_header(file.name()) && looks_like_code(file) =>
            {
                Fate::PassedOver(rival.item.file())
            }
            _ => continue,
        };
        for problem in open {
            choices[problem] = Choice::Review(format!("{} may be meant for this problem", file.name()));
        }
        files[at].fate = Some(fate);
    }
}

/// Whether a file's name shares a word with a problem's, as `sum.cpp` does with `range-sum`.
fn is_part_of(name: &str, slug: &str) -> bool {
    let slug = Words::of(slug);
    Words::of(name).list.iter().any(|word| {
        word.text.len() > 2 && word.text.is_ascii() && slug.list.iter().any(|own| own.text == word.text)
    })
}

fn looks_like_code(file: &File) -> bool {
    const LOOKED_AT: u64 = 32 << 10;
    let extension = files::extension(file.name().as_ref());
    if file.kind != Kind::Other || file.claim.is_receipt || QUOTING.contains(&extension.as_str()) {
        return false;
    }
    if extension == "ipynb" {
        return true;
    }
    let mut start = Vec::new();
    let is_read =
        files::open(&file.item.path).is_ok_and(|own| own.take(LOOKED_AT).read_to_end(&mut start).is_ok());
    let text = text::decode(&start);
    // A header is a whole program only with a `main`.
    let signs = if code::is_header(file.name()) { &SIGNS_OF_CODE[..2] } else { &SIGNS_OF_CODE };
    is_read && !text.contains('\0') && signs.iter().any(|sign| text.contains(sign))
}

//! A project is one submission, however many programs its files may seem to be.
//!
//! The outermost build file marks its folder. One source there stands for it, and the rest are helpers.

use std::collections::HashSet;

use super::aim::{Aim, Fit, Sign};
use super::file::{File, Project, Role};
use crate::base::archive;
use crate::class::intake::item::FileKind;
use crate::class::intake::request::Request;
use crate::source::is_build_file;
use crate::source::language::Layout;
use crate::syntax::Entry;

pub fn with_projects(mut files: Vec<File>, request: &Request) -> Vec<File> {
    let is_build_file = |file: &File| file.role == Role::Candidate && is_build_file(file.true_name());
    let mut build_files: Vec<usize> = (0..files.len()).filter(|&at| is_build_file(&files[at])).collect();
    // Of several in one folder, the one that the teacher has corrected speaks for it.
    build_files.sort_by_key(|&at| (files[at].item.parts.len(), !files[at].is_corrected()));

    for at in build_files {
        let parts = &files[at].item.parts;
        let root = parts[..parts.len() - 1].to_vec();
        let members: Vec<usize> = (0..files.len()).filter(|&at| lies_in(&files[at], &root)).collect();
        if files[at].project.is_none()
            && let Some(aim) = aim_of(&files[at], members.iter().map(|&at| &files[at]), request)
        {
            join(&mut files, members, &root, &aim, request);
        }
    }
    files
}

/// An archive beside a project is another hand-in.
pub fn lies_in(file: &File, root: &[String]) -> bool {
    let below = file.item.parts.strip_prefix(root).and_then(<[String]>::split_last);
    below.is_some_and(|(_, folders)| folders.iter().all(|name| archive::stem(name).is_none()))
}

/// By its folder, or else by the name of a file in it, or else because no other project is asked for.
fn aim_of<'a>(build_file: &File, members: impl Iterator<Item = &'a File>, request: &Request) -> Option<Aim> {
    let is_project = |&problem: &usize| request.sources.takes_project(problem);
    let is_for_project = |aim: &&Aim| aim.problems.iter().all(is_project);
    if build_file.fit() > Some(Fit::Default) {
        return build_file.aim.as_ref().filter(is_for_project).cloned();
    }

    let sources = members.filter(|file| file.is_source() && file.fit() >= Some(Fit::Folder));
    let named: Vec<&Aim> = sources.filter_map(|file| file.aim.as_ref()).filter(is_for_project).collect();
    if let Some(&first) = named.first() {
        let problems: HashSet<&usize> = named.iter().flat_map(|aim| &aim.problems).collect();
        return (problems.len() == 1).then(|| Aim { sign: Sign::Helper, fit: Fit::Folder, ..first.clone() });
    }
    let problems: Vec<usize> = (0..request.names.graded).filter(is_project).collect();
    (problems.len() == 1).then_some(Aim { problems, sign: Sign::OnlyProject, fit: Fit::Default })
}

fn join(files: &mut [File], mut members: Vec<usize>, root: &[String], aim: &Aim, request: &Request) {
    // Where the project lies loose in a student's folder, so may the answers to other problems.
    let is_loose = matches!(aim.sign, Sign::Helper | Sign::OnlyProject);
    let is_other_answer = |file: &File| {
        let is_another = |at: &usize| *at < request.names.graded && !aim.problems.contains(at);
        is_loose && file.aim.is_some() && file.problems().iter().all(is_another)
    };
    members.retain(|&at| {
        let file = &files[at];
        matches!(file.role, Role::Candidate | Role::OtherProblem | Role::OtherWeek)
            && matches!(file.kind, FileKind::Source(_) | FileKind::Other)
            && !(file.facts.is_receipt || is_other_answer(file))
    });

    let leads = leads(files, &members, aim.problems[0], request);
    for &at in members.iter().filter(|_| !leads.is_empty()) {
        let file = &mut files[at];
        file.project = Some(Project { root: root.to_vec(), problem: aim.problems[0] });
        match leads.contains(&at) {
            _ if file.is_corrected() && file.is_source() => {}
            true => (file.role, file.aim) = (Role::Candidate, Some(aim.clone())),
            false => file.role = Role::Helper,
        }
    }
}

/// The source that stands for the project, for each attempt whose files lie in this one folder.
fn leads(files: &[File], members: &[usize], problem: usize, request: &Request) -> Vec<usize> {
    let harness = &request.sources.harnesses[problem];
    let rank = |at: usize| {
        let file = &files[at];
        // Scripts beside compiled code only serve it.
        let is_script = matches!(file.kind, FileKind::Source(Layout::Python | Layout::Node));
        (
            harness.replaces(&file.place.join("/")),
            is_script,
            file.is_accessory,
            file.entry() != Some(Entry::Main),
            !file.stem().eq_ignore_ascii_case("main"),
            file.place.len(),
            at,
        )
    };
    let is_source = |at: &&usize| files[**at].is_source() && files[**at].role != Role::OtherWeek;
    let mut sources: Vec<usize> = members.iter().filter(is_source).copied().collect();
    sources.sort_by_cached_key(|&at| rank(at));

    let mut leads: Vec<usize> = Vec::new();
    for at in sources {
        let is_other_attempt =
            |&lead: &usize| files[lead].is_later_than(&files[at]) || files[at].is_later_than(&files[lead]);
        if leads.iter().all(is_other_attempt) {
            leads.push(at);
        }
    }
    leads
}

//! `[[groups]]`: which tests they hold and what they are worth.

use std::collections::HashSet;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use toml::Spanned;

use super::input;
use super::keys::{GroupScore, GroupTable, ProblemFile};
use crate::base::error::{Result, suggest};
use crate::base::toml_file::TomlFile;
use crate::base::units;
use crate::message::{Message, msg};
use crate::problem::{Group, GroupRules, Problem, Rule};
use crate::results::{Code, Finding};
use crate::spec::Spec;

pub fn assign(problem: &mut Problem, keys: &ProblemFile, file: &TomlFile) -> Result<()> {
    let declared = keys.points.as_ref().map(|points| points.get_ref().0);
    if keys.groups.is_empty() {
        problem.scoring.points = declared.unwrap_or(problem.scoring.points);
        problem.scoring.groups = vec![Group::equal_shares(&problem.tests, problem.scoring.points)];
        return Ok(());
    }
    let names: Vec<&str> = keys.groups.iter().map(|table| table.get_ref().name.as_str()).collect();
    let stated: Vec<f64> = keys.groups.iter().filter_map(|table| Some(table.get_ref().points?.0)).collect();
    // Groups that state no points share what the others leave.
    let left = declared.unwrap_or(problem.scoring.points) - stated.iter().sum::<f64>();
    let share = left.max(0.0) / (names.len() - stated.len()).max(1) as f64;
    let slug = problem.slug.clone();
    let flaw = |code, span, message: Message| {
        Finding::from_error(code, &file.error_at(&span, message)).problem(&slug)
    };

    for (index, spanned) in keys.groups.iter().enumerate() {
        let table = spanned.get_ref();
        let error = |cause: Message| file.error_at(&spanned.span(), cause);
        if table.name.is_empty() || names[..index].contains(&names[index]) {
            return Err(error(msg!(native_group_name_invalid, group = table.name)));
        }
        let GroupRules { matcher, patterns, .. } = &problem.authoring.groups[index];
        let tests: Vec<usize> =
            (0..problem.tests.len()).filter(|&test| matcher.is_match(&problem.tests[test].name)).collect();
        if tests.is_empty() {
            let message = msg!(native_group_empty, group = table.name);
            problem.flaws.push(flaw(Code::EmptyGroup, spanned.span(), message));
        } else {
            // Where groups overlap, nothing else would show that a pattern is mistyped.
            let used: HashSet<usize> = tests
                .iter()
                .flat_map(|&test| matcher.matches(&problem.tests[test].name))
                .map(|glob| glob / 2)
                .collect();
            for (_, pattern) in patterns.iter().enumerate().filter(|(index, _)| !used.contains(index)) {
                let message = msg!(native_pattern_unmatched, pattern, group = table.name);
                problem.flaws.push(flaw(Code::EmptyGroup, spanned.span(), message));
            }
        }
        let find = |need: &String| {
            let position = names.iter().position(|name| name == need);
            position
                .ok_or_else(|| error(msg!(native_need_unknown, need)).advice(suggest(need, names.clone())))
        };
        problem.scoring.groups.push(Group {
            name: table.name.clone(),
            tests,
            points: table.points.map_or(share, |points| points.0),
            rule: match table.score {
                GroupScore::All => Rule::All,
                GroupScore::Sum => Rule::Sum,
            },
            needs: table.needs.iter().map(find).collect::<Result<_>>()?,
        });
    }
    if let Some(index) = Group::in_cycle(&problem.scoring.groups) {
        let cause = msg!(native_needs_cycle, group = names[index]);
        return Err(file.error_at(&keys.groups[index].span(), cause));
    }
    let total: f64 = problem.scoring.groups.iter().map(|group| group.points).sum();
    problem.scoring.points = declared.unwrap_or(total);
    if let Some(points) = keys.points.as_ref().filter(|_| (total - problem.scoring.points).abs() > 1e-6) {
        let message = msg!(
            native_points_mismatch,
            total = units::points(total),
            points = units::points(problem.scoring.points)
        );
        problem.flaws.push(flaw(Code::PointsMismatch, points.span(), message));
    }
    flag_ungrouped(problem);
    Ok(())
}

pub fn rules(
    spanned: &Spanned<GroupTable>,
    description: Option<&Spec>,
    file: &TomlFile,
) -> Result<GroupRules> {
    let table = spanned.get_ref();
    let plain = |pattern: &String| {
        let pattern = pattern.replace('\\', "/");
        let pattern = pattern.trim_end_matches('/');
        pattern.strip_suffix(".in").unwrap_or(pattern).to_owned()
    };
    let patterns: Vec<String> = match &table.tests {
        Some(patterns) => patterns.iter().map(plain).collect(),
        None => vec![globset::escape(&table.name)],
    };
    let faulty = |cause: globset::Error| {
        file.error_at(&spanned.span(), msg!(native_pattern_invalid, cause = cause.to_string()))
    };
    Ok(GroupRules {
        name: table.name.clone(),
        matcher: matcher(&patterns).map_err(faulty)?,
        patterns,
        bounds: table.input.as_ref().map(|key| key.get_ref().clone()),
        input: table.input.as_ref().map(|key| input::tightened(description, key, file)).transpose()?,
        line: file.line_of(&spanned.span()),
    })
}

/// Two globs for each pattern: it matches a test's name, or a folder above it.
fn matcher(patterns: &[String]) -> Result<GlobSet, globset::Error> {
    let mut set = GlobSetBuilder::new();
    for glob in patterns.iter().flat_map(|pattern| [pattern.clone(), format!("{pattern}/**")]) {
        set.add(GlobBuilder::new(&glob).literal_separator(true).case_insensitive(true).build()?);
    }
    set.build()
}

fn flag_ungrouped(problem: &mut Problem) {
    for index in 0..problem.tests.len() {
        if !problem.tests[index].sample
            && !problem.scoring.groups.iter().any(|group| group.tests.binary_search(&index).is_ok())
        {
            let message = msg!(native_test_ungrouped);
            problem.add_flaw(Code::UngroupedTest, &problem.tests[index].input.clone(), message);
        }
    }
}

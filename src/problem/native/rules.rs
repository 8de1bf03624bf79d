//! Marks beyond the output: `forbid`, `require`, `deduct` and `manual`.

use toml::Spanned;

use super::deduct_key::{DeductTable, Percent};
use super::keys::ProblemFile;
use crate::base::error::Result;
use crate::base::toml_file::TomlFile;
use crate::message::msg;
use crate::problem::{CodeRule, Problem, Rules};
use crate::results::{DeductionCode, ManualPart};
use crate::syntax::constructs::Construct;

pub fn read(problem: &Problem, keys: &ProblemFile, file: &TomlFile) -> Result<Rules> {
    let (forbidden, required) = (rules_in(&keys.forbid, file)?, rules_in(&keys.require, file)?);
    if let Some(both) =
        required.iter().find(|rule| forbidden.iter().any(|other| other.construct == rule.construct))
    {
        let error = file.error_at(&(0..0), msg!(rules_contradict, rule = both.written));
        return Err(error.line(both.line));
    }

    let DeductTable { rules, warnings, leaks } = &keys.deduct;
    let has_rules = !forbidden.is_empty() || !required.is_empty();
    if let Some(share) = rules.as_ref().filter(|_| !has_rules) {
        return Err(file.error_at(&share.span(), msg!(deduct_without_rules)));
    }
    if let Some(share) = leaks.as_ref().filter(|_| !can_be_run_alone(problem)) {
        return Err(file.error_at(&share.span(), msg!(deduct_leaks_unmeasurable)));
    }

    let percent = |share: &Option<Spanned<Percent>>| share.as_ref().map(|share| share.get_ref().0);
    let charges = [
        (DeductionCode::Rules, percent(rules).or(has_rules.then_some(100.0))),
        (DeductionCode::Warnings, percent(warnings)),
        (DeductionCode::Leaks, percent(leaks)),
    ];
    let charges = charges.into_iter().filter_map(|(code, percent)| Some((code, percent?))).collect();
    Ok(Rules { forbidden, required, charges })
}

/// In the order in which they are written.
pub fn manual_parts(keys: &ProblemFile, file: &TomlFile) -> Result<Vec<ManualPart>> {
    let mut written: Vec<_> = keys.manual.iter().collect();
    written.sort_by_key(|(_, points)| points.span().start);

    let mut parts: Vec<ManualPart> = Vec::new();
    for (name, points) in written {
        let (name, max_score) = (name.trim().to_owned(), points.get_ref().0);
        // `adjustments.csv` names a part as `problem/part`, in any letter case.
        let is_taken = parts.iter().any(|part| part.name.to_lowercase() == name.to_lowercase());
        if name.is_empty() || name.contains(['/', '／']) || is_taken {
            return Err(file.error_at(&points.span(), msg!(manual_bad_name, name)));
        }
        if max_score == 0.0 {
            return Err(file.error_at(&points.span(), msg!(manual_worth_nothing, name)));
        }
        parts.push(ManualPart { name, max_score });
    }
    Ok(parts)
}

fn rules_in(list: &[Spanned<String>], file: &TomlFile) -> Result<Vec<CodeRule>> {
    let rule = |written: &Spanned<String>| {
        let construct =
            Construct::parse(written.get_ref()).map_err(|cause| file.error_at(&written.span(), cause))?;
        Ok(CodeRule {
            written: written.get_ref().trim().to_owned(),
            construct,
            line: file.line_of(&written.span()),
        })
    };
    list.iter().map(rule).collect()
}

/// Whether a test is one run of the submission on an input.
fn can_be_run_alone(problem: &Problem) -> bool {
    problem.checking.method.is_batch() && problem.checking.suite.is_none()
}

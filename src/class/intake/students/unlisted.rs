//! Students whom only the paths name.

use std::collections::HashMap;

use crate::class::intake::facts::{Account, LabelKind, Who};
use crate::class::intake::labels;
use crate::class::words::{self, Script, Words};
use crate::results::Student;

/// The student that a name in a path describes.
pub fn describe(who: &Who) -> Student {
    let mut words = Words::of(&who.label);
    let (id, name) = match (who.ids.first(), labels::id_in(&words)) {
        (Some(id), _) => (id.clone(), who.label.clone()),
        (None, Some(range)) if who.form != LabelKind::Anonymous => {
            let id = words.typed(range.clone());
            words.remove(range);
            let is_files_name = matches!(who.form, LabelKind::FileName | LabelKind::Stray);
            let rest = || if is_files_name { String::new() } else { words.typed(words.all()) };
            (id, chinese_name(&words).unwrap_or_else(rest))
        }
        _ => (who.label.clone(), String::new()),
    };
    let [id, name] = [id, name].map(|text| words::composed(&text).replace('/', " "));
    Student {
        id,
        name: Some(name).filter(|name| !name.is_empty()),
        platform_id: who.number().map(str::to_owned),
        other_ids: who.ids.iter().skip(1).cloned().collect(),
        ..Student::default()
    }
}

/// The class or the course may stand before it, as in `计科1班_李四`.
fn chinese_name(words: &Words) -> Option<String> {
    let runs = words.list.chunk_by(|a, b| b.joined && a.script == b.script);
    let runs: Vec<String> = runs
        .filter(|run| run[0].script == Script::Ideograph)
        .map(|run| run.iter().map(|word| word.text.as_str()).collect())
        .collect();
    runs.iter().find(|run| labels::starts_with_family_name(run)).or(runs.first()).cloned()
}

/// Keeps apart two people who would get one id: namesakes on a platform, or a mistyped number.
pub fn with_own_ids(described: &[(&Who, Student)]) -> Vec<Student> {
    let mut holders: HashMap<String, (Vec<&Student>, Vec<&Account>)> = HashMap::new();
    for (who, student) in described {
        let (twins, accounts) = holders.entry(student.id.to_lowercase()).or_default();
        twins.push(student);
        accounts.extend(&who.account);
    }

    let with_own_id = |student: &Student| {
        let ((twins, accounts), Student { id, name, .. }) = (&holders[&student.id.to_lowercase()], student);
        match (&student.platform_id, name) {
            (Some(number), _) if !Account::may_be_one_person(accounts) => Student {
                id: format!("{id}_{number}"),
                name: name.clone().or(Some(id.clone())),
                ..student.clone()
            },
            (_, Some(name)) if twins.iter().any(|twin| names_differ(student, twin)) => {
                Student { id: format!("{id}-{name}"), name: None, ..student.clone() }
            }
            // Of one number for each download, none is the student's own.
            (Some(number), _) if accounts.iter().any(|other| other.number != *number) => {
                Student { platform_id: None, ..student.clone() }
            }
            _ => student.clone(),
        }
    };
    described.iter().map(|(_, student)| with_own_id(student)).collect()
}

fn names_differ(a: &Student, b: &Student) -> bool {
    let keys = a.name.as_deref().map(words::key).zip(b.name.as_deref().map(words::key));
    keys.is_some_and(|(a, b)| !a.contains(&b) && !b.contains(&a))
}

/// What two spellings of one unlisted student's id share: all but letter case and separators.
pub fn spelling(id: &str) -> String {
    let words: Vec<String> = id
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect();
    if words.is_empty() { id.to_owned() } else { words.join(" ") }
}

//! The bar that is always in view, and the list of what is left to do.

use serde::Serialize;

use super::doubts;
use super::view::{Person, View};
use crate::base::error::Result;
use crate::message::Message;
use crate::results::Mark;

/// The bar names so many regraded students.
const MOST_NAMED: usize = 3;

#[derive(Serialize)]
struct Bar<'a> {
    doubts: usize,
    open_marks: usize,
    status: &'static str,
    /// Each student's label and total.
    regraded: Vec<(String, Message)>,
    more_regraded: usize,
    troubles: Vec<&'a Message>,
}

#[derive(Serialize)]
struct Left {
    doubts: usize,
    /// Each manual part's name, and who lacks its points.
    manual: Vec<(String, Vec<Person>)>,
    /// For each problem, who awaits review for another reason, or was not judged.
    open: Vec<(String, Vec<Person>)>,
    /// Each file whose correction no regrade has followed, and the edit that takes it back.
    waiting: Vec<(String, String)>,
}

pub fn bar(view: &View) -> Result<String> {
    let (state, regrade) = (view.state, &view.state.regrade);
    let regraded = view.rows.iter().filter(|row| regrade.moved.contains(&row.student.id));
    let status = if regrade.is_due() && regrade.refusal.is_none() && regrade.wanted != regrade.followed {
        "regrading"
    } else if state.unpublished.is_some() || state.is_publishing {
        "publishing"
    } else {
        "current"
    };
    let bar = Bar {
        doubts: doubts::count(view),
        open_marks: view.results().filter(|(.., result)| is_open(result.mark())).count(),
        status,
        regraded: regraded
            .take(MOST_NAMED)
            .map(|row| (row.student.label(), row.total().in_words()))
            .collect(),
        more_regraded: regrade.moved.len().saturating_sub(MOST_NAMED),
        troubles: [&state.unreadable, &regrade.refusal, &state.unwritable].into_iter().flatten().collect(),
    };
    view.render("bar.part", bar)
}

fn is_open(mark: Mark) -> bool {
    matches!(mark, Mark::Review | Mark::NotJudged)
}

pub fn left(view: &View) -> Result<String> {
    let (mut manual, mut open) = (Vec::new(), Vec::new());
    for (at, problem) in view.class.problems.iter().enumerate() {
        let unmarked = || view.results().filter(|&(_, own, result)| own == at && is_open(result.mark()));
        for (index, part) in problem.manual.iter().enumerate() {
            let lacking = unmarked().filter(|(.., result)| {
                result.manual_points().get(index).is_some_and(|own| own.points.is_none())
            });
            manual.push((
                problem.name_of(part),
                lacking.map(|(row, ..)| view.person(row, Some(at))).collect::<Vec<_>>(),
            ));
        }
        let others = unmarked().filter(|(.., result)| is_open(result.tested_mark()));
        open.push((
            problem.slug.clone(),
            others.map(|(row, ..)| view.person(row, Some(at))).collect::<Vec<_>>(),
        ));
    }
    manual.retain(|(_, people)| !people.is_empty());
    open.retain(|(_, people)| !people.is_empty());
    view.render(
        "left.part",
        Left { doubts: doubts::count(view), manual, open, waiting: doubts::waiting(view) },
    )
}

//! The names that Canvas, Moodle and Blackboard give to what students hand in.

use std::collections::HashSet;

use jiff::civil::DateTime;

use super::collect;
use super::layout::{Claim, Order, Who};
use crate::base::deadline::Moment;
use crate::class::words::is_number;

/// Stands for work that was typed into the platform instead of uploaded.
const TYPED_TEXT: &str = "(text on the platform)";

/// What the name of one entry of the download says; `within` is the student's own name for it.
pub fn claim(name: &str, canvas: bool) -> Option<Claim> {
    moodle(name).or_else(|| blackboard(name)).or_else(|| canvas.then(|| self::canvas(name)).flatten())
}

/// Names typed by hand can look like Canvas's, so it takes most of a folder, and numbers that differ.
pub fn is_canvas<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let claims: Vec<Option<Claim>> = names.map(canvas).collect();
    let numbers: Vec<i64> =
        claims.iter().flatten().filter_map(|claim| Some(claim.order.as_ref()?.rank)).collect();
    numbers.len() * 2 >= claims.len() && numbers.iter().collect::<HashSet<_>>().len() == numbers.len()
}

/// `<Full Name>_<participant id>_assignsubmission_file[_<original>]`
fn moodle(name: &str) -> Option<Claim> {
    let (person, rest) = name.split_once("_assignsubmission_")?;
    let (person, number) = person.rsplit_once('_').filter(|(_, number)| is_number(number))?;
    let original = rest.split_once('_').map(|(_, original)| original).filter(|original| !original.is_empty());
    Some(Claim {
        who: vec![Who { platform_id: Some(number.to_owned()), ..Who::called(person) }],
        within: original.into_iter().map(str::to_owned).collect(),
        ..Claim::default()
    })
}

/// `<assignment>_<user>_attempt_YYYY-MM-DD-HH-MM-SS[_<original>]`
fn blackboard(name: &str) -> Option<Claim> {
    let (before, time, after) = ["_attempt_", "_尝试_"].into_iter().find_map(|marker| {
        let (before, rest) = name.split_once(marker)?;
        let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", rest.get(..19)?).ok()?;
        Some((before, time, &rest[19..]))
    })?;
    let original = after.strip_prefix('_');
    Some(Claim {
        who: vec![Who { is_id: true, ..Who::called(before) }],
        within: vec![original.unwrap_or(TYPED_TEXT).to_owned()],
        order: Some(Order::at(Moment::Local(time))),
        is_receipt: original.is_none(),
        ..Claim::default()
    })
}

/// Both the assignment's name and a user's may hold `_`: the first is what all entries share.
pub fn drop_blackboard_titles(claims: &mut [&mut Claim]) {
    let labels: HashSet<String> = claims.iter().map(|claim| claim.who[0].label.clone()).collect();
    let Some(first) = labels.iter().next() else { return };
    let mut cuts = first.rmatch_indices('_').map(|(at, _)| at + 1);
    let shared = cuts.find(|&cut| labels.iter().all(|label| label.starts_with(&first[..cut])));
    for who in claims.iter_mut().map(|claim| &mut claim.who[0]) {
        who.label = who.label[shared.or(who.label.rfind('_').map(|at| at + 1)).unwrap_or(0)..].to_owned();
    }
}

/// `<name>[_LATE]_<user id>_<file id>_<original>`, or `<name>[_LATE]_<user id>_text.html`
fn canvas(name: &str) -> Option<Claim> {
    let (person, rest) = name.split_once('_')?;
    let (late, rest) = match rest.split_once('_') {
        Some((mark, rest)) if mark.eq_ignore_ascii_case("late") => (true, rest),
        _ => (false, rest),
    };
    let (user, rest) = rest.split_once('_').filter(|(user, _)| is_number(user) && !is_number(person))?;
    let who = vec![Who { platform_id: Some(user.to_owned()), ..Who::called(person) }];
    if ["text.html", "link.html"].contains(&rest) {
        return Some(Claim { who, late, within: vec![TYPED_TEXT.to_owned()], ..Claim::default() });
    }
    let (file, original) = rest.split_once('_').filter(|(file, _)| is_number(file) && file.len() >= 3)?;
    let stem = collect::stem(original);
    let repeated = stem.rsplit_once('-').filter(|(_, count)| is_number(count) && count.len() <= 2);
    let first_name = repeated.map(|(first, _)| format!("{first}{}", &original[stem.len()..]));
    let series = first_name.as_deref().unwrap_or(original).to_lowercase();
    Some(Claim {
        who,
        late,
        within: vec![original.to_owned()],
        first_name,
        order: Some(Order { series, rank: file.parse().ok()?, moment: None }),
        ..Claim::default()
    })
}

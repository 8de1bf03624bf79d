//! What else a name typed by hand may say: which attempt it is, that it is late, an id.

use std::ops::Range;

use crate::class::words::{Script, Words};

const ATTEMPT: &[&str] = &["v", "ver", "version", "attempt", "try", "尝试", "版本"];
const LATE: &[&str] = &["late", "迟交", "补交"];
const HOMEWORK: &[&str] = &["hw", "homework", "lab", "assignment", "week", "作业", "实验"];

#[derive(Clone, Copy, Debug, Default)]
pub struct Remarks {
    pub attempt: Option<i64>,
    pub late: bool,
}

/// Takes out `v2`, `late`, `hw3` and the like.
pub fn take_remarks(words: &mut Words) -> Remarks {
    let small_number = |index: usize| {
        let word =
            words.list.get(index).filter(|word| word.script == Script::Digits && word.text.len() <= 2)?;
        word.text.parse::<i64>().ok()
    };
    let found = words.find(|range| {
        let last = range.end - 1;
        if range.len() > 6 {
            return None;
        }
        let (whole, before_last) = (words.key(range.clone()), words.key(range.start..last));
        let numbered = |known: &[&str]| small_number(last).filter(|_| known.contains(&&*before_last));
        let nth = |what: &str| whole.strip_prefix('第')?.strip_suffix(what)?.strip_suffix('次');
        let attempt = numbered(ATTEMPT).or_else(|| nth("提交")?.parse().ok());
        let late = LATE.contains(&&*whole);
        let homework = numbered(HOMEWORK).is_some() || whole == "作业" || nth("作业").is_some();
        (attempt.is_some() || late || homework).then_some(Remarks { attempt, late })
    });
    words.remove_all(&found);
    found.iter().fold(Remarks::default(), |all, (_, one)| Remarks {
        attempt: one.attempt.or(all.attempt),
        late: all.late || one.late,
    })
}

/// The first thing that looks like a student number: five or more digits, perhaps among a few letters.
pub fn id_in(words: &Words) -> Option<Range<usize>> {
    let at = words.list.iter().position(|word| word.script == Script::Digits && word.text.len() >= 5)?;
    let belongs = |index: usize| {
        words.list.get(index).is_some_and(|word| match word.script {
            Script::Digits => true,
            Script::Letters => word.text.len() <= 3,
            Script::Ideograph => false,
        })
    };
    let mut range = at..at + 1;
    while words.list[range.start].joined && belongs(range.start - 1) {
        range.start -= 1;
    }
    while belongs(range.end) && words.list[range.end].joined {
        range.end += 1;
    }
    Some(range)
}

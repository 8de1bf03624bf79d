//! Which lines of a submission's output are prompts.

use std::collections::{HashMap, HashSet};

use super::survey::Survey;
use super::transcript::{Givens, Line, Role, Transcript, Wording};
use crate::compare::cursor::is_blank;
use crate::compare::pieces::Piece;

struct Sorter<'a> {
    survey: &'a Survey,
    givens: Givens,
    /// The wordings of what it printed before its first read.
    opening: HashSet<Wording>,
}

/// The lines of an output, each with its role.
pub fn sort<'a>(survey: &Survey, output: &'a Transcript) -> Vec<(Line<'a>, Role)> {
    let stretches = output.lines();
    let opening = stretches.iter().flatten().filter(|line| line.is_opening).map(Line::wording).collect();
    let sorter = Sorter { survey, givens: output.givens(), opening };

    let mut sorted = Vec::new();
    for lines in stretches {
        let (start, mut leads_to_read) = (sorted.len(), true);
        for line in lines.into_iter().rev() {
            let role = sorter.role(&line, leads_to_read);
            leads_to_read &= role != Role::Result;
            sorted.push((line, role));
        }
        sorted[start..].reverse();
    }
    sorter.doubt_irregular_lines(output, &mut sorted);
    sorted
}

/// The same, but all that looks like a result counts, even before the first read.
pub fn with_headings<'a>(survey: &Survey, sorted: &[(Line<'a>, Role)]) -> Vec<(Line<'a>, Role)> {
    let is_heading =
        |line: &Line| line.is_opening && line.pieces.iter().all(|piece| survey.occurs_in_results(piece));
    sorted
        .iter()
        .map(|(line, role)| (line.clone(), if is_heading(line) { Role::Result } else { *role }))
        .collect()
}

impl Sorter<'_> {
    fn role(&self, line: &Line, leads_to_read: bool) -> Role {
        if line.is_blank()
            || line.is_opening
            || self.survey.is_references_prompt(line) && self.givens.explain(line)
        {
            return Role::Prompt;
        }
        let is_value = |piece: &Piece| {
            self.survey.occurs_in_results(piece) || self.givens.input.contains(&piece.text.to_lowercase())
        };
        let looks_like_result = line.pieces.iter().all(is_value);
        if line.typed.is_none() {
            // `getchar()` after "Press any key" takes the line break that `scanf` left, and so never waits.
            let may_ask = line.is_last
                && line.is_open()
                && !line.pieces.first().is_some_and(is_value)
                && !line
                    .pieces
                    .last()
                    .is_some_and(|last| is_value(last) && last.text.contains(char::is_alphanumeric));
            return if may_ask { Role::Unclear } else { Role::Result };
        }

        if !leads_to_read || self.survey.is_worded_as_result(line) {
            Role::Result
        } else if self.givens.explain(line) && (self.repeats_opening(line) || !looks_like_result) {
            Role::Prompt
        } else if looks_like_result
            && !line.is_open()
            && !line.pieces.iter().all(|piece| self.survey.is_in_every_answer(piece))
        {
            Role::Result
        } else {
            Role::Unclear
        }
    }

    fn repeats_opening(&self, line: &Line) -> bool {
        self.opening.contains(&line.wording())
    }

    /// A whole line such as `odd` may be a result that the answer does not have. As a prompt, it would
    /// be one of a series that asks for each line of the input, or always go with the prompt below it.
    fn doubt_irregular_lines(&self, output: &Transcript, sorted: &mut [(Line, Role)]) {
        let prompts = || {
            sorted
                .iter()
                .filter(|(line, role)| *role == Role::Prompt && !line.is_blank())
                .map(|(line, _)| line)
        };
        let asks_each_time =
            asks_for_each_line(output, &prompts().filter_map(|line| line.typed).collect::<Vec<_>>());
        let mut counts: HashMap<Wording, usize> = HashMap::new();
        for line in prompts().filter(|line| !line.is_opening) {
            *counts.entry(line.wording()).or_default() += 1;
        }

        let mut count_below = 0;
        for (line, role) in sorted.iter_mut().rev().filter(|(line, _)| !line.is_blank() && !line.is_opening) {
            let count = counts.get(&line.wording()).copied().unwrap_or_default();
            let is_regular =
                if line.is_last { line.is_open() || asks_each_time } else { count == count_below };
            let is_known = self.repeats_opening(line) || self.survey.is_references_prompt(line);
            if *role == Role::Prompt && !is_regular && !is_known {
                *role = Role::Unclear;
            }
            count_below = if *role == Role::Prompt { count } else { 0 };
        }
    }
}

/// `asked` holds, in order, how many bytes the program had taken at each prompt.
fn asks_for_each_line(output: &Transcript, asked: &[usize]) -> bool {
    let (mut start, mut last_end) = (0, 0);
    for line in output.input[..output.taken].split_inclusive(|&byte| byte == b'\n') {
        if let Some(last) = line.iter().rposition(|&byte| !is_blank(byte)) {
            // A program may look one character ahead.
            let first = start + line.iter().take_while(|&&byte| is_blank(byte)).count();
            let next_prompt = asked.get(asked.partition_point(|&typed| typed < last_end));
            if next_prompt.is_none_or(|&typed| typed > first + 1) {
                return false;
            }
            last_end = start + last + 1;
        }
        start += line.len();
    }
    true
}

//! Comparing an output with its answer, without the prompts of either.
//!
//! A prompt is what a program prints before it reads. A [`Transcript`] says where those reads fell.
//! What comes before the first one cannot depend on the input. Between two reads, results and prompts
//! mix, and each line is a prompt, a result or unclear:
//!
//! - `survey` sorts the reference's lines, by how they vary from test to test;
//! - `submission` sorts a submission's lines, without a look at the answer that is due, so that a
//!   program cannot print several and have the wrong ones dropped;
//! - `doubt` asks whether the two could still agree, however the unclear lines are meant.

mod doubt;
mod submission;
mod survey;
#[cfg(test)]
mod tests;
mod transcript;

use std::io;

use super::describe::Mismatch;
use super::loose::Loose;
pub use survey::Survey;
use transcript::{Role, without_prompts};
pub use transcript::{Stretch, Transcript};

pub enum Decision {
    Right,
    /// The mismatch is that of the texts without their prompts.
    Wrong(Mismatch),
    /// It is right or wrong according to what is a prompt.
    Unclear(Mismatch, Unclear),
}

/// Why prompts and results could not be told apart.
#[derive(Debug, PartialEq)]
pub enum Unclear {
    /// The submission's reads were not seen, or it held back what it had printed.
    UnseenReads,
    /// No reference shows what in the answer is a prompt.
    NoReference,
    InOutput(String),
    InAnswer(String),
}

pub fn decide(
    loose: &Loose,
    survey: &Survey,
    answer: &Transcript,
    output: &Transcript,
) -> io::Result<Decision> {
    let expected = survey.sort(answer);
    let printed = submission::sort(survey, output);
    let (bare_answer, bare_output) = (without_prompts(&expected), without_prompts(&printed));
    let Some(mismatch) = loose.compare_tokens(&bare_answer, &bare_output)? else {
        return Ok(Decision::Right);
    };

    // One program may print a heading before it reads, and the other afterwards.
    let answers = [bare_answer, answer.text()];
    let outputs = [bare_output, without_prompts(&submission::with_headings(survey, &printed))];
    if answers
        .iter()
        .any(|answer| outputs.iter().any(|output| loose.first_difference(answer, output).is_none()))
    {
        return Ok(Decision::Right);
    }

    let sides = doubt::Sides { loose, survey, answer, expected: &expected, output, printed: &printed };
    if !sides.may_agree() {
        return Ok(Decision::Wrong(mismatch));
    }
    let first = |lines: &[(transcript::Line, Role)], wanted: Role| {
        let found = lines.iter().find(|(line, role)| *role == wanted && !line.is_opening && !line.is_blank());
        found.map(|(line, _)| line.text.trim().to_owned())
    };
    let unclear = (!output.is_exact)
        .then_some(Unclear::UnseenReads)
        .or_else(|| first(&expected, Role::Unclear).map(Unclear::InAnswer))
        .or_else(|| survey.may_hide_prompts(answer).then_some(Unclear::NoReference))
        .or_else(|| first(&printed, Role::Unclear).or(first(&printed, Role::Prompt)).map(Unclear::InOutput));
    Ok(Decision::Unclear(mismatch, unclear.unwrap_or(Unclear::UnseenReads)))
}

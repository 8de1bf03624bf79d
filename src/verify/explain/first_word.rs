//! `scanf("%s")` where a whole line is meant, shown by a build that reads the line.

use super::experiment::{Experiment, FailedTest};
use crate::engine::hints::{Cause, Fault};
use crate::toolchain::Profile;

pub fn cause(experiment: &Experiment, failed: &[FailedTest]) -> Option<Cause> {
    let source = experiment.failure.source.as_ref().filter(|_| experiment.failure.is_in(&["c", "cpp"]))?;
    let tokens = source.tokens();
    // With the width that the format may give.
    let (format, width) = tokens.windows(3).filter(|call| call[0].text == "scanf").find_map(|call| {
        let width = call[2]
            .text
            .trim_matches(['"', ' '])
            .trim_end_matches("\\n")
            .strip_prefix('%')?
            .strip_suffix('s')?;
        width.bytes().all(|digit| digit.is_ascii_digit()).then_some((call[2], width))
    })?;
    let mut text = source.text.to_owned();
    text.replace_range(format.start..format.start + format.text.len(), &format!("\" %{width}[^\\n]\""));
    let mended = experiment.build(Profile::Contest, Some(&text))?;
    let is_mended = |failed: &FailedTest| {
        experiment.passes(&mended, failed.test) && !experiment.passes(&experiment.program, failed.test)
    };
    failed.iter().any(is_mended).then(|| Cause { line: Some(format.line), ..Fault::ReadsOneWord.into() })
}

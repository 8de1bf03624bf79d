//! Printing a report in the format that was asked for.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use colored::Colorize;

use super::options::{Format, Options};
use crate::base::error::{Action, Error, IoContext, Result};
use crate::base::files;
use crate::message::msg;
use crate::report::terminal::{self, Detail};
use crate::report::{github, junit};
use crate::results::{Finding, Report, Severity, Shard};

/// Prints a report, and saves it under `--out`.
pub fn show_and_save(report: &Report, options: &Options, human: &dyn Fn() -> String) -> Result<()> {
    show(report, options, human)?;
    options.out.iter().try_for_each(|dir| save_json(report, dir))
}

/// Prints a report. `human` renders it for a terminal.
pub fn show(report: &Report, options: &Options, human: &dyn Fn() -> String) -> Result<()> {
    match options.format {
        Format::Human => print(&human()),
        // A shard's output is there to be saved and merged.
        Format::Json if report.shard.is_some() => to_stdout(|out| write_json(&report.to_save(), out)),
        Format::Json => to_stdout(|out| write_json(report, out)),
        Format::Junit => {
            // Colour codes are no part of a report.
            colored::control::set_override(false);
            to_stdout(|out| out.write_all(junit::render(report)?.as_bytes()))
        }
        Format::Github => {
            print(&github::log(report, &human()))?;
            append_step_summary(report)
        }
    }
}

/// Several commands may share a step, and with it the summary's limit.
fn append_step_summary(report: &Report) -> Result<()> {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let append = || {
        let mut file = std::fs::File::options().append(true).create(true).open(&path)?;
        let room = github::MOST_SUMMARY_BYTES.saturating_sub(file.metadata()?.len() as usize);
        file.write_all(github::summary(report, room).as_bytes())
    };
    append().cannot(Action::WriteSummary, Path::new(&path))
}

/// Findings for a terminal; `-q` leaves out the notes.
pub fn findings(findings: &[Finding], options: &Options) -> String {
    let is_shown =
        |finding: &&Finding| finding.severity != Severity::Note || options.detail() > Detail::Quiet;
    findings.iter().filter(is_shown).map(terminal::finding).collect()
}

fn save_json(report: &Report, dir: &Path) -> Result<()> {
    // A grading's report.json is what the next --compare reads.
    let usual = if dir.join(crate::class::LEDGER).exists() { &report.command } else { "report" };
    let name = report.shard.as_ref().map_or(format!("{usual}.json"), |Shard { slice, .. }| {
        format!("shard-{}-of-{}.json", slice.index, slice.count)
    });
    files::write_with(&dir.join(name), |file| write_json(&report.to_save(), file))
}

fn write_json(report: &impl serde::Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    serde_json::to_writer_pretty(&mut out, report)?;
    writeln!(out)?;
    out.flush()
}

pub fn print(text: &str) -> Result<()> {
    to_stdout(|out| out.write_all(text.as_bytes()))
}

/// A reader that has seen enough, such as `head`, is no error.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::stdout().lock();
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.cannot(Action::WriteResults, Path::new(&msg!(cli_standard_output).worded())),
    }
}

pub fn to_stderr(text: &str) {
    // With nowhere to say it, there is nothing more to do.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Tells a person on stderr, and a script on stdout in the format that it expects.
pub fn show_error(error: &Error, command: &str, options: &Options) {
    let parts = error.with_place().parts();
    let mut words =
        terminal::paragraph(0, terminal::label(Severity::Error.name()).red().bold(), &parts.statement);
    let help = terminal::label(msg!(cli_advice_label));
    words.extend(parts.advice.iter().map(|advice| terminal::paragraph(2, help.cyan(), advice)));
    // GitHub reads commands from stderr too, so there the words belong in the fenced log.
    if options.format != Format::Github {
        to_stderr(&std::mem::take(&mut words));
    }
    let report = Report { findings: vec![Finding::trouble(error)], ..Report::new(command) };
    let _ = show(&report, options, &|| words.clone());
}

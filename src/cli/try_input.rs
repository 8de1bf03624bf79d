//! `judge run --input`: one run on the user's own input, with nothing judged.

use std::io::{self, Seek};
use std::path::Path;

use super::run::reference;
use super::session::Session;
use super::{Exit, output};
use crate::base::error::{Error, IoContext, Result};
use crate::base::{scratch, text, units};
use crate::message::msg;
use crate::problem::{Problem, Test};
use crate::report::terminal::{self, Detail};
use crate::results::Verdict;
use crate::source::Source;
use crate::toolchain::{BuildError, Profile};

/// The program's output goes to stdout, and everything else to stderr.
pub fn show_output(
    session: &Session,
    name: Option<&str>,
    mut given: Vec<Source>,
    input: &Path,
) -> Result<Exit> {
    if given.len() > 1 {
        return Err(Error::new(msg!(cli_input_one_program)));
    }
    if session.options.format != output::Format::Human {
        return Err(Error::new(msg!(cli_input_no_report)));
    }
    let config = &session.set.config;
    let problem = match session.entry(name, given.first().map(|source| source.main.as_path())) {
        Err(_) if name.is_none() && !given.is_empty() => Problem::new(&config.root, config.limits),
        entry => entry?.problem?,
    };
    let source = given.pop().map_or_else(|| reference(&problem), Ok)?;
    let source = source.as_variant(session.engine.evident_reading(&problem, &source));
    // One run gains nothing by static linking, which can change what a faulty program prints.
    let program = match session.engine.build(&problem, &source, Profile::Dynamic) {
        Ok(program) => program,
        Err(BuildError::Rejected(said) | BuildError::TimedOut(said)) => {
            output::to_stderr(&format!("{}\n", text::printable(&said)));
            return Ok(Exit::Failure);
        }
        Err(BuildError::Review(error) | BuildError::NotInstalled(error) | BuildError::Failed(error)) => {
            return Err(error);
        }
    };
    let mut input = input.to_owned();
    if input == Path::new("-") {
        input = scratch::root()?.join("typed.in");
        std::fs::File::create(&input)
            .and_then(|mut file| io::copy(&mut io::stdin(), &mut file))
            .cannot("write it", &input)?;
    }
    let mut run = session.engine.run(&program, &problem, &Test::new("input", &input, None))?;
    output::to_stdout(|out| {
        run.output.rewind()?;
        if !io::IsTerminal::is_terminal(&io::stdout()) {
            return io::copy(&mut run.output, out).map(drop);
        }
        io::BufRead::split(io::BufReader::new(&run.output), b'\n')
            .try_for_each(|line| writeln!(out, "{}", text::printable(&text::from_bytes(&line?))))
    })?;
    output::to_stderr(&text::printable(&run.stderr.replace(&program.main_name, &source.name())));
    let Some(failure) = run.failure(&program) else {
        if session.options.detail() > Detail::Quiet {
            output::to_stderr(&format!(
                "({}, {})\n",
                units::time(run.outcome.cpu),
                units::size(run.outcome.memory)
            ));
        }
        return Ok(Exit::Success);
    };
    output::to_stderr(&terminal::paragraph(
        0,
        terminal::paint(failure.verdict, &terminal::label(failure.verdict.code())),
        &failure.message.unwrap_or_default().worded(),
    ));
    Ok(if failure.verdict == Verdict::Je { Exit::JudgeError } else { Exit::Failure })
}

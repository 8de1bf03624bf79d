//! `judge schema`.

use super::exit::Exit;
use super::output;
use crate::base::error::Result;
use crate::problem::schema;

/// Print the JSON Schema of judge.toml or problem.toml, for an editor
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge schema judge > judge.schema.json
  judge schema problem > problem.schema.json")]
pub struct Args {
    /// Which of the two files
    #[arg(value_enum)]
    file: File,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum File {
    #[value(alias = "judge.toml")]
    Judge,
    #[value(alias = "problem.toml")]
    Problem,
}

pub fn execute(args: Args) -> Result<Exit> {
    let schema = match args.file {
        File::Judge => schema::of_judge_toml(),
        File::Problem => schema::of_problem_toml(),
    };
    output::print(&format!("{:#}\n", schema.as_value()))?;
    Ok(Exit::Success)
}

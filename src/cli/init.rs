//! `judge init`.

use std::path::PathBuf;

use super::exit::Exit;
use super::new;
use super::options::Options;
use crate::base::error::Result;
use crate::base::paths;
use crate::message::msg;
use crate::scaffold::{self, Ci, Language, Started};

/// Start a problem set, with one problem, one submission and a CI workflow
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge init course --language python
  judge init --ci gitlab,pre-commit      in an existing set, adds only these files")]
pub struct Args {
    /// The folder to start it in [default: the current one]
    dir: Option<PathBuf>,
    /// The language of the examples [default: the first of these that is installed]
    #[arg(long, value_enum, value_name = "NAME")]
    language: Option<Language>,
    /// What runs `judge check` on every change [default: github]
    #[arg(long, value_enum, value_name = "KINDS", value_delimiter = ',')]
    ci: Vec<Ci>,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let started = scaffold::init(&options.session()?, args.dir.as_deref(), args.language, &args.ci)?;
    new::show("init", &started.written, &next_steps(&args, &started), options)
}

fn next_steps(args: &Args, started: &Started) -> String {
    let mut lines = Vec::new();
    if started.is_new_set {
        let enter = |dir| format!("  cd {}", shlex::try_quote(&paths::as_text(dir)).unwrap_or_default());
        lines.push(msg!(cli_init_next).worded());
        lines.extend(args.dir.as_ref().map(enter));
        lines.extend(["  judge check", "  judge grade", "  judge new NAME"].map(String::from));
    }
    if started.ci_lacks_source {
        lines.push(msg!(cli_init_set_source).worded());
    }
    if args.ci.contains(&Ci::PreCommit) {
        lines.extend([msg!(cli_init_hook).worded(), "  git config core.hooksPath .githooks".to_owned()]);
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

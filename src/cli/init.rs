//! `judge init`.

use std::path::PathBuf;

use super::options::Options;
use super::session::Session;
use super::{Exit, new};
use crate::base::error::{Error, Result};
use crate::base::{files, paths};
use crate::message::msg;
use crate::scaffold::{self, Ci, Language};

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
    let session = Session::open(options)?;
    let root = args.dir.clone().unwrap_or_default();
    let existing = files::find(args.dir.as_deref().unwrap_or(".".as_ref()), "judge.toml");
    let (mut made, mut next) = match existing {
        Some(config) if args.ci.is_empty() => {
            return Err(Error::new(msg!(cli_init_exists)).path(config));
        }
        Some(_) => (Vec::new(), String::new()),
        None => {
            let enter = args
                .dir
                .as_ref()
                .map(|dir| format!("  cd {}\n", shlex::try_quote(&paths::as_text(dir)).unwrap_or_default()));
            let next = format!(
                "{}\n{}  judge check\n  judge grade\n  judge new NAME\n",
                msg!(cli_init_next).worded(),
                enter.unwrap_or_default()
            );
            (scaffold::set(&root, new::language(&session, args.language)?), next)
        }
    };
    let kinds = if args.ci.is_empty() { &[Ci::Github][..] } else { &args.ci };
    let source = scaffold::install_arguments().unwrap_or_default();
    made.extend(kinds.iter().filter_map(|kind| kind.file(&root, &source)));
    if source.is_empty() && (kinds.contains(&Ci::Github) || kinds.contains(&Ci::Gitlab)) {
        next += &(msg!(cli_init_set_source).worded() + "\n");
    }
    if kinds.contains(&Ci::PreCommit) {
        next += &msg!(cli_init_hook).worded();
        next += "\n  git config core.hooksPath .githooks\n";
    }
    new::write_and_tell(&session, "init", &made, &next)
}

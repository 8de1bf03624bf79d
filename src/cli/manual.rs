//! `judge completions` and `judge man`, made from the same definitions as `--help`.

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::{Cli, Exit, output};
use crate::base::error::Result;

/// Print the script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge completions bash > ~/.local/share/bash-completion/completions/judge
  judge completions fish > ~/.config/fish/completions/judge.fish")]
pub struct CompletionsArgs {
    shell: Shell,
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge man | man -l -
  judge man > ~/.local/share/man/man1/judge.1")]
pub struct ManArgs {}

pub fn completions(CompletionsArgs { shell }: CompletionsArgs) -> Result<Exit> {
    // Through a buffer, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
    output::to_stdout(|out| out.write_all(&script)).map(|()| Exit::Success)
}

/// One page, with each command's own help as a section; the common options stand once.
pub fn man(ManArgs {}: ManArgs) -> Result<Exit> {
    let mut commands = Roff::new();
    let mut section = |title: &str, text: String| {
        commands.control("SH", [title]).control("nf", []).text([roman(text.trim_end())]).control("fi", []);
    };
    let cli = Cli::command();
    section("OVERVIEW", cli.get_after_help().map(ToString::to_string).unwrap_or_default());
    for command in cli.get_subcommands() {
        let name = format!("judge {}", command.get_name());
        section(
            &name.to_uppercase(),
            command.clone().bin_name(name).term_width(72).render_long_help().to_string(),
        );
    }
    let page = Man::new(cli);
    output::to_stdout(|out| {
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_options_section(out)?;
        commands.to_writer(out)
    })?;
    Ok(Exit::Success)
}

//! `--help` in another language. The English stands in the doc comments on the flags, where the man
//! page and the completions read it too; other catalogues have these entries for it:
//!
//! - `help_COMMAND` and `help_COMMAND_examples`
//! - `help_COMMAND_arg_ID`, or `help_arg_ID` for a flag that means the same in several commands

use clap::{Arg, ArgAction, Command};

use crate::message::{Joint, Locale, Message, ToArgument};

pub fn translated(root: Command, locale: Locale) -> Command {
    if locale == Locale::English {
        return root;
    }
    let translation = Translation(locale);
    // Clap adds its own flags too late for them to be changed, so these stand in for them.
    let help = Arg::new("help").short('h').long("help").action(ArgAction::Help).global(true);
    let version = Arg::new("version").short('V').long("version").action(ArgAction::Version);
    let root = root.disable_help_flag(true).disable_version_flag(true).args([help, version]);

    let mut root = translation.command(root).mut_subcommands(|command| translation.command(command));
    root.build();
    root.mut_subcommand("help", |help| help.about(translation.entry("help_help").unwrap_or_default()))
}

struct Translation(Locale);

impl Translation {
    /// What the catalogue lacks stays in English.
    fn command(&self, mut command: Command) -> Command {
        let name = command.get_name().to_owned();
        if let Some(about) = self.entry(&format!("help_{name}")) {
            command = command.about(about);
        }
        if let Some(examples) = self.entry(&format!("help_{name}_examples")) {
            command = command.after_help(examples);
        }
        let usage = self.heading("help_heading_usage");
        command
            .help_template(format!("{{about-with-newline}}\n{usage}{{usage}}\n\n{{all-args}}{{after-help}}"))
            .subcommand_help_heading(self.heading("help_heading_commands"))
            .mut_args(|arg| self.argument(&name, arg))
    }

    fn argument(&self, command: &str, arg: Arg) -> Arg {
        let heading = match (arg.is_positional(), arg.is_global_set() || arg.get_id() == "version") {
            (true, _) => "help_heading_arguments",
            (_, true) => "help_heading_common_options",
            _ => "help_heading_options",
        };
        let arg = arg.help_heading(self.heading(heading));
        let Some(mut help) = self.description(command, &arg) else { return arg };
        if !arg.get_action().takes_values() {
            return arg.help(help);
        }

        let choices = arg.get_possible_values();
        let choices: Vec<&str> = choices.iter().map(|choice| choice.get_name()).collect();
        if !choices.is_empty() {
            help += &self.remark("help_choices", Message::list(Joint::Comma, choices));
        }
        if let Some(default) = arg.get_default_values().first() {
            help += &self.remark("help_default", default.to_string_lossy());
        }
        arg.help(help).hide_possible_values(true).hide_default_value(true)
    }

    fn description(&self, command: &str, arg: &Arg) -> Option<String> {
        let id = arg.get_id();
        self.entry(&format!("help_{command}_arg_{id}")).or_else(|| self.entry(&format!("help_arg_{id}")))
    }

    fn remark(&self, id: &'static str, value: impl ToArgument) -> String {
        let remark = Message::looked_up(id.into(), vec![("value".into(), value.to_argument())]);
        format!(" {}", remark.worded_in(self.0))
    }

    /// Clap keeps a heading for as long as the program runs.
    fn heading(&self, id: &str) -> &'static str {
        self.entry(id).unwrap_or_default().leak()
    }

    fn entry(&self, id: &str) -> Option<String> {
        self.0.has(id).then(|| Message::looked_up(id.to_owned().into(), Vec::new()).worded_in(self.0))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_and_flag_has_chinese_help_with_the_same_examples() {
        let (root, chinese) = (crate::cli::Cli::command(), Translation(Locale::Chinese));
        let flags = |text: &str| -> BTreeSet<String> {
            let words = text.split(|c: char| !c.is_ascii_alphabetic() && c != '-');
            words.filter(|word| word.starts_with("--")).map(str::to_owned).collect()
        };
        for command in root.get_subcommands().chain([&root]) {
            let name = command.get_name();
            assert!(chinese.entry(&format!("help_{name}")).is_some(), "{name}");
            if !command.is_hide_set() {
                let examples = chinese.entry(&format!("help_{name}_examples")).expect(name);
                assert_eq!(flags(&examples), flags(&command.get_after_help().unwrap().to_string()), "{name}");
            }
            for arg in command.get_arguments() {
                assert!(chinese.description(name, arg).is_some(), "{name} {}", arg.get_id());
            }
        }
    }
}

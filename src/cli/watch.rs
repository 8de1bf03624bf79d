//! `--watch`: doing the work again whenever a file is saved.
//!
//! It polls, which costs little for one problem and also works where change notices do not, such
//! as on a Windows drive under WSL.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use walkdir::WalkDir;

use super::options::Options;
use super::{Exit, output};
use crate::base::error::Result;
use crate::base::{files, paths};
use crate::message::msg;
use crate::os::{FileId, Stamp};
use crate::problem::forget_replaced_archives;

const POLL_EVERY: Duration = Duration::from_millis(150);
const MOST_FILES: usize = 20_000;

/// Ends only with Ctrl-C. An error is shown and waited out: the next save may mend it.
pub fn forever(places: &[PathBuf], options: &Options, work: impl Fn() -> Result<Exit>) -> Result<Exit> {
    let out = options.out.as_ref().and_then(|dir| std::path::absolute(dir).ok());
    let look = || snapshot(places, out.as_ref());
    let mut seen = look();
    loop {
        if std::io::stdout().is_terminal() {
            output::print("\x1b[H\x1b[2J")?;
        }
        forget_replaced_archives();
        if let Err(error) = work() {
            output::show_error(&error, "run", options);
        }
        output::to_stderr(&format!("\n{}\n", msg!(cli_watching).worded()));
        // An editor may save in several steps, so a change counts once it has come to rest.
        let mut changed = false;
        loop {
            sleep(POLL_EVERY);
            let now = look();
            if now == seen && changed {
                break;
            }
            changed |= now != seen;
            seen = now;
        }
    }
}

fn snapshot(places: &[PathBuf], out: Option<&PathBuf>) -> Vec<(PathBuf, Stamp)> {
    // Neither the report under --out nor a log that stdout goes to may set off the next round.
    let logs = FileId::of_own_output();
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = paths::name(entry.path());
        !files::is_litter(&name) && name != "target" && out.is_none_or(|out| entry.path() != out)
    };
    let below = |place| {
        WalkDir::new(place)
            .min_depth(1)
            .max_depth(files::MAX_DEPTH)
            .into_iter()
            .filter_entry(is_wanted)
            .take(MOST_FILES)
            .flatten()
    };
    let paths =
        places.iter().flat_map(|place| below(place).map(walkdir::DirEntry::into_path).chain([place.clone()]));
    let stamp = |path: PathBuf| {
        let stamp = Stamp::from(&path.metadata().ok().filter(|file| file.is_file())?);
        (!logs.contains(&stamp.file)).then_some((path, stamp))
    };
    paths.filter_map(stamp).collect()
}

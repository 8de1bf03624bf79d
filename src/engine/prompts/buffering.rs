//! How each language is made to show what it has printed by the time that it reads.

use crate::toolchain::Language;

pub struct Buffering {
    /// It flushes before a read only on a terminal. Runtimes get pipes, since on a terminal they
    /// edit lines and print in colour.
    pub terminal: bool,
    /// What to add to its environment.
    pub env: &'static [&'static str],
    /// A program whose text has one of these may keep its prompts in a buffer of its own, as on any
    /// terminal. `None` where that is not known, so that any program may.
    own_buffers: Option<&'static [&'static str]>,
}

impl Buffering {
    pub fn of(language: &Language) -> Self {
        let (terminal, env, own_buffers): (_, &[&str], Option<&[&str]>) = match language.name.as_str() {
            "c" => (true, &[], Some(&["_IOFBF"])),
            "cpp" => (true, &[], Some(&["_IOFBF", "sync_with_stdio"])),
            "pascal" => (true, &[], Some(&["SetTextBuf"])),
            "rust" => (false, &[], Some(&["print!", "write!", "write_all", "BufWriter"])),
            "go" => (false, &[], Some(&["NewWriter"])),
            "java" => (false, &[], Some(&["PrintWriter", "BufferedWriter", "OutputStream"])),
            "python" | "pypy" => {
                (false, &["PYTHONUNBUFFERED=1"], Some(&["TextIOWrapper", "open(1", "fdopen"]))
            }
            "javascript" => (false, &[], Some(&[])),
            _ => (true, &["PYTHONUNBUFFERED=1"], None),
        };
        Self { terminal, env, own_buffers }
    }

    pub fn may_hold_back(&self, source: &str) -> bool {
        source.is_empty()
            || self.own_buffers.is_none_or(|names| names.iter().any(|name| source.contains(name)))
    }
}

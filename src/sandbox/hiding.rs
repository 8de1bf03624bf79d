//! Keeping tests and other private files out of the folders that every program may read.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Bound;
use std::path::{Path, PathBuf};

use super::{Access, Grant};

/// Replaces each shared grant that covers a hidden path by grants for everything round that path.
pub fn without_hidden(grants: Vec<Grant>, hidden: &BTreeSet<PathBuf>) -> Vec<Grant> {
    let mut kept = Vec::with_capacity(grants.len());
    let mut pending = grants;
    while let Some(grant) = pending.pop() {
        let path = Path::new(&grant.path);
        let below = hidden.range::<Path, _>((Bound::Included(path), Bound::Unbounded)).next();
        match below.filter(|secret| grant.access == Access::Shared && secret.starts_with(path)) {
            None => kept.push(grant),
            Some(secret) if secret == path => {}
            Some(_) => {
                // A link may lead into the hidden path; what it leads to has a grant of its own or none.
                let entries = fs::read_dir(path).into_iter().flatten().flatten();
                let real = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
                pending.extend(real.map(|entry| Grant::new(entry.path(), Access::Shared)));
            }
        }
    }
    kept
}

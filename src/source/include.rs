//! What an `include` folder offers: headers, but none from a private folder that lies inside it.

use std::path::{Path, PathBuf};

use super::SourceFile;
use crate::base::error::Result;
use crate::base::files;
use crate::os::RealPath;
use crate::syntax;

/// Whether `#include` may take the file with this path below `folder`.
pub fn offers(folder: &Path, name: &str, private: &[PathBuf]) -> bool {
    let is_header = syntax::is_header(name) || name.rsplit('/').next().is_some_and(|own| !own.contains('.'));
    let file = folder.join(name);
    is_header && file.is_file() && {
        let (folder, file) = (folder.real_path_or_same(), file.real_path_or_same());
        !private.iter().any(|inner| file.starts_with(inner) && !folder.starts_with(inner))
    }
}

/// All that it [`offers`].
pub fn offered(folder: &Path, private: &[PathBuf]) -> Result<Vec<SourceFile>> {
    let all = files::walk(folder, files::MAX_DEPTH)?.into_iter().map(|path| SourceFile::below(folder, &path));
    Ok(all.filter(|file| offers(folder, &file.name, private)).collect())
}

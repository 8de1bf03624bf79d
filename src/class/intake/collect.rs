//! Every file of a download, with the archives in it opened. Links are never followed.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::matching::Request;
use crate::base::archive::{self, Allowance, Links, Rules};
use crate::base::error::{Error, Fault, IoContext, Result, describe_io};
use crate::base::language::Layout;
use crate::base::units::{GIB, MIB};
use crate::base::{files, parallel, scratch};
use crate::class::output;

const FOR_THE_DOWNLOAD: Allowance = Allowance::new(4 * GIB, 200_000);
/// Shared by an archive in the download and the archives inside that.
const FOR_A_STUDENT: Allowance = Allowance::new(256 * MIB, 10_000);
/// How many archives may lie one inside another, the download among them.
const MAX_NESTING: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Source(Layout),
    Executable,
    /// An executable for Windows or macOS.
    Foreign,
    /// A header, a document, data.
    Other,
    /// With the cause and the remedy.
    Unreadable(String),
    /// A folder or an archive with nothing in it.
    Empty,
}

#[derive(Clone, Debug)]
pub struct Item {
    /// Its path in the download, in which an archive is a folder.
    pub parts: Vec<String>,
    pub path: PathBuf,
    pub kind: Kind,
}

impl Item {
    pub fn file(&self) -> String {
        self.parts.join("/")
    }

    pub fn is_program(&self) -> bool {
        matches!(self.kind, Kind::Source(_) | Kind::Executable | Kind::Foreign)
    }

    /// Whether the part at `depth` names a folder or an archive, opened or not.
    pub fn is_folder_at(&self, depth: usize) -> bool {
        depth + 1 < self.parts.len()
            || self.kind == Kind::Empty
            || archive::stem(&self.parts[depth]).is_some()
    }
}

struct Collector<'a> {
    rules: Rules,
    own_files: &'a [PathBuf],
    kind_of: &'a (dyn Fn(&Path) -> Kind + Sync),
    threads: usize,
}

/// An entry of a folder, with its kind unless it is a regular file.
type Found = (PathBuf, Option<Kind>);

pub fn collect(request: &Request) -> Result<Vec<Item>> {
    let source = request.source.canonicalize().cannot("read it", request.source)?;
    if source.join(output::LEDGER).exists() {
        return Err(Error::new("this folder holds the results of a run")
            .path(source)
            .advice("give --out a folder of its own"));
    }
    let Request { own_files, kind_of, threads, .. } = *request;
    let collector =
        Collector { rules: Rules { links: Links::Never, ignore: is_clutter }, own_files, kind_of, threads };
    let mut items = if source.is_dir() {
        fs::read_dir(&source).cannot("list this folder", &source)?;
        collector.folder(&source, &[], 0, None)?
    } else {
        collector.archive(&source, &[], 1, &mut { FOR_THE_DOWNLOAD }, true)?
    };
    items.sort_by(|a, b| a.parts.cmp(&b.parts));
    Ok(items)
}

/// A student or a problem may be called `target` or `venv`, so only what tools put in those is clutter.
fn is_clutter(folder: &str, name: &str) -> bool {
    let made_by_tools = match folder {
        "target" => {
            let folders = "debug release doc tmp site CACHEDIR.TAG classes test-classes surefire-reports";
            folders.split(' ').any(|known| known == name)
                || ["rust-", "maven-", "generated-", "scala-", "x86_64-", "aarch64-"]
                    .iter()
                    .any(|start| name.starts_with(start))
        }
        "venv" => {
            "bin include Include lib Lib lib64 Scripts share pyvenv.cfg".split(' ').any(|known| known == name)
        }
        _ => false,
    };
    made_by_tools
        || files::is_litter(name)
        || ["node_modules", "site-packages", "CMakeFiles"].contains(&name)
        || name.starts_with("cmake-build-")
        || name.ends_with(".dSYM")
}

impl Collector<'_> {
    /// `allowance` is that of the student's archive which this folder came out of.
    fn folder(
        &self,
        dir: &Path,
        above: &[String],
        nesting: usize,
        allowance: Option<&mut Allowance>,
    ) -> Result<Vec<Item>> {
        let found = self.list(dir, nesting == 0);
        // An archive that is all there is, as in a zip of a zip, is the download itself.
        let is_download = found.len() == 1 && allowance.is_none();
        let items_of = |(path, kind): &Found, allowance: &mut Allowance| {
            let below = path.strip_prefix(dir).unwrap_or(path).iter().map(files::as_text);
            let parts: Vec<String> = above.iter().cloned().chain(below).collect();
            let kind = match kind {
                Some(kind) => kind.clone(),
                None if archive::stem(&files::name(path)).is_none() => self.kind_of_file(path),
                None => match self.archive(path, &parts, nesting + 1, allowance, is_download) {
                    Ok(items) if items.is_empty() => Kind::Empty,
                    Err(error) if error.fault == Fault::Input => Kind::Unreadable(error.message()),
                    opened => return opened,
                },
            };
            Ok(Vec::from_iter((!parts.is_empty()).then(|| Item { parts, path: path.clone(), kind })))
        };
        let own = if is_download { FOR_THE_DOWNLOAD } else { FOR_A_STUDENT };
        let lists: Result<Vec<Vec<Item>>> = match allowance {
            Some(shared) => found.iter().map(|entry| items_of(entry, shared)).collect(),
            None => parallel::map(&found, self.threads, |entry| items_of(entry, &mut { own }))
                .into_iter()
                .collect(),
        };
        Ok(lists?.into_iter().flatten().collect())
    }

    fn list(&self, dir: &Path, is_teachers: bool) -> Vec<Found> {
        let is_wanted = |entry: &walkdir::DirEntry| {
            let folder =
                entry.path().parent().filter(|_| entry.depth() > 1).map(files::name).unwrap_or_default();
            let is_results = is_teachers && entry.depth() == 1 && entry.path().join(output::LEDGER).exists();
            !(self.rules.ignore)(&folder, &files::name(entry.path()))
                && !is_results
                && !self.own_files.iter().any(|own| own == entry.path())
        };
        let mut found: Vec<Found> = Vec::new();
        for entry in
            WalkDir::new(dir).min_depth(1).max_depth(files::MAX_DEPTH).into_iter().filter_entry(is_wanted)
        {
            let (path, kind) = match entry {
                Ok(entry) => (entry.path().to_owned(), kind_of_entry(&entry)),
                Err(error) => {
                    let cause = error.io_error().map(describe_io).unwrap_or_default();
                    let kind = Kind::Unreadable(format!("cannot read it: {cause}; check its permissions"));
                    (error.path().unwrap_or(dir).to_owned(), Some(kind))
                }
            };
            // A folder stands for itself only until something turns up in it.
            found.pop_if(|(last, kind)| *kind == Some(Kind::Empty) && path.starts_with(last));
            found.push((path, kind));
        }
        found
    }

    fn archive(
        &self,
        path: &Path,
        parts: &[String],
        nesting: usize,
        allowance: &mut Allowance,
        is_download: bool,
    ) -> Result<Vec<Item>> {
        if nesting > MAX_NESTING {
            let cause = format!("archives lie more than {MAX_NESTING} deep inside one another");
            return Err(Error::new(cause).advice("if it is sound, unpack it by hand"));
        }
        let folder = scratch::dir("class")?;
        let left_out = archive::unpack(path, folder.path(), self.rules, allowance)?;
        let mut items = self.folder(&folder.keep(), parts, nesting, (!is_download).then_some(allowance))?;
        for entry in left_out {
            let name = entry.name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
            let parts: Vec<String> = parts.iter().cloned().chain(name.map(str::to_owned)).collect();
            let kind = Kind::Unreadable(format!("this entry {}; ask for the file again", entry.reason));
            items.extend((!parts.is_empty()).then(|| Item { parts, path: path.to_owned(), kind }));
        }
        Ok(items)
    }

    fn kind_of_file(&self, path: &Path) -> Kind {
        let is_build_product =
            ["o", "obj", "so", "dll", "class", "pyc"].contains(&files::extension(path).as_str());
        match files::open(path) {
            Err(error) => Kind::Unreadable(error.message()),
            Ok(_) if is_build_product => Kind::Other,
            Ok(_) => (self.kind_of)(path),
        }
    }
}

/// `None` for a regular file.
fn kind_of_entry(entry: &walkdir::DirEntry) -> Option<Kind> {
    let unreadable = |why: &str| Some(Kind::Unreadable(why.to_owned()));
    match entry.file_type() {
        kind if kind.is_file() => None,
        kind if kind.is_symlink() => {
            unreadable("this is a link, and links are never followed; put the file itself here")
        }
        kind if !kind.is_dir() => unreadable("this is not a regular file; remove it"),
        _ if entry.depth() == files::MAX_DEPTH => {
            unreadable("folders are nested too deep; move the files further up")
        }
        _ => Some(Kind::Empty),
    }
}

/// A file's name without its extension, or an archive's without its ending.
pub fn stem(name: &str) -> &str {
    let is_extension = |end: &str| {
        end.len() <= 5
            && end.starts_with(|c: char| c.is_ascii_alphabetic())
            && end.chars().all(|c| c.is_ascii_alphanumeric() || c == '+')
    };
    archive::stem(name)
        .or(name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map(|(stem, _)| stem))
        .unwrap_or(name)
}

/// A folder's name, or an archive's without its ending.
pub fn folder_name(name: &str) -> &str {
    archive::stem(name).unwrap_or(name)
}

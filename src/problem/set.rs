//! A problem set: finding its problems by name, path or place.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{Config, Entry, Problem, discovery, formats, pairs};

use crate::base::error::{Action, Error, IoContext, Result, suggest};
use crate::base::{files, paths, text};
use crate::message::{Message, msg};
use crate::os::RealPath;

pub struct ProblemSet {
    pub config: Config,
    /// The folder in which the command runs.
    start: PathBuf,
    /// The LemonLime contest file that lists the problems.
    contest: Option<PathBuf>,
}

impl ProblemSet {
    pub fn discover(start: &Path) -> Result<Self> {
        let start = start.real_path().cannot(Action::OpenFolder, start)?;
        let mut config = discovery::config(&start)?;
        // From the outside in, since a contestant's folder may hold anything.
        let folders = start.ancestors().filter(|dir| config.file.is_none() || *dir == config.root);
        let contests =
            folders.map(formats::lemon_contests).filter(|found| !found.is_empty()).last().unwrap_or_default();
        if let [first, second, ..] = contests.as_slice() {
            let cause = msg!(problem_second_contest, file = paths::name(second));
            return Err(Error::new(cause).path(first));
        }
        let contest = contests.into_iter().next();
        if let Some(file) = &contest {
            config.root = file.parent().unwrap_or(&start).to_owned();
            let folder = |name| files::find(&config.root, name).unwrap_or_else(|| config.root.join(name));
            config.problems = folder("data");
            if config.file.is_none() || !config.submissions.exists() {
                config.submissions = folder("source");
            }
        }
        Ok(Self { config, start, contest })
    }

    /// The set that a folder of submissions brings with it: a LemonLime contest, or its `source/`.
    pub fn of_contest(folder: &Path) -> Result<Option<Self>> {
        let Ok(folder) = folder.real_path() else { return Ok(None) };
        let root = if folder.ends_with("source") { folder.parent().unwrap_or(&folder) } else { &folder };
        (!formats::lemon_contests(root).is_empty()).then(|| Self::discover(root)).transpose()
    }

    /// The problems that `names` or else `assignment` pick, or with neither all of them.
    /// One that cannot be read is an entry all the same, so that it stops no other.
    pub fn select(&self, names: &[String], assignment: Option<&str>) -> Result<Vec<Entry>> {
        let assigned = assignment.map(|name| self.assigned(name)).transpose()?;
        let entries = match assigned {
            Some(assigned) if names.is_empty() => assigned,
            _ if names.is_empty() => self.all()?,
            _ => {
                let pick = |name: &String| match assigned.iter().flatten().find(|entry| entry.is_called(name))
                {
                    Some(entry) => Ok(Entry { slug: entry.slug.clone(), problem: entry.problem.clone() }),
                    None => self.find(name),
                };
                let mut entries: Vec<Entry> = Vec::new();
                for entry in names.iter().map(pick).collect::<Result<Vec<_>>>()? {
                    if !entries.iter().any(|earlier| earlier.is_same(&entry)) {
                        entries.push(entry);
                    }
                }
                entries
            }
        };
        if entries.is_empty() {
            return Err(self.nothing_found(msg!(problem_start_a_set)));
        }
        Ok(entries)
    }

    /// The real paths of the folders that students must not read through an `include` folder: the submissions, and
    /// every problem, wherever it lies. `in_use` may be from outside the set, or be an `include` folder themselves.
    pub fn private_folders<'a>(&self, in_use: impl IntoIterator<Item = &'a Problem>) -> Vec<PathBuf> {
        let Config { include, problems, submissions, .. } = &self.config;
        if include.is_empty() {
            return Vec::new();
        }
        let mut all = vec![problems.clone(), submissions.clone()];
        all.extend(self.paths().unwrap_or_default());
        for Problem { origin, .. } in in_use {
            all.extend([origin.dir.clone(), origin.test_dir.clone()]);
            all.extend(files::find(&origin.dir, "solutions"));
        }
        all.iter().filter_map(|folder| folder.real_path().ok()).collect()
    }

    /// The problem with this slug, alias, title or path.
    pub fn find(&self, name: &str) -> Result<Entry> {
        let paths = self.paths()?;
        if let Some(path) = paths.iter().find(|path| slug_of(path) == name) {
            return Ok(self.open(path));
        }
        let as_path = self.start.join(name).real_path().ok().filter(|path| !self.is_in_contest(path));
        if let Some(path) = as_path.as_ref().filter(|path| formats::is_problem(path)) {
            return Ok(self.open(path));
        }
        let (mut called, others): (Vec<Entry>, Vec<Entry>) =
            self.all()?.into_iter().partition(|entry| entry.is_called(name));
        match (called.pop(), called.pop(), as_path) {
            (Some(entry), None, _) => Ok(entry),
            (Some(second), Some(first), _) => {
                Err(Error::new(msg!(problem_name_ambiguous, name, first = first.slug, second = second.slug)))
            }
            (None, _, Some(path)) if path.is_dir() => Ok(self.open(&path)),
            _ if let Some(error) = self.missing_folder() => Err(error),
            _ if others.is_empty() => Err(Error::new(msg!(problem_unknown_without_set, name))),
            _ => Err(Error::new(msg!(problem_unknown, name))
                .path(&self.config.problems)
                .advice(suggest(name, others.iter().map(|entry| entry.slug.as_str())))),
        }
    }

    /// The problem that a file's name or place tells, or else the current folder's.
    pub fn infer(&self, file: Option<&Path>) -> Result<Entry> {
        let file = file.and_then(|file| std::path::absolute(self.start.join(file)).ok());
        if let Some(path) =
            file.as_deref().and_then(|file| self.around(file)).or_else(|| self.enclosing(&self.start))
        {
            return Ok(self.open(&path));
        }
        let mut all = self.all()?;
        let names =
            file.iter().flat_map(|file| [Some(paths::stem(file)), file.parent().map(paths::name)]).flatten();
        for name in names {
            if all.iter().any(|entry| entry.is_called(&name)) {
                return self.find(&name);
            }
        }
        match all.len() {
            1 => Ok(all.remove(0)),
            0 => Err(self.nothing_found(msg!(problem_put_tests_here))),
            _ => Err(Error::new(msg!(
                problem_not_inferred,
                choices = suggest("", all.iter().map(|entry| entry.slug.as_str()))
            ))),
        }
    }

    /// The problem that a file lies in. Tests beside it come before those of a folder further out.
    fn around(&self, file: &Path) -> Option<PathBuf> {
        let folder = file.parent()?.real_path().ok()?;
        let outer = self.enclosing(&folder)?;
        let has_own_tests = |dir: &&Path| {
            formats::is_problem(dir)
                && (formats::is_configured(dir)
                    || pairs::places(dir)
                        .is_ok_and(|places| places.iter().any(|place| place.count_answered() > 0)))
        };
        let between = folder.ancestors().take_while(|dir| *dir != outer && dir.starts_with(&outer));
        let nearest = between.filter(|dir| !dir.starts_with(&self.config.submissions)).find(has_own_tests);
        let is_apart =
            |dir: &&Path| !self.open(&outer).problem.is_ok_and(|problem| has_files_in(&problem, dir));
        Some(nearest.filter(is_apart).map_or_else(|| outer.clone(), Path::to_owned))
    }

    /// The problem that a folder lies in.
    pub fn enclosing(&self, folder: &Path) -> Option<PathBuf> {
        let folder = folder.real_path().ok()?;
        // Tests that a student handed in are not the teacher's.
        if self.is_in_contest(&folder)
            || (self.config.file.is_some() && folder.starts_with(&self.config.submissions))
        {
            return None;
        }
        if let Some(path) = self.paths().ok()?.into_iter().find(|path| folder.starts_with(path)) {
            return Some(path);
        }
        let configured = folder.ancestors().find(|dir| formats::is_configured(dir));
        let is_set =
            folder == self.config.root && (self.config.problems.is_dir() || !self.is_root_a_problem());
        configured.map(Path::to_owned).or_else(|| (!is_set && formats::is_problem(&folder)).then_some(folder))
    }

    pub fn open(&self, path: &Path) -> Entry {
        let problem = formats::read(path, &self.config);
        Entry {
            slug: problem.as_ref().map_or_else(|_| slug_of(path), |problem| problem.slug.clone()),
            problem,
        }
    }

    /// `advice` is for a folder outside any problem set.
    fn nothing_found(&self, advice: Message) -> Error {
        if let Some(error) = self.missing_folder() {
            return error;
        }
        let error = Error::new(msg!(problem_none_found));
        match self.config.file {
            Some(_) => error.path(&self.config.problems).advice(msg!(problem_add_one)),
            None => error.path(&self.start).advice(advice),
        }
    }

    /// The fault of a `judge.toml` whose folder of problems is not there. The usual one need not be.
    fn missing_folder(&self) -> Option<Error> {
        let Config { root, problems, file, .. } = &self.config;
        let file = file.as_ref().filter(|_| !problems.is_dir() && self.contest.is_none())?;
        // The first step of the path that leads nowhere.
        let missing = problems.ancestors().take_while(|path| !path.is_dir()).last()?;
        let beside = files::list(missing.parent()?).unwrap_or_default();
        let names: Vec<String> =
            beside.iter().filter(|path| path.is_dir()).map(|path| paths::name(path)).collect();
        let advice = match text::nearest(&paths::name(missing), names.iter().map(String::as_str)) {
            Some(nearest) => msg!(problem_folder_nearest, nearest),
            None if *problems == root.join("problems") => return None,
            None => msg!(problem_folder_correct),
        };
        let name = paths::below(root, problems);
        Some(Error::new(msg!(problem_folder_missing, name)).path(file).advice(advice))
    }

    fn all(&self) -> Result<Vec<Entry>> {
        match &self.contest {
            Some(file) => formats::read_lemon_contest(file, &self.config),
            None => Ok(self.paths()?.iter().map(|path| self.open(path)).collect()),
        }
    }

    /// A contest's folders are no problems of their own: their rules are in its file.
    fn is_in_contest(&self, path: &Path) -> bool {
        self.contest.is_some() && path.starts_with(&self.config.root)
    }

    /// An input that waits for `judge add` beside real problems does not make their folder one.
    fn is_root_a_problem(&self) -> bool {
        let root = &self.config.root;
        let has_problems = || {
            files::list(root)
                .unwrap_or_default()
                .iter()
                .any(|path| path.is_dir() && formats::is_configured(path))
        };
        let has_answers = || {
            formats::read(root, &self.config)
                .ok()
                .is_none_or(|problem| problem.tests.iter().any(|test| test.answer.is_some()))
        };
        formats::is_configured(root) || (formats::is_problem(root) && (!has_problems() || has_answers()))
    }

    fn paths(&self) -> Result<Vec<PathBuf>> {
        let Config { root, problems, .. } = &self.config;
        if self.contest.is_some() {
            return Ok(Vec::new());
        }
        if problems.is_dir() && problems != root {
            // Every folder counts, so that one without tests is reported instead of passed over.
            let listed =
                files::list(problems)?.into_iter().filter(|path| !self.config.include.contains(path));
            return with_archives_opened(
                listed.filter(|path| path.is_dir() || formats::is_problem(path)).collect(),
            );
        }
        if self.is_root_a_problem() {
            return Ok(vec![root.clone()]);
        }
        let mut paths = files::list(root)?;
        paths.retain(|path| *path != self.config.submissions && formats::is_problem(path));
        // Out here an archive may as well be a class's work.
        let has_folders = paths.iter().any(|path| path.is_dir());
        let is_package = |path: &Path| {
            formats::unpack(path)
                .is_ok_and(|dir| formats::is_configured(&dir) || (!has_folders && formats::is_problem(&dir)))
        };
        paths.retain(|path| path.is_dir() || is_package(path));
        with_archives_opened(paths)
    }

    /// An assignment's problems, each with the aliases that its position gives.
    fn assigned(&self, name: &str) -> Result<Vec<Entry>> {
        let in_config = |error: Error| error.path(self.config.file.as_ref().unwrap_or(&self.config.root));
        let assignment = self.config.assignments.get(name).ok_or_else(|| {
            let mut advice = suggest(name, self.config.assignments.keys().map(String::as_str));
            if let Some(encoding) = self.config.guess {
                advice = msg!(problem_advice_with_guess, advice, guess = msg!(guess_of_settings, encoding));
            }
            in_config(Error::new(msg!(problem_assignment_unknown, name)).advice(advice))
        })?;
        let mut entries: Vec<Entry> = Vec::new();
        for slug in &assignment.problems {
            let entry = self.find(slug).map_err(in_config)?;
            if entries.iter().any(|earlier| earlier.is_same(&entry)) {
                return Err(in_config(Error::new(msg!(problem_assigned_twice, name, slug = entry.slug))));
            }
            entries.push(entry);
        }
        for index in 0..entries.len() {
            // A problem that is really called `A` keeps that name, wherever it stands.
            let mut aliases = position_aliases(index);
            aliases.retain(|alias| !entries.iter().any(|entry| entry.is_called(alias)));
            if let Ok(problem) = &mut entries[index].problem {
                problem.aliases.extend(aliases);
            }
        }
        Ok(entries)
    }
}

/// Whether a folder holds tests or solutions of this problem, and so is a part of it.
fn has_files_in(problem: &Problem, dir: &Path) -> bool {
    let solutions = problem.authoring.solutions.iter().map(|solution| &solution.source.main);
    problem.tests.iter().map(|test| &test.input).chain(solutions).any(|path| path.starts_with(dir))
}

fn slug_of(path: &Path) -> String {
    formats::archive_stem(path).unwrap_or_else(|| paths::name(path))
}

/// Drops an archive that lies beside its unpacked folder, and lists each problem of one that holds several.
fn with_archives_opened(paths: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    let open = |path: &PathBuf| {
        let Some(stem) = formats::archive_stem(path) else { return vec![path.clone()] };
        if paths.contains(&path.with_file_name(stem)) {
            return Vec::new();
        }
        let Some(dir) = formats::unpack(path).ok().filter(|dir| !formats::is_problem(dir)) else {
            return vec![path.clone()];
        };
        let mut inside = files::list(&files::find(&dir, "problems").unwrap_or(dir)).unwrap_or_default();
        inside.retain(|path| formats::is_problem(path));
        if inside.is_empty() { vec![path.clone()] } else { inside }
    };
    let opened: Vec<PathBuf> = paths.iter().flat_map(open).collect();
    let mut by_slug = HashMap::new();
    for path in &opened {
        if let Some(first) = by_slug.insert(slug_of(path), path) {
            let cause = msg!(problem_slug_twice, path = paths::shown(path), slug = slug_of(path));
            return Err(Error::new(cause).path(first));
        }
    }
    Ok(opened)
}

/// `A`, `1`, `第1题` and `第一题` for the first problem, and so on.
fn position_aliases(index: usize) -> Vec<String> {
    const DIGITS: [&str; 10] = ["", "一", "二", "三", "四", "五", "六", "七", "八", "九"];
    let number = index + 1;
    let mut aliases = vec![number.to_string(), format!("第{number}题")];
    aliases.extend(('A'..='Z').nth(index).map(String::from));
    aliases.extend(match number {
        ..10 => Some(format!("第{}题", DIGITS[number])),
        10..20 => Some(format!("第十{}题", DIGITS[number % 10])),
        20..100 => Some(format!("第{}十{}题", DIGITS[number / 10], DIGITS[number % 10])),
        _ => None,
    });
    aliases
}

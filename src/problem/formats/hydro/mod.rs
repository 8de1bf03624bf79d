//! Hydro's test data: `config.yaml` beside the files, alone or as `testdata/` in an exported problem.

mod answers;
mod subtasks;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::yaml::Node;
use super::{languages, luogu, package, plain};
use crate::base::error::{Error, Result, suggest};
use crate::base::{files, paths, text};
use crate::compare::{Mode, Standard};
use crate::message::msg;
use crate::problem::{
    Building, CheckMethod, Config, Conventions, Io, Limits, Problem, Protocol, Scale, Tool,
};
use crate::results::Code;
use crate::source::{Source, SourceFile};
use crate::syntax::Parsed;

const KEYS: [&str; 24] = [
    "type",
    "subType",
    "target",
    "score",
    "time",
    "memory",
    "filename",
    "checker_type",
    "num_processes",
    "user_extra_files",
    "judge_extra_files",
    "detail",
    "answers",
    "redirect",
    "cases",
    "subtasks",
    "langs",
    "multi_pass",
    "checker",
    "interactor",
    "manager",
    "validator",
    "time_limit_rate",
    "memory_limit_rate",
];

const CONVENTIONS: Conventions = Conventions {
    whole_points: true,
    forgives_excess: false,
    accepting_words: Some("ok "),
    score_in_message: true,
    scores_rejections: true,
    rejection_ends_passes: true,
    shared_file: Some("state.txt"),
    input_file: None,
};

/// What a fresh installation grants, unless a problem sets its own rate.
const USUAL_TIME_RATES: [(&str, f64); 3] = [("java", 2.0), ("kotlin", 2.0), ("kt", 2.0)];

/// The test data of an exported problem, whose `problem.yaml` is Hydro's and not ICPC's.
fn exported_data(dir: &Path) -> Option<PathBuf> {
    let data = files::find(dir, "testdata").filter(|data| !luogu::recognises(data))?;
    (package::config_yaml(&data).is_some()
        || (dir.join("problem.yaml").exists() && !dir.join("data").exists()))
    .then_some(data)
}

pub fn recognises(dir: &Path) -> bool {
    let has_data =
        || files::list(dir).is_ok_and(|paths| paths.iter().any(|path| subtasks::may_be_test_file(path)));
    let lists_tests = |path: &Path| {
        Node::read(path).is_ok_and(|yaml| ["subtasks", "cases"].iter().any(|key| yaml.get(key).is_some()))
    };
    exported_data(dir).is_some()
        || package::config_yaml(dir).is_some_and(|path| has_data() || lists_tests(&path))
}

pub fn read(dir: &Path, config: &Config) -> Result<Problem> {
    let data = exported_data(dir).unwrap_or_else(|| dir.to_owned());
    let path = package::config_yaml(&data);
    if path.is_none() {
        plain::refuse_unread(&data)?;
    }
    let yaml = path.as_deref().map_or_else(|| Ok(Node::empty(&data)), Node::read)?;
    let settings = ConfigYaml { data: &data, yaml: &yaml, config };
    let limits = subtasks::limits(&yaml, Limits { output: config.limits.output, ..Limits::default() })?;
    let mut problem = package::start("Hydro", dir, limits, config);
    problem.origin.config = path;
    problem.origin.statement = files::list(dir)?
        .into_iter()
        .find(|path| paths::name(path).starts_with("problem") && paths::extension(path) == "md");
    problem.checking.method = settings.checking()?;
    problem.authoring.validators =
        yaml.read_key("validator", |node| settings.program(node))?.map(Tool::testlib).into_iter().collect();
    problem.remarks = yaml.strange_keys(&KEYS);
    if let Some(about) = files::find(dir, "problem.yaml").filter(|_| data != dir) {
        let about = Node::read(&about)?;
        problem.title = about.read_key("title", Node::text)?.map(str::to_owned);
        problem.aliases.extend(about.read_key("pid", Node::text)?.map(str::to_owned));
    }
    problem.building.answer_files = answers::kind(&yaml)?;
    let io_name = yaml.get("filename").filter(|_| !problem.takes_answers());
    if let Some(node) = io_name.filter(|node| node.text().is_ok_and(|name| !name.is_empty())) {
        let [input, output] =
            ["in", "out"].map(|extension| node.text().ok().map(|name| format!("{name}.{extension}")));
        problem.running.io = Io::new(input, output).map_err(|error| node.locate(error))?;
    }
    let is_compared = matches!(
        problem.checking.method,
        CheckMethod::Compare(_) | CheckMethod::Standard(Standard::HydroStrict)
    );
    if let Some(node) = yaml.get("checker").filter(|_| is_compared) {
        let message = msg!(hydro_checker_unused);
        problem.remarks.push(node.warning(Code::PassedOver, message));
    }
    let ids = subtasks::read(&mut problem, &data, &yaml)?;
    if problem.takes_answers() {
        answers::name_files(&mut problem, &yaml, &ids)?;
    }
    package::settle_limits(&mut problem);
    settings.languages(&mut problem)?;
    package::note_other_inputs(&mut problem, &data, &msg!(hydro_test_not_listed));
    Ok(problem)
}

struct ConfigYaml<'a> {
    data: &'a Path,
    yaml: &'a Node,
    config: &'a Config,
}

impl ConfigYaml<'_> {
    fn checking(&self) -> Result<CheckMethod> {
        if let Some(node) = self.yaml.get("redirect") {
            return Err(node.unsupported(msg!(unsupported_hydro_redirect)));
        }
        let passes = self.yaml.read_key("multi_pass", Node::number)?.map_or(1, |passes| passes as u32).max(1);
        let tool = |key: &str, protocol, asked_by: &Node| {
            let missing = || asked_by.error(msg!(hydro_program_missing, setting = asked_by.key, key));
            let source = self.program(self.yaml.get(key).ok_or_else(missing)?)?;
            Ok::<_, Error>(Tool {
                passes,
                conventions: CONVENTIONS,
                ..Tool::new(source, protocol, Scale::FractionOrPercent)
            })
        };
        if let Some(kind) = self.yaml.get("type") {
            match kind.text()? {
                "default" | "submit_answer" => {}
                "interactive" => {
                    return Ok(CheckMethod::Interactive {
                        interactor: tool("interactor", Protocol::Testlib, kind)?,
                        then: None,
                    });
                }
                name @ ("communication" | "objective" | "remote_judge") => {
                    return Err(kind.unsupported(msg!(unsupported_hydro_type, name)));
                }
                name => return Err(kind.unknown(name, ["default", "interactive", "submit_answer"])),
            }
        }
        let kind = self.yaml.get("checker_type");
        let checking = match (kind, kind.map_or(Ok("default"), Node::text)?) {
            (None, _) | (_, "default") => CheckMethod::Compare(Mode::Lines),
            (_, "strict") => CheckMethod::Standard(Standard::HydroStrict),
            (Some(kind), name) => {
                let known = ["default", "strict"].into_iter().chain(Protocol::NAMES.map(|(name, _)| name));
                let protocol = Protocol::named(name).ok_or_else(|| kind.unknown(name, known))?;
                match self.standard_checker()? {
                    Some(standard) => CheckMethod::Standard(standard),
                    None => CheckMethod::Checker(tool("checker", protocol, kind)?),
                }
            }
        };
        match self.yaml.get("multi_pass").filter(|_| passes > 1) {
            Some(node) if !checking.tools().iter().any(|tool| tool.protocol.can_converse()) => {
                Err(node.error(msg!(hydro_passes_without_checker)))
            }
            _ => Ok(checking),
        }
    }

    /// A checker's name without a dot is one of testlib's.
    fn standard_checker(&self) -> Result<Option<Standard>> {
        let Some(node) = self.yaml.get("checker") else { return Ok(None) };
        let name = node.get("file").unwrap_or(node).text()?;
        match Standard::testlib(name) {
            None if !name.contains('.') && package::existing(self.data, name).is_err() => Err(node
                .error(msg!(native_checker_unknown, name))
                .advice(suggest(name, Standard::testlib_names()))),
            standard => Ok(standard),
        }
    }

    fn program(&self, node: &Node) -> Result<Source> {
        let path = self.file(node.get("file").unwrap_or(node))?.path;
        if let Some(word) = asks_for_more(&path)? {
            return Err(node.unsupported(msg!(unsupported_hydro_request, word)));
        }
        let source =
            Source { parts: self.files("judge_extra_files")?, ..package::program(path, self.config) };
        Ok(match node.read_key("lang", Node::text)? {
            None | Some("auto") => source,
            Some(name) => languages::written_in(name, source),
        })
    }

    fn languages(&self, problem: &mut Problem) -> Result<()> {
        let rules = &mut problem.building;
        let granted = problem.running.time_factors.take().unwrap_or_default();
        let usual = USUAL_TIME_RATES.into_iter().map(|(language, rate)| (language.to_owned(), rate));
        problem.running.time_factors =
            Some(usual.chain(self.rates("time_limit_rate")?).chain(granted).collect());
        problem.running.memory_factors = self.rates("memory_limit_rate")?;
        let allowed = self.yaml.read_key("langs", Node::words)?.filter(|names| !names.is_empty());
        rules.allowed = allowed.map(|names| {
            names.iter().map(|name| languages::our_name(name).replace("pypy", "python")).collect()
        });
        let Some(node) = self.yaml.get("user_extra_files") else { return Ok(()) };
        let extras = self.files("user_extra_files")?;
        if let Some(file) = extras
            .iter()
            .find(|file| ["sh", "c", "cc", "cpp"].contains(&paths::extension(&file.path).as_str()))
        {
            return Err(node.unsupported(msg!(unsupported_hydro_own_build, file = file.name)));
        }
        rules.included.insert(Building::OTHERS.to_owned(), extras.clone());
        problem.tests.iter_mut().for_each(|test| test.given.files.clone_from(&extras));
        Ok(())
    }

    fn rates(&self, key: &str) -> Result<BTreeMap<String, f64>> {
        let rates = self.yaml.read_key(key, Node::map)?.map_or(&[][..], Node::entries);
        rates.iter().map(|rate| Ok((languages::our_name(&rate.key), rate.positive()?))).collect()
    }

    fn files(&self, key: &str) -> Result<Vec<SourceFile>> {
        self.yaml.get(key).map_or(&[][..], Node::items).iter().map(|node| self.file(node)).collect()
    }

    fn file(&self, node: &Node) -> Result<SourceFile> {
        let path = package::existing(self.data, node.text()?).map_err(|error| node.locate(error))?;
        Ok(SourceFile { name: paths::name(&path), path })
    }
}

/// The file or variable that a program names, if it is one that Hydro provides and we do not.
fn asks_for_more(program: &Path) -> Result<Option<&'static str>> {
    const NAMES: [&str; 5] =
        ["user_code", "code", "HYDRO_TESTCASE", "HYDRO_TIME_USAGE", "HYDRO_MEMORY_USAGE"];
    let code = files::read_text(program)?;
    let strings = match Parsed::of_file(program, &code) {
        Some(parsed) => parsed.string_contents(),
        // Without a grammar, any word but the commonest may be one.
        None => text::words(&code).filter(|word| *word != "code").collect(),
    };
    Ok(NAMES.into_iter().find(|name| strings.iter().any(|string| string.rsplit('/').next() == Some(name))))
}

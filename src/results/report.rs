use serde::{Deserialize, Serialize};

use super::{Audit, Class, Finding, Judgement, Severity, Status, Stress};
use crate::base::toml_file::FORMAT_VERSION;

/// Everything that one command found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub version: u32,
    pub command: String,
    /// The machines behind the timings: one, or several after `merge`.
    #[serde(default)]
    pub machines: Vec<Machine>,
    /// Only from `grade`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
    pub results: Vec<Judgement>,
    pub findings: Vec<Finding>,
    /// Only from `stress`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stress: Option<Stress>,
    /// Only from `audit`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub audits: Vec<Audit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    pub name: String,
    pub cpu: String,
    /// `on` or `off`.
    pub sandbox: String,
}

impl Report {
    pub fn new(command: &str) -> Self {
        Self {
            version: FORMAT_VERSION,
            command: command.to_owned(),
            machines: Vec::new(),
            class: None,
            results: Vec::new(),
            findings: Vec::new(),
            stress: None,
            audits: Vec::new(),
        }
    }

    pub fn has_judge_error(&self) -> bool {
        self.results.iter().any(|result| result.status == Status::Error)
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}

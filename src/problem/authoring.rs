//! What a problem offers for making and checking its tests.

#[derive(Clone, Debug, Default)]
pub struct Authoring {
    /// Codes of findings that `check` lets pass.
    pub allow: Vec<String>,
}

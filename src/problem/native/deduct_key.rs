//! The `deduct` table of `problem.toml`.

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::Deserializer;
use toml::Spanned;

use crate::base::toml_file::refusal;
use crate::message::msg;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DeductTable {
    /// For breaking `forbid` or `require`; by default "100%".
    #[schemars(with = "Option<String>")]
    pub rules: Option<Spanned<Percent>>,
    /// For a warning of the compiler's.
    #[schemars(with = "Option<String>")]
    pub warnings: Option<Spanned<Percent>>,
    /// For a leak or a memory error in C or C++.
    #[schemars(with = "Option<String>")]
    pub leaks: Option<Spanned<Percent>>,
}

pub struct Percent(pub f64);

impl<'de> Deserialize<'de> for Percent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A bare number could as well be meant as points.
        let written = toml::Value::deserialize(deserializer)?;
        let number =
            written.as_str().and_then(|text| text.trim().strip_suffix(['%', '％'])?.trim().parse().ok());
        let percent = number.filter(|number| (0.0..=100.0).contains(number));
        percent.map(Self).ok_or_else(|| refusal(msg!(deduct_not_a_share)))
    }
}

//! What each message of a catalogue takes. The build script uses this file, and so do the tests.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Message, Pattern, PatternElement};

#[derive(Debug, PartialEq, Eq)]
pub struct Signature {
    pub arguments: BTreeSet<String>,
    pub attributes: BTreeSet<String>,
}

/// Every message's signature by its id, or what is wrong with the catalogue.
pub fn all(catalogue: &str) -> Result<BTreeMap<String, Signature>, String> {
    let resource = fluent_syntax::parser::parse_runtime(catalogue).map_err(|(_, errors)| {
        format!("{}, in:\n{}", errors[0].kind, &catalogue[errors[0].slice.clone().unwrap_or_default()])
    })?;
    let mut signatures = BTreeMap::new();
    for entry in resource.body {
        let Entry::Message(message) = entry else { continue };
        if signatures.insert(message.id.name.to_owned(), signature(&message)).is_some() {
            return Err(format!("the message {} stands twice", message.id.name));
        }
    }
    Ok(signatures)
}

fn signature(message: &Message<&str>) -> Signature {
    let attributes = message.attributes.iter();
    let patterns = message.value.iter().chain(attributes.clone().map(|attribute| &attribute.value));
    Signature {
        arguments: patterns.flat_map(arguments).collect(),
        attributes: attributes.map(|attribute| attribute.id.name.to_owned()).collect(),
    }
}

fn arguments(pattern: &Pattern<&str>) -> Vec<String> {
    let variable = |inline: &InlineExpression<&str>| match inline {
        InlineExpression::VariableReference { id } => Some(id.name.to_owned()),
        _ => None,
    };
    let mut found = Vec::new();
    for element in &pattern.elements {
        match element {
            PatternElement::TextElement { .. } => {}
            PatternElement::Placeable { expression: Expression::Inline(inline) } => {
                found.extend(variable(inline))
            }
            PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                found.extend(variable(selector));
                found.extend(variants.iter().flat_map(|variant| arguments(&variant.value)));
            }
        }
    }
    found
}

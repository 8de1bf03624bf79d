//! `judge schema`: every key in use is in the schema, and every key in the schema is documented.

use serde_json::Value;

use crate::support::*;

fn assert_known(value: &Value, schema: &Value, place: &str) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| assert_known(item, &schema["items"], place)),
        Value::Object(table) if schema["anyOf"].is_null() && schema["type"] != Value::Null => {
            for (key, value) in table {
                let own = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
                assert!(own.is_object(), "{place}.{key} is not in the schema");
                assert_known(value, own, &format!("{place}.{key}"));
            }
        }
        _ => {
            assert!(schema["enum"].as_array().is_none_or(|known| known.contains(value)), "{place} = {value}")
        }
    }
}

fn keys(schema: &Value) -> Vec<(&String, &Value)> {
    let own: Vec<_> = schema["properties"].as_object().into_iter().flatten().collect();
    let inner =
        own.iter().map(|(_, schema)| *schema).chain([&schema["items"], &schema["additionalProperties"]]);
    inner.filter(|schema| schema.is_object()).flat_map(keys).chain(own.clone()).collect()
}

#[test]
fn the_bundled_and_scaffolded_files_fit_their_schemas() {
    let folder = Folder::new();
    folder.copy("problems", "bundled/problems").copy("judge.toml", "bundled/judge.toml");
    folder.judge("init fresh").exits(0);
    let schemas = ["judge", "problem"].map(|name| folder.judge(&format!("schema {name}")).exits(0).json());
    let files = walkdir::WalkDir::new(folder.path("")).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "toml")).collect();
    assert!(files.len() >= 10);
    for path in files {
        let value = toml::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        assert_known(&value, &schemas[usize::from(path.ends_with("problem.toml"))], &path.to_string_lossy());
    }
}

#[test]
fn every_key_has_a_description_and_a_place_in_the_manual() {
    let pages = ["configuration", "authoring", "languages"];
    let manual =
        pages.map(|page| std::fs::read_to_string(format!("{REPOSITORY}/docs/{page}.md")).unwrap()).concat();
    for name in ["judge", "problem"] {
        let schema = Folder::new().judge(&format!("schema {name}")).json();
        assert!(keys(&schema).len() > 25);
        for (key, own) in keys(&schema) {
            assert!(own["description"].is_string(), "{name}: {key} has no description");
            assert!(
                [format!("`{key}`"), format!("[{key}")].iter().any(|form| manual.contains(form)),
                "{key} is not documented"
            );
        }
    }
}

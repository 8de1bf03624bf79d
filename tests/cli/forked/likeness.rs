//! A program prints and ends in a fork as it does after a plain start.

use std::collections::BTreeSet;

use super::*;

const PROGRAMS: [&str; 2] =
    [include_str!("../../fixtures/forked/programs.txt"), include_str!("../../fixtures/forked/endings.txt")];

/// Sources as editors save them. The check of the path stands for `@`.
const ENCODED: [(&str, &[u8]); 4] = [
    ("bom", b"\xef\xbb\xbf@print('\xe4\xbd\xa0')\r\n"),
    ("gbk", b"# coding: gbk\n@print('\xc4\xe3')"),
    ("latin", b"#!/usr/bin/python3\n# -*- coding: latin-1 -*-\n@print('\xe9')\rprint(2)\x0c\n"),
    ("warned", b"@print(1 is 1, '\\d')"),
];

/// Writes every program, and gives the paths of their main files.
fn write_programs(folder: &Folder, is_forked: bool) -> Vec<String> {
    let check = on_path(is_forked);
    let mut mains = Vec::new();
    let files = PROGRAMS.iter().flat_map(|list| list.split("\n=== ").skip(1));
    for (name, text) in files.map(|file| file.split_once('\n').unwrap()) {
        let is_main = name.ends_with("/main.py");
        folder.write(name, format!("{}{text}\n", if is_main { &check } else { "" }));
        mains.extend(is_main.then(|| name.to_owned()));
    }
    for (name, bytes) in ENCODED {
        mains.push(format!("{name}/main.py"));
        let parts: Vec<&[u8]> = bytes.split(|&byte| byte == b'@').collect();
        folder.write(format!("{name}/main.py"), parts.join(check.as_bytes()));
    }
    mains
}

/// What each program did, less the figures. The second look at one that fails shows what it printed.
fn conduct(is_forked: bool) -> Vec<(String, Value)> {
    let folder = Folder::new();
    let all = write_programs(&folder, is_forked);
    let failing: Vec<String> = all.iter().filter(|name| name.starts_with("fails")).cloned().collect();
    let mut conduct = Vec::new();
    for (problem, programs) in [("strict", all), ("lenient", failing)] {
        let settings =
            format!("compare = 'exact'\nignore_exit_code = {}\n[limits]\ntime = '10s'", problem == "lenient");
        folder
            .write(format!("{problem}/problem.toml"), settings)
            .write(format!("{problem}/tests/1.in"), "1 2\nthree four\n")
            .write(format!("{problem}/tests/1.ans"), "never printed\n");
        let way = [("JUDGE_FAST_PATHS", if is_forked { "eager" } else { "off" })];
        let results = results(&folder, &format!("{problem} {}", programs.join(" ")), &way);
        assert_eq!(results.len(), programs.len());
        for (name, mut result) in programs.into_iter().zip(results) {
            let mut test = result["tests"][0].take();
            assert!(
                test.is_object() && !test.to_string().contains("other path"),
                "{name}: {result:#}{test:#}"
            );
            if problem == "strict" && !name.starts_with("any") {
                assert_eq!(test["verdict"] != "WA", name.starts_with("fails"), "{name}: {test:#}");
            }
            test.as_object_mut()
                .unwrap()
                .retain(|field, _| !["cpu_ms", "wall_ms", "memory_kib"].contains(&&**field));
            conduct.push((name, test));
        }
    }
    conduct
}

#[test]
fn a_program_cannot_tell_by_what_it_prints_or_how_it_ends() {
    if !have("python3") {
        return;
    }
    let (forked, plain) = (conduct(true), conduct(false));
    let outputs: BTreeSet<&str> =
        plain.iter().filter_map(|(_, test)| test["output_digest"].as_str()).collect();
    assert!(outputs.len() > 25, "outputs are compared");
    let differing = forked.iter().zip(&plain).filter(|(forked, plain)| forked != plain);
    let shown: Vec<String> = differing
        .map(|((name, forked), (_, plain))| format!("{name}\nforked: {forked:#}\nplain: {plain:#}"))
        .collect();
    assert!(shown.is_empty(), "{}", shown.join("\n"));
}

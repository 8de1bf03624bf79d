//! Other judges' names for languages and their standards.

use std::path::Path;

use crate::base::paths;
use crate::source::Source;

/// Spelt as the first GCC that had each does, which later ones still accept.
const CPP_STANDARDS: [(&str, &str); 8] = [
    ("98", "-std=gnu++98"),
    ("03", "-std=gnu++03"),
    ("11", "-std=gnu++11"),
    ("14", "-std=gnu++14"),
    ("17", "-std=gnu++17"),
    ("20", "-std=gnu++2a"),
    ("23", "-std=gnu++2b"),
    ("26", "-std=gnu++2c"),
];

/// The place in that list of the standard that submissions are built with.
const USUAL_CPP: usize = 4;

/// Where a package does not say: ours, DOMjudge's, problemtools', and Hydro's and Luogu's.
const UNSTATED_CPP: [&str; 4] = ["-std=gnu++17", "-std=gnu++2a", "-std=gnu++2b", "-std=gnu++14"];

/// Our name for a language that another judge calls `python3`, `py.py3`, `cc.cc17o2` or `cpp.g++17`.
pub fn our_name(name: &str) -> String {
    let name = name.to_lowercase();
    let family = name.split('.').next().unwrap_or_default();
    let is_python =
        ["py", "python"].contains(&family.trim_end_matches(['2', '3'])) || family == "python3numpy";
    match family {
        _ if is_python && (name.ends_with('2') || name.contains("pypy2")) => "python2",
        _ if is_python && name.contains("pypy") => "pypy",
        _ if is_python => "python",
        "cc" | "cpp" | "cppgmp" => "cpp",
        "cgmp" => "c",
        "rs" => "rust",
        "js" => "javascript",
        "pas" if name == "pas.pascalabc" => "pascalabc",
        "pas" => "pascal",
        _ if family.trim_end_matches(|c: char| c.is_ascii_digit()) == "java" => "java",
        _ => family,
    }
    .to_owned()
}

/// A program in the language, and the standard, that a package names for it.
pub fn written_in(name: &str, source: Source) -> Source {
    let (name, language) = (name.to_lowercase(), our_name(name));
    let standards = match language.as_str() {
        "cpp" => cpp_standards(&name),
        "pascal" if name == "pas.dpr" => vec!["-Mdelphi"],
        _ => Vec::new(),
    };
    Source { language: Some(language), standards, ..source }
}

/// The standards to try for a file of which the package says nothing.
pub fn unstated_standards(path: &Path) -> Vec<&'static str> {
    let is_cpp = ["cpp", "cc", "cxx", "c++"].contains(&paths::extension(path).as_str());
    if is_cpp { UNSTATED_CPP.to_vec() } else { Vec::new() }
}

/// The named standard, and then those down to ours, since this machine's compiler may not know it.
fn cpp_standards(name: &str) -> Vec<&'static str> {
    // The other numbers in `cpp.gcc14-64-msys2-g++23` are the compiler's.
    let is_named =
        |year: &str| ["++", ".cc", ".ms20"].iter().any(|mark| name.contains(&format!("{mark}{year}")));
    let Some(named) = CPP_STANDARDS.iter().position(|(year, _)| is_named(year)) else {
        return UNSTATED_CPP.to_vec();
    };
    let places = if named < USUAL_CPP { vec![named, USUAL_CPP] } else { (USUAL_CPP..=named).rev().collect() };
    places.into_iter().map(|place| CPP_STANDARDS[place].1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn languages_get_our_names() {
        for (theirs, ours) in [
            ("python.3", "python"),
            ("python.2", "python2"),
            ("python.pypy3-64", "pypy"),
            ("py.py2", "python2"),
            ("python3", "python"),
            ("cc.cc14o2", "cpp"),
            ("java21", "java"),
            ("c.gcc", "c"),
            ("kotlin", "kotlin"),
            ("pas.fpc", "pascal"),
            ("pas.pascalabc", "pascalabc"),
        ] {
            assert_eq!(our_name(theirs), ours);
        }
    }

    #[test]
    fn a_compilers_version_is_no_standard() {
        for (name, years) in [
            ("cpp.g++11", "11 17"),
            ("cpp.msys2-mingw64-9-g++17", "17"),
            ("cpp.gcc11-64-winlibs-g++20", "2a 17"),
            ("cpp.gcc14-64-msys2-g++23", "2b 2a 17"),
            ("cpp.clang++-c++20-diagnose", "2a 17"),
            ("cpp.ms2017", "17"),
            ("cc.cc98o2", "98 17"),
            ("cpp.ms", "17 2a 2b 14"),
        ] {
            assert_eq!(cpp_standards(name).join(" ").replace("-std=gnu++", ""), years, "{name}");
        }
    }
}

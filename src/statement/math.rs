//! Formulas: TeX as online judges take it, into MathML and into TeX as LaTeX takes it.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use regex::Captures;

use super::pattern::pattern;
use super::written;
use crate::base::{contained, text};
use crate::message::{Message, msg};

const MOST_BYTES: usize = 4000;

/// KaTeX's commands that LaTeX or the converter lacks, and what both have for each.
#[rustfmt::skip]
const SPELLINGS: &[(&str, &str)] = &[
    ("lt", "<"), ("gt", ">"), ("plusmn", r"\pm"), ("infin", r"\infty"), ("isin", r"\in"), ("exist", r"\exists"),
    ("sub", r"\subset"), ("sube", r"\subseteq"), ("supe", r"\supseteq"), ("empty", r"\emptyset"),
    ("and", r"\land"), ("or", r"\lor"), ("lang", r"\langle"), ("rang", r"\rangle"), ("bull", r"\bullet"),
    ("larr", r"\leftarrow"), ("rarr", r"\rightarrow"), ("harr", r"\leftrightarrow"), ("lrarr", r"\leftrightarrow"),
    ("Larr", r"\Leftarrow"), ("Rarr", r"\Rightarrow"), ("Harr", r"\Leftrightarrow"), ("Lrarr", r"\Leftrightarrow"),
    ("lArr", r"\Leftarrow"), ("rArr", r"\Rightarrow"), ("uarr", r"\uparrow"), ("darr", r"\downarrow"),
    ("N", r"{\mathbb{N}}"), ("Z", r"{\mathbb{Z}}"), ("Q", r"{\mathbb{Q}}"), ("R", r"{\mathbb{R}}"),
    ("lcm", r"\operatorname{lcm}"), ("xor", r"\operatorname{xor}"), ("argmax", r"\operatorname*{arg\,max}"),
    ("argmin", r"\operatorname*{arg\,min}"), ("degree", r"{^\circ}"), ("coloneqq", ":="),
    ("dotsc", r"\ldots"), ("dotsb", r"\cdots"), ("dotso", r"\ldots"), ("cr", r"\\"), ("newline", r"\\"),
    ("bm", r"\boldsymbol"), ("bold", r"\mathbf"), ("Bbb", r"\mathbb"), ("mathscr", r"\mathcal"), ("mbox", r"\text"),
    ("mathclap", ""), ("hdashline", r"\hline"), ("nobreak", ""), ("allowbreak", ""),
];

/// LaTeX's commands that the converter lacks.
const MACROS: [(&str, &str); 3] = [
    ("textcolor", r"{\color{#1}#2}"),
    ("boxed", r"\overline{\underline{\left|#1\right|}}"),
    ("substack", r"\begin{subarray}{c}#1\end{subarray}"),
];

/// Characters that the fonts of a plain LaTeX lack.
#[rustfmt::skip]
const SYMBOLS: &[(char, &str)] = &[
    ('≤', r"\le"), ('≥', r"\ge"), ('⩽', r"\le"), ('⩾', r"\ge"), ('≠', r"\ne"), ('≈', r"\approx"), ('≡', r"\equiv"),
    ('×', r"\times"), ('÷', r"\div"), ('±', r"\pm"), ('−', "-"), ('⋅', r"\cdot"), ('∼', r"\sim"), ('∞', r"\infty"),
    ('∈', r"\in"), ('∉', r"\notin"), ('⊂', r"\subset"), ('⊆', r"\subseteq"), ('∪', r"\cup"), ('∩', r"\cap"),
    ('∑', r"\sum"), ('∏', r"\prod"), ('√', r"\surd"), ('⊕', r"\oplus"), ('∧', r"\land"), ('∨', r"\lor"),
    ('→', r"\to"), ('←', r"\gets"), ('↑', r"\uparrow"), ('↓', r"\downarrow"), ('↔', r"\leftrightarrow"),
    ('⇒', r"\Rightarrow"), ('⌊', r"\lfloor"), ('⌋', r"\rfloor"), ('⌈', r"\lceil"), ('⌉', r"\rceil"), ('⋯', r"\cdots"),
    ('∀', r"\forall"), ('∃', r"\exists"), ('α', r"\alpha"), ('β', r"\beta"), ('γ', r"\gamma"), ('δ', r"\delta"),
    ('ε', r"\varepsilon"), ('θ', r"\theta"), ('λ', r"\lambda"), ('μ', r"\mu"), ('π', r"\pi"), ('σ', r"\sigma"),
    ('φ', r"\varphi"), ('ω', r"\omega"), ('Δ', r"\Delta"), ('Σ', r"\Sigma"), ('Ω', r"\Omega"),
];

/// The command that stands for a character in a formula.
pub fn symbol(character: char) -> Option<&'static str> {
    SYMBOLS.iter().find(|(own, _)| *own == character).map(|(_, command)| *command)
}

/// Where a formula has a `%` on its last line. That is meant as a sign, and TeX would drop all that follows it.
/// But `$%a remark$` is how Luogu's authors write a comment.
pub fn percent_signs(tex: &str) -> Vec<usize> {
    let pieces = pattern!(r"^\s*%.+|\\verb(?:![^!]*!|\|[^|]*\||\+[^+]*\+)|\\.|%[^\n]*\n|%").find_iter(tex);
    pieces.filter(|piece| piece.as_str() == "%").map(|piece| piece.start()).collect()
}

/// The lines with a formula between LaTeX's brackets, which Markdown takes for plain ones.
pub fn without_dollars(markdown: &str) -> impl Iterator<Item = (usize, Message)> {
    let bracketed = pattern!(r"\\\(.+\\\)|^\s*\\\[\s*$|\\\[[^\]]*[\\^][^\]]*\\\]");
    written::prose(markdown)
        .filter(move |(text, _)| text.split(['$', '`']).step_by(2).any(|words| bracketed.is_match(words)))
        .map(|(_, line)| (line, msg!(statement_formula_without_dollars)))
}

/// A formula in the commands that both LaTeX and the converter know.
pub fn standard(tex: &str) -> String {
    let (mut escaped, mut done) = (String::new(), 0);
    for at in percent_signs(tex) {
        escaped.extend([&tex[done..at], "\\"]);
        done = at;
    }
    escaped += &tex[done..];
    let tex =
        pattern!(r"\\verb(?:!([^!]*)!|\|([^|]*)\||\+([^+]*)\+)").replace_all(&escaped, |found: &Captures| {
            let code = (1..=3).find_map(|group| found.get(group)).map_or("", |code| code.as_str());
            format!(r"\texttt{{{}}}", code.chars().map(literal).collect::<String>())
        });
    // A formula within a formula's text.
    let tex =
        pattern!(r"\\text\{((?:[^{}$\\]*\$[^$]+\$)+[^{}$\\]*)\}").replace_all(&tex, |found: &Captures| {
            let piece = |(index, own): (usize, &str)| {
                if index % 2 == 0 { format!(r"\text{{{own}}}") } else { own.to_owned() }
            };
            found[1].split('$').enumerate().map(piece).collect::<String>()
        });
    let tex = pattern!(r"\\color\{#([0-9A-Fa-f]{6})\}").replace_all(&tex, |found: &Captures| {
        let [_, red, green, blue] = u32::from_str_radix(&found[1], 16).unwrap_or_default().to_be_bytes();
        format!(r"\color[RGB]{{{red},{green},{blue}}}")
    });
    let row_height = pattern!(r"\\(?:def\s*\\arraystretch|renewcommand\{?\\arraystretch\}?)\s*\{[^{}]*\}");
    let tex = row_height.replace_all(&tex, "").replace(r"\kern{", r"\hspace{");
    let respelt = pattern!(r"\\([A-Za-z]+|.)").replace_all(&tex, |found: &Captures| {
        let spelling = SPELLINGS.iter().find(|(own, _)| *own == &found[1]);
        spelling.map_or_else(|| found[0].to_owned(), |(_, standard)| format!(" {standard}"))
    });
    // A blank after a backslash is a command.
    let trimmed = respelt.trim();
    if trimmed.ends_with('\\') && !trimmed.ends_with(r"\\") {
        format!("{trimmed} ")
    } else {
        trimmed.to_owned()
    }
}

/// A character of text, as TeX prints it.
pub fn literal(character: char) -> String {
    match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => r"\textbackslash{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        _ => character.to_string(),
    }
}

pub fn mathml(tex: &str, is_display: bool) -> Result<String, Message> {
    static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
        let macros = MACROS.map(|(name, meaning)| (name.to_owned(), meaning.to_owned())).into();
        let config = MathCoreConfig { macros, allow_unreliable_rendering: true, ..Default::default() };
        LatexToMathML::new(config).expect("valid macros")
    });
    if tex.len() > MOST_BYTES {
        return Err(msg!(statement_long_formula, most = MOST_BYTES));
    }
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
    // The converter lets this command run past the end of a cell, and then fails.
    let given = if tex.contains('&') { tex.replace(r"\displaystyle", " ") } else { tex.to_owned() };
    let convert =
        || CONVERTER.convert_with_local_state(&given, display).map_err(|error| error.error_message());
    let cause = match contained::run_deeply(convert) {
        Some(Ok(converted)) => return Ok(converted.mathml),
        Some(Err(cause)) => Message::verbatim(text::one_line(cause.trim_end_matches('.'))),
        None => msg!(statement_formula_not_understood),
    };
    Err(msg!(statement_bad_formula, formula = text::short_line(tex, 40), cause))
}

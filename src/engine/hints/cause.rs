//! The reasons for which a program fails, and their words.

use std::fmt;

/// A fault, with what more its reader may be told.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub fault: Fault,
    /// It is not behind every failed test.
    pub on_some_tests: bool,
    pub line: Option<usize>,
    /// The kind of exception: one of those that `crash.rs` knows, never a name that the program made.
    pub exception: Option<&'static str>,
    /// What a sanitizer or the runtime said, with the values involved.
    pub quote: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    // The file and what it needs.
    Document(Document),
    NotInstalled(Option<String>),
    HeaderCase { written: String },
    NoMainMethod,

    // The output.
    Form(Vec<Aspect>),
    PromptBeforeAnswer,
    StrayText,
    Wording,
    Placeholder,
    LacksFixedText,
    NoOutput,
    EndsEarly,
    PartsMissing,
    MoreAfterAnswer,
    PartsAdded,
    Order,
    NotText,

    // Reading the input.
    ReadsPastEnd,
    NeverStops,
    EndlessScanf,
    NeedsLastLineBreak,
    ReadsOneWord,
    NoFile,

    // Comparisons.
    EqualValues,
    LoopBound,

    // Memory that was never set, with the variable's name where it may be told.
    Unset(Option<String>),
    Unterminated(Option<String>),

    // Crashes and undefined behaviour.
    SignedOverflow,
    Overflow,
    BelowZero,
    BadShift,
    Division,
    Index,
    WildAccess,
    BadAccess,
    Null,
    Freed,
    EmptyContainer,
    BadSize,
    OutOfMemory,
    Stack,
    Recursion,
    NoReturn,
    NotANumber,
    BadValue,
    BadType,
    MissingKey,
    UnknownName,
    NoSuchMember,
    NoMoreItems,
    Unwrap,
    Assertion,
    Uncaught,
    Panic,
    Undefined,
    ExitCode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Document {
    RichText,
    Word,
    Pdf,
    WebPage,
    Notebook,
}

/// A way in which an output can differ from an answer that says the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    Spacing,
    LetterCase,
    Punctuation,
    NumberFormat,
    Precision,
}

impl From<Fault> for Cause {
    fn from(fault: Fault) -> Self {
        Self { fault, on_some_tests: false, line: None, exception: None, quote: None }
    }
}

impl Cause {
    /// Without all that a program could forge to pass on its input.
    pub fn without_details(&self) -> Self {
        let fault = match self.fault {
            Fault::NotInstalled(_) => Fault::NotInstalled(None),
            Fault::Unset(_) => Fault::Unset(None),
            Fault::Unterminated(_) => Fault::Unterminated(None),
            ref other => other.clone(),
        };
        Self { fault, line: None, quote: None, ..self.clone() }
    }

    /// Whether this is the same fault at the same place, or at a place that the other leaves open.
    pub fn tells_more_than(&self, other: &Self) -> bool {
        self.without_details() == other.without_details()
            && other.line.is_none_or(|line| Some(line) == self.line)
    }

    /// Whether the program computes the right answer on every test, and only prints it wrongly.
    pub fn is_form_alone(&self) -> bool {
        !self.on_some_tests && matches!(self.fault, Fault::Form(_) | Fault::PromptBeforeAnswer)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        if let Some(exception) = self.exception {
            write!(f, "{exception}: ")?;
        }
        if self.on_some_tests {
            f.write_str("on some tests, ")?;
        }
        match (&self.quote, &self.fault) {
            // The sanitizer's own sentence says the same, with the values.
            (Some(quote), Fault::SignedOverflow | Fault::Index | Fault::Division)
                if ["signed integer overflow", "index ", "division by zero"]
                    .iter()
                    .any(|s| quote.starts_with(s)) =>
            {
                f.write_str(quote)
            }
            (Some(quote), fault) => write!(f, "{fault} ({quote})"),
            (None, fault) => fault.fmt(f),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |name: &Option<String>, noun: &str| match name {
            Some(name) => format!("the {noun} `{name}`"),
            None => format!("a {noun}"),
        };
        f.write_str(match self {
            Self::Document(kind) => {
                return write!(f, "the file is {kind}, not source code; save the program as plain text");
            }
            Self::NotInstalled(name) => {
                let what = named(name, "package, module or header");
                return write!(f, "{what} is not installed here, and was not handed in; check its spelling, or do without it");
            }
            Self::HeaderCase { written } => {
                let right = written.to_lowercase();
                return write!(f, "letter case counts in a header's name here; write `{right}`, not `{written}`");
            }
            Self::NoMainMethod => "Java finds no `public static void main(String[] args)` to start",

            Self::Form(aspects) => {
                let aspects: Vec<String> = aspects.iter().map(Aspect::to_string).collect();
                return write!(f, "the output differs from the answer only in {}", aspects.join(", and in "));
            }
            Self::PromptBeforeAnswer => {
                "the answer is right, but a prompt or other text is printed before it; print only the answer"
            }
            Self::StrayText => "the program prints a prompt or other text that the answer lacks; print only what is asked for",
            Self::Wording => "the wording of the fixed text differs from the answer's; copy it exactly from the statement",
            Self::Placeholder => "a name in braces is printed as it stands, not its value; in Python, put f before the string",
            Self::LacksFixedText => "the output lacks fixed text that the answer has; copy it exactly from the statement",
            Self::NoOutput => "the program prints nothing",
            Self::EndsEarly => "the output is right as far as it goes, but the end of the answer is never printed",
            Self::PartsMissing => "the output lacks lines or values that the answer has",
            Self::MoreAfterAnswer => "the output starts with the right answer, but more is printed after it",
            Self::PartsAdded => "the output has extra lines or values besides those of the answer",
            Self::Order => "the output has the right lines or values, in the wrong order",
            Self::NotText => "the output holds bytes that are no text: characters with a wrong code, such as '\\0' or EOF",

            Self::ReadsPastEnd => "the program reads past the end of the input",
            Self::NeverStops => "the program prints the answer and then never stops: a loop does not end, or reads past the end of the input",
            Self::EndlessScanf => "the loop reads past the end of the input, where scanf returns EOF, which counts as true; compare its result with the number of values",
            Self::NeedsLastLineBreak => "the program mishandles the end of the input: it passes only if a line break follows the last line; let EOF end a line too",
            Self::ReadsOneWord => "scanf's %s reads only the first word of a line; read the whole line, with fgets or %[^\\n]",
            Self::NoFile => "a file cannot be opened; use the input and output that the problem names",

            Self::EqualValues => "equal values are mishandled: every test passes once `<` and `<=`, or `>` and `>=`, are exchanged in the conditions",
            Self::LoopBound => "a loop's bound is off by one: every test passes once `<` and `<=`, or `>` and `>=`, are exchanged in its condition",

            Self::Unset(name) => {
                return write!(f, "{} is uninitialised: it is read before it is set", named(name, "variable"));
            }
            Self::Unterminated(name) => {
                let what = named(name, "string");
                return write!(f, "{what} is read into its uninitialised part: it is unterminated, lacking its '\\0', or a loop runs past its end");
            }

            Self::SignedOverflow => "signed integer overflow",
            Self::Overflow => "integer overflow",
            Self::BelowZero => "integer overflow in a subtraction (an unsigned value below 0?)",
            Self::BadShift => "a shift that overflows, or by more bits than the type has",
            Self::Division => "division by zero",
            Self::Index => "index out of bounds",
            Self::WildAccess => "a wild index or pointer, far outside any array",
            Self::BadAccess => "the program crashes on memory that it may not use",
            Self::Null => "use of a null pointer or value",
            Self::Freed => "memory is used or freed after it was freed or went out of scope",
            Self::EmptyContainer => "an element is taken from an empty container",
            Self::BadSize => "an array or a container is given a size that is not positive, or huge",
            Self::OutOfMemory => "the program asks for far too much memory",
            Self::Stack => "stack overflow: the recursion is too deep or never ends, or a local array is huge",
            Self::Recursion => "stack overflow: the recursion never ends, or needs sys.setrecursionlimit",
            Self::NoReturn => "the function ends without returning a value",
            Self::NotANumber => "text that is no number of this type is parsed as one",
            Self::BadValue => "a value of the wrong form, often input split or converted wrongly",
            Self::BadType => "a value of the wrong type",
            Self::MissingKey => "a missing key",
            Self::UnknownName => "an unknown name",
            Self::NoSuchMember => "a value has no method or attribute of this name",
            Self::NoMoreItems => "an iterator or a collection has no more items",
            Self::Unwrap => "unwrap of None or of an error",
            Self::Assertion => "an assertion failed",
            Self::Uncaught => "an exception is not caught",
            Self::Panic => "the program panics",
            Self::Undefined => "undefined behaviour",
            Self::ExitCode => "the program ends with an exit code other than 0, which counts as a crash",
        })
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::RichText => "a rich text (RTF) document",
            Self::Word => "a Word document",
            Self::Pdf => "a PDF document",
            Self::WebPage => "a web page (HTML)",
            Self::Notebook => "a Jupyter notebook",
        })
    }
}

impl fmt::Display for Aspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Spacing => "spacing: its spaces or line breaks",
            Self::LetterCase => "letter case",
            Self::Punctuation => "punctuation",
            Self::NumberFormat => "number format: the decimal places, leading zeros or exponent",
            Self::Precision => "precision: how many digits are printed, or are right",
        })
    }
}

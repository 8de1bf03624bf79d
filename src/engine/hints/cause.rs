//! The reasons for which a program fails.

use crate::message::{Message, msg};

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

    pub fn message(&self) -> Message {
        let mut cause = self.fault_with_quote();
        if self.on_some_tests {
            cause = msg!(cause_on_some_tests, cause);
        }
        if let Some(exception) = self.exception {
            cause = msg!(cause_with_exception, exception, cause);
        }
        if let Some(line) = self.line {
            cause = msg!(cause_at_line, line, cause);
        }
        cause
    }

    fn fault_with_quote(&self) -> Message {
        /// A sanitizer's sentence that starts so names the fault itself, with the values.
        const OPENINGS: [&str; 3] = ["signed integer overflow", "index ", "division by zero"];
        let fault = self.fault.message();
        let Some(quote) = &self.quote else { return fault };

        let names_fault = matches!(self.fault, Fault::SignedOverflow | Fault::Index | Fault::Division)
            && OPENINGS.iter().any(|opening| quote.starts_with(opening));
        if names_fault { msg!(cause_in_quote, fault, quote) } else { msg!(cause_with_quote, fault, quote) }
    }
}

impl Fault {
    fn message(&self) -> Message {
        match self {
            Self::Document(kind) => msg!(cause_document, kind = kind.message()),
            Self::NotInstalled(None) => msg!(cause_not_installed),
            Self::NotInstalled(Some(name)) => msg!(cause_not_installed_named, name),
            Self::HeaderCase { written } => msg!(cause_header_case, written, right = written.to_lowercase()),
            Self::NoMainMethod => msg!(cause_no_main_method),

            Self::Form(aspects) => msg!(cause_form, aspects = Aspect::list(aspects)),
            Self::PromptBeforeAnswer => msg!(cause_prompt_before_answer),
            Self::StrayText => msg!(cause_stray_text),
            Self::Wording => msg!(cause_wording),
            Self::Placeholder => msg!(cause_placeholder),
            Self::LacksFixedText => msg!(cause_lacks_fixed_text),
            Self::NoOutput => msg!(cause_no_output),
            Self::EndsEarly => msg!(cause_ends_early),
            Self::PartsMissing => msg!(cause_parts_missing),
            Self::MoreAfterAnswer => msg!(cause_more_after_answer),
            Self::PartsAdded => msg!(cause_parts_added),
            Self::Order => msg!(cause_order),
            Self::NotText => msg!(cause_not_text),

            Self::ReadsPastEnd => msg!(cause_reads_past_end),
            Self::NeverStops => msg!(cause_never_stops),
            Self::EndlessScanf => msg!(cause_endless_scanf),
            Self::NeedsLastLineBreak => msg!(cause_needs_last_line_break),
            Self::ReadsOneWord => msg!(cause_reads_one_word),
            Self::NoFile => msg!(cause_no_file),

            Self::EqualValues => msg!(cause_equal_values),
            Self::LoopBound => msg!(cause_loop_bound),

            Self::Unset(None) => msg!(cause_unset),
            Self::Unset(Some(name)) => msg!(cause_unset_named, name),
            Self::Unterminated(None) => msg!(cause_unterminated),
            Self::Unterminated(Some(name)) => msg!(cause_unterminated_named, name),

            Self::SignedOverflow => msg!(cause_signed_overflow),
            Self::Overflow => msg!(cause_overflow),
            Self::BelowZero => msg!(cause_below_zero),
            Self::BadShift => msg!(cause_bad_shift),
            Self::Division => msg!(cause_division),
            Self::Index => msg!(cause_index),
            Self::WildAccess => msg!(cause_wild_access),
            Self::BadAccess => msg!(cause_bad_access),
            Self::Null => msg!(cause_null),
            Self::Freed => msg!(cause_freed),
            Self::EmptyContainer => msg!(cause_empty_container),
            Self::BadSize => msg!(cause_bad_size),
            Self::OutOfMemory => msg!(cause_out_of_memory),
            Self::Stack => msg!(cause_stack),
            Self::Recursion => msg!(cause_recursion),
            Self::NoReturn => msg!(cause_no_return),
            Self::NotANumber => msg!(cause_not_a_number),
            Self::BadValue => msg!(cause_bad_value),
            Self::BadType => msg!(cause_bad_type),
            Self::MissingKey => msg!(cause_missing_key),
            Self::UnknownName => msg!(cause_unknown_name),
            Self::NoSuchMember => msg!(cause_no_such_member),
            Self::NoMoreItems => msg!(cause_no_more_items),
            Self::Unwrap => msg!(cause_unwrap),
            Self::Assertion => msg!(cause_assertion),
            Self::Uncaught => msg!(cause_uncaught),
            Self::Panic => msg!(cause_panic),
            Self::Undefined => msg!(cause_undefined),
            Self::ExitCode => msg!(cause_exit_code),
        }
    }
}

impl Document {
    fn message(self) -> Message {
        match self {
            Self::RichText => msg!(cause_document_rich_text),
            Self::Word => msg!(cause_document_word),
            Self::Pdf => msg!(cause_document_pdf),
            Self::WebPage => msg!(cause_document_web_page),
            Self::Notebook => msg!(cause_document_notebook),
        }
    }
}

impl Aspect {
    fn list(aspects: &[Self]) -> Message {
        let messages = aspects.iter().map(|aspect| aspect.message());
        let joined = messages.reduce(|first, second| msg!(cause_aspects, first, second));
        joined.unwrap_or_else(|| Message::verbatim(""))
    }

    fn message(self) -> Message {
        match self {
            Self::Spacing => msg!(cause_aspect_spacing),
            Self::LetterCase => msg!(cause_aspect_letter_case),
            Self::Punctuation => msg!(cause_aspect_punctuation),
            Self::NumberFormat => msg!(cause_aspect_number_format),
            Self::Precision => msg!(cause_aspect_precision),
        }
    }
}

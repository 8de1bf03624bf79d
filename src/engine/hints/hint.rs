//! Advice to a program's writer. A hint rests on the source alone, and quotes no test.

use crate::base::units;
use crate::message::{Joint, Message, msg};

#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    LargeGlobals(u64),
    EmptyFile,
    DoesNotFitSuite,
    WindowsHeader,
    WindowsFunction,
    WindowsInteger,
    WindowsFormat,
    BackslashInInclude,
    GetsRemoved,
    GetsUnbounded,
    MainMustReturnInt,
    CppNamedAsC,
    FileRefused,
    /// With the description of the character.
    Lookalike {
        line: usize,
        character: Message,
    },
    Flush,
    VoidMain,
    ReturnZero,
    ExitWithZero,
    NoReturn,
    Unset {
        line: usize,
        name: String,
    },
    Pause,
    SeveralScanners,
    OpensFile {
        line: usize,
        call: String,
    },
    FilesNotNamed(Vec<String>),
}

impl Hint {
    pub fn message(&self) -> Message {
        match self {
            Self::LargeGlobals(bytes) => msg!(hint_large_globals, size = units::size(*bytes)),
            Self::DoesNotFitSuite => msg!(suite_hint_does_not_fit),
            Self::EmptyFile => msg!(hint_empty_file),
            Self::WindowsHeader => msg!(hint_windows_header),
            Self::WindowsFunction => msg!(hint_windows_function),
            Self::WindowsInteger => msg!(hint_windows_integer),
            Self::WindowsFormat => msg!(hint_windows_format),
            Self::BackslashInInclude => msg!(hint_backslash_in_include),
            Self::GetsRemoved => msg!(hint_gets_removed),
            Self::GetsUnbounded => msg!(hint_gets_unbounded),
            Self::MainMustReturnInt => msg!(hint_main_must_return_int),
            Self::CppNamedAsC => msg!(hint_cpp_named_as_c),
            Self::FileRefused => msg!(hint_file_refused),
            Self::Lookalike { line, character } => msg!(hint_lookalike, line, character),
            Self::Flush => msg!(hint_flush),
            Self::VoidMain => msg!(hint_void_main),
            Self::ReturnZero => msg!(hint_return_zero),
            Self::ExitWithZero => msg!(hint_exit_with_zero),
            Self::NoReturn => msg!(hint_no_return),
            Self::Unset { line, name } => msg!(hint_unset, line, name),
            Self::Pause => msg!(hint_pause),
            Self::SeveralScanners => msg!(hint_several_scanners),
            Self::OpensFile { line, call } => msg!(hint_opens_file, line, call),
            Self::FilesNotNamed(names) => msg!(hint_files_not_named, names = Message::list(Joint::Or, names)),
        }
    }
}

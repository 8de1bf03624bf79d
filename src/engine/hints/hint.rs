//! Advice to a program's writer, and its words. A hint rests on the source alone, and quotes no test.

use std::fmt;

use crate::base::units;

#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    LargeGlobals(u64),
    EmptyFile,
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
        what: String,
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

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::LargeGlobals(bytes) => {
                let size = units::size(*bytes);
                return write!(f, "the program declares {size} of global variables; only what it touches counts here, but other judges may give MLE");
            }
            Self::EmptyFile => "the file is empty",
            Self::WindowsHeader => "conio.h, windows.h and stdafx.h exist only on Windows; remove the #include and the calls such as getch()",
            Self::WindowsFunction => "scanf_s and the other _s functions exist only in Visual Studio; use scanf and its kin",
            Self::WindowsInteger => "__int64 exists only on Windows; use long long",
            Self::WindowsFormat => "%I64d works only on Windows; use %lld",
            Self::BackslashInInclude => "a backslash in #include works only on Windows; write <bits/stdc++.h>",
            Self::GetsRemoved => "gets was removed from C++; use fgets or getline",
            Self::GetsUnbounded => "gets keeps no bound on what it reads; use fgets",
            Self::MainMustReturnInt => "write `int main()`, not `void main()`",
            Self::CppNamedAsC => "C++ must be saved as .cpp; a .c file is compiled as C",
            Self::FileRefused => "the sandbox refused the compiler a file outside the submission",
            Self::Lookalike { line, what } => return write!(f, "line {line} has {what}"),
            Self::Flush => "the interactor sees a line only once it is flushed: use fflush(stdout), std::endl, print(..., flush=True) or System.out.flush()",
            Self::VoidMain => "`void main()` ends with a stray exit code; write `int main()` and `return 0;`",
            Self::ReturnZero => "the output was right, but the exit code was not 0; end with `return 0;`",
            Self::ExitWithZero => "the output was right, but the exit code was not 0",
            Self::NoReturn => "a function that should return a value can end without `return`; optimised, that crashes or loops",
            Self::Unset { line, name } => {
                return write!(f, "line {line}: the compiler warns that `{name}` is uninitialised; give it a value first, though a test may fail for another reason");
            }
            Self::Pause => "system(\"pause\") does nothing here and is not the cause; it can be removed",
            Self::SeveralScanners => "each new Scanner on System.in takes more of the input than it is asked for; make one, and use it for all",
            Self::OpensFile { line, call } => {
                return write!(f, "line {line} opens a file, but this problem uses standard input and output; remove {call}");
            }
            Self::FilesNotNamed(names) => {
                return write!(f, "this problem uses files, and the program never names {}", names.join(" or "));
            }
        })
    }
}

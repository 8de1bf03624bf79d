//! Whether a statically linked program behaves as it would if linked in the usual way.
//!
//! The linker is asked for its cross reference table: each symbol, the file that defines it, and
//! below that the files that use it. Without such a table, nothing is taken on trust.

use std::fs::File;
use std::path::Path;

use crate::base::bytes::Bytes;

/// Makes the linker print the table on standard output.
pub const LIST_SYMBOLS: &str = "-Wl,--cref,--no-demangle";
const MAX_TABLE_BYTES: usize = 64 << 20;

/// `dir` is where the compiler put the program's own object files.
pub fn is_faithful(table: &File, stderr: &[u8], dir: &Path) -> bool {
    // The C library marks the functions, such as `dlopen` and `getpwuid`, that need its shared form.
    let needs_shared = memchr::memmem::find(stderr, b"in statically linked applications").is_some();
    let table = table.slice(0, MAX_TABLE_BYTES).unwrap_or_default();
    !needs_shared && table_is_harmless(&String::from_utf8_lossy(&table), &dir.to_string_lossy())
}

fn table_is_harmless(table: &str, dir: &str) -> bool {
    let is_own = |file: &str| file.starts_with(dir) || Path::new(file).is_relative();
    let mut has_main = false;
    // The symbol whose users are being listed, if the program defines it.
    let mut own_symbol = None;
    for line in table.lines().skip_while(|line| !line.starts_with("Symbol ")).skip(1) {
        let Some((symbol, file)) = line.split_once(' ') else { continue };
        let file = file.trim_start();
        match symbol {
            "" if !is_own(file) && own_symbol.is_some_and(|own| !is_meant_to_be_shared(own)) => return false,
            "" => {}
            // Before glibc 2.34, a static link takes only a part of what threads need.
            "pthread_create" => return false,
            _ => {
                own_symbol = is_own(file).then_some(symbol);
                has_main |= own_symbol == Some("main");
            }
        }
    }
    has_main
}

/// Any other name of the program's, such as a variable `write`, would stand in for the library's own.
/// C++ names carry their types, and only the compiler makes a name with a dot.
fn is_meant_to_be_shared(symbol: &str) -> bool {
    symbol == "main" || symbol.starts_with("_Z") || symbol.contains('.')
}

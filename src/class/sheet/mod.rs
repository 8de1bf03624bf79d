//! Spreadsheets as people really save them. The content tells the format, since platforms hand out
//! text and web pages under the name `.xls`.

mod delimited;
mod excel;
mod table;
#[cfg(test)]
mod tests;
mod web;

pub use delimited::Dialect;
pub use table::{Form, Sheet, Table, heading_key, is_rounded, number, typed_id};

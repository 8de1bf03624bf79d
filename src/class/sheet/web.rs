//! The table of a web page, which is what many school systems export as `.xls`.

use super::Table;
use crate::base::error::Result;

pub(super) fn read(page: &str) -> Result<Table> {
    let mut table = Table::default();
    let (mut rows, mut column) = (0, 0);
    let mut open: Option<(String, usize)> = None;
    for piece in page.split('<').skip(1) {
        let (tag, text) = piece.split_once('>').unwrap_or((piece, ""));
        let tag = tag.to_ascii_lowercase();
        let name = tag.split_whitespace().next().unwrap_or_default();
        if ["td", "th", "tr", "table"].contains(&name.trim_start_matches('/'))
            && let Some((cell, span)) = open.take()
        {
            table.set(rows.max(1) - 1, column, unescape(&cell))?;
            column += span;
        }
        match name {
            "tr" => (rows, column) = (rows + 1, 0),
            "td" | "th" => open = Some((String::new(), column_span(&tag))),
            _ => {}
        }
        if let Some((cell, _)) = &mut open {
            cell.push_str(text);
        }
    }
    Ok(table)
}

fn column_span(tag: &str) -> usize {
    let value = tag.split_once("colspan=").map_or("", |(_, value)| value.trim_start_matches(['"', '\'']));
    let digits = value.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    digits.parse::<u16>().map_or(1, usize::from)
}

fn unescape(text: &str) -> String {
    let character = |entity: &str| match entity {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        "nbsp" => Some(' '),
        _ => char::from_u32(match entity.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => entity.strip_prefix('#')?.parse().ok()?,
        }),
    };
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let entity = piece.split_once(';').and_then(|(entity, rest)| Some((character(entity)?, rest)));
        let (first, rest) = entity.unwrap_or(('&', piece));
        plain.push(first);
        plain.push_str(rest);
    }
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

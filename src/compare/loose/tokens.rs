//! A text's tokens, without what is to be ignored. No number ever loses its sign or its point.

use super::Ignored;
use crate::compare::cursor::is_blank;

pub struct Token {
    /// Where it starts in the text.
    pub offset: usize,
    pub text: String,
}

/// What a character does to the token in which it stands.
enum Part {
    Kept,
    Skipped,
    Separator,
    /// It is a token by itself.
    Alone,
}

pub fn tokens(text: &str, ignores: Ignored) -> impl Iterator<Item = Token> {
    let mut characters = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let mut token = Token { offset: 0, text: String::new() };
        while let Some(&(offset, character)) = characters.peek() {
            let part = part(&text[..offset], character, &text[offset + character.len_utf8()..], ignores);
            if matches!(part, Part::Separator | Part::Alone) && !token.text.is_empty() {
                break;
            }
            characters.next();

            if token.text.is_empty() {
                token.offset = offset;
            }
            match part {
                Part::Kept if ignores.case => token.text.extend(folded(character)),
                Part::Kept => token.text.push(character),
                Part::Alone => return Some(Token { offset, text: character.into() }),
                Part::Skipped | Part::Separator => {}
            }
        }
        (!token.text.is_empty()).then_some(token)
    })
}

/// By way of the upper case, so that `ß` meets `SS`, and both Greek sigmas each other.
fn folded(letter: char) -> impl Iterator<Item = char> {
    letter.to_uppercase().flat_map(char::to_lowercase)
}

fn part(before: &str, character: char, after: &str, ignores: Ignored) -> Part {
    if u8::try_from(character).is_ok_and(is_blank) {
        return Part::Separator;
    }
    if !ignores.punctuation {
        return Part::Kept;
    }

    let starts_with_digit = |text: &str| text.starts_with(|next: char| next.is_ascii_digit());
    match character {
        '-' | '－' | '–' if starts_with_digit(after.strip_prefix('.').unwrap_or(after)) => Part::Kept,
        '.' if starts_with_digit(after)
            && !before.ends_with(|last: char| last.is_alphabetic() || last == '.') =>
        {
            Part::Kept
        }
        '\'' | '’' if before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic) => {
            Part::Skipped
        }
        _ if is_punctuation(character) || character.is_whitespace() => Part::Separator,
        // Chinese has no blanks, so punctuation must part its characters no more than they are parted anyway.
        '\u{2e80}'..
            if character.is_alphabetic() && !character.is_lowercase() && !character.is_uppercase() =>
        {
            Part::Alone
        }
        _ => Part::Kept,
    }
}

/// The signs of sentences. Those with which programs calculate or draw, such as `*`, `#`, `%` and `=`, count.
fn is_punctuation(character: char) -> bool {
    ".,:;!?'\"`()[]{}-¡¿«»·。，．、：；！？＇＂（）［］｛｝－・،؛؟।".contains(character)
        || matches!(character, '\u{2010}'..='\u{201f}' | '…' | '‹' | '›' | '〈'..='】' | '〔'..='〟')
}

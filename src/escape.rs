//! Keeps users' text from acting on the terminal or spreadsheet that it is written to.
//!
//! ```
//! use supertoe::escape;
//!
//! assert_eq!(escape::controls("red\x1b[31m"), r"red\u{1b}[31m");
//! assert_eq!(escape::cell("=1+1"), "'=1+1");
//! ```

use std::borrow::Cow;

/// Control characters, and the Unicode ones that break a line or reorder it.
fn is_active(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `text` with its control characters written as `\t`, `\n`, `\r` or `\u{1b}`.
#[must_use]
pub fn controls(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(is_active) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if is_active(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}

/// `text` as a cell of a TSV file: without control characters, and behind a `'` if a spreadsheet
/// would take it for a formula or for a quotation that runs on into the next cells.
#[must_use]
pub fn cell(text: &str) -> Cow<'_, str> {
    let escaped = controls(text);
    let is_formula = escaped.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let runs_on = text.starts_with('"') && !text.matches('"').count().is_multiple_of(2);
    if is_formula && text != "-" || runs_on { format!("'{escaped}").into() } else { escaped }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(controls("a\tb\x1b[0m\u{9b}\u{202e}é"), r"a\tb\u{1b}[0m\u{9b}\u{202e}é");
    }

    #[test]
    fn only_cells_that_a_spreadsheet_would_act_on_are_guarded() {
        for guarded in ["=1+1", "+1", "-1", "@a", " =1", "\"=1\"", "\"open"] {
            assert_eq!(cell(guarded), format!("'{guarded}"));
        }
        for plain in ["-", "", "a=1", "\"Deep\" Toe", r"games\a.txt"] {
            assert_eq!(cell(plain), plain);
        }
    }
}

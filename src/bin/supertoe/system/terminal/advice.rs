//! Remedies for a malformed record, in terms of commands and options.

use supertoe::{ParseError, ParseErrorKind};

/// What to do about `error`, where that is evident.
pub fn on(error: &ParseError) -> Option<String> {
    let options: Vec<_> = error.notations().map(|name| format!("`--notation {name}`")).collect();
    let others = (!options.is_empty()).then(|| format!("{} would read it", options.join(" or ")));
    match (on_cause(error), others) {
        (Some(advice), Some(others)) => Some(format!("{advice}; or {others}")),
        (advice, others) => advice.or(others),
    }
}

fn on_cause(error: &ParseError) -> Option<String> {
    let advice = match error.kind() {
        ParseErrorKind::TooLong | ParseErrorKind::SeveralGames => {
            "if these are several games, `supertoe batch` reads one game a line"
        }
        ParseErrorKind::Comment => "comments are allowed in files and on stdin only",
        ParseErrorKind::FlatSquare => {
            "numbers and coordinates need a flat board: add `--variant 3x3`, say, or start the \
             record with `3x3:`"
        }
        ParseErrorKind::NoColumn => "call it `moves` or `record`, or name it with `--column NAME`",
        _ => return error.hint(),
    };
    Some(advice.into())
}

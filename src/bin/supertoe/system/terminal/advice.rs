//! Remedies for a malformed or doubtful record, in terms of commands and options.

use supertoe::records::WarningKind;
use supertoe::{ParseError, ParseErrorKind};

/// What to say of a file that has no game.
pub const KINDS: &str = "the kinds that are read are a plain list, a table with a column `moves` or \
    that of `--column NAME`, JSON Lines, SGF and psq, and `--input-format` names one";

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
        ParseErrorKind::TooLong => {
            "if these are several games, `supertoe batch` reads one game a line"
        }
        ParseErrorKind::SeveralGames => {
            "if these are several games, `supertoe batch` reads one game a line, and `--line N` picks \
             one; `--line all` reads the lines as one game"
        }
        ParseErrorKind::Pairs => "`--notation standard` reads each number as a square",
        ParseErrorKind::Encoding => {
            return Some(format!("{}, or name its encoding with `--encoding`", error.hint()?));
        }
        ParseErrorKind::Comment => {
            "a label goes at the end of an argument or of a plain list's line, after ` # `"
        }
        ParseErrorKind::FlatSquare => {
            "numbers and coordinates need a flat board: add `--variant 3x3`, say, or start the \
             record with `3x3:`"
        }
        ParseErrorKind::NoColumn => "call it `moves` or `record`, or name it with `--column NAME`",
        // A word is longer than a square's name.
        ParseErrorKind::Syntax | ParseErrorKind::Prefix
            if error.is_stray_text() && error.span().len() > 3 =>
        {
            let title = "if the line is a title, start it with `#`";
            return Some(error.hint().map_or(title.into(), |hint| format!("{hint}; {title}")));
        }
        _ => return error.hint(),
    };
    Some(advice.into())
}

/// The option that decides a doubt of this `kind`, if one does.
pub fn on_warning(kind: WarningKind) -> Option<&'static str> {
    Some(match kind {
        WarningKind::NotUtf8 => "`--encoding LABEL` names the file's, such as latin1 or gbk",
        WarningKind::CommentedHeader => "`--input-format table` or `--input-format list` decides",
        WarningKind::TwoColumnsOfMoves => "`--column NAME` decides",
        WarningKind::UnknownRule => "a `--variant` of the board's size decides",
        _ => return None,
    })
}

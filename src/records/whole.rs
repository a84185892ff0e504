//! A text that is all one game: a plain list's lines together, or a command's argument.

use std::borrow::Cow;

use super::draft::Draft;
use super::kind::{Extent, Kind};
use super::list::{self, Line};
use super::{encoding, piece};
use crate::fast::FastParser;
use crate::notation::{Cause, ParseError, Parser};

/// What starts the label in a text that is no part of a file.
const LABEL_MARK: &[u8] = b" # ";

/// A plain list as one game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Whole {
    /// Whether it is a fault if the lines look like separate games.
    pub(super) refuses_several: bool,
}

/// A text that is no part of a file.
#[derive(Debug)]
pub(super) struct Argument;

/// `text` without its last line ending, and with its comments overwritten by spaces, so that
/// everything else keeps its line and column.
fn without_comments(text: &[u8]) -> Cow<'_, [u8]> {
    let text =
        [&b"\r\n"[..], b"\n", b"\r"].iter().find_map(|end| text.strip_suffix(*end)).unwrap_or(text);
    let mut blanked = Cow::Borrowed(text);
    for (start, line) in piece::lines(text) {
        let comment = start + Line::new(line).record().len()..start + line.len();
        if !comment.is_empty() {
            blanked.to_mut()[comment].fill(b' ');
        }
    }
    blanked
}

/// The fault of a `text` that has a game on each of several lines.
fn several_games<'a>(text: &[u8], parser: &Parser) -> Option<Draft<'a>> {
    piece::lines(text).nth(1).filter(|_| text.len() <= Parser::MAX_BYTES)?;
    let records = piece::lines(text).map(|(start, line)| {
        let line = Line::of_game(line);
        (start, line.record(), line.label())
    });
    let start = parser.second_game(records)?;
    let (_, line) = piece::lines(&text[start..]).next()?;
    Some(Draft::of_fault(text, Cause::SecondGame.at(start..start + line.len())))
}

impl Kind for Whole {
    fn name(&self) -> &'static str {
        list::NAME
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    /// The label is the comment on the last line of moves.
    fn parse<'a>(&self, entry: &'a [u8], parser: &mut FastParser) -> Draft<'a> {
        if self.refuses_several
            && let Some(refusal) = several_games(entry, &parser.plain)
        {
            return refusal;
        }
        let text = without_comments(entry);
        let mut draft =
            Draft::from(parser.read(&text, parser.plain.defaults).map_err(ParseError::in_list));
        if let Cow::Owned(_) = text {
            let lines = || piece::lines(entry).map(|(start, line)| (start, Line::new(line)));
            if let Some(fault) = lines().find_map(|(start, line)| line.cell_error(start)) {
                return Draft::of_fault(entry, fault);
            }
            let last = lines().filter(|(_, line)| !line.is_blank()).last();
            draft.set_label(last.and_then(|(_, line)| line.label()));
        }
        draft
    }

    fn find_move(&self, entry: &[u8], parser: &Parser, number: usize) -> Option<usize> {
        parser.find_move(&without_comments(entry), parser.defaults, number)
    }
}

impl Argument {
    /// The record of a `text`, and any label after it.
    fn split_label(text: &[u8]) -> (&[u8], Option<&[u8]>) {
        let last_line = memchr::memrchr2(b'\n', b'\r', text.trim_ascii_end()).unwrap_or(0);
        let mark = memchr::memmem::find(&text[last_line..], LABEL_MARK).map(|at| last_line + at);
        mark.map_or((text, None), |at| (&text[..at], Some(&text[at + LABEL_MARK.len()..])))
    }
}

impl Kind for Argument {
    fn name(&self) -> &'static str {
        "a text"
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    fn parse<'a>(&self, text: &'a [u8], parser: &mut FastParser) -> Draft<'a> {
        let parser = &mut parser.plain;
        several_games(text, parser).unwrap_or_else(|| {
            let (record, label) = Self::split_label(text);
            let mut draft = Draft::from(parser.read(record, parser.defaults));
            draft.set_label(label.map(|label| encoding::text(label).trim().to_owned().into()));
            draft
        })
    }

    fn find_move(&self, text: &[u8], parser: &Parser, number: usize) -> Option<usize> {
        parser.find_move(Self::split_label(text).0, parser.defaults, number)
    }
}

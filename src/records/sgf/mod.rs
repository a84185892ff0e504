//! The Smart Game Format, as gomoku programs write it. Black is X.

mod info;
mod split;
mod syntax;
mod text;
mod write;

use super::draft::Draft;
use super::kind::{self, Kind};
use super::piece::Piece;
use super::{Loss, Losses, gomoku};
use crate::fast::FastParser;
use crate::notation::{Cause, Fault, Parser};
use crate::rules::{Grid, Player, Square, Variant};
use info::Info;
use syntax::{BLACK, Place, Property, WHITE};
pub(super) use write::write;

/// The side of a board that does not give its size.
const USUAL_SIDE: u8 = 15;

/// The longest side of a board on which `tt` is a pass, not a square.
const TT_PASSES_UP_TO: i64 = 19;

pub(super) fn starts(text: &[u8]) -> bool {
    let inside = text.trim_ascii_start().strip_prefix(b"(");
    inside.is_some_and(|inside| inside.trim_ascii_start().starts_with(b";"))
}

#[derive(Debug)]
pub(super) struct Sgf {
    /// Whether `CA` gives the encoding of names. It does not if the whole file was decoded.
    pub(super) obeys_charset: bool,
}

/// The variant of the board that the first node of `tree` gives.
fn board(tree: &[u8], parser: &Parser) -> Result<Variant, Fault> {
    if !tree.starts_with(b"(") {
        return Err(kind::fault("`{}` stands outside any game", 0..tree.trim_ascii_end().len()));
    }
    split::tree_end(tree, true).map_or(Ok(()), |(_, whole)| whole)?;
    let mut size = ([USUAL_SIDE; 2], 0..0);
    for Property { name, value, span, .. } in syntax::root(tree) {
        match &name {
            b"GM" if value.trim_ascii() != b"4" && parser.defaults.variant.size().is_none() => {
                let message = "`{}` is not gomoku, which is `GM[4]`";
                let hint = "to read it all the same, give a flat variant";
                return Err(Cause::File(message, Some(hint)).at(span));
            }
            b"SZ" => {
                let text = String::from_utf8_lossy(value);
                let sides = <[&str; 2]>::from(text.split_once(':').unwrap_or((&text, &text)));
                size = (sides.map(|side| side.trim().parse().unwrap_or(0)), span);
            }
            _ => {}
        }
    }
    gomoku::variant(parser, size.0, size.1)
}

/// Calls `on_move` with each move of the main line and its offset, and adds to the `info`.
fn read<'a>(
    tree: &'a [u8],
    variant: Variant,
    mut on_move: impl FnMut(Square, usize),
    info: &mut Info<'a>,
) -> Result<(), Fault> {
    let (grid, mut turn, mut pass) = (Grid::new(variant, 1), Player::X, None);
    for property in syntax::properties(tree, Place::Variation) {
        let property = property?;
        let fault = |message| Err(kind::fault(message, property.span.clone()));
        let player = match property.name {
            BLACK | WHITE if property.place == Place::Variation => continue,
            BLACK => Player::X,
            WHITE => Player::O,
            _ if property.place != Place::Root && property.belongs_in_root() => {
                return fault("`{}` belongs in a game's first node, so this game is probably torn");
            }
            _ if property.place == Place::Variation => continue,
            [b'A', b'B' | b'W' | b'E'] => {
                return fault("`{}` sets up stones, and a record holds only moves");
            }
            _ => {
                info.add(&property);
                continue;
            }
        };
        let Property { value, ref span, .. } = property;
        let is_resignation = value.eq_ignore_ascii_case(b"resign");
        if is_resignation {
            info.resignation.get_or_insert((player, span.start));
        }
        let is_pass = value.is_empty()
            || is_resignation
            || value == b"tt" && grid.width.max(grid.height) <= TT_PASSES_UP_TO;
        match (&pass, value) {
            _ if is_pass => _ = pass.get_or_insert(span.clone()),
            (Some(pass), _) => {
                let message = "`{}` is a pass with moves after it, and a record holds no passes";
                return Err(kind::fault(message, pass.clone()));
            }
            _ if turn != player => {
                return fault("`{}` is out of turn: Black starts, and the colours alternate");
            }
            (_, &[x @ b'a'..=b'z', y @ b'a'..=b'z']) => {
                let square = grid.at((x - b'a').into(), (y - b'a').into());
                let off_grid = Cause::OffGrid(grid.width, grid.height);
                on_move(square.ok_or_else(|| off_grid.at(span.clone()))?, span.start);
                turn = player.other();
            }
            _ => return fault("`{}` is not a move, which is two small letters as in `B[hh]`"),
        }
    }
    Ok(())
}

impl Kind for Sgf {
    fn name(&self) -> &'static str {
        "SGF"
    }

    fn split(&self, text: &[u8], ended: bool) -> Option<Piece> {
        split::first_entry(text, ended)
    }

    fn parse<'a>(&self, tree: &'a [u8], parser: &mut FastParser) -> Draft<'a> {
        let parser = &mut parser.plain;
        parser.record.clear(parser.defaults.variant);
        let mut info = Info::default();
        let read = board(tree, parser).and_then(|variant| {
            parser.record.variant = variant;
            read(tree, variant, |square, _| parser.record.moves.push(square), &mut info)?;
            info.apply_rule(parser)
        });
        let mut draft = gomoku::draft(parser, read.err(), tree);
        info.describe(&mut draft, tree, self.obeys_charset);
        draft
    }

    fn unread(&self, tree: &[u8]) -> Losses {
        let mut losses = Losses::new();
        let mut info = Info::default();
        for property in syntax::properties(tree, Place::Variation).map_while(Result::ok) {
            losses.extend(info::loss(&property));
            if property.place != Place::Variation {
                info.add(&property);
            }
        }
        let has_other_title = info.describe(&mut Draft::default(), tree, self.obeys_charset);
        losses.extend(has_other_title.then_some(Loss::Label));
        losses
    }

    fn find_move(&self, tree: &[u8], parser: &Parser, number: usize) -> Option<usize> {
        let (mut count, mut found) = (0, None);
        let on_move = |_, offset| {
            count += 1;
            found = found.or((count == number).then_some(offset));
        };
        read(tree, board(tree, parser).ok()?, on_move, &mut Info::default()).ok().and(found)
    }
}

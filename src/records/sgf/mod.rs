//! The Smart Game Format, as gomoku programs write it. Black is X.

mod syntax;

use super::Game;
use super::export::{Export, ExportError, Sink};
use super::kind::{self, Extent, Kind, Piece};
use crate::notation::{Cause, Fault, Parser};
use crate::rules::{Grid, Outcome, Player, Square, Variant};
use syntax::Property;

#[derive(Debug)]
pub(super) struct Sgf;

impl Sgf {
    pub(super) fn starts(head: &[u8]) -> bool {
        head.trim_ascii_start()
            .strip_prefix(b"(")
            .is_some_and(|rest| rest.trim_ascii_start().starts_with(b";"))
    }
}

/// The variant that the first node of `tree` gives.
fn variant(tree: &[u8], parser: &Parser) -> Result<Variant, Fault> {
    let (mut size, mut is_exact) = (([15, 15], 0..0), false);
    for property in syntax::main_line(tree) {
        let Property { name, value, span, is_in_root } = property?;
        let text = || String::from_utf8_lossy(value.trim_ascii()).to_lowercase();
        match name {
            _ if !is_in_root => break,
            b"GM" if text() != "4" && parser.default.size().is_none() => {
                let hint = "to read it all the same, give a flat variant";
                return Err(
                    Cause::File("`{}` is not gomoku, which is `GM[4]`", Some(hint)).at(span)
                );
            }
            b"SZ" => {
                let text = text();
                let sides = <[&str; 2]>::from(text.split_once(':').unwrap_or((&text, &text)));
                size = (sides.map(|side| side.trim().parse().unwrap_or(0)), span);
            }
            b"RU" => match &*text() {
                "1" | "standard" => is_exact = true,
                rule if ["4", "rif"].contains(&rule) || rule.contains("renju") => {
                    let message = "`{}` is Renju, whose forbidden moves are not refereed";
                    return Err(kind::fault(message, span));
                }
                rule if rule.contains("caro") || rule.parse::<u32>().is_ok_and(|code| code > 1) => {
                    return Err(kind::fault("`{}` is a rule that is not refereed", span));
                }
                _ => {}
            },
            _ => {}
        }
    }
    let variant =
        kind::gomoku_variant(parser, size.0).map_err(|error| Cause::Variant(error).at(size.1))?;
    Ok(if is_exact { variant.exact() } else { variant })
}

/// Calls `on_move` with each move of the main line and its offset, and `on_other` with every other
/// property.
fn read<'a>(
    tree: &'a [u8],
    variant: Variant,
    mut on_move: impl FnMut(Square, usize),
    mut on_other: impl FnMut(Property<'a>),
) -> Result<(), Fault> {
    let (grid, mut turn) = (Grid::new(variant, 1), Some(Player::X));
    for property in syntax::main_line(tree) {
        let property = property?;
        let player = match property.name {
            b"B" => Player::X,
            b"W" => Player::O,
            b"AB" | b"AW" | b"AE" => {
                let message = "`{}` sets up stones, and a record holds only moves";
                return Err(kind::fault(message, property.span));
            }
            _ => {
                on_other(property);
                continue;
            }
        };
        let Property { value, span, .. } = property;
        let is_pass = value.is_empty()
            || value.eq_ignore_ascii_case(b"resign")
            || value == b"tt" && grid.width.max(grid.height) < 20;
        match (turn, value) {
            _ if is_pass || turn.is_none() => turn = None,
            (Some(turn), _) if turn != player => {
                let message = "`{}` is out of turn: Black starts, and the colours alternate";
                return Err(kind::fault(message, span));
            }
            (_, &[x @ b'a'..=b'z', y @ b'a'..=b'z']) => {
                let square = grid.at((x - b'a').into(), (y - b'a').into());
                let off_grid = Cause::OffGrid(grid.width, grid.height);
                on_move(square.ok_or_else(|| off_grid.at(span.clone()))?, span.start);
                turn = Some(player.other());
            }
            _ => {
                let message = "`{}` is not a move, which is two small letters as in `B[hh]`";
                return Err(kind::fault(message, span));
            }
        }
    }
    Ok(())
}

impl Kind for Sgf {
    fn name(&self) -> &'static str {
        "SGF"
    }

    fn extent(&self) -> Extent {
        Extent::Free
    }

    fn split(&self, text: &[u8], ended: bool) -> Option<Piece> {
        syntax::split(text, ended)
    }

    fn is_blank(&self, entry: &[u8]) -> bool {
        Parser::is_blank(entry)
    }

    fn parse<'a>(&self, tree: &'a [u8], parser: &'a mut Parser) -> Game<'a> {
        parser.record.clear(parser.default);
        let (mut names, mut result) = ([None; 3], None);
        let whole = if tree.starts_with(b"(") {
            syntax::tree_end(tree).1
        } else {
            Err(kind::fault("`{}` stands outside any game", 0..tree.trim_ascii_end().len()))
        };
        let read = whole.and_then(|()| variant(tree, parser)).and_then(|variant| {
            parser.record.variant = variant;
            let on_other = |property: Property<'a>| match property.name {
                b"PB" => names[0] = Some(property.value),
                b"PW" => names[1] = Some(property.value),
                b"GN" => names[2] = Some(property.value),
                b"RE" => result = Some(property),
                _ => {}
            };
            read(tree, variant, |square, _| parser.record.moves.push(square), on_other)
        });
        let mut game = kind::filled(parser, read, tree);
        game.label =
            match names.map(|name| name.map(syntax::unescape).filter(|name| !name.is_empty())) {
                [None, None, title] => title.map(Into::into),
                [black, white, _] => {
                    Some([black, white].map(|name| name.unwrap_or("?".into())).join(" v ").into())
                }
            };
        if let Some(Property { value, span, .. }) = result {
            game.parse_result(&String::from_utf8_lossy(value), tree, span.start);
        }
        game
    }

    fn find_move(&self, tree: &[u8], parser: &Parser, number: usize) -> Option<usize> {
        let (mut count, mut found) = (0, None);
        let on_move = |_, offset| {
            count += 1;
            found = found.or((count == number).then_some(offset));
        };
        read(tree, variant(tree, parser).ok()?, on_move, drop).ok().and(found)
    }
}

pub(super) fn write(game: &Export<'_>, sink: &mut Sink<'_>) -> Result<(), ExportError> {
    let grid = game.flat_grid()?;
    let height =
        if grid.height == grid.width { String::new() } else { format!(":{}", grid.height) };
    let is_exact = game.record.variant == game.record.variant.exact();
    write!(sink, "(;FF[4]GM[4]CA[UTF-8]SZ[{}{height}]RU[{}]", grid.width, u8::from(is_exact))?;
    match (game.players(), game.label) {
        (Some([black, white]), _) => {
            write!(sink, "PB[{}]PW[{}]", syntax::escape(black), syntax::escape(white))?;
        }
        (None, Some(label)) => write!(sink, "GN[{}]", syntax::escape(label))?,
        (None, None) => {}
    }
    sink.write_all(match game.stated.or(game.report.outcome) {
        Some(Outcome::Won(Player::X)) => b"RE[B+]",
        Some(Outcome::Won(Player::O)) => b"RE[W+]",
        Some(Outcome::Drawn) => b"RE[0]",
        None => b"",
    })?;
    for (square, colour) in game.report.played_moves(game.record).zip(b"BW".iter().cycle()) {
        let [x, y] =
            <[i64; 2]>::from(grid.place(square)).map(|place| b'a' + place.unsigned_abs() as u8);
        sink.write_all(&[b';', *colour, b'[', x, y, b']'])?;
    }
    Ok(sink.write_all(b")\n")?)
}

//! Tells a list of games from a file of other text, which must not be added to.

use std::fs::File;
use std::io::{self, ErrorKind, Read};

use supertoe::records::{FileKind, Reader, Reading};
use supertoe::{Notation, Parser, Variant};

/// How much of a file is looked at.
const SAMPLE: u64 = 1 << 20;

/// The side of the largest flat board, which has the squares of all the others.
const LARGEST_SIDE: u8 = 26;

/// Fails if `file` has lines that don't start with a move, and none that is clearly a game.
pub fn refuse(file: File) -> io::Result<()> {
    let mut sample = Vec::new();
    file.take(SAMPLE).read_to_end(&mut sample)?;
    let read = |parser| {
        Reader::new(&sample[..]).kind(FileKind::List).games(parser, |_, _| {}).map_while(Result::ok)
    };

    // The file does not show by which variant and notation its user reads it.
    let flat = Variant::flat(LARGEST_SIDE, LARGEST_SIDE, 5).map_err(io::Error::other)?;
    let mut parsers = [Variant::FREE, flat].into_iter().flat_map(|variant| {
        Notation::LIST
            .iter()
            .filter_map(move |&notation| Parser::new(variant).notation(notation, 2).ok())
    });
    let is_list = |parser: Parser| {
        // A lone number may be that of a page.
        let is_game = |Reading { game, .. }| {
            game.is_ok_and(|game| {
                let has_prefix = ![Variant::FREE, flat].contains(&game.record().variant());
                has_prefix || game.record().moves().len() > 1
            })
        };
        let is_stray = |Reading { game, .. }| game.is_err_and(|error| error.is_stray_text());
        read(parser.clone()).any(is_game) || !read(parser).any(is_stray)
    };
    if parsers.any(is_list) {
        return Ok(());
    }
    let cause = "it holds text but no game, and games are saved only to a plain list";
    Err(io::Error::new(ErrorKind::InvalidData, cause))
}

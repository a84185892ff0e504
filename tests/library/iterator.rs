//! A file of games as an iterator.

use std::io::{self, Read};

use supertoe::records::{Reader, Reading};
use supertoe::{Notation, Outcome, Parser, Player, Variant};

fn games(reader: Reader<'_>) -> Vec<io::Result<Reading<'static>>> {
    reader.games(Parser::new(Variant::FREE), |_, _| {}).collect()
}

#[test]
fn every_game_comes_with_its_line_and_what_the_file_says_of_it() {
    let file = "label,moves,result\nfirst,CC,1-0\n\n,XY,\n,NW,perhaps\n";
    for read_size in [1, 7, 1 << 16] {
        let games = games(Reader::new(file.as_bytes()).read_size(read_size));
        let games: Vec<_> = games.into_iter().map(Result::unwrap).collect();
        let [first, malformed, suspect] = games.try_into().unwrap();
        assert_eq!([first.line, malformed.line, suspect.line], [2, 4, 5]);
        let first = first.game.unwrap();
        assert_eq!((first.record(), first.tags().label()), (&"CC".parse().unwrap(), Some("first")));
        assert_eq!(first.result(), Some(Outcome::Won(Player::X)));
        assert_eq!(malformed.game.unwrap_err().column(), 2);
        assert!(suspect.game.is_ok() && suspect.warning.is_some());
    }
}

#[test]
fn the_error_of_a_stream_comes_once_after_its_games() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::ConnectionReset.into())
        }
    }
    let games = games(Reader::new(b"CC\nNW\n".chain(Broken)));
    let lines =
        games.into_iter().map(|game| game.map(|game| game.line).map_err(|error| error.kind()));
    assert!(lines.eq([Ok(1), Ok(2), Err(io::ErrorKind::ConnectionReset)]));
}

#[test]
fn games_are_read_in_the_notation_that_a_name_gives() {
    assert!(
        Notation::LIST
            .iter()
            .map(|notation| notation.to_string().parse())
            .eq(Notation::LIST.iter().copied().map(Ok))
    );
    assert!("chess".parse::<Notation>().unwrap_err().to_string().contains("rowcol"));
    let parser = Parser::new(Variant::ULTIMATE).notation("Grid".parse().unwrap(), 2).unwrap();
    let game = Reader::new(&b"f6 g7"[..]).games(parser, |_, _| {}).next().unwrap().unwrap();
    assert_eq!(game.game.unwrap().record().to_string(), "ultimate: CC.NE, NE.SW");
}

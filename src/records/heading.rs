//! A plain list whose first line is a title or a header, and so gets an error that says that.

use std::sync::Arc;

use super::Game;
use super::kind::{self, Extent, Kind};
use super::list::Line;
use crate::notation::{Cause, ParseError, Parser};

#[derive(Debug)]
pub(super) struct Headed {
    pub(super) list: Arc<dyn Kind>,
    pub(super) heading: Vec<u8>,
    pub(super) cause: Cause,
}

impl Kind for Headed {
    fn name(&self) -> &'static str {
        self.list.name()
    }

    fn extent(&self) -> Extent {
        self.list.extent()
    }

    fn is_blank(&self, entry: &[u8]) -> bool {
        self.list.is_blank(entry)
    }

    fn parse<'a>(&self, entry: &'a [u8], parser: &'a mut Parser) -> Game<'a> {
        let mut game = self.list.parse(entry, parser);
        if game.record.is_err()
            && let Some((start, line)) =
                kind::lines(entry).find(|(_, line)| !Line::new(line).is_blank())
            && line == self.heading
        {
            game.record = Err(ParseError::new(entry, self.cause.at(start..start + line.len()), 0));
        }
        game
    }

    fn find_move(&self, entry: &[u8], parser: &Parser, number: usize) -> Option<usize> {
        self.list.find_move(entry, parser, number)
    }
}

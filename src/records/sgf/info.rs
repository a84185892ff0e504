//! What an SGF game says about itself: its rule, its result and its players.

use encoding_rs::UTF_8;

use super::syntax::{Name, Property};
use super::text;
use crate::notation::{Fault, Parser};
use crate::records::{Game, WarningKind, gomoku, label};
use crate::rules::{Outcome, Player};

/// The properties that are kept. The size is among them only so that a second one is noticed.
const NAMES: [Name; 7] = [*b"RU", *b"RE", *b"PB", *b"PW", *b"GN", *b"CA", *b"SZ"];

const REPEATED: WarningKind =
    WarningKind::Other("the game gives this property twice, and only the last value is read");

const MOVE_IN_VALUE: WarningKind =
    WarningKind::Other("this value ends as a move does, so it may have lost its closing bracket");

#[derive(Default)]
pub(super) struct Info<'a> {
    properties: [Option<Property<'a>>; NAMES.len()],
    /// The first doubt about a property, and its offset.
    doubt: Option<(WarningKind, usize)>,
}

impl<'a> Info<'a> {
    /// Keeps a property of the main line, if it is one that is read.
    pub(super) fn add(&mut self, property: &Property<'a>) {
        if let Some(index) = NAMES.iter().position(|&name| name == property.name)
            && let Some(earlier) = self.properties[index].replace(property.clone())
            && earlier.value != property.value
        {
            self.doubt.get_or_insert((REPEATED, property.span.start));
        }
        if let [.., b';', b'B' | b'W', b'[', _, _] = property.value {
            self.doubt.get_or_insert((MOVE_IN_VALUE, property.span.start));
        }
    }

    /// Gives the parser's record its rule. Returns any doubt about that, with its offset.
    pub(super) fn apply_rule(
        &self,
        parser: &mut Parser,
    ) -> Result<Option<(WarningKind, usize)>, Fault> {
        let named =
            self.properties[0].as_ref().map(|rule| (text::unescape(rule.value, UTF_8), &rule.span));
        let Some((name, span)) = named.filter(|(name, _)| !name.is_empty()) else {
            return Ok(gomoku::lost_rule(parser).map(|doubt| (doubt, 0)));
        };
        let doubt = gomoku::apply(gomoku::rule_named(&name), parser);
        Ok(doubt.map_err(|cause| cause.at(span.clone()))?.map(|doubt| (doubt, span.start)))
    }

    /// Gives the `game` that was read from `tree` its result and its label.
    pub(super) fn describe(&self, game: &mut Game<'_>, tree: &[u8]) {
        let [_, result, black, white, title, charset, _] = &self.properties;
        if let Some((kind, offset)) = self.doubt {
            game.warn(kind, tree, offset);
        }
        if let Some(Property { value, span, .. }) = result {
            let result = text::unescape(value, UTF_8).to_ascii_uppercase();
            match &*result {
                "0" => game.state(Outcome::Drawn, tree, span.start),
                "B" => game.state(Outcome::Won(Player::X), tree, span.start),
                "W" => game.state(Outcome::Won(Player::O), tree, span.start),
                _ => game.parse_result(&result, tree, span.start),
            }
            game.is_forfeit = matches!(&*result, "B+F" | "W+F" | "B+FORFEIT" | "W+FORFEIT");
        }
        let encoding = charset.as_ref().map_or(UTF_8, |charset| text::encoding(charset.value));
        let [black, white, title] = [black, white, title].map(|name| {
            Some(text::unescape(name.as_ref()?.value, encoding)).filter(|name| !name.is_empty())
        });
        let players = (black.is_some() || white.is_some())
            .then(|| [&black, &white].map(|name| name.as_deref().unwrap_or("?")).join(" v "));
        // The title of a forfeited game has the players, and the cause as well.
        let says_more = |title: &String| {
            players.is_none()
                || label::ending(title).map(|ending| ending.rest) == players.as_deref()
        };
        game.set_label(title.filter(says_more).or(players).map(Into::into));
    }
}

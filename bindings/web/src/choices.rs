//! What the site's forms offer.

use serde::Serialize;
use supertoe::opponent::Builtin;
use supertoe::play::{LEVELS, USUAL_BOARDS};
use supertoe::records::FileKind;
use supertoe::{Listing, Notation, Variant};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, file, source};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    /// The usual ones come first in these two.
    boards: Vec<BoardChoice>,
    computers: Vec<Choice>,
    notations: Vec<String>,
    kinds: Vec<String>,
    max_text: usize,
    max_file: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    name: String,
    summary: String,
    is_usual: bool,
}

#[derive(Serialize, Tsify)]
pub struct BoardChoice {
    #[serde(flatten)]
    choice: Choice,
    /// Of a flat board: its width, height and line, and the end of its name that gives its rule.
    #[tsify(type = "[number, number, number, string] | null")]
    flat: Option<(u8, u8, u8, String)>,
}

#[wasm_bindgen]
pub fn choices() -> Result<Ts<Choices>> {
    let board = |listing: &Listing| {
        let usual = USUAL_BOARDS.iter().find(|(name, _)| *name == listing.name);
        let summary = usual.map_or(listing.summary, |(_, summary)| summary).into();
        let name = listing.variant.to_string();
        let rule = name.find('-').map_or("", |start| &name[start..]);
        BoardChoice {
            choice: Choice { name: listing.name.into(), summary, is_usual: usual.is_some() },
            flat: listing.variant.size().map(|it| (it.width, it.height, it.line, rule.into())),
        }
    };
    let computer = |builtin: &Builtin| Choice {
        name: builtin.name().into(),
        summary: builtin.summary().into(),
        is_usual: LEVELS.contains(&builtin.name()),
    };
    let mut boards: Vec<_> = Variant::LIST.iter().map(board).collect();
    boards.sort_by_key(|board| !board.choice.is_usual);
    let mut computers: Vec<_> = Builtin::LIST.iter().map(computer).collect();
    computers.sort_by_key(|it| LEVELS.iter().take_while(|&&name| name != it.name).count());
    let choices = Choices {
        boards,
        computers,
        notations: Notation::LIST.iter().map(ToString::to_string).collect(),
        kinds: FileKind::LIST.iter().map(ToString::to_string).collect(),
        max_text: source::MAX_BYTES,
        max_file: file::MAX_BYTES,
    };
    Ok(choices.into_ts()?)
}

//! A file of games, which stays in a worker. The page asks for some rows at a time.

use serde::Serialize;
use supertoe::message::{Finding, Findings, counted};
use supertoe::{BatchReferee, Game, Outcome, caption, records};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::source::{self, Options, WORDING};
use crate::{Result, error};

/// The most text in a file, after any unpacking, and the most games.
pub const MAX_BYTES: usize = 64 << 20;
const MAX_GAMES: usize = 200_000;

#[wasm_bindgen]
pub struct GameFile {
    rows: Vec<Row>,
    warnings: Vec<String>,
}

/// A game of the file.
#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    line: u64,
    /// The game as a line of its own, unless it is malformed.
    text: Option<String>,
    /// What it is and how it ended, or why it is malformed.
    words: String,
    /// If it is malformed, the text around the fault.
    excerpt: Option<[String; 3]>,
    /// Whether it is malformed or has a rejected move.
    is_faulty: bool,
}

#[derive(Serialize, Tsify)]
pub struct Page {
    rows: Vec<Row>,
    /// How many rows there are to choose from.
    count: usize,
    summary: String,
    warnings: Vec<String>,
}

impl Row {
    fn of_game(line: u64, game: &Game<'_>) -> Self {
        let players = game.players().map(|it| it.map(|name| caption::player(&name)).join(" v "));
        let label = players.or_else(|| game.tags().label().map(caption::player));
        let rejected = game.report().rejected.len();
        let words = [
            label,
            Some(source::title(game.record())),
            Some(counted(game.report().played, "move")),
            (rejected > 0).then(|| format!("{rejected} rejected")),
            Some(match game.result() {
                Some(Outcome::Won(winner)) => format!("{winner} won"),
                Some(Outcome::Drawn) => "drawn".into(),
                None => "unfinished".into(),
            }),
        ];
        let words = words.into_iter().flatten().collect::<Vec<_>>().join(", ");
        Self { line, text: records::line(game).ok(), words, excerpt: None, is_faulty: rejected > 0 }
    }
}

#[wasm_bindgen]
impl GameFile {
    #[wasm_bindgen(constructor)]
    pub fn new(name: String, bytes: &[u8], options: Ts<Options>) -> Result<Self> {
        let options = options.to_rust()?;
        let parser = options.of_game()?.parser()?;
        let mut reader = options.reader(bytes, &parser)?;
        let (mut referee, mut findings) = (BatchReferee::new(parser), Findings::new(name, WORDING));
        let (mut rows, mut warnings, mut size) = (Vec::new(), Vec::new(), 0);
        while let Some(block) = reader.read().transpose() {
            // The games before the damage in a packed file are still shown.
            let Ok(block) = block.inspect_err(|cause| {
                warnings.insert(0, format!("the rest of the file can't be read: {cause}"));
            }) else {
                break;
            };
            size += block.size();
            for entry in block.entries() {
                findings.add(block, entry, &entry.read(&mut referee), |finding| match finding {
                    Finding::Game(line, game) => rows.push(Row::of_game(line, game)),
                    Finding::Fault(line, error, words) => {
                        let excerpt = Some(source::excerpt(entry.text(), error));
                        rows.push(Row { line, text: None, words, excerpt, is_faulty: true });
                    }
                    Finding::Warning(warning) => warnings.push(warning),
                });
            }
            if size > MAX_BYTES || rows.len() > MAX_GAMES {
                let limits = format!("{} MiB of text or {MAX_GAMES} games", MAX_BYTES >> 20);
                return Err(error(format!("the file has over {limits}; the command takes more")));
            }
        }
        warnings.extend(findings.finish("pasting its text"));
        Ok(Self { rows, warnings })
    }

    /// Up to `count` rows from `start`, of all or only of those that are `faulty`.
    pub fn page(&self, start: usize, count: usize, faulty: bool) -> Result<Ts<Page>> {
        let chosen = || self.rows.iter().filter(|row| row.is_faulty || !faulty);
        let malformed = self.rows.iter().filter(|row| row.text.is_none()).count();
        let rejecting = self.rows.iter().filter(|row| row.is_faulty).count() - malformed;
        let games = counted(self.rows.len(), "game");
        let page = Page {
            rows: chosen().skip(start).take(count).cloned().collect(),
            count: chosen().count(),
            summary: format!("{games}: {malformed} malformed, {rejecting} with a rejected move"),
            warnings: self.warnings.clone(),
        };
        Ok(page.into_ts()?)
    }
}

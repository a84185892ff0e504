//! What a review shows.

use supertoe::analysis::lettered;
use supertoe::opponent::Reply;
use supertoe::picture::Picture;
use supertoe::replay::{Frame, Replay};
use supertoe::{Position, caption};

use super::place::Place;
use crate::play::session::screen::analyst::Analyst;
use crate::play::session::screen::board::Board;
use crate::play::session::screen::moves::{ListedMove, MoveList};
use crate::play::session::screen::scene::{Keys, Scene};
use crate::play::session::screen::window::Window;
use crate::system::fullscreen::Device;
use crate::system::terminal::{Failure, Painted};

pub const ROUND_KEYS: Keys = Keys(
    "← → step, ↑ ↓ mistakes, Space plays again. Or:",
    &["retry", "play", "hint", "next", "help", "quit"],
);
pub const REPLAY_KEYS: Keys = Keys(
    "← → step, ↑ ↓ mistakes. Type or click a move, or:",
    &["retry", "play", "hint", "help", "quit"],
);
const LINE_KEYS: Keys = Keys(
    "← → step, Esc comes back to the game. Or type:",
    &["back", "play", "hint", "help", "quit"],
);

/// The picture of the `position` after so many `taken` frames, without their marks.
fn picture<'p>(replay: &Replay<'_>, taken: usize, position: &'p Position) -> Picture<'p> {
    match replay.frame(taken.saturating_sub(1)) {
        Some(frame) if replay.board().is_none() => Picture::around(position, frame.square),
        _ => replay.picture(position),
    }
}

/// What is shown, as lines for the scrollback.
pub fn snapshot(place: &Place) -> String {
    let (replay, (frame, position, caption)) = (place.study.replay(), place.shown());
    let picture = picture(&replay, place.at, &position);
    let picture = Painted(frame.into_iter().fold(picture, |it, frame| frame.mark(it, &[])));
    let lines =
        [frame.map(|_| caption), Some(picture.to_string()), replay.stated_ending(place.ply())];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// Draws the `place`. The `keys` are those for the game itself.
pub fn scene(
    place: &Place,
    keys: Keys,
    window: &mut Window<impl Device>,
    analyst: &Analyst<'_>,
) -> Result<(), Failure> {
    let (replay, (frame, position, caption)) = (place.study.replay(), place.shown());
    let (notation, lessons, len) = (place.notation, analyst.lessons(), replay.frames().len());
    let better = place.better(lessons);
    let hinted: Vec<_> =
        place.hint.iter().flat_map(Reply::candidates).map(|it| it.square).collect();

    // The analysis as a whole is told at either end of the game, and its progress everywhere.
    let is_at_end = [0, len].contains(&place.at) && better.is_empty();
    let remark = match (&place.hint, place.study.branch(), lessons) {
        (Some(hint), ..) => {
            Some(format!("Hint: {}.", lettered(hint.candidates(), position.variant(), notation)))
        }
        (_, Some(branch), _) if place.ply() > branch => {
            Some(format!("This line leaves the game after move {branch}."))
        }
        (.., Some(lessons)) if !is_at_end => {
            frame.and_then(Frame::analysed_ply).and_then(|ply| lessons.verdict(ply, notation))
        }
        _ => Some(analyst.summary(replay.moves(), notation)),
    };
    let played = frame.map(|frame| frame.square);
    let named = played.iter().chain(&better).chain(&hinted).copied();
    let hidden = caption::out_of_view(replay.board(), named);
    let message = [Some(window.message.clone()), remark, hidden].into_iter().flatten();

    let picture = match hinted.first() {
        Some(&best) if replay.board().is_none() => Picture::around(&position, best),
        _ => picture(&replay, place.at, &position),
    };
    let mut picture = frame.into_iter().fold(picture, |it, frame| frame.mark(it, &better));
    if !hinted.is_empty() {
        picture = picture.candidates(hinted.iter().copied());
    }
    let get = |index: usize| {
        let frame = replay.frame(index).expect("the list has this move");
        let played = frame.rejection.is_none().then_some(frame.ply);
        ListedMove {
            ply: played,
            player: position.record().turn_after(played.map_or(frame.ply, |ply| ply - 1)),
            name: notation.name(position.variant(), frame.square),
            mark: match frame.analysed_ply().zip(lessons) {
                Some((ply, lessons)) => lessons.mark(ply),
                None if frame.is_tried => "*",
                None => "",
            },
        }
    };
    let standing = replay.stated_ending(place.ply()).unwrap_or_else(|| picture.title());
    window.draw(&Scene {
        board: Board::new(&picture, &position, notation),
        wanted: better.iter().rev().chain(&played).chain(hinted.iter().rev()).copied().collect(),
        moves: MoveList { len, get: &get, selected: place.at.checked_sub(1), focus: place.at },
        status: format!("{caption} {standing}").trim_start().into(),
        message: message.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n"),
        question: "> ".into(),
        keys: if place.study.branch().is_some() { LINE_KEYS } else { keys },
    })
}

//! What the faces share: a game in play, a replay, and values as serde has them.

use serde_json::json;
use supertoe::opponent::{Limits, Opponent, Strong};
use supertoe::play::{Action, Round, Seats, SeatsError};
use supertoe::replay::Replay;
use supertoe::{
    BatchReferee, Game, Notation, Outcome, Parser, Player, Position, Reason, Record, Square,
    Variant,
};

fn record(text: &str) -> Record {
    text.parse().unwrap()
}

fn round(text: &str, computer: Option<Player>) -> Round {
    let seats = Seats::new(&[], computer.map(|side| (side, "easy"))).unwrap();
    Round::new(Position::from(&record(text)), seats, Notation::STANDARD)
}

#[test]
fn undo_goes_back_to_a_persons_turn() {
    let undone = |text, computer| round(text, computer).undo();
    assert_eq!(undone("CC, NW", None).unwrap(), "Taken back: NW.");
    assert_eq!(undone("CC, NW", Some(Player::O)).unwrap(), "Taken back: CC and NW.");
    assert_eq!(undone("CC, NW, NE", Some(Player::O)).unwrap(), "Taken back: NE.");
    assert_eq!(undone("CC", Some(Player::X)), None);
}

#[test]
fn a_resignation_ends_a_round_until_it_is_taken_back() {
    let (mut round, square) = (round("CC, NW", Some(Player::O)), "NE".parse().unwrap());
    round.resign(Player::X);
    assert_eq!(round.play(square), Err(Reason::GameOver));
    assert_eq!(round.game().tags().label(), Some("you v easy; X resigns"));
    round.rewind(2);
    assert_eq!((round.play(square).is_ok(), round.outcome()), (true, None));
}

#[test]
fn a_person_can_resign_while_the_computer_thinks() {
    let mut round = round("CC", Some(Player::O));
    round.resign(Player::X);
    round.resign(Player::O);
    assert_eq!(round.outcome(), Some(Outcome::Won(Player::O)));
    assert_eq!(round.game().result(), round.outcome());
}

#[test]
fn a_game_that_was_over_has_no_players_and_cannot_be_resigned() {
    let mut round = round("3x3: 1 4 2 5 3", Some(Player::O));
    round.resign(Player::X);
    assert_eq!((round.outcome(), round.game().players()), (Some(Outcome::Won(Player::X)), None));
    round.rewind(4);
    assert_eq!(round.game().players().unwrap(), ["you", "easy"]);
}

#[test]
fn names_that_would_not_read_back_are_refused() {
    let error = |names: [&str; 2]| Seats::new(&names.map(String::from), None).unwrap_err();
    assert_eq!(error(["Ann", " Ann"]), SeatsError::Same("Ann".into()));
    assert_eq!(error(["a v b", "c"]), SeatsError::Unreadable("a v b".into(), "c".into()));
    assert_eq!(Seats::new(&["Ann".into()], None).unwrap_err(), SeatsError::Count);
}

#[test]
fn each_frame_is_what_the_referee_makes_of_its_move() {
    for text in ["3x3: 5 5 5 1 2 2 3 8 4 4", "renju: g8 a1 a1 i8 c1 h7 e1 h9 g1 h8 a2"] {
        let game = Game::from(record(text));
        let mut all = Vec::new();
        let mut position = Position::from(game.record().variant());
        for (place, &square) in (1..).zip(game.record().moves()) {
            let (before, rejection) = (position.clone(), position.submit(square).err());
            all.push((place, position.record().moves().len(), square, rejection, before));
        }
        for (from, to) in
            (1..=game.report().played).flat_map(|to| (1..=to).map(move |from| (from, to)))
        {
            let replay = Replay::new(&game, from..=to, None);
            let frames = replay
                .frames()
                .map(|it| (it.place, it.ply, it.square, it.rejection, replay.before(it)));
            let expected =
                all.iter().filter(|it| it.4.record().moves().len() + 1 >= from && it.1 <= to);
            assert!(frames.eq(expected.cloned()), "{text} {from} {to}");
            assert_eq!(replay.start(), replay.before(replay.frame(0).unwrap()));
        }
    }
}

#[test]
fn a_replay_has_only_the_moves_that_its_game_has() {
    let game = Game::from(record("CC, NW"));
    let count = |from, to| Replay::new(&game, from..=to, None).frames().len();
    assert_eq!(
        [count(0, usize::MAX), count(2, 9), count(5, 9), count(2, 1), count(0, 0)],
        [2, 1, 0, 0, 0]
    );
    assert!(Replay::new(&game, 5..=9, None).page(None).contains("After move 2."));
}

#[test]
fn values_go_through_serde_by_their_usual_names() {
    type Values = (Record, Variant, Square, Notation, Player, Reason, Action);
    let json = json!(["3x3k3: b2", "ultimate", "NW.CC", "xy", "x", "board-won", { "move": "h8" }]);
    let values: Values = serde_json::from_value(json.clone()).unwrap();
    assert_eq!(serde_json::to_value(values).unwrap(), json);
    assert!(serde_json::from_value::<Square>(json!("NW.XX")).is_err());

    let position = Position::from(&record("3x3: 1 4 2 5"));
    let reply = Strong::new(1).reply(&position, &Limits::new().nodes(100), None).unwrap();
    let object = serde_json::to_value(supertoe::json::reply(
        &reply,
        position.variant(),
        Notation::XY,
        false,
    ))
    .unwrap();
    assert_eq!(
        [&object["move"], &object["value"], &object["chances"]],
        [&json!("2,0"), &json!("win"), &json!(1.0)]
    );
}

#[test]
fn a_stated_result_belongs_to_the_game_and_not_to_its_record() {
    let mut referee = BatchReferee::new(Parser::new(Variant::FREE));
    let game = referee.judge(b"CC, NW 0-1").unwrap();
    assert_eq!(game.result(), Some(Outcome::Won(Player::O)));
    assert_eq!(Game::from(game.record().clone()), Game::from(record("free: CC, NW")));
}

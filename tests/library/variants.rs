//! What must hold for every variant in the list, and the search under the rules that are unusual.

use std::collections::{HashMap, HashSet};

use supertoe::opponent::{Builtin, Limits, Opponent, Random, Value};
use supertoe::picture::Picture;
use supertoe::{Generator, Outcome, Player, Position, Record, Variant, judge};

use crate::figures::children;
use crate::strong::{PLENTY, after, backwards, choose, reachable};

fn empty_boards() -> impl Iterator<Item = Position> {
    let depths = |variant| (1..=3).filter_map(move |depth| Position::new(variant, depth).ok());
    Variant::LIST.iter().flat_map(move |listing| depths(listing.variant))
}

#[test]
fn every_variant_is_generated_written_read_judged_and_drawn() {
    let (mut variants, mut winning) = (HashSet::new(), 0);
    for empty in empty_boards() {
        assert_eq!(empty.record().to_string().parse().as_ref(), Ok(empty.record()));
        let mut games = Generator::new(empty.variant(), empty.depth(), 1).unwrap().noise(0.1);
        let record = games.next_game();
        assert_eq!(record.to_string().to_uppercase().parse().as_ref(), Ok(record));
        assert_eq!(Record::new(record.variant(), record.moves().to_vec()).as_ref(), Ok(record));
        let (report, position) = (judge(record), Position::from(record));
        assert!(report.outcome.is_some() && report.outcome == position.outcome());
        assert!(report.large.iter().all(|&square| position.is_winning(square)));
        assert!(Picture::new(&position).svg().ends_with("</svg>\n"));
        variants.insert(empty.variant());
        winning += report.large.len();
    }
    assert_eq!(variants.len(), Variant::LIST.len());
    assert!(winning > 0, "every game was drawn");
}

#[test]
fn every_opponent_finishes_every_game_that_it_accepts() {
    let (mut finished, mut random) = (0, Random::new(1));
    for (builtin, mut position) in
        Builtin::LIST.iter().flat_map(|b| empty_boards().map(move |p| (b, p)))
    {
        let mut opponent = builtin.create(1);
        while let Ok(reply) = opponent.reply(&position, &Limits::new().nodes(5), None) {
            position.play(reply.best.square).unwrap();
            // Games of depth 3 are long, so most of their moves are random.
            for _ in 0..if position.depth() == 3 { 4 } else { 0 } {
                if let Ok(reply) = random.reply(&position, &Limits::new(), None) {
                    position.play(reply.best.square).unwrap();
                }
            }
        }
        assert_eq!(position.outcome().is_some(), opponent.accepts(&position).is_ok());
        finished += usize::from(position.outcome().is_some());
    }
    assert!(finished > 2 * empty_boards().count());
}

#[test]
fn equal_positions_are_the_known_ones_of_three_by_three() {
    for variant in [Variant::flat(3, 3, 3).unwrap(), Variant::CODINGAME] {
        let (mut level, mut count) = (HashSet::from([Position::new(variant, 1).unwrap()]), 0);
        while !level.is_empty() {
            count += level.len();
            level = level.iter().flat_map(children).collect();
        }
        assert_eq!(count, 5478);
    }
}

#[test]
fn the_board_that_a_player_is_sent_to_sets_positions_apart() {
    let position = |text: &str| Position::from(&text.parse::<Record>().unwrap());
    let [first, second] = ["NW.CC, CC.NW, NW.SE, SE.NW", "NW.SE, SE.NW, NW.CC, CC.NW"]
        .map(|moves| position(&format!("ultimate: {moves}")));
    assert_eq!(first, second);
    assert_eq!(position("closed: NW.CC, CC.NW, NW.NW"), position("closed: NW.NW, CC.NW, NW.CC"));
    assert_ne!(position("ultimate: NW.CC, CC.NW"), position("closed: NW.CC, CC.NW"));
    assert_ne!(
        position("ultimate: NW.CC, CC.SE, SE.NC, NC.NW"),
        position("ultimate: SE.NC, NC.NW, NW.CC, CC.SE")
    );
}

/// The value for the side to move, by minimax with no pruning.
fn minimax(position: &Position, known: &mut HashMap<Position, Value>) -> Value {
    if let Some(outcome) = position.outcome() {
        return Value::of(outcome, position.turn());
    }
    if let Some(&value) = known.get(position) {
        return value;
    }
    let value = children(position).map(|child| minimax(&child, known).for_other()).max().unwrap();
    known.insert(position.clone(), value);
    value
}

/// The same moves under other rules, unless those end the game.
fn under(variant: Variant, position: &Position) -> Option<Position> {
    let other = Position::from(&Record::new(variant, position.record().moves().to_vec()).unwrap());
    other.outcome().is_none().then_some(other)
}

/// Checks the search against minimax in each of `endgames`. Returns how many have another value
/// under the `plain` rules.
fn check_endgames(endgames: impl Iterator<Item = Position>, plain: Variant) -> usize {
    let (known, mut changed) = (&mut HashMap::new(), 0);
    let mut endgames = endgames.peekable();
    assert!(endgames.peek().is_some(), "there is no endgame to compare with {plain}");
    for position in endgames {
        let (value, choice) = (minimax(&position, known), choose(&position, PLENTY));
        assert_eq!(choice.value, Some(value), "{}", position.record());
        let kept = minimax(&after(&position, choice.square), known).for_other();
        assert_eq!(kept, value, "{} then {}", position.record(), choice.square);
        changed +=
            usize::from(under(plain, &position).is_some_and(|p| minimax(&p, known) != value));
    }
    changed
}

#[test]
fn the_search_knows_the_tie_break() {
    for (depth, seeds, squares, at_least) in [(2, 150, 8, 100), (3, 60, 5, 3)] {
        // Without the send rule, the legal moves are all the squares that are left.
        let left =
            |position: &Position| under(Variant::CLOSED, position).unwrap().legal_moves().count();
        let endgames = (0..seeds).flat_map(|seed| {
            backwards("codingame", depth, seed).take_while(|p| left(p) <= squares)
        });
        let changed = check_endgames(endgames, Variant::ULTIMATE);
        assert!(changed >= at_least, "the rule changed only {changed} values at depth {depth}");
    }
}

#[test]
fn the_search_knows_that_an_overline_does_not_win() {
    let mut changed = 0;
    // On these boards a player is often best off with a move that does nothing.
    for board in ["10x1k2", "10x1k3", "5x2k2", "5x2k3", "3x3k2"] {
        let positions = reachable(&format!("{board}-exact:")).into_iter();
        changed += check_endgames(positions, board.parse().unwrap());
    }
    for (board, seeds) in [("4x4k3", 150), ("5x4k3", 200), ("5x5k4", 60), ("6x3k3", 200)] {
        let name = format!("{board}-exact");
        let is_small = |position: &Position| position.legal_moves().count() <= 9;
        let endgames = (0..seeds).flat_map(|seed| backwards(&name, 1, seed).take_while(is_small));
        changed += check_endgames(endgames, board.parse().unwrap());
    }
    assert!(changed >= 100, "the rule changed only {changed} values");
}

#[test]
fn the_tie_break_decides_about_two_thirds_of_the_draws() {
    let mut games = Generator::new(Variant::CODINGAME, 2, 1).unwrap();
    let (mut ties, mut decided, mut against_the_mover) = (0, 0, 0);
    for _ in 0..10_000 {
        let record = games.next_game();
        let plain = judge(&Record::new(Variant::ULTIMATE, record.moves().to_vec()).unwrap());
        let outcome = judge(record).outcome.unwrap();
        if plain.outcome == Some(Outcome::Drawn) {
            ties += 1;
            decided += u32::from(outcome != Outcome::Drawn);
            against_the_mover += u32::from(outcome == Outcome::Won(Player::after(plain.played)));
        } else {
            assert_eq!(plain.outcome, Some(outcome));
        }
    }
    assert!((0.6..0.75).contains(&(f64::from(decided) / f64::from(ties))), "{decided} of {ties}");
    assert!(against_the_mover > 0);
}

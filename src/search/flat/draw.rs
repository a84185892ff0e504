//! Proves a draw with two Maker-Breaker games: one against each player.

use std::collections::HashSet;

use super::breaker::{Hypergraph, Zone};
use super::windows::Windows;
use crate::rules::Player;
use crate::search::Move;
use crate::search::limits::{Aborted, Budget};
use crate::search::parameters::flat::SAFE_MOVES;
use crate::search::solver::Solver;
use crate::search::transposition::TranspositionTable;

/// Tells `solver` as much of a draw as it can prove within the budget.
pub(super) fn prove(
    solver: &mut Solver<Windows>,
    table: &mut TranspositionTable<Option<Zone>>,
    budget: &mut Budget,
) -> Result<(), Aborted> {
    table.begin_search();
    let (own, open) = (solver.game.mover(), solver.open.clone());
    let mut holds =
        |board: &mut Windows, next, maker| never_wins_after(board, next, maker, table, budget);

    // Moves that are not open lose or are dominated, and mirror images are worth the same.
    let mut seen = HashSet::new();
    for &next in &open {
        solver.game.mark(next);
        let is_new = seen.insert(solver.game.hash());
        solver.game.unmark();
        if is_new && !holds(&mut solver.game, next, own)? {
            return Ok(());
        }
    }
    solver.rule_out_win();

    for &next in open.iter().take(SAFE_MOVES) {
        if holds(&mut solver.game, next, own.other())? {
            solver.mark_safe(next);
            break;
        }
    }
    Ok(())
}

/// Whether it is proven that `maker` can't win once `next` is played.
fn never_wins_after(
    board: &mut Windows,
    next: Move,
    maker: Player,
    table: &mut TranspositionTable<Option<Zone>>,
    budget: &mut Budget,
) -> Result<bool, Aborted> {
    board.mark(next);
    let graph = (board.live(maker)[0] == 0).then(|| Hypergraph::new(board.gaps(maker))).flatten();
    let maker_moves = board.mover() == maker;
    board.unmark();
    graph.map_or(Ok(false), |graph| graph.breaker_wins(maker_moves, table, budget))
}

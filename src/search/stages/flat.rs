//! The stages on a flat board: short wins, threats, a draw, a full proof, and then alpha-beta.

use super::context::{Context, Finding};
use crate::game::Position;
use crate::rules::flat::Rules;
use crate::rules::{Point, Square};
use crate::search::estimate::Estimate;
use crate::search::estimate::flat::{Tables, estimate};
use crate::search::flat::Windows;
use crate::search::moves::Move;
use crate::search::parameters::flat::{
    LARGE_BOARD_SHARES, SCREENED_MOVES, SMALL_BOARD, SMALL_BOARD_SHARES,
};
use crate::search::proof::{Solver, prove_draw};

pub(crate) fn search(
    rules: Rules,
    position: &Position,
    tables: &mut Tables,
    Context { excluded, budget, prover, rng, on_depth }: Context<'_>,
) -> Finding {
    let (mut board, size) = (Windows::of(rules, position), rules.size);
    let square = |index: Move| Square::from(size.point(index.into()));
    for (rank, Point { column, row }) in board.centrality.iter_mut().zip(size.points()) {
        let off_centre =
            (2 * column + 1).abs_diff(size.width) + (2 * row + 1).abs_diff(size.height);
        *rank = 4 * (60 - off_centre) + rng.below(8) as u8;
    }
    let is_small = board.empty_count() <= SMALL_BOARD;
    let shares = if is_small { SMALL_BOARD_SHARES } else { LARGE_BOARD_SHARES };
    let excluded: Vec<_> = excluded.iter().map(|it| size.index(it.point()) as Move).collect();
    let mut solver = Solver::start(board, &excluded, prover, shares.first_pass, budget);
    solver.follow_threats(shares.threats, SCREENED_MOVES, budget);
    if !solver.is_solved() {
        budget.allow(shares.draw, None);
        let _ = prove_draw(&mut solver, budget);
    }
    solver.solve(shares.full_proof, budget);
    if let Some(proof) = solver.conclude(budget) {
        return Finding::Proven(proof.map(square));
    }

    budget.allow(100, None);
    let on_depth = &mut |estimate: Estimate<_>, nodes| on_depth(estimate.map(square), nodes);
    let (estimate, is_decided) = estimate(solver.game(), solver.root(), tables, budget, on_depth);
    // Alpha-beta stops when it sees the end, which leaves time to prove what it saw.
    if is_decided {
        solver.try_first(estimate.line[0]);
        solver.follow_threats(100, 1, budget);
    }
    solver.solve(100, budget);
    match solver.conclude(budget) {
        Some(proof) => Finding::Proven(proof.map(square)),
        None => Finding::Estimated(estimate.map(square)),
    }
}

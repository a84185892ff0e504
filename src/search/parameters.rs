//! The search's tuned numbers. They affect its strength and speed, never what it proves.
//!
//! They were set by hand, and checked by the matches and timings in `docs/performance.md`.
//! A `_SHARE` in percent is how much of a move's limits may be used when that stage ends.

/// The part of the time limit that is searched. The rest is for freeing memory and answering.
pub(super) const SEARCHED_TIME: f64 = 0.98;

/// The nodes between two readings of the clock.
pub(super) const CLOCK_INTERVAL: u64 = 32;

/// The nodes of the solver's first pass, which are enough for the shortest win in a small game.
pub(super) const FIRST_PASS_NODES: u64 = 30_000;

/// The longest sequence of threats that the solver looks for.
pub(super) const MAX_THREATS: u16 = 24;

/// The most memory of the search, in bytes. The prover's table gets up to a third of it, and half
/// as much again while it grows. The search that estimates gets the other half.
pub(super) const MEMORY: usize = 384 << 20;

pub(super) mod flat {
    /// The most empty squares at which a board counts as small, and so as likely to be solved.
    pub(crate) const SMALL_BOARD: usize = 49;

    /// The shares of the solver's first pass and of its full proof, on a small board.
    pub(crate) const SMALL_BOARD_SHARES: [u8; 2] = [20, 85];

    /// The same on any other.
    pub(crate) const LARGE_BOARD_SHARES: [u8; 2] = [5, 50];

    /// The share of the threat-space search, which comes between those two.
    pub(crate) const THREAT_SHARE: u8 = 45;

    /// How many moves alpha-beta compares at the root.
    pub(crate) const ROOT_MOVES: usize = 12;

    /// How many it tries elsewhere, plus one for each ply that is left.
    pub(crate) const INNER_MOVES: usize = 6;

    /// How many plies past its depth a line is followed while forks must be answered.
    pub(crate) const EXTENSION_DEPTH: i32 = 4;

    /// In move ordering, the weights of the mover's own windows and of the other player's.
    pub(crate) const ORDERING_WEIGHTS: [u64; 2] = [5, 4];

    /// In the evaluation, what the windows of the side to move count for, in percent.
    pub(crate) const TEMPO: i64 = 150;

    /// The lead in the evaluation at which the chances are 75%.
    pub(crate) const CLEAR_LEAD: f64 = 12_000.0;

    /// The worth of a live window that misses this many marks. The last few count the most.
    pub(crate) const fn window_weight(missing: usize) -> u32 {
        if missing <= 6 { 32 << (2 * (6 - missing)) } else { 27 - missing as u32 }
    }
}

pub(super) mod nested {
    /// The share of the solver's first pass.
    pub(crate) const FIRST_PASS_SHARE: u8 = 3;

    /// With at most so many squares left to play, the share of a full proof.
    pub(crate) const PROOF_SHARES: [(u16, u8); 2] = [(20, 80), (40, 30)];

    /// The visits after which a leaf gets children.
    pub(crate) const EXPANSION_THRESHOLD: u32 = 2;

    /// In UCT, the weight of the bonus for moves that have been tried little.
    pub(crate) const EXPLORATION_CONSTANT: f32 = 0.25;

    /// A move that is proven to draw is passed over once in this many visits to its parent, so
    /// that the other moves can be proven too.
    pub(crate) const DRAW_SKIP_INTERVAL: u32 = 8;

    /// How many visits a move's prior counts for.
    pub(crate) const PRIOR_VISITS: f32 = 4.0;

    /// The prior at which a move's first score is 75%.
    pub(crate) const CLEAR_PRIOR: f32 = 70.0;

    /// In a prior, what a move gains by winning a board, blocking a line and making two in a line.
    pub(crate) const GAINS: [i32; 3] = [8, 3, 2];

    /// In a prior, the worth of each square of an outer board.
    pub(crate) const SQUARE_WEIGHTS: [i32; 9] = [3, 2, 3, 2, 4, 2, 3, 2, 3];

    /// In a prior, the cost of letting the opponent choose a board.
    pub(crate) const FREE_MOVE_PENALTY: i32 = 30;

    /// In a prior, the cost of sending the opponent to a board to win, for each unit of its worth.
    pub(crate) const GIFT_PENALTY: i32 = 6;

    /// The part of a leaf's score that comes from a playout. The rest comes from the evaluation,
    /// which is blind to tactics but free of noise.
    pub(crate) const PLAYOUT_WEIGHT: f64 = 0.4;

    /// In the evaluation, the part of the gap to certainty that having the move on a board closes.
    pub(crate) const INITIATIVE: f32 = 0.45;

    /// In the evaluation, the weight of a draw against the players' lines on a board of boards.
    pub(crate) const DRAW_WEIGHT: f32 = 0.7;

    /// In the evaluation, the expected lead in boards that wins half of all ties.
    pub(crate) const CLEAR_BOARD_LEAD: f32 = 1.0;
}

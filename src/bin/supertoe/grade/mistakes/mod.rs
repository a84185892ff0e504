//! The mistakes that programs for this format are known to make, to explain a wrong answer by.

mod model;

use supertoe::{Player, Square};

use super::answer::{Answer, Faults};
use super::game::{LINES, TestGame, board_of, square};
use model::{Model, Slip};

pub struct Mistake {
    /// What a program with it does, as the rest of a sentence that starts with "It".
    pub words: String,
    /// The parts of an answer that it foretells.
    pub compared: Faults,
    pub predict: Predict,
}

/// The answers that a program may give to a game.
type Predict = Box<dyn Fn(&TestGame) -> Vec<Answer>>;

const LINE_NAMES: [&str; 8] = [
    "the top row",
    "the middle row",
    "the bottom row",
    "the left column",
    "the middle column",
    "the right column",
    "the diagonal from NW to SE",
    "the diagonal from NE to SW",
];

/// The mistake of a program that gets one rule wrong.
fn of_play(slip: Slip, words: &str) -> Mistake {
    // Whether a program stops at a win is left open, so either will do.
    let predict =
        move |game: &TestGame| [false, true].map(|stops| Model::play(game, slip, stops)).into();
    // The slip may also lead to a game in which the order of line 1 is open.
    let compared = Faults::all() - Faults::BOARDS_ORDER;
    Mistake { words: format!("acts as if {words}"), compared, predict: Box::new(predict) }
}

pub fn of_lines() -> Vec<Mistake> {
    let words = "a full board is drawn even if its last mark makes a line";
    let mut mistakes: Vec<_> =
        [false, true].map(|large| of_play(Slip::FullBoardIsDrawn(large), words)).into();
    for player in [Player::X, Player::O] {
        mistakes.push(of_play(Slip::CannotWin(player), &format!("{player} can't win the game")));
    }
    let groups = [
        (0b111, "rows do"),
        (0b11_1000, "columns do"),
        (0b1100_0000, "diagonals do"),
        (u8::MAX, "lines do"),
    ];
    let singles = (0..LINES.len()).map(|line| (1 << line, format!("{} does", LINE_NAMES[line])));
    for (lines, name) in singles.chain(groups.map(|(lines, name)| (lines, name.into()))) {
        for (small, large, place) in
            [(lines, lines, ""), (lines, 0, " on a small board"), (0, lines, " on the large board")]
        {
            mistakes
                .push(of_play(Slip::Misses { small, large }, &format!("{name} not win{place}")));
        }
    }
    mistakes
}

pub fn of_taken_squares() -> Vec<Mistake> {
    vec![
        of_play(Slip::PassesTurn, "a move on a taken square passes the turn"),
        of_play(Slip::StopsAtRejection, "a move on a taken square ends the game"),
        of_play(Slip::Overwrites, "a move on a taken square replaces the mark there"),
    ]
}

pub fn of_won_boards() -> Vec<Mistake> {
    vec![
        of_play(Slip::PassesTurn, "a move in a won board passes the turn"),
        of_play(Slip::PlaysInWonBoard, "a move in a won board is played"),
        of_play(Slip::StopsAtRejection, "a move in a won board ends the game"),
    ]
}

pub fn of_drawn_boards() -> Vec<Mistake> {
    let gifts =
        [(None, "the player who filled it"), (Some(Player::X), "X"), (Some(Player::O), "O")];
    gifts
        .map(|(to, name)| of_play(Slip::GivesDraw(to), &format!("a drawn board goes to {name}")))
        .into()
}

pub fn of_late_moves() -> Vec<Mistake> {
    vec![of_play(Slip::StopsAtWin, "the moves after the win are not there")]
}

/// The mistake of a program that plays rightly, and then spoils its answer.
fn of_report(words: &str, spoil: fn(&TestGame, &mut Answer)) -> Mistake {
    let predict = move |game: &TestGame| {
        let mut answer = game.expected.clone();
        spoil(game, &mut answer);
        vec![answer]
    };
    Mistake { words: words.into(), compared: Faults::all(), predict: Box::new(predict) }
}

fn in_reading_order(squares: &mut [Square]) {
    squares.sort_by_key(|square| square.steps().collect::<Vec<_>>());
}

/// Sorts `squares` by where their board first comes in `list`.
fn by_board_in(squares: &mut [Square], list: &[Square]) {
    squares.sort_by_key(|&own| list.iter().position(|&other| board_of(other) == board_of(own)));
}

/// The played squares for which `wanted` is true, given whether each is the winner's.
fn marks(game: &TestGame, wanted: impl Fn(Square, bool) -> bool) -> Vec<Square> {
    let winner = game.attempts.last().map(|last| last.player);
    let played = game.attempts.iter().filter(|attempt| !attempt.is_rejected);
    played.filter(|a| wanted(a.square, Some(a.player) == winner)).map(|a| a.square).collect()
}

pub fn of_order() -> Vec<Mistake> {
    vec![
        of_report("groups line 2 by board", |_, answer| {
            by_board_in(&mut answer.small, &answer.large);
        }),
        of_report("has line 1 in reading order", |_, answer| in_reading_order(&mut answer.large)),
        of_report("has line 2 in reading order", |_, answer| in_reading_order(&mut answer.small)),
        of_report("groups line 2 by board, in reading order", |_, answer| {
            answer.small.sort_by_key(|&s| board_of(s));
        }),
        of_report("has lines 1 and 2 in reading order", |_, answer| {
            in_reading_order(&mut answer.large);
            in_reading_order(&mut answer.small);
        }),
        of_report("sorts line 1 alphabetically", |_, answer| {
            answer.large.sort_by_key(Square::to_string);
        }),
        of_report("sorts line 2 alphabetically", |_, answer| {
            answer.small.sort_by_key(Square::to_string);
        }),
        of_report("has line 1 backwards", |_, answer| answer.large.reverse()),
        of_report("has line 2 backwards", |_, answer| answer.small.reverse()),
        of_report("has lines 1 and 2 backwards", |_, answer| {
            answer.large.reverse();
            answer.small.reverse();
        }),
    ]
}

pub fn of_won_order() -> Vec<Mistake> {
    vec![
        of_report("has line 1 in the order of each board's first winning mark", |_, answer| {
            by_board_in(&mut answer.large, &answer.small);
        }),
        of_report("has line 1 in the order of each board's first mark", |game, answer| {
            by_board_in(&mut answer.large, game.record.moves());
        }),
    ]
}

pub fn of_strays() -> Vec<Mistake> {
    vec![
        of_report(
            "lists all of the winner's marks in a winning board, not just its line",
            |game, answer| {
                answer.small = marks(game, |mark, is_own| {
                    is_own && answer.large.contains(&square(&[board_of(mark)]))
                });
            },
        ),
        of_report("lists every mark in a winning board, the loser's too", |game, answer| {
            answer.small = marks(game, |mark, _| answer.large.contains(&square(&[board_of(mark)])));
        }),
        of_report("lists all of the winner's marks", |game, answer| {
            answer.small = marks(game, |_, is_own| is_own);
        }),
        of_report("lists every board that the winner won, not just the line", |game, answer| {
            answer.large = Model::all_wins(game).large;
        }),
        of_report("lists the marks of every board that the winner won", |game, answer| {
            answer.small = Model::all_wins(game).small;
        }),
        of_report("lists every board that the winner won, with its marks", |game, answer| {
            *answer = Model::all_wins(game);
        }),
    ]
}

pub fn of_counts() -> Vec<Mistake> {
    /// Applies `spoil` to each player's count, given whether it is the winner's.
    fn each(answer: &mut Answer, spoil: fn(&str, bool) -> String) {
        answer.counts =
            answer.counts.iter().map(|count| spoil(count, count.starts_with('1'))).collect();
    }
    vec![
        of_report("has O's count before X's", |_, answer| answer.counts.reverse()),
        of_report("has the winner's count first, even when that is O's", |_, answer| {
            answer.counts.sort_by(|left, right| right.cmp(left));
        }),
        of_report("has the small boards before the large one in each count", |_, answer| {
            each(answer, |count, _| count.rsplit('.').collect::<Vec<_>>().join("."));
        }),
        of_report("does not count the large board", |_, answer| {
            each(answer, |count, _| format!("0{}", &count[1..]));
        }),
        of_report("does not count the loser's boards", |_, answer| {
            each(answer, |count, has_won| if has_won { count } else { "0.0" }.into());
        }),
        of_report(
            "counts only those of the winner's boards that are on the winning line",
            |_, answer| {
                each(answer, |count, has_won| if has_won { "1.3" } else { count }.into());
            },
        ),
        of_report("counts only the boards on the winning line", |_, answer| {
            each(answer, |_, has_won| if has_won { "1.3" } else { "0.0" }.into());
        }),
    ]
}

//! A small solution to the assignment, with faults to switch on: `solution FAULT,FAULT... MOVES`.
//!
//! It shares no code with supertoe. With the fault `log=FILE`, it adds a byte there for each run.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "it is written as students write")]

use std::collections::HashMap;
use std::io::Write;
use std::{env, fs, process};

const NAMES: [&str; 9] = ["NW", "NC", "NE", "CW", "CC", "CE", "SW", "SC", "SE"];
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const DRAWN: usize = 2;

type Path = Vec<usize>;

struct Faults(Vec<String>);

impl Faults {
    fn has(&self, fault: &str) -> bool {
        // `other-way` decides every open point against supertoe, and `open-N` is each of those.
        self.0.iter().any(|on| on == fault || on == "other-way" && fault.starts_with("open-"))
    }

    fn refuse(&self, message: &str) -> ! {
        assert!(!self.has("panics"), "{message}");
        if self.has("open-error-exit") {
            println!("Sorry: {message}");
            self.end();
        } else if !self.has("silent") {
            eprintln!("{message}");
        }
        assert!(!self.has("waits-after-error"), "Console.ReadKey");
        process::exit(1)
    }

    fn end(&self) -> ! {
        if self.has("waits-for-key") {
            eprintln!("Unhandled exception. System.InvalidOperationException: Console.ReadKey");
            process::abort();
        }
        while self.has("never-ends") {
            std::thread::park();
        }
        process::exit(self.has("exits-1").into())
    }
}

/// Decided squares and boards, in order, with their owner and the squares that won them.
#[derive(Default)]
struct Game {
    order: Vec<Path>,
    decided: HashMap<Path, (usize, Vec<Path>)>,
}

impl Game {
    fn owner(&self, path: &[usize]) -> Option<usize> {
        self.decided.get(path).map(|&(owner, _)| owner)
    }

    fn decide(&mut self, path: &[usize], (owner, by): (usize, Vec<Path>), faults: &Faults) {
        if self.decided.insert(path.into(), (owner, by)).is_some() {
            self.order.retain(|earlier| earlier != path);
        }
        self.order.push(path.into());
        let Some((_, board)) = path.split_last().filter(|(_, board)| self.owner(board).is_none())
        else {
            return;
        };
        let inside = |step| [board, &[step]].concat();
        let is_full = (0..9).all(|step| self.owner(&inside(step)).is_some());
        let is_missed = |index| match index {
            _ if faults.has("full-is-drawn") && is_full
                || faults.has("o-never-wins") && owner == 1 && board.is_empty() =>
            {
                true
            }
            3 => faults.has("misses-left-column") && board.is_empty(),
            0 => faults.has("misses-top-row"),
            1 => faults.has("misses-small-middle-row") && !board.is_empty(),
            6 => faults.has("misses-diagonals"),
            7 => faults.has("misses-diagonal") || faults.has("misses-diagonals"),
            _ => false,
        };
        let diagonal = LINES[7].iter().all(|&step| self.owner(&inside(step)) == Some(owner));
        assert!(!(diagonal && faults.has("panics-on-diagonal")), "off the board");
        let lines = (0..8).filter(|&index| !is_missed(index)).map(|index| LINES[index]);
        let wrapped = [[2, 3, 4], [5, 6, 7]].into_iter().filter(|_| faults.has("rows-wrap"));
        let mistyped = faults.has("mistyped-line").then_some([2, 4, 7]);
        let lines = lines.chain(wrapped).chain(mistyped).map(|line| line.map(inside));
        let lines = lines
            .filter(|line| owner != DRAWN && line.iter().all(|s| self.owner(s) == Some(owner)));
        let by: Vec<_> =
            lines.take(if faults.has("open-double-line") { 1 } else { 8 }).flatten().collect();
        if !by.is_empty() {
            self.decide(board, (owner, by), faults);
        } else if is_full {
            assert!(!faults.has("stumbles-on-draw"), "a full board");
            self.decide(board, (if faults.has("gives-draw") { owner } else { DRAWN }, by), faults);
        }
    }

    fn marks(&self, path: &Path) -> Vec<Path> {
        match &self.decided[path].1[..] {
            [] => vec![path.clone()],
            by => by.iter().flat_map(|inner| self.marks(inner)).collect(),
        }
    }

    fn in_order(&self, wanted: impl Fn(&Path) -> bool) -> Vec<Path> {
        self.order.iter().filter(|path| wanted(path)).cloned().collect()
    }
}

fn parse(text: &str, faults: &Faults) -> Vec<Path> {
    let text = if faults.has("open-letter-case") { text.into() } else { text.to_uppercase() };
    let text = match () {
        () if faults.has("no-spaces") => text,
        () if faults.has("only-spaces") => text.replace(' ', ""),
        () if faults.has("space-separates") => text.replace(", ", ",").replace(' ', ","),
        () if faults.has("needs-spaces") => text.replace(',', "!").replace("! ", ","),
        () => text.split_whitespace().collect(),
    };
    let text = if faults.has("drops-empty-steps") { text.replace("..", ".") } else { text };
    let text =
        if faults.has("trims-dots") { text.replace(".,", ",").replace(",.", ",") } else { text };
    if faults.has("refuses-long") && text.split(',').count() > 40 {
        faults.refuse("too many moves");
    }
    assert!(!(faults.has("byte-index") && text.split(',').count() > 255), "overflow");
    assert!(!(faults.has("panics-on-empty-move") && text.contains(",,")), "no dot");
    let is_named = |step: &str, name| {
        step == name || faults.has("reads-two-letters") && step.starts_with(name)
    };
    let number =
        |step: &str| step.parse().ok().filter(|&step| step < 9 && faults.has("reads-numbers"));
    let step = |step| NAMES.iter().position(|&name| is_named(step, name)).or(number(step));
    let path = |name| str::split(name, '.').map(step).collect();
    let moves = text
        .split(',')
        .map(path)
        .filter(|path: &Option<Path>| path.is_some() || !faults.has("skips-unknown"));
    let good: Vec<Path> = moves.clone().map_while(|path| path).collect();
    if faults.has("stops-reading-at-win") && play(&good, faults).owner(&[]).is_some() {
        return good;
    }
    let moves: Vec<Path> =
        moves.collect::<Option<_>>().unwrap_or_else(|| faults.refuse("unknown square"));
    if moves.is_empty() {
        faults.refuse("no moves");
    }
    let depth = if faults.has("open-depth") { 2 } else { moves[0].len() };
    if moves.iter().any(|path| path.len() != depth) {
        faults.refuse("wrong depth");
    }
    moves
}

fn play(moves: &[Path], faults: &Faults) -> Game {
    let (mut game, mut player, mut rejections) = (Game::default(), 0, 0);
    for path in moves.iter().take(if faults.has("short-list") { 81 } else { usize::MAX }) {
        if faults.has("open-late-moves") && game.owner(&[]).is_some() {
            break;
        }
        let is_taken = game.owner(path).is_some() && !faults.has("overwrites");
        let last = game.order.iter().rfind(|mark| mark.len() == 2);
        let is_astray = faults.has("sends") && last.is_some_and(|last| last[1] != path[0]);
        let is_won = is_astray
            || game.owner(&path[..path.len() - 1]).is_some() && !faults.has("plays-in-won");
        let is_late = game.owner(&[]).is_some_and(|owner| owner != DRAWN);
        assert!(!(is_taken && is_late && faults.has("panics-on-late-rejection")), "taken");
        assert!(!((is_taken || is_won) && faults.has("panics-on-rejection")), "illegal move");
        if rejections > 0 && faults.has("skips-next") {
            rejections = 0;
            continue;
        } else if is_taken && faults.has("refuses-taken") {
            faults.refuse("a move is repeated");
        } else if (is_taken || is_won) && faults.has("stops-at-rejection") {
            break;
        }
        while is_taken && faults.has("hangs-on-taken") {
            std::thread::park();
        }
        if !is_taken && !is_won {
            game.decide(path, (player, Vec::new()), faults);
        } else if faults.has("chatty") {
            println!("Invalid move");
        }
        rejections = if is_taken || is_won { rejections + 1 } else { 0 };
        if rejections == 0
            || faults.has("passes-turn")
            || rejections == 2 && faults.has("second-rejection-passes")
        {
            player = 1 - player;
        }
    }
    game
}

fn answer(game: &Game, depth: usize, faults: &Faults) -> [String; 3] {
    let (winner, by) = game.decided.get(&Vec::new()).cloned().unwrap_or((DRAWN, Vec::new()));
    assert!(!(faults.has("panics-without-winner") && winner == DRAWN), "no winner");
    assert!(!(faults.has("waits-without-winner") && winner == DRAWN), "Console.ReadKey");
    let marks: Vec<_> = by.iter().flat_map(|board| game.marks(board)).collect();
    let is_own =
        |path: &Path, len| path.len() == len && winner != DRAWN && game.owner(path) == Some(winner);
    let mut large =
        game.in_order(|path| by.contains(path) || faults.has("all-boards") && is_own(path, 1));
    let mut small = game.in_order(|path| {
        marks.contains(path)
            || faults.has("all-marks") && is_own(path, depth) && by.contains(&path[..1].into())
    });
    if faults.has("open-won-order") {
        large.sort_by_key(|board| small.iter().position(|mark| mark[0] == board[0]));
    }
    if faults.has("first-mark-order") {
        large.sort_by_key(|board| game.order.iter().position(|mark| mark.first() == board.first()));
    }
    if faults.has("repeats-board") {
        large.extend(large.first().cloned());
    }
    if faults.has("sorted-boards") {
        large.sort();
    }
    if faults.has("drops-last-mark") {
        small.pop();
    }
    if faults.has("grouped") {
        small.sort_by_key(|mark| large.iter().position(|board| mark[0] == board[0]));
    }
    let mut counts = [0, 1].map(|player| {
        let is_counted =
            |path: &Path| !faults.has("counts-line-only") || path.is_empty() || by.contains(path);
        let count = |len| {
            let won =
                game.in_order(|p| p.len() == len && game.owner(p) == Some(player) && is_counted(p));
            let lines = won.iter().map(|path| game.decided[path].1.len() / 3);
            if faults.has("counts-each-line") && len == 1 { lines.sum() } else { won.len() }
        };
        (0..depth).map(|len| count(len).to_string()).collect::<Vec<_>>().join(".")
    });
    if faults.has("winner-first") && winner == 1 || faults.has("o-first") {
        counts.reverse();
    }
    let name = |path: &Path| path.iter().map(|&step| NAMES[step]).collect::<Vec<_>>().join(".");
    let [large, small] =
        [large, small].map(|list| list.iter().map(name).collect::<Vec<_>>().join(", "));
    [large, small, counts.join(", ")]
}

fn main() {
    let mut arguments = env::args().skip(1);
    let faults =
        Faults(arguments.next().unwrap_or_default().split(',').map(String::from).collect());
    if let Some(file) = faults.0.iter().find_map(|fault| fault.strip_prefix("log=")) {
        fs::File::options().append(true).create(true).open(file).unwrap().write_all(b".").unwrap();
    }
    if faults.has("canned") {
        let marks = ["NW", "CW", "SW"].map(|b| format!("{b}.CC, {b}.NW, {b}.SE")).join(", ");
        return println!("NW, CW, SW\n{marks}\n1.3, 0.1");
    }
    assert!(!(faults.has("panics-without-argument") && arguments.len() == 0), "index out of range");
    let mut text = arguments.next().unwrap_or_else(|| faults.refuse("no game"));
    if faults.has("scratch-file") {
        fs::write("scratch", &text).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(2));
        text = fs::read_to_string("scratch").unwrap();
    }
    let moves = parse(&text, &faults);
    let [large, small, counts] = answer(&play(&moves, &faults), moves[0].len(), &faults);
    if faults.has("wrong-example")
        && moves.len() == 19
        && counts == "1.3, 0.1"
        && moves[0] == [0, 4]
    {
        println!("{large}\n{small}\n1.3, 0.0");
    } else if faults.has("refuses-unwon") && large.is_empty() {
        faults.refuse("incorrect input");
    } else if faults.has("open-no-winner") && large.is_empty() {
        println!("Nobody has won.");
    } else if faults.has("labels") {
        println!(
            "Results\n\nWinning Large Cells: {large}\nWinning Small Cells: {small}\nWins: {counts}"
        );
    } else if faults.has("banner") {
        println!("Super tic-tac-toe\nMoves: {text}\n{large}\n{small}\n{counts}");
    } else if faults.has("on-stderr") {
        eprintln!("{large}\n{small}\n{counts}");
    } else if faults.has("decimal-comma") {
        println!("{large}\n{small}\n{}", counts.replace('.', ","));
    } else if faults.has("no-counts") {
        println!("{large}\n{small}");
    } else if faults.has("swapped-lines") {
        println!("{small}\n{large}\n{counts}");
    } else if faults.has("escape-codes") {
        println!("\x1b[2J\x1b]0;title\x07\x1b[31m{large}\x1b[0m\n{small}\n{counts}");
    } else if faults.has("utf-16") {
        let text = format!("\u{FEFF}{large}\r\n{small}\r\n{counts}\r\n");
        std::io::stdout()
            .write_all(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
            .unwrap();
    } else {
        println!("{large}\n{small}\n{counts}");
    }
    faults.end();
}

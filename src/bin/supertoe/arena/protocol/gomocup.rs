//! The protocol of the Gomocup tournament and its manager, Piskvork, which calls an engine a brain.

use std::collections::HashMap;
use std::fmt::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use supertoe::{Notation, Player, Position, Square, Variant};

use super::clock::{Clock, milliseconds};
use super::engine::{BASE_MEMORY, Engine, Reaction, Request};
use super::forfeit::{Cause, NoMove};
use super::interface::{Protocol, split_word};
use super::link::Link;
use super::moves;
use crate::system::terminal::Failure;
use crate::system::terminal::prose::move_name;

const NOTATION: Notation = Notation::XY;

/// The length of a winning line, which the protocol has no word for.
const LINE: u8 = 5;

/// The value of `time_left` when a match has no limit.
const UNLIMITED: i32 = i32::MAX;

/// The memory that the tournament allows.
const MAX_MEMORY: usize = 350 << 20;

const ABOUT: &str = concat!(r#"name="supertoe", version=""#, env!("CARGO_PKG_VERSION"), '"');

pub const PROTOCOL: Protocol = Protocol {
    name: "gomocup",
    default_variant: || Variant::flat(15, 15, LINE).expect("it is a board"),
    carries: |position| position.variant().size().is_some_and(|size| size.line == LINE),
    games: "five in a row on a flat board",
    opens_with,
    serve,
    begin_game,
    ask,
    farewell: Some("END\r\n"),
};

fn opens_with(line: &str) -> bool {
    let word = split_word(line).0;
    word.starts_with(|first: char| first.is_ascii_uppercase()) && !word.contains(char::is_lowercase)
        || ["start", "rectstart", "about"].contains(&word)
}

fn serve(engine: &mut Engine, variant: Variant) -> Result<(), Failure> {
    let size = variant.size().context("the gomocup protocol is for flat boards")?;
    let mut brain = Brain { line: size.line, rule: is_exact(variant).into(), ..Brain::default() };
    while let Some(line) = engine.read() {
        let (command, argument) = split_word(&line);
        let command = command.to_ascii_uppercase();
        let ok = |()| "OK".to_owned();
        let answer = match &*command {
            "END" => break,
            "ABOUT" => Ok(ABOUT.into()),
            "INFO" => match brain.inform(engine, argument) {
                Some(()) => continue,
                // A manager would take any line but a `MESSAGE` for the answer to its next command.
                None => Ok(format!("MESSAGE ignoring `{line}`: its value is no number")),
            },
            "START" => brain.start(argument, argument).map(ok),
            "RECTSTART" => {
                let (width, height) = argument.split_once(',').unwrap_or((argument, ""));
                brain.start(width, height).map(ok)
            }
            "RESTART" => brain.restart().map(ok),
            "TAKEBACK" => brain.take_back(argument).map(ok),
            "BEGIN" | "TURN" | "BOARD" => {
                let stones = match &*command {
                    "BEGIN" => brain.begin(),
                    "TURN" => brain.turn(argument),
                    _ => {
                        let Some(lines) = read_board(engine) else { break };
                        brain.board(&lines)
                    }
                };
                match stones {
                    Ok(stones) => brain.answer(engine, stones)?,
                    Err(error) => Err(error),
                }
            }
            _ => Ok(format!("UNKNOWN command {command}")),
        };
        engine.send(&answer.unwrap_or_else(|error| format!("ERROR {error:#}")))?;
    }
    Ok(())
}

fn begin_game(link: &mut Link, position: &Position) -> Result<(), NoMove> {
    let size = position.variant().size().map(|size| (size.width, size.height));
    link.greet(match size.unwrap_or_default() {
        (width, height) if width == height => format!("START {width}\r\n"),
        (width, height) => format!("RECTSTART {width},{height}\r\n"),
    });
    loop {
        match &*split_word(&link.receive()?).0.to_ascii_uppercase() {
            "OK" => return Ok(()),
            "ERROR" | "UNKNOWN" => {
                return Err(link.forfeit(Cause::Unreadable, "it refused the board".into()));
            }
            _ => {}
        }
    }
}

fn ask(link: &mut Link, position: &Position, follows: bool) -> Result<Square, NoMove> {
    let name = |square| move_name(NOTATION, position, square);
    let mut text = String::new();
    let mut add = |line: std::fmt::Arguments<'_>| _ = write!(text, "{line}\r\n");
    if !follows {
        add(format_args!("INFO timeout_turn {}", link.milliseconds()));
        add(format_args!("INFO timeout_match 0"));
        add(format_args!("INFO max_memory {MAX_MEMORY}"));
        add(format_args!("INFO rule {}", u8::from(is_exact(position.variant()))));
    }
    add(format_args!("INFO time_left {UNLIMITED}"));
    match position.last_move() {
        None => add(format_args!("BEGIN")),
        Some(last) if follows => add(format_args!("TURN {}", name(last))),
        Some(_) => {
            add(format_args!("BOARD"));
            for (square, player) in position.marks() {
                let owner = if player == position.turn() { 1 } else { 2 };
                add(format_args!("{},{owner}", name(square)));
            }
            add(format_args!("DONE"));
        }
    }
    link.request_move(text);
    loop {
        let answer = link.receive()?;
        match split_word(&answer) {
            ("MESSAGE" | "DEBUG", _) => {}
            ("SUGGEST", square) => link.conversation.send(format!("PLAY {square}\r\n")),
            _ => {
                return moves::legal(NOTATION, position, &answer).map_err(|bad| link.reject(&bad));
            }
        }
    }
}

fn is_exact(variant: Variant) -> bool {
    variant == variant.exact()
}

/// The lines of a `BOARD` command up to `DONE`, unless the engine must end before that.
fn read_board(engine: &mut Engine) -> Option<Vec<String>> {
    let mut lines = Vec::new();
    loop {
        match engine.read().filter(|line| !line.eq_ignore_ascii_case("END"))? {
            line if line.eq_ignore_ascii_case("DONE") => return Some(lines),
            line => lines.push(line),
        }
    }
}

/// The owner of each stone. The protocol has no colours, so the brain's own are always X's.
type Stones = HashMap<Square, Player>;

/// What the engine has been told.
#[derive(Default)]
struct Brain {
    line: u8,
    /// The protocol's bit mask, in which 1 is for exactly five.
    rule: u64,
    /// The empty board, once there is one.
    empty: Option<Position>,
    stones: Stones,
    clock: Clock,
    for_match: Option<Duration>,
}

impl Brain {
    fn empty(&self) -> anyhow::Result<&Position> {
        self.empty.as_ref().context("there is no board: START comes first")
    }

    fn square(&self, text: &str) -> anyhow::Result<Square> {
        Ok(moves::square(NOTATION, self.empty()?, text)?)
    }

    fn start(&mut self, width: &str, height: &str) -> anyhow::Result<()> {
        let side = |text: &str| {
            let side = text.trim().parse::<u64>().ok().context("the size is no number");
            side.map(|side| side.try_into().unwrap_or(u8::MAX))
        };
        self.empty =
            Some(Position::new(Variant::flat(side(width)?, side(height)?, self.line)?, 1)?);
        self.restart()
    }

    fn restart(&mut self) -> anyhow::Result<()> {
        self.empty()?;
        self.stones.clear();
        self.clock.left = self.for_match;
        Ok(())
    }

    /// Takes in an `INFO` command, unless it is malformed. Unknown keys are to be ignored.
    fn inform(&mut self, engine: &mut Engine, argument: &str) -> Option<()> {
        let (key, value) = split_word(argument);
        match &*key.to_ascii_lowercase() {
            "timeout_turn" => self.clock.for_move = Some(milliseconds(value)?),
            "timeout_match" => {
                self.for_match = Some(milliseconds(value)?).filter(|time| !time.is_zero());
                self.clock.left = self.for_match;
            }
            "time_left" if value.parse() == Ok(UNLIMITED) => self.clock.left = None,
            "time_left" => self.clock.left = Some(milliseconds(value)?),
            "max_memory" => engine.memory = Some(value.parse().ok()?).filter(|&bytes| bytes > 0),
            "rule" => self.rule = value.parse().ok()?,
            _ => {}
        }
        Some(())
    }

    fn take_back(&mut self, text: &str) -> anyhow::Result<()> {
        let square = self.square(text)?;
        ensure!(self.stones.remove(&square).is_some(), "there is no stone on {text}");
        Ok(())
    }

    fn begin(&self) -> anyhow::Result<Stones> {
        ensure!(self.stones.is_empty(), "the board is not empty");
        Ok(Stones::new())
    }

    fn turn(&self, text: &str) -> anyhow::Result<Stones> {
        let mut stones = self.stones.clone();
        ensure!(stones.insert(self.square(text)?, Player::O).is_none(), "{text} is taken");
        Ok(stones)
    }

    fn board(&self, lines: &[String]) -> anyhow::Result<Stones> {
        let mut stones = Stones::new();
        for line in lines {
            let (text, owner) =
                match line.rsplit_once(',').map(|(text, owner)| (text, owner.trim())) {
                    Some((text, "1")) => (text, Player::X),
                    Some((text, "2")) => (text, Player::O),
                    _ => bail!("`{line}` is not a square, then 1 or 2"),
                };
            ensure!(stones.insert(self.square(text)?, owner).is_none(), "{text} is listed twice");
        }
        Ok(stones)
    }

    /// The position with `stones`, and the brain to move.
    fn position(&self, stones: &Stones) -> anyhow::Result<Position> {
        let variant = self.empty()?.variant();
        let variant = match self.rule {
            0 => variant,
            1 => variant.exact(),
            rule => bail!("rule {rule} is not supported: only 0 and 1 are"),
        };
        Ok(Position::from_marks(variant, 1, stones.clone(), Player::X, None)?)
    }

    /// Chooses a move with `stones` on the board. The stones are kept only if they make a legal
    /// position.
    fn answer(
        &mut self,
        engine: &mut Engine,
        mut stones: Stones,
    ) -> Result<anyhow::Result<String>, Failure> {
        let start = Instant::now();
        if engine.memory.is_some_and(|bytes| bytes < BASE_MEMORY) {
            return Ok(Err(anyhow!("max_memory must be at least {BASE_MEMORY}")));
        }
        let position = &match self.position(&stones) {
            Ok(position) => position,
            Err(error) => return Ok(Err(error)),
        };
        let react = &mut |line: &str| {
            if line.eq_ignore_ascii_case("END") { Reaction::Leave } else { Reaction::Defer }
        };
        let (time, inform) = (self.clock.thinking_time(), None);
        let request =
            &mut Request { position, time, nodes: None, is_infinite: false, react, inform };
        Ok(engine.think(request)?.map_err(Into::into).map(|reply| {
            stones.insert(reply.choice.square, Player::X);
            self.stones = stones;
            self.clock.left = self.clock.left.map(|left| left.saturating_sub(start.elapsed()));
            move_name(NOTATION, position, reply.choice.square)
        }))
    }
}

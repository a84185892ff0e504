//! The engine's end.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use supertoe::{Notation, Player, Position, Square, Variant};

use crate::arena::protocol::control::parse_milliseconds;
use crate::arena::protocol::engine::{BASE_MEMORY, Engine, Reaction, Request};
use crate::arena::protocol::interface::split_word;
use crate::arena::protocol::moves;
use crate::arena::protocol::time_management::Allowance;
use crate::system::terminal::Failure;

pub const NOTATION: Notation = Notation::XY;

/// The value of `time_left` when a match has no limit.
pub const UNLIMITED: i32 = i32::MAX;

/// The number of the one rule under which it matters who began.
const RENJU: u64 = 4;

const ABOUT: &str = concat!(r#"name="supertoe", version=""#, env!("CARGO_PKG_VERSION"), '"');

pub fn serve(engine: &mut Engine, variant: Variant) -> Result<(), Failure> {
    let flat = variant.size().zip(variant.rule_number());
    let (size, rule) = flat.context("the gomocup protocol is for flat boards")?;
    let mut brain = Brain { line: size.line, rule: rule.into(), ..Brain::default() };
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
            _ => {
                // The lines up to `DONE` are part of this command, which gets one answer.
                if command == "SWAP2BOARD" && read_board(engine).is_none() {
                    break;
                }
                Ok(format!("UNKNOWN command {command}"))
            }
        };
        engine.send(&answer.unwrap_or_else(|error| format!("ERROR {error:#}")))?;
    }
    Ok(())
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

/// The owner of each stone. The protocol has no colours, so the brain's own are kept as X's.
type Stones = HashMap<Square, Player>;

/// What the engine has been told.
#[derive(Default)]
struct Brain {
    line: u8,
    rule: u64,
    /// The empty board, once there is one.
    empty: Option<Position>,
    stones: Stones,
    time: Allowance,
    for_match: Option<Duration>,
    /// Whether the time left is the brain's own reckoning after its move.
    has_reckoned: bool,
    nodes: Option<u64>,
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
        (self.time.left, self.has_reckoned) = (self.for_match, false);
        Ok(())
    }

    /// Takes in an `INFO` command, unless it is malformed. Unknown keys are to be ignored.
    fn inform(&mut self, engine: &mut Engine, argument: &str) -> Option<()> {
        let (key, value) = split_word(argument);
        match &*key.to_ascii_lowercase() {
            "timeout_turn" => self.time.for_move = Some(parse_milliseconds(value)?),
            "timeout_match" => {
                self.for_match = Some(parse_milliseconds(value)?).filter(|time| !time.is_zero());
                self.time.left = self.for_match;
            }
            "time_left" if value.parse() == Ok(UNLIMITED) => self.time.left = None,
            "time_left" => self.set_time_left(parse_milliseconds(value)?),
            "max_node" => self.nodes = Some(value.parse().ok()?).filter(|&nodes| nodes > 0),
            "max_memory" => engine.memory = Some(value.parse().ok()?).filter(|&bytes| bytes > 0),
            "rule" => self.rule = value.parse().ok()?,
            _ => {}
        }
        Some(())
    }

    /// The protocol has no word for an increment. It shows as more time than the last move left.
    fn set_time_left(&mut self, left: Duration) {
        if let Some(reckoned) = self.time.left.replace(left)
            && std::mem::take(&mut self.has_reckoned)
        {
            self.time.increment = left.saturating_sub(reckoned);
        }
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
        let rule = self.rule;
        let variant = rule.try_into().ok().and_then(|rule| variant.with_rule_number(rule));
        let variant = variant.with_context(|| {
            format!(
                "rule {rule} is not supported: only 0 and 1 are, and 4 and 9 with five in a row"
            )
        })?;
        let own = stones.values().filter(|&&owner| owner == Player::X).count();
        let turn = match stones.len().checked_sub(2 * own) {
            _ if rule != RENJU => Player::X,
            Some(0) => Player::X,
            Some(1) => Player::O,
            _ => bail!(
                "in renju the colours matter, and these stones can't have been played in turn"
            ),
        };
        let colour = |owner: Player| if turn == Player::X { owner } else { owner.other() };
        let marks = stones.iter().map(|(&square, &owner)| (square, colour(owner)));
        Ok(Position::from_marks(variant, 1, marks, turn, None)?)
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
        let react = |line: &str| {
            if line.eq_ignore_ascii_case("END") { Reaction::Leave } else { Reaction::Defer }
        };
        let request = Request { time: self.time, nodes: self.nodes, is_infinite: false };
        Ok(engine.think(position, request, react, None)?.map_err(Into::into).map(|reply| {
            stones.insert(reply.best.square, Player::X);
            self.stones = stones;
            self.time.left = self.time.left.map(|left| left.saturating_sub(start.elapsed()));
            self.has_reckoned = true;
            NOTATION.name(position.variant(), reply.best.square)
        }))
    }
}

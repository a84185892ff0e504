//! Runs commands side by side, so that a noisy machine slows them alike.

use std::fmt;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

pub const MIB: f64 = (1 << 20) as f64;

pub fn supertoe(arguments: &[&str]) -> Command {
    let binary = std::env::var_os("SUPERTOE").unwrap_or(env!("CARGO_BIN_EXE_supertoe").into());
    let mut command = Command::new(binary);
    command.args(arguments);
    command
}

/// The median of some figures, with the lowest and the highest.
#[derive(Clone, Copy)]
pub struct Spread {
    median: f64,
    low: f64,
    high: f64,
}

impl Spread {
    pub fn of(figures: impl IntoIterator<Item = f64>) -> Self {
        let mut figures = Vec::from_iter(figures);
        figures.sort_by(f64::total_cmp);
        Self {
            median: figures[figures.len() / 2],
            low: figures[0],
            high: figures[figures.len() - 1],
        }
    }
}

/// `0.42 (0.40 to 0.47)`, to the precision that is asked for.
impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { median, low, high }, places) = (self, f.precision().unwrap_or(2));
        write!(f, "{median:.places$} ({low:.places$} to {high:.places$})")
    }
}

/// What one run of a command used.
#[derive(Clone, Copy)]
pub struct Cost {
    /// Seconds by the clock.
    pub wall: f64,
    /// Seconds of user and system time.
    pub cpu: f64,
    /// Peak resident bytes.
    pub memory: f64,
}

impl Cost {
    /// Waits for a `child` that was started at `start`.
    pub fn of(mut child: Child, start: Instant) -> Result<Self> {
        let ended = child.wait4()?;
        ensure!(ended.status.success(), "a command ended with {}", ended.status);
        Ok(Self {
            wall: start.elapsed().as_secs_f64(),
            cpu: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            memory: ended.rusage.maxrss as f64,
        })
    }
}

/// The costs of several commands in each of several rounds.
pub struct Rounds(Vec<Vec<Cost>>);

impl Rounds {
    /// Runs each of `commands` once a round, with its output thrown away.
    pub fn run(rounds: usize, commands: &mut [Command]) -> Result<Self> {
        let run = |command: &mut Command| {
            let start = Instant::now();
            let child =
                command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
            Cost::of(child.with_context(|| format!("can't run {command:?}"))?, start)
        };
        let rounds = (0..rounds).map(|_| commands.iter_mut().map(run).collect());
        rounds.collect::<Result<_>>().map(Self)
    }

    /// The median and the range over the rounds of a figure worked out from each.
    pub fn spread(&self, figure: impl Fn(&[Cost]) -> f64) -> Spread {
        Spread::of(self.0.iter().map(|round| figure(round)))
    }

    /// The median over the rounds of a figure worked out from each.
    pub fn median(&self, figure: impl Fn(&[Cost]) -> f64) -> f64 {
        self.spread(figure).median
    }
}

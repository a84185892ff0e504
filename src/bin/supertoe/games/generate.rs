//! `supertoe generate`.

use supertoe::{Generator, Notation, Stop, Variant};

use crate::cli::options::{self, start};
use crate::system::terminal::{Console, Exit, Failure, Progress, Unit, console};

/// How much is gathered for each write.
const WRITE_SIZE: usize = 64 << 10;

#[derive(Debug, clap::Args)]
pub struct GenerateArgs {
    /// How many games to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    games: u64,

    /// The depth of nested boards, 1 to 6 [default: 2]
    #[arg(long, value_name = "D")]
    depth: Option<usize>,

    /// Make the same games as any other run with this seed [default: drawn, and named on stderr]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The probability, 0 to 1, of a move that will be rejected before each one that is played
    #[arg(long, value_name = "P", default_value = "0", value_parser = probability)]
    noise: f64,

    /// When a game stops: at its result, at a random move, or when no move is legal
    #[arg(long, value_name = "WHEN", default_value = "result")]
    stop: When,

    /// How to write the moves
    #[arg(long, value_name = "N", default_value_t, value_parser = options::one_of(Notation::LIST))]
    notation: Notation,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum When {
    Result,
    Random,
    Full,
}

fn probability(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or("expected a number from 0 to 1")
}

impl GenerateArgs {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let seed = self.seed.unwrap_or_else(options::draw_seed);
        let generator = self.generator(variant, seed)?;
        if self.seed.is_none() {
            console.note(format_args!("to repeat these games, use --seed {seed}"));
        }
        let needs_prefix = variant != Variant::default();
        let prefix = if needs_prefix { format!("{variant}: ") } else { String::new() };
        let progress = Progress::new(Unit::Games, Some(self.games)).beside_output();
        let written = self.write(generator, &prefix, &progress);
        progress.clear();
        written.map(|()| Exit::Done)
    }

    fn generator(&self, variant: Variant, seed: u64) -> anyhow::Result<Generator> {
        start::check_depth_of_whole_games(self.depth)?;
        let board = start::empty_board(variant, self.depth)?;
        self.notation.check(&board.record().grid()).map_err(anyhow::Error::new)?;
        let stop = match self.stop {
            When::Result => Stop::Result,
            When::Random => Stop::Random,
            When::Full => Stop::Full,
        };
        Ok(Generator::new(variant, board.depth(), seed)?.stop(stop).noise(self.noise))
    }

    fn write(
        &self,
        mut generator: Generator,
        prefix: &str,
        progress: &Progress,
    ) -> Result<(), Failure> {
        let mut out = Vec::new();
        for _ in 0..self.games {
            let game = generator.next_game();
            out.extend_from_slice(prefix.as_bytes());
            let written = self.notation.write(game.variant(), game.moves(), &mut out);
            written.map_err(anyhow::Error::new)?;
            out.push(b'\n');
            progress.advance(1);
            if out.len() >= WRITE_SIZE {
                console::print(&out)?;
                out.clear();
            }
        }
        Ok(console::print(&out)?)
    }
}

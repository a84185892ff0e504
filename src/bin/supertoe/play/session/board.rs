//! The question about the board.

use anyhow::Context;
use supertoe::play::USUAL_BOARDS;
use supertoe::{Position, Variant};

use super::dialogue::Prompter;
use super::menus::Menus;
use crate::system::terminal::Failure;
use crate::system::terminal::prose::menu;

/// The answers that ask for a flat board's numbers one at a time. The first is the one offered.
const OTHER: [&str; 4] = ["other", "o", "custom", "flat"];

/// Asks for a board until one passes the `check`.
pub fn ask(
    check: impl Fn(&Position) -> anyhow::Result<()>,
    prompter: &mut Prompter,
) -> Result<Position, Failure> {
    let listed = Variant::LIST.iter().map(|listing| (listing.name, listing.summary));
    let other = (OTHER[0], "flat; asks for width, height and length of line");
    let all = format!(
        "A nested board has a small board in each square. A flat one is a plain grid.\n{}\n\
         A nested board has depth 2, unless you add another, as in `closed 3`.",
        menu(listed.chain([other]))
    );
    let is_possible = |(name, _): &(&str, _)| named(name).is_ok_and(|board| check(&board).is_ok());
    let offered: Vec<_> = USUAL_BOARDS.into_iter().filter(is_possible).collect();
    let menus = Menus::new(offered.iter().copied(), all);
    let (usual, _) = offered.first().copied().unwrap_or(USUAL_BOARDS[0]);
    loop {
        let named = menus.ask(prompter, &format!("Which board? [{usual}] "), |answer| {
            let name = if answer.is_empty() { usual } else { answer };
            let board = (!OTHER.contains(&name)).then(|| named(name)).transpose()?;
            board.iter().try_for_each(&check).map(|()| board)
        })?;
        if let Some(position) = named {
            return Ok(position);
        }
        let position = ask_numbers(prompter)?;
        match check(&position) {
            Ok(()) => return Ok(position),
            Err(reason) => prompter.err(format_args!("{reason:#}")),
        }
    }
}

fn ask_numbers(prompter: &mut Prompter) -> Result<Position, Failure> {
    // Each answer is checked at once, on the smallest board that the later answers could give.
    let mut ask = |question: &str, default: u8, board: &dyn Fn(u8) -> [u8; 3]| {
        prompter.ask(&format!("{question} [{default}] "), |answer| {
            let number = if answer.is_empty() { Ok(default.into()) } else { answer.parse::<u64>() };
            let number = number.ok().context("Answer with a whole number.")?;
            let [width, height, line] = board(number.try_into().unwrap_or(u8::MAX));
            let variant = Variant::flat(width, height, line).context("There is no such board")?;
            Ok((number as u8, variant))
        })
    };
    let (width, _) = ask("Width?", 3, &|width| [width, 2, 2])?;
    let (height, _) = ask("Height?", width.max(2), &|height| [width, height, 2])?;
    let line = Variant::usual_line(width, height);
    let (_, variant) = ask("How many in a line win?", line, &|line| [width, height, line])?;
    Ok(variant.into())
}

/// The board of a whole answer, such as `closed 3`, `7x6k4` or `7 6 4`.
fn named(answer: &str) -> anyhow::Result<Position> {
    let answer = answer.replace('×', "x");
    let words: Vec<_> = answer.split([' ', ',', ':']).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let (name, depth) = match words[..] {
        [side] if is_number(side) => (format!("{side}x{side}"), None),
        [width, height] if is_number(width) => (format!("{width}x{height}"), None),
        [width, height, line] if is_number(height) && is_number(width) => {
            (format!("{width}x{height}k{line}"), None)
        }
        [size, line] if size.contains('x') && is_number(line) => (format!("{size}k{line}"), None),
        [name, depth] if is_number(depth) => {
            (name.into(), Some(depth.parse().unwrap_or(usize::MAX)))
        }
        _ => (words.concat(), None),
    };
    let variant: Variant = name.parse().context("There is no such board")?;
    depth
        .map_or(Ok(variant.into()), |depth| Position::new(variant, depth))
        .context("There is no such board")
}

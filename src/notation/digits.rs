//! One digit for each level, 1 to 9 in reading order, as forums have them.

use super::cursor::Cursor;
use super::fault::{Cause, Fault};
use super::specification::{Form, Specification};
use crate::game::Record;
use crate::rules::{MAX_DEPTH, Path};

pub(super) const SPECIFICATION: Specification = Specification {
    separator: " ",
    form: Form::Steps(read),
    unsupported: |grid| grid.size.map(|_| "is for nested boards only"),
    write: |square, _, out| out.extend(square.steps().map(|step| b'1' + step)),
};

fn read(cursor: &mut Cursor<'_>, record: &mut Record, limit: usize) -> Result<(), Fault> {
    while cursor.skip_gap() && record.moves.len() < limit {
        let start = *cursor;
        let (mut path, mut depth) = (Path::ROOT, 0);
        while depth < MAX_DEPTH
            && let Some(digit) = cursor.take(|byte| matches!(byte, b'1'..=b'9'))
        {
            path = path.then(depth, usize::from(digit - b'1'));
            depth += 1;
        }
        if depth == 0 || cursor.peek().is_some_and(|next| next.is_ascii_alphanumeric()) {
            return Err(start.not_a_move());
        }
        if record.moves.is_empty() {
            record.depth = depth;
        } else if depth != record.depth {
            return Err(Cause::OtherDepth { found: depth, expected: record.depth }
                .at(start.offset()..cursor.offset()));
        }
        record.moves.push(path.into());
    }
    Ok(())
}

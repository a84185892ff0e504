//! Reasons to doubt a row whose moves read.

use super::columns::{Cells, Columns};
use super::row::{Cell, Quoting};
use crate::notation::Parser;
use crate::records::field::Field;
use crate::records::{WarningKind, piece};

const SHORT_ROW: WarningKind =
    WarningKind::Other("the row has fewer cells than the header, so it may be cut short");

const NAME_AS_MOVE: WarningKind = WarningKind::Other(
    "the row may start with a name, as R's rows do, but its extra cell is read as moves: give each \
     column a name, and put the moves in one pair of quotes",
);

const MOVE_AS_NAME: WarningKind = WarningKind::Other(
    "the rows are taken to start with names, as R's do, but the cell before the moves could be a \
     move: give each column a name, and put the moves in one pair of quotes",
);

const ROW_IN_CELL: WarningKind = WarningKind::Other(
    "a later line of this cell reads as a game, so its opening quote may be that of a torn row",
);

/// The doubt about a `row` with these `cells`, and its offset. The `parser` gives the settings.
pub(super) fn about(
    row: &[u8],
    cells: &Cells,
    columns: &Columns,
    parser: &Parser,
) -> Option<(WarningKind, usize)> {
    if let Some(cell) = &cells.tall
        && holds_a_row(&cell.text(row), columns, parser)
    {
        Some((ROW_IN_CELL, cell.span.start))
    } else if cells.count < columns.len() {
        may_be_cut(cells, columns).then_some((SHORT_ROW, row.len()))
    } else if columns.has_row_names {
        may_be_spread(row, cells, columns, parser).then_some((MOVE_AS_NAME, 0))
    } else if cells.count == columns.len() + 1 {
        let with_names = columns.with_row_names(row, columns.delimiter, &mut parser.fresh());
        with_names.map(|_| (NAME_AS_MOVE, 0))
    } else {
        None
    }
}

fn holds_a_row(cell: &str, columns: &Columns, parser: &Parser) -> bool {
    let mut parser = parser.fresh();
    // A line of a note may well have one number in it.
    piece::lines(cell.as_bytes())
        .skip(1)
        .any(|(_, line)| columns.count_moves(line, &mut parser) > 1)
}

/// Whether a short row may have lost some of its moves, or its variant. People leave out the empty
/// cells at a row's end, so the lack of a label or a result is no sign.
fn may_be_cut(cells: &Cells, columns: &Columns) -> bool {
    let (present, missing) = columns.fields.split_at(cells.count);
    let ends_bare_in =
        |field| present.last() == Some(&Some(field)) && cells.get(field).is_some_and(is_bare);
    columns.has_row_names
        || ends_bare_in(Field::Moves)
        || ends_bare_in(Field::Variant)
        || missing.contains(&Some(Field::Variant))
}

/// Whether a row that is taken to have a name would also read with a comma among its moves.
fn may_be_spread(row: &[u8], cells: &Cells, columns: &Columns, parser: &Parser) -> bool {
    let (Some(moves), b',' | b';') = (cells.get(Field::Moves), columns.delimiter) else {
        return false;
    };
    let before = super::row::cells(row, columns.delimiter).nth(columns.moves - 1);
    is_bare(moves)
        && columns.moves + 1 == columns.len()
        && before.is_some_and(|before| parser.fresh().parse(&row[before.span.start..]).is_ok())
}

fn is_bare(cell: &Cell) -> bool {
    cell.quoting == Quoting::None
}

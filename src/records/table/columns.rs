//! What each column of a table holds, and the cells of a row by that.

use std::ops::Range;

use super::row::{self, Cell, Quoting};
use crate::notation::{Cause, Defaults, Fault, Parser};
use crate::records::field::{self, Field};
use crate::records::kind;

/// The delimiter of a table with one column, which needs none.
const NO_DELIMITER: u8 = b'\n';

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Columns {
    pub(super) delimiter: u8,
    /// What each column holds, up to the last that has a name.
    pub(super) fields: Vec<Option<Field>>,
    /// Which of them holds the moves.
    pub(super) moves: usize,
    /// Which of them holds the label, if the header names none.
    first_unused: Option<usize>,
    /// Whether the first holds the rows' names, and has none itself.
    pub(super) has_row_names: bool,
    /// The first name that is not read since it comes twice, and its offset in the header.
    pub(super) repeated: Option<(Field, usize)>,
}

/// The cells of a row.
#[derive(Default)]
pub(super) struct Cells {
    by_field: [Option<Cell>; field::COLUMNS],
    pub(super) count: usize,
    /// The first that has several lines, other than that of the moves.
    pub(super) tall: Option<Cell>,
}

impl Cells {
    pub(super) fn get(&self, field: Field) -> Option<&Cell> {
        self.by_field.get(field as usize)?.as_ref()
    }
}

impl Columns {
    /// The columns that a `header` names, if the `column` of moves is among them.
    pub(super) fn new(header: &[u8], delimiter: u8, column: Option<&str>) -> Option<Self> {
        let field_of = |cell: &Cell| Field::column(cell.text(header).trim(), column);
        let has = |field| row::cells(header, delimiter).any(|cell| field_of(&cell) == Some(field));
        let lone = field::SIDES.into_iter().filter(|&sides| !sides.into_iter().all(has));
        let lone: Vec<_> = lone.flatten().collect();
        let (mut fields, mut named, mut repeated) = (Vec::new(), 0, None);
        for cell in row::cells(header, delimiter) {
            let name = cell.text(header);
            let field = field_of(&cell).filter(|field| !lone.contains(field));
            let again = field.filter(|&field| fields.contains(&Some(field)));
            repeated = repeated.or(again.map(|field| (field, cell.span.start)));
            fields.push(field.filter(|_| again.is_none()));
            named = if name.is_empty() { named } else { fields.len() };
        }
        let delimiter = if fields.len() == 1 { NO_DELIMITER } else { delimiter };
        fields.truncate(named);
        let moves = fields.iter().position(|&field| field == Some(Field::Moves))?;
        let first_unused = fields.iter().position(Option::is_none);
        let first_unused = first_unused.filter(|_| !fields.contains(&Some(Field::Label)));
        Some(Self { delimiter, fields, moves, first_unused, has_row_names: false, repeated })
    }

    pub(super) fn len(&self) -> usize {
        self.fields.len()
    }

    /// Whether a `row` has something in a column that is not read.
    pub(super) fn has_unread(&self, row: &[u8]) -> bool {
        let mut cells = row::cells(row, self.delimiter).zip(&self.fields).enumerate();
        cells.any(|(index, (cell, field))| {
            field.is_none() && self.first_unused != Some(index) && !cell.text(row).is_empty()
        })
    }

    /// These columns after one of row names, if `row` seems to have such a name, as R writes them.
    /// It must have just one cell more, and that must not seem to come from a comma among its moves.
    pub(super) fn with_row_names(
        &self,
        row: &[u8],
        delimiter: u8,
        parser: &mut Parser,
    ) -> Option<Self> {
        let cells: Vec<_> = row::cells(row, delimiter).collect();
        let fits =
            [delimiter, NO_DELIMITER].contains(&self.delimiter) && cells.len() == self.len() + 1;
        let [before, moves] =
            cells.get(self.moves..).filter(|_| fits && !self.has_row_names)?.first_chunk()?;
        let shifted = Self {
            delimiter,
            fields: [None].into_iter().chain(self.fields.iter().copied()).collect(),
            moves: self.moves + 1,
            first_unused: (!self.fields.contains(&Some(Field::Label))).then_some(0),
            has_row_names: true,
            repeated: self.repeated,
        };
        let is_quoted = |cell: &Cell| cell.quoting == Quoting::Closed;
        let follows_quoted_move =
            is_quoted(before) && parser.parse(&row[before.span.clone()]).is_ok();
        let is_record = is_quoted(moves) && !follows_quoted_move
            || delimiter != b' ' && shifted.count_moves(row, parser) > 1;
        is_record.then_some(shifted)
    }

    /// How many moves `row` has, or 0 if they don't read.
    pub(super) fn count_moves(&self, row: &[u8], parser: &mut Parser) -> usize {
        let found = self.find_moves(row, parser, &mut Cells::default()).ok();
        let reads = found.is_some_and(|(span, defaults)| parser.read(&row[span], defaults).is_ok());
        if reads { parser.record.moves.len() } else { 0 }
    }

    /// Sorts the cells of `row`. Returns where its moves are, and how to read them. The parser
    /// passes over a cell's quotes.
    pub(super) fn find_moves(
        &self,
        row: &[u8],
        parser: &Parser,
        cells: &mut Cells,
    ) -> Result<(Range<usize>, Defaults), Fault> {
        self.sort(row, cells)?;
        let moves = cells.get(Field::Moves).ok_or_else(|| {
            kind::fault("the row ends before the column of moves", row.len()..row.len())
        })?;
        let defaults = match cells.get(Field::Variant) {
            Some(cell) => field::with_variant(parser, &cell.text(row), cell.span.clone())?,
            None => parser.defaults,
        };
        Ok((moves.span.clone(), defaults))
    }

    /// Puts each cell of a `row` with its field.
    pub(super) fn sort(&self, row: &[u8], cells: &mut Cells) -> Result<(), Fault> {
        for (index, cell) in row::cells(row, self.delimiter).enumerate() {
            if cell.quoting == Quoting::Open {
                let quote = cell.span.start;
                return Err(kind::fault("this quote is never closed", quote..quote + 1));
            }
            cells.count += 1;
            if cell.quoting == Quoting::Closed
                && index != self.moves
                && memchr::memchr2(b'\n', b'\r', &row[cell.span.clone()]).is_some()
            {
                cells.tall.get_or_insert(cell.clone());
            }
            match (self.fields.get(index), &mut cells.by_field) {
                (Some(&Some(field)), by_field) => by_field[field as usize] = Some(cell),
                (Some(None), by_field) if self.first_unused == Some(index) => {
                    by_field[Field::Label as usize] = Some(cell);
                }
                (Some(None), _) => {}
                // In the last column, moves need no quotes around their commas.
                (None, [Some(moves), ..])
                    if self.moves + 1 == self.len() && !self.has_row_names =>
                {
                    moves.span.end = cell.span.end;
                }
                _ if cell.text(row).is_empty() => {}
                _ => {
                    let hint = "put quotes around a cell that holds the delimiter";
                    let cause = Cause::File("the row has more cells than the header", Some(hint));
                    return Err(cause.at(cell.span));
                }
            }
        }
        Ok(())
    }
}

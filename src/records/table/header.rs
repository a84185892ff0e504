//! Finds a table's header: the first, or that of another table which was joined to it.

use std::sync::Arc;
use std::task::Poll;

use super::candidate::{Candidate, DELIMITERS};
use super::{Table, row};
use crate::notation::Parser;
use crate::records::kind::Start;
use crate::records::list::Line;
use crate::records::piece::{self, Piece};
use crate::records::{Warning, WarningKind};

/// How many rows are searched for a header, and how many under it for a record.
pub(in crate::records) const TOP_ROWS: usize = 10;

const GAME_ABOVE: WarningKind =
    WarningKind::Other("this row reads as a game, but is skipped since it is above the header");

const NO_ROWS: WarningKind =
    WarningKind::Other("this header has no rows under it, and those above it are skipped");

/// The delimiter that a line such as `sep=;` names.
pub(in crate::records) fn separator(line: &[u8]) -> Option<u8> {
    let (key, rest) = line.strip_prefix(b"\"").unwrap_or(line).split_at_checked(4)?;
    rest.first().copied().filter(|delimiter| {
        key.eq_ignore_ascii_case(b"sep=") && delimiter.is_ascii() && *delimiter != b'"'
    })
}

/// The cells of `row` by each of the delimiters that it has.
pub(in crate::records) fn any_cells(row: &[u8]) -> impl Iterator<Item = &[u8]> {
    let used = DELIMITERS.into_iter().filter(|delimiter| row.contains(delimiter));
    used.flat_map(|delimiter| row::cells(row, delimiter)).map(|cell| &row[cell.span])
}

/// What the top of a file has.
pub(in crate::records) enum Header {
    Found(Start),
    /// Only a comment that would otherwise be the header.
    InComment(Warning),
}

/// What is under a candidate.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Under {
    Nothing,
    NoRecord,
    Record,
}

pub(in crate::records) struct HeaderSearch<'a> {
    /// The name of the column of moves, if it is not the usual one.
    pub(in crate::records) column: Option<&'a str>,
    pub(in crate::records) parser: &'a mut Parser,
}

impl HeaderSearch<'_> {
    /// The header in the `head` of a file, before the offset `above`. Of several candidates it is
    /// the first with a record under its column of moves, or else the first. A comment counts only
    /// if the file `is_table` for certain.
    pub(in crate::records) fn first(
        &mut self,
        head: &[u8],
        above: usize,
        is_table: bool,
        is_all: bool,
    ) -> Poll<Option<Header>> {
        let (mut rows, mut delimiter, mut candidates, mut comment) = (0, None, Vec::new(), None);
        for (start, line) in piece::unmarked_lines(&head[..above]) {
            match (separator(line), Candidate::at(head, start, delimiter, self.column)) {
                (Some(named), _) => delimiter = Some(named),
                (_, Some(candidate)) if candidate.is_comment => comment = Some(candidate),
                (_, Some(candidate)) => {
                    candidates.push(candidate);
                    rows += 1;
                }
                (_, None) => rows += usize::from(!Line::new(line).is_blank()),
            }
            if rows == TOP_ROWS {
                break;
            }
        }
        candidates.extend(comment.take_if(|_| is_table));
        let mut unproven = None;
        for mut candidate in candidates {
            match self.look_under(&mut candidate, head) {
                Under::Record => {
                    return Poll::Ready(Some(Header::Found(self.start(candidate, head, true))));
                }
                Under::Nothing if !is_all => return Poll::Pending,
                under => unproven = unproven.or(Some((candidate, under != Under::Nothing))),
            }
        }
        if let Some((candidate, has_rows)) = unproven {
            return Poll::Ready(Some(Header::Found(self.start(candidate, head, has_rows))));
        }
        // A comment gets no warning if it names one column, or if the file's records don't fit it.
        let is_doubtful = |comment: &mut Candidate| {
            let has_record = self.look_under(comment, head) == Under::Record;
            comment.columns.len() > 1 && (has_record || above == head.len())
        };
        let warning =
            |comment: Candidate| WarningKind::CommentedHeader.at(head, comment.span.start);
        Poll::Ready(comment.take_if(is_doubtful).map(warning).map(Header::InComment))
    }

    /// The table that starts `text`, in the middle of the `current` one, unless that just goes on.
    /// Its header must have the moves in the same column, or else read the rows under it better.
    /// Otherwise it could be a spoiled game with a label such as `record`.
    pub(super) fn next(
        &mut self,
        text: &[u8],
        current: &Table,
        ended: bool,
    ) -> Poll<Option<Start>> {
        let Some(line) = Piece::line(text, ended) else { return Poll::Pending };
        let delimiter = separator(&text[..line.end]);
        let start = delimiter.map_or(0, |_| line.next);
        if Piece::line(&text[start..], ended).is_none() {
            return Poll::Pending;
        }
        let found = Candidate::at(text, start, delimiter, self.column);
        let Some(mut new) = found.filter(|found| !found.is_comment) else {
            return Poll::Ready(None);
        };
        let (header, old) = (&text[new.span.clone()], &current.columns);
        if old.count_moves(header, self.parser) > 0 {
            return Poll::Ready(None);
        }
        let is_repeated = start == 0 && header == current.header;
        let is_certain = is_repeated
            || delimiter.is_some()
            || (new.columns.moves, new.columns.delimiter) == (old.moves, old.delimiter);
        let mut rows = new.rows(text, ended).zip(1..);
        let reads_better = loop {
            let Some((row, number)) = rows.next() else {
                break if ended { false } else { return Poll::Pending };
            };
            let count = new.count_moves(row, self.parser);
            let old_count = if is_certain { 0 } else { old.count_moves(row, self.parser) };
            // One move tells little, since a row's number reads as that on a flat board.
            let tells = count > old_count || old_count > count.max(1);
            if tells || number == TOP_ROWS || self.moves_elsewhere(row, &new) {
                break count > old_count;
            }
        };
        let goes_on = !is_certain && !reads_better || is_repeated && new.columns == *old;
        Poll::Ready((!goes_on).then(|| self.start(new, text, true)))
    }

    /// Looks at the rows under a `candidate`, down to one that would have the moves elsewhere.
    fn look_under(&mut self, candidate: &mut Candidate, head: &[u8]) -> Under {
        let mut under = Under::Nothing;
        for row in candidate.rows(head, true).take(TOP_ROWS) {
            under = Under::NoRecord;
            if candidate.count_moves(row, self.parser) > 0 {
                return Under::Record;
            }
            if self.moves_elsewhere(row, candidate) {
                break;
            }
        }
        under
    }

    /// Whether `row` could be a header with another column of moves than `candidate` has.
    fn moves_elsewhere(&self, row: &[u8], candidate: &Candidate) -> bool {
        let other = Candidate::at(row, 0, None, self.column);
        other.is_some_and(|other| other.columns.moves != candidate.columns.moves)
    }

    /// The table under a `header` in `text`.
    fn start(&mut self, header: Candidate, text: &[u8], has_rows: bool) -> Start {
        let Candidate { columns, span, next, .. } = header;
        let above = || {
            piece::unmarked_lines(&text[..span.start])
                .filter(|(_, line)| !row::is_blank(line, columns.delimiter))
        };
        let titles =
            || above().filter(|(_, line)| !Line::new(line).is_blank() && separator(line).is_none());
        // A title may well have one number in it.
        let game = titles().find(|(_, title)| columns.count_moves(title, self.parser) > 1);
        let doubts = [
            columns.repeated.map(|(field, offset)| (field.repeated(), span.start + offset)),
            game.map(|(start, _)| (GAME_ABOVE, start)),
            titles().next().filter(|_| !has_rows).map(|_| (NO_ROWS, span.start)),
        ];
        let warning =
            doubts.into_iter().flatten().next().map(|(kind, offset)| kind.at(text, offset));
        let above = above().take(2 * TOP_ROWS).map(|(_, line)| line.into()).collect();
        let (column, parser) = (self.column.map(String::from), self.parser.fresh());
        let table = Table { columns, header: text[span.clone()].into(), above, column, parser };
        Start { kind: Arc::new(table), heading: Piece::up_to(text, span.end, next), warning }
    }
}

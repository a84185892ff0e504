//! The innermost squares of a picture in rows and columns, with their coordinates.

use super::Picture;
use crate::rules::{Size, Square};

/// The letters of a nested board's rows and columns, which make up its squares' names.
pub(super) const ROWS: [char; 3] = ['N', 'C', 'S'];
pub(super) const COLUMNS: [char; 3] = ['W', 'C', 'E'];

pub(super) struct Cells {
    pub(super) columns: Vec<String>,
    /// From the top.
    pub(super) rows: Vec<(String, Vec<Square>)>,
}

impl Cells {
    pub(super) fn of(picture: &Picture<'_>) -> Self {
        picture.position.variant().size().map_or_else(|| Self::nested(picture), Self::flat)
    }

    fn flat(size: Size) -> Self {
        let squares =
            |row| (0..size.width).filter_map(|column| Square::flat(column, row)).collect();
        Self {
            columns: ('a'..).take(size.width.into()).map(String::from).collect(),
            rows: (0..size.height).rev().map(|row| ((row + 1).to_string(), squares(row))).collect(),
        }
    }

    fn nested(picture: &Picture<'_>) -> Self {
        let side = 3_usize.pow(picture.levels() as u32);
        let squares =
            |row| (0..side).map(|column| picture.square(picture.levels(), column, row)).collect();
        Self {
            columns: (0..side).map(|column| COLUMNS[column % 3].into()).collect(),
            rows: (0..side).map(|row| (ROWS[row % 3].into(), squares(row))).collect(),
        }
    }
}

//! All that is on the screen at one time, and where each part goes.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use supertoe::{Square, escape};
use unicode_width::UnicodeWidthStr;

use super::board::{Board, Scroll};
use super::input::{Input, Targets};
use super::moves::MoveList;
use super::theme;

/// The size of the usual terminal. A scene takes more only if its board needs it.
const USUAL: (u16, u16) = (80, 24);

/// The least and the most width of the column beside the board, and the gap before it.
const SIDE: (u16, u16) = (18, 36);
const GAP: u16 = 2;

/// A board that scrolls anyway gives up this much of its width to that column, on a screen of at
/// least twice as much.
const SIDE_OF_SCROLLING: u16 = 26;

/// The rows for the heading, the prompt and the keys, and those that the words usually need.
const FIXED_ROWS: u16 = 3;
const WORD_ROWS: u16 = 5;

/// The least height of the list of moves, beside a small board.
const LIST_ROWS: u16 = 9;

/// The first line of the screen: its left end and its right end.
#[derive(Default)]
pub struct Heading {
    pub title: String,
    pub score: String,
}

/// The last line of the screen: what the keys do, and then commands that can be typed or clicked.
#[derive(Clone, Copy)]
pub struct Keys(pub &'static str, pub &'static [&'static str]);

pub struct Scene<'a> {
    pub board: Board,
    /// The squares to scroll to, of which the last matters most.
    pub wanted: Vec<Square>,
    pub moves: MoveList<'a>,
    /// How the game stands.
    pub status: String,
    /// What has just happened.
    pub message: String,
    /// What comes before the typed text.
    pub question: String,
    pub keys: Keys,
}

/// The parts of the screen between the heading and the prompt.
struct Areas {
    board: Rect,
    words: Rect,
    side: Rect,
}

impl Scene<'_> {
    pub fn render(
        &self,
        frame: &mut Frame<'_>,
        (heading, typed): (&Heading, &str),
        scroll: &mut Scroll,
    ) -> Targets {
        let (whole, mut targets) = (self.board.size(), Targets::default());
        let area = frame.area().centered(
            Constraint::Length(USUAL.0.max(whole.width + GAP + SIDE.1)),
            Constraint::Length(USUAL.1.max(whole.height + FIXED_ROWS + WORD_ROWS)),
        );
        let line = Constraint::Length(1);
        let [top, body, prompt, keys] =
            Layout::vertical([line, Constraint::Fill(1), line, line]).areas(area);
        let (Areas { board, words, side }, screen) = (self.divide(body), frame.buffer_mut());

        heading.render(top, screen);
        self.board.render(board, &self.wanted, scroll, screen, &mut targets);
        write(self.words(words.width), words, screen);
        let signs = self.board.key.iter().flat_map(|sign| wrap(sign, side.width, theme::FAINT));
        let signs: Vec<_> = signs.collect();
        let rows = (signs.len() as u16).min(side.height / 2);
        let [list, key] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]).areas(side);
        if !side.is_empty() {
            self.moves.render(list, screen, &mut targets);
            write(signs, key, screen);
        }
        self.keys.render(keys, screen, &mut targets);
        let end = self.render_prompt(typed, prompt, screen);
        frame.set_cursor_position((end, prompt.y));
        targets
    }

    /// The words go below the board if they fit there, and else beside it. If there is no room for
    /// either, the board gives way.
    fn divide(&self, body: Rect) -> Areas {
        let whole = self.board.size();
        let side_width = match body.width.saturating_sub(whole.width + GAP) {
            spare if spare >= SIDE.0 => spare,
            _ if body.width >= 2 * SIDE_OF_SCROLLING => SIDE_OF_SCROLLING,
            _ => 0,
        };
        let split = |area| {
            let parts = [Constraint::Fill(1), Constraint::Length(side_width)];
            Layout::horizontal(parts).spacing(GAP.min(side_width)).areas(area)
        };
        let rows_at = |width| self.words(width).len() as u16;
        let spare = body.height.saturating_sub(whole.height);
        if spare < rows_at(body.width).max(WORD_ROWS - 1) && side_width > 0 {
            let [board, side] = split(body);
            let rows = rows_at(side.width).max(side.height / 3);
            let parts = [Constraint::Length(rows), Constraint::Fill(1)];
            let [words, side] = Layout::vertical(parts).spacing(1).areas(side);
            return Areas { board, words, side };
        }
        let rows = rows_at(body.width).min(body.height / 2);
        let upper = whole.height.max(LIST_ROWS).min(body.height - rows);
        let parts = [Constraint::Length(upper), Constraint::Fill(1)];
        let [upper, words] = Layout::vertical(parts).areas(body);
        let [board, side] = split(upper);
        Areas { board, words, side }
    }

    fn words(&self, width: u16) -> Vec<Line<'_>> {
        let mut lines = wrap(&self.status, width, theme::STRONG);
        lines.extend(wrap(&self.message, width, Style::new()));
        lines
    }

    /// Shows the end of what is typed, and returns the column after it.
    fn render_prompt(&self, typed: &str, area: Rect, screen: &mut Buffer) -> u16 {
        let text = format!("{}{}", self.question, escape::controls(typed));
        let room = usize::from(area.width.saturating_sub(1));
        let starts = text.char_indices().rev().map(|(start, _)| start);
        let start = starts.take_while(|&start| text[start..].width() <= room).last();
        let shown = &text[start.unwrap_or(text.len())..];
        write(vec![Line::raw(shown)], area, screen);
        area.x + shown.width() as u16
    }
}

impl Heading {
    fn render(&self, area: Rect, screen: &mut Buffer) {
        let parts = [Constraint::Fill(1), Constraint::Length(self.score.width() as u16)];
        let [title, score] = Layout::horizontal(parts).spacing(GAP).areas(area);
        write(wrap(&self.title, title.width.saturating_sub(1), theme::STRONG), title, screen);
        write(vec![Line::raw(&self.score)], score, screen);
    }
}

impl Keys {
    /// On a narrow screen only the commands are shown.
    fn render(self, area: Rect, screen: &mut Buffer, targets: &mut Targets) {
        let (Self(words, commands), mut x) = (self, area.x);
        if area.is_empty() {
            return;
        }
        let mut put = |text: &str, style| {
            let start = x.min(area.right());
            let (end, _) =
                screen.set_stringn(start, area.y, text, (area.right() - start).into(), style);
            x = end + 1;
            Rect::new(start, area.y, end - start, 1)
        };
        if words.width() + commands.join(" ").len() < area.width.into() {
            put(words, theme::FAINT);
        }
        for &command in commands {
            targets.0.push((put(command, theme::BUTTON), Input::Command(command)));
        }
    }
}

/// Fills the screen with `text` alone.
pub fn render_text(frame: &mut Frame<'_>, text: &str) {
    let area = frame.area().centered(Constraint::Length(USUAL.0), Constraint::Length(USUAL.1));
    write(wrap(text, area.width, Style::new()), area, frame.buffer_mut());
    frame.set_cursor_position((area.x, area.bottom().saturating_sub(1)));
}

fn wrap(text: &str, width: u16, style: Style) -> Vec<Line<'_>> {
    let lines = text.lines().flat_map(|line| textwrap::wrap(line, usize::from(width.max(1))));
    lines.map(|line| Line::styled(line, style)).collect()
}

/// Writes the `lines` that fit in `area`, and `…` after the last if there are more.
fn write(mut lines: Vec<Line<'_>>, area: Rect, screen: &mut Buffer) {
    if lines.len() > area.height.into() {
        lines.truncate(area.height.into());
        lines.last_mut().into_iter().for_each(|last| last.push_span("…"));
    }
    for (line, row) in lines.iter().zip(area.rows()) {
        screen.set_line(row.x, row.y, line, row.width);
    }
}

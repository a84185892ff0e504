//! What keys and the mouse ask for, and the line that is being typed.

use std::collections::VecDeque;
use std::mem;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};
use supertoe::Square;

use crate::play::session::view::is_quit;

/// How many squares or moves Shift with an arrow goes, and Page Up and Page Down.
pub const LEAP: i32 = 3;

/// What the person does, other than typing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// So many steps to the right and down.
    Arrow(i32, i32),
    /// So many notches down.
    Wheel(i32),
    Home,
    End,
    /// Enter, with nothing typed.
    Enter,
    /// The space bar, with nothing typed.
    Space,
    /// Escape, with nothing typed.
    Escape,
    Resize,
    Hover(Square),
    Click(Square),
    /// A click on the move at this index of the list.
    Select(usize),
    /// A click on a command, which is as if it were typed.
    Command(&'static str),
}

/// The parts of the screen that can be clicked.
#[derive(Default)]
pub struct Targets(pub Vec<(Rect, Input)>);

impl Targets {
    /// Where squares are so close that two share a column, the nearer one counts.
    fn at(&self, point: Position) -> Option<Input> {
        let hit = self.0.iter().filter(|(area, _)| area.contains(point));
        hit.min_by_key(|(area, _)| (area.x + area.width / 2).abs_diff(point.x)).map(|&(_, it)| it)
    }
}

#[derive(Default)]
pub struct Prompt {
    pub typed: String,
    /// Whole lines that wait for their turn.
    pub lines: VecDeque<String>,
    /// Whether the last event was a carriage return. A line feed after it is no second Enter.
    is_after_return: bool,
}

impl Prompt {
    /// Takes in an event that types, and returns what any other asks for.
    pub fn read(&mut self, event: Event, targets: &Targets) -> Option<Input> {
        let mouse = match event {
            Event::Key(key) if !key.is_release() => return self.press(key),
            Event::Paste(text) => return self.paste(&text),
            Event::Resize(..) => return Some(Input::Resize),
            Event::Mouse(mouse) => mouse,
            _ => return None,
        };
        match (mouse.kind, targets.at(Position::new(mouse.column, mouse.row))) {
            // A stray click must not lose a round, so this one still needs Enter.
            (MouseEventKind::Down(MouseButton::Left), Some(Input::Command(word @ "resign"))) => {
                self.typed = word.into();
                None
            }
            (MouseEventKind::Down(MouseButton::Left), Some(Input::Command(word))) => {
                self.submit(word)
            }
            (MouseEventKind::Down(MouseButton::Left), target) => target,
            (MouseEventKind::Moved, Some(Input::Click(square))) => Some(Input::Hover(square)),
            (MouseEventKind::ScrollUp, _) => Some(Input::Wheel(-1)),
            (MouseEventKind::ScrollDown, _) => Some(Input::Wheel(1)),
            (MouseEventKind::ScrollLeft, _) => Some(Input::Arrow(-1, 0)),
            (MouseEventKind::ScrollRight, _) => Some(Input::Arrow(1, 0)),
            _ => None,
        }
    }

    fn press(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Input> {
        let is_after_return = mem::replace(&mut self.is_after_return, code == KeyCode::Enter);
        let step = if modifiers.is_empty() { 1 } else { LEAP };
        match (code, modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Left, _) => return Some(Input::Arrow(-step, 0)),
            (KeyCode::Right, _) => return Some(Input::Arrow(step, 0)),
            (KeyCode::Up, _) => return Some(Input::Arrow(0, -step)),
            (KeyCode::Down, _) => return Some(Input::Arrow(0, step)),
            (KeyCode::PageUp, _) => return Some(Input::Wheel(-LEAP)),
            (KeyCode::PageDown, _) => return Some(Input::Wheel(LEAP)),
            (KeyCode::Home, _) => return Some(Input::Home),
            (KeyCode::End, _) => return Some(Input::End),
            (KeyCode::F(1), _) => return self.submit("help"),
            (KeyCode::Char('j'), true) if is_after_return => {}
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => return self.enter(),
            (KeyCode::Char('d'), true) => return self.submit("quit"),
            (KeyCode::Esc, _) if self.typed.is_empty() => return Some(Input::Escape),
            (KeyCode::Esc, _) | (KeyCode::Char('u' | 'w'), true) => self.typed.clear(),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => drop(self.typed.pop()),
            (KeyCode::Char(' '), false) if self.typed.is_empty() => return Some(Input::Space),
            (KeyCode::Char(character), false) => self.typed.push(character),
            _ => {}
        }
        None
    }

    fn enter(&mut self) -> Option<Input> {
        let line = mem::take(&mut self.typed);
        if line.trim().is_empty() { Some(Input::Enter) } else { self.submit(&line) }
    }

    /// An empty line that is pasted does not play the square under the cursor.
    fn paste(&mut self, text: &str) -> Option<Input> {
        for (index, piece) in text.split(['\r', '\n']).enumerate() {
            if index > 0 {
                self.enter();
            }
            self.typed.push_str(piece);
        }
        None
    }

    fn submit(&mut self, line: &str) -> Option<Input> {
        self.lines.push_back(line.trim().into());
        None
    }

    /// Whether the next line ends the match.
    pub fn is_quit_next(&self) -> bool {
        self.lines.front().is_some_and(|line| is_quit(line))
    }
}

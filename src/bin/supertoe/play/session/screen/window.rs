//! Draws scenes on a device and reads its input, for both the game and the review.

use crossterm::event::{Event, MouseEventKind};

use super::board::Scroll;
use super::input::{Input, Prompt, Targets};
use super::scene::{self, Heading, Scene};
use crate::system::fullscreen::Device;
use crate::system::terminal::Failure;

pub struct Window<D> {
    pub device: D,
    pub heading: Heading,
    /// What has happened since the person last did something.
    pub message: String,
    pub prompt: Prompt,
    /// A text that hides the scene until the next key or click.
    pub overlay: Option<String>,
    scroll: Scroll,
    targets: Targets,
    /// Whether what is shown may be out of date.
    pub is_stale: bool,
}

impl<D: Device> Window<D> {
    pub fn new(device: D) -> Self {
        Self {
            device,
            heading: Heading::default(),
            message: String::new(),
            prompt: Prompt::default(),
            overlay: None,
            scroll: Scroll::default(),
            targets: Targets::default(),
            is_stale: true,
        }
    }

    /// Adds to the message.
    pub fn say(&mut self, text: &str) {
        self.message = format!("{}\n{}", self.message, text.trim()).trim().into();
        self.is_stale = true;
    }

    /// Shows a `text` at once, in place of the scene.
    pub fn interject(&mut self, text: &str) -> Result<(), Failure> {
        self.is_stale = true;
        self.device.draw(|frame| scene::render_text(frame, text))
    }

    pub fn draw(&mut self, scene: &Scene<'_>) -> Result<(), Failure> {
        self.is_stale = false;
        if let Some(text) = &self.overlay {
            return self.device.draw(|frame| scene::render_text(frame, text));
        }
        let words = (&self.heading, &*self.prompt.typed);
        self.device.draw(|frame| self.targets = scene.render(frame, words, &mut self.scroll))
    }

    /// The next line that was typed, unless it is `quit`.
    pub fn line(&mut self) -> Result<Option<String>, Failure> {
        if self.prompt.is_quit_next() {
            return Err(Failure::Quit);
        }
        let line = self.prompt.lines.pop_front();
        if line.is_some() {
            (self.overlay, self.is_stale) = (None, true);
            self.message.clear();
        }
        Ok(line)
    }

    /// Waits a moment for the person to do something other than typing.
    pub fn input(&mut self) -> Result<Option<Input>, Failure> {
        let Some(event) = self.device.event()? else { return Ok(None) };
        self.is_stale = true;
        if self.overlay.is_none() {
            return Ok(self.prompt.read(event, &self.targets));
        }
        let is_deliberate = match &event {
            Event::Mouse(mouse) => matches!(mouse.kind, MouseEventKind::Down(_)),
            event => event.is_key_press() || event.is_paste(),
        };
        // What is typed counts, but nothing that would act on the hidden scene.
        self.prompt.read(event, &Targets::default());
        self.overlay.take_if(|_| is_deliberate);
        Ok(None)
    }
}

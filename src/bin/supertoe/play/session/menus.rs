//! A question with a short list of answers, and the rest behind `more`.

use super::dialogue::Prompter;
use crate::system::terminal::Failure;
use crate::system::terminal::prose::menu;

const MORE: &str = "more";

pub struct Menus {
    short: String,
    long: String,
}

impl Menus {
    /// The `usual` answers with a few words on each, and what `more` prints.
    pub fn new<'a>(usual: impl Iterator<Item = (&'a str, &'a str)> + Clone, long: String) -> Self {
        Self { short: menu(usual.chain([(MORE, "list them all")])), long }
    }

    /// Shows the short list, and asks as a [`Prompter`] does.
    pub fn ask<T>(
        &self,
        prompter: &mut Prompter,
        question: &str,
        parse: impl Fn(&str) -> anyhow::Result<T>,
    ) -> Result<T, Failure> {
        prompter.err(&self.short);
        prompter.ask(question, |answer| {
            anyhow::ensure!(![MORE, "help", "?"].contains(&answer), "{}", self.long);
            parse(answer)
        })
    }
}

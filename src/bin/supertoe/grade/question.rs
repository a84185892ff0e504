//! What a program is given as its argument, and what it must make of that.

use serde::Serialize;

use super::evidence::Evidence;
use super::game::TestGame;

#[derive(Clone, Debug)]
pub struct Question {
    /// The argument, if there is one.
    pub text: Option<String>,
    /// Whether the text must go as it is. Otherwise a program that needs a space after each comma
    /// gets one.
    pub is_literal: bool,
    /// The game that the text stands for, unless it is malformed.
    pub game: Option<TestGame>,
    pub demand: Demand,
    /// What is unusual about the text, in words that can follow "it is given".
    pub quirk: Option<String>,
}

/// What a fair program must do with a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Demand {
    /// Give the three lines.
    Answer,
    /// Give line 3. The format leaves the other two open.
    Counts,
    /// Neither crash nor hang. The format leaves the wording open.
    NoCrash,
    /// Give an error message, and no report.
    Error,
}

impl From<TestGame> for Question {
    fn from(game: TestGame) -> Self {
        let text = Some(game.names().join(","));
        Self { text, is_literal: false, game: Some(game), demand: Demand::Answer, quirk: None }
    }
}

impl Question {
    pub fn malformed(text: Option<String>, quirk: impl Into<String>) -> Self {
        let quirk = Some(quirk.into());
        Self { text, is_literal: false, game: None, demand: Demand::Error, quirk }
    }

    /// The example, as the README writes it.
    pub fn example() -> Self {
        let question = Self::from(TestGame::example().clone());
        Self { is_literal: true, ..question.rewritten(|text| text.replace(',', ", ")) }
    }

    pub fn demanding(self, demand: Demand) -> Self {
        Self { demand, ..self }
    }

    pub fn with_quirk(self, quirk: &str) -> Self {
        Self { quirk: Some(quirk.into()), ..self }
    }

    /// The same game, written as `rewrite` has it.
    pub fn rewritten(self, rewrite: impl Fn(&str) -> String) -> Self {
        Self { text: self.text.as_deref().map(rewrite), ..self }
    }

    /// Its game, if that is written in the usual way and has one fair answer.
    pub fn fair_game(&self) -> Option<&TestGame> {
        self.game.as_ref().filter(|game| self.quirk.is_none() && game.is_fair())
    }

    /// Names the quirk, if there is one, in the description of a fault in `evidence`.
    pub fn blame_quirk(&self, evidence: Evidence) -> Evidence {
        match &self.quirk {
            Some(quirk) => evidence.when(&format!("when it is given {quirk}")),
            None => evidence,
        }
    }
}

pub fn questions(games: impl IntoIterator<Item = TestGame>) -> Vec<Question> {
    games.into_iter().map(Question::from).collect()
}

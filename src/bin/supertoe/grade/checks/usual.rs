//! What most checks have in common.

use crate::grade::answer::Faults;
use crate::grade::check::{Check, Leniency, Stage};
use crate::grade::evidence::Evidence;
use crate::grade::question::Question;
use crate::grade::response::Response;
use crate::grade::run::GradingRun;
use crate::grade::topics::Topics;

/// What a check has unless it says otherwise.
pub const USUAL: Check = Check {
    name: "",
    rule: "",
    is_required: true,
    stage: Stage::Games,
    topics: Topics::empty(),
    faults: Faults::empty(),
    leniency: Leniency::All,
    can_be_spoiled: true,
    needs_play: true,
    questions: |_| Vec::new(),
    shares: |_, _| false,
    judge: judge_answer,
    mistakes: Vec::new,
};

/// Finds any fault of the answer that no other check has named. A fault in finding lines can lead to
/// any wrong answer, so once that is known, a wrong answer shows nothing.
pub fn judge_answer(run: &GradingRun<'_>, question: &Question, response: &Response) -> Evidence {
    let Some(game) = &question.game else { return Evidence::Neither };
    let is_refused = question.quirk.is_some() && response.answer(game).is_empty();
    match run.new_faults(game, response) {
        faults if faults.is_empty() => {
            Evidence::for_if(response.faults(game).is_empty() || run.is_sound(game, response))
        }
        _ if run.has_failed(Topics::LINES) && !is_refused => Evidence::Neither,
        faults => response.blame(game, faults),
    }
}

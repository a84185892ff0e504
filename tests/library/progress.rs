//! What a search reports as it deepens.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use supertoe::opponent::{Limits, Opponent, Random, Strong};
use supertoe::{Position, Record};

/// Games that are too open to prove, for alpha-beta and for each kind of tree.
fn positions() -> [Position; 3] {
    ["15x15: h8 i9", "ultimate: CC.CC", "closed: CC.CC"]
        .map(|text| Position::from(&text.parse::<Record>().unwrap()))
}

#[test]
fn reports_are_legal_estimates_and_change_nothing() {
    let limits = &Limits::new().nodes(5000);
    for position in &positions() {
        let mut reports = Vec::new();
        let reply =
            Strong::new(1).reply_with_progress(position, limits, &mut |reply| reports.push(reply));
        assert_eq!(reply.unwrap(), Strong::new(1).reply(position, limits).unwrap());
        assert!(
            reports.len() >= 3
                && reports.is_sorted_by(|earlier, later| earlier.nodes < later.nodes)
        );
        for report in reports {
            assert_eq!(
                (report.choice.value, report.choice.square),
                (None, report.principal_variation[0])
            );
            let mut after = position.clone();
            report.principal_variation.iter().for_each(|&square| after.play(square).unwrap());
        }
    }
}

/// The solver's share of an endless time is endless too, so it must not be spent before the estimate.
#[test]
fn an_endless_search_reports_and_answers_when_it_is_stopped() {
    for position in &positions() {
        let (stop, mut reports) = (Arc::new(AtomicBool::new(false)), Vec::new());
        let limits = Limits::new().time(Duration::MAX).stop_when(Arc::clone(&stop));
        let reply = Strong::new(1).reply_with_progress(position, &limits, &mut |reply| {
            reports.push(reply.nodes);
            stop.store(reports.len() >= 4, Ordering::Relaxed);
        });
        let reply = reply.unwrap();
        assert!(reports.len() >= 4 && reports.iter().all(|&nodes| nodes <= reply.nodes));
        assert_eq!(position.check(reply.choice.square), Ok(()));
    }
}

#[test]
fn an_opponent_that_does_not_search_only_replies() {
    let [position, ..] = &positions();
    let reply =
        Random::new(1).reply_with_progress(position, &Limits::new(), &mut |_| unreachable!());
    assert_eq!(reply.unwrap().choice, Random::new(1).choose(position).unwrap());
}

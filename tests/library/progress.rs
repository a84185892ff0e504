//! What a search reports as it deepens.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use supertoe::opponent::{Limits, Opponent, Random, Reply, Strong};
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
        let mut keep = |reply| {
            reports.push(reply);
            Continue(())
        };
        let reply = Strong::new(1).reply(position, limits, Some(&mut keep));
        assert_eq!(reply.unwrap(), Strong::new(1).reply(position, limits, None).unwrap());
        assert!(
            reports.len() >= 3
                && reports.is_sorted_by(|earlier, later| earlier.nodes < later.nodes)
        );
        for report in reports {
            assert_eq!((report.best.value, report.best.square), (None, report.best.line[0]));
            let mut after = position.clone();
            report.best.line.iter().for_each(|&square| after.play(square).unwrap());
        }
    }
}

/// The solver's share of an endless time is endless too, so it must not be spent before the estimate.
#[test]
fn an_endless_search_reports_and_answers_when_it_is_stopped() {
    for position in &positions() {
        for is_by_flag in [true, false] {
            let (flag, mut reports) = (Arc::new(AtomicBool::new(false)), Vec::new());
            let limits = Limits::new().time(Duration::MAX).stop_when(Arc::clone(&flag));
            let mut stop_at_four = |reply: Reply| {
                reports.push(reply.nodes);
                flag.store(is_by_flag && reports.len() == 4, Ordering::Relaxed);
                if !is_by_flag && reports.len() == 4 { Break(()) } else { Continue(()) }
            };
            let reply = Strong::new(1).reply(position, &limits, Some(&mut stop_at_four)).unwrap();
            assert!(reports.len() == 4 && reports.iter().all(|&nodes| nodes <= reply.nodes));
            assert_eq!(
                flag.load(Ordering::Relaxed),
                is_by_flag,
                "other searches may share the flag"
            );
            assert_eq!(position.check(reply.best.square), Ok(()));
        }
    }
}

#[test]
fn an_opponent_that_does_not_search_only_replies() {
    let [position, ..] = &positions();
    let reply = Random::new(1).reply(position, &Limits::new(), Some(&mut |_| unreachable!()));
    assert_eq!(reply.unwrap(), Random::new(1).reply(position, &Limits::new(), None).unwrap());
}

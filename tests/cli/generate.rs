//! `generate`, beyond what its golden file pins.

use predicates::str::contains;

use crate::support::{feed, supertoe, texts};

#[test]
fn a_drawn_seed_is_named_and_repeats_the_games() {
    let (games, note) = texts(&supertoe(&["generate", "--games=3"]).assert().success());
    assert_eq!(games.lines().count(), 3);
    let seed = note.split_whitespace().last().unwrap();
    supertoe(&["generate", "--games=3", "--seed", seed]).assert().stdout(games).stderr("");
}

#[test]
fn the_deepest_games_are_judged_as_finished() {
    for variant in ["free", "ultimate"] {
        let arguments = ["generate", "--depth=6", "--seed=1", "--variant", variant];
        let (game, _) = texts(&supertoe(&arguments).assert().success());
        feed(&["batch", "--strict", "--summary", "--format=json"], game)
            .success()
            .stdout(contains(r#""games":1,"#))
            .stdout(contains(r#""unfinished":0,"#));
    }
}

//! Pictures, beyond their golden file.

use crate::support::{REFERENCE, feed, supertoe, texts};

#[test]
fn the_readmes_picture_is_current() {
    let current = include_str!("../../docs/reference.svg");
    supertoe(&["show", "--svg", REFERENCE]).assert().success().stdout(current);
}

#[test]
fn pictures_fit_the_screen() {
    for (variant, depth, rows) in
        [("ultimate", "2", 24), ("ultimate", "3", 48), ("26x26", "1", 30), ("9x9", "1", 24)]
    {
        let generate = ["generate", "--seed=1", "--variant", variant, "--depth", depth];
        let (picture, _) =
            texts(&feed(&["show", "-"], texts(&supertoe(&generate).assert()).0).success());
        assert!(picture.lines().count() < rows, "{picture}");
        assert!(picture.lines().all(|line| line.chars().count() <= 80), "{picture}");
    }
}

#[test]
fn colour_adds_nothing_but_colour() {
    let show = |when| texts(&supertoe(&["show", REFERENCE, "--color", when]).assert().success()).0;
    assert!(show("always").contains("\x1b[31mX"));
    assert_eq!(anstream::adapter::strip_str(&show("always")).to_string(), show("never"));
}

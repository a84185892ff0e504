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
        assert!((9..rows).contains(&picture.lines().count()), "{picture}");
        assert!(picture.lines().all(|line| line.chars().count() <= 80), "{picture}");
    }
}

#[test]
fn colour_adds_nothing_but_colour() {
    let show = |when| texts(&supertoe(&["show", REFERENCE, "--color", when]).assert().success()).0;
    assert!(show("always").contains("\x1b[31mX"));
    assert_eq!(anstream::adapter::strip_str(&show("always")).to_string(), show("never"));
}

#[test]
fn a_numbered_picture_counts_the_played_moves() {
    let numbers = |arguments: &[&str]| {
        let svg =
            texts(&supertoe(&["show", "--svg", "--numbers"]).args(arguments).assert().success()).0;
        let is_on_stone = |line: &&str| ["#fff", "#0969da"].iter().any(|ink| line.contains(ink));
        let stones = svg.lines().filter(|line| line.starts_with("<text")).filter(is_on_stone);
        stones.map(|line| line.split(['>', '<']).nth(2).unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(numbers(&["9x9: e5 e5 d4 f6"]), ["3", "1", "2"]);
    assert_eq!(numbers(&["NW.CC, CC.SE, CC.NW", "--board=CC"]), ["3", "2"]);
    supertoe(&["show", "CC", "--numbers"]).assert().code(2);
}

//! A single game from files and stdin.

use std::fs;

use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use supertoe::Parser;

use crate::support::{REFERENCE, REFERENCE_LINES, feed, run_in, savings};

#[test]
fn every_encoding_and_line_ending_gives_the_same_report() {
    let text = format!("# première: NW\n{}\n", REFERENCE.replace(", ", ", # a move\n"));
    for file in savings(&text) {
        feed(&["-"], file).success().stdout(REFERENCE_LINES).stderr("");
    }
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_place() {
    for file in savings("NW, # é\n\n\u{A0}CC, WN\n") {
        feed(&["-"], file.clone()).code(1).stderr(contains("move 3, line 3, column 6"));
        feed(&["-", "--line=3"], file).code(1).stderr(contains("move 2, line 3, column 6"));
    }
}

#[test]
fn a_comment_may_hold_any_bytes() {
    feed(&["-"], b"# \xFF\x00:\xC3\nCC # \xE9".as_slice()).success().stdout("\n\n0, 0\n");
}

#[test]
fn utf16_without_a_mark_is_refused_with_a_hint() {
    feed(&["-"], "C\0C\0").code(1).stderr(contains("UTF-16"));
}

#[test]
fn a_line_is_picked_with_its_number_and_label() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("=a.txt"), "junk\n\nCC, NW # @me\t1\n# end\n\n").unwrap();
    let run = |line| run_in(&folder, &["--file", "=a.txt", "--format", "tsv", "--line", line]);
    for line in ["3", "last"] {
        run(line)
            .success()
            .stdout(ends_with("\n'=a.txt\t3\tunfinished\t\t\t0\t0\t2\t0\t'@me\\t1\t\t\t\n"));
    }
    run("2").code(1).stderr(contains("empty"));
    run("6").code(2).stderr(contains("no line 6: the last is 5"));
    run("0").code(2);
}

#[test]
fn games_on_several_lines_point_to_batch() {
    feed(&["-"], "CC, NW,\nCC, NE\n").success().stderr(contains("supertoe batch"));
    feed(&["-"], "(;B[aa]\n;W[aa])").success().stderr(contains("supertoe batch").not());
    feed(&["-"], "CC, NW\nCC, NE\n").code(1).stderr(contains("supertoe batch"));
}

#[test]
fn a_record_past_the_limit_is_refused() {
    let text = "NW,\n".repeat(Parser::MAX_BYTES / 4 + 9);
    feed(&["-"], text).code(1).stdout("").stderr(contains("64 MiB"));
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    for file in ["missing.txt", "src"] {
        run_in(".", &["--file", file]).code(2).stderr(contains(format!("can't read {file}")));
    }
}

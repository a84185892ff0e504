//! `supertoe convert`.

use predicates::str::{contains, ends_with};
use supertoe::Notation;
use supertoe::records::ExportFormat;

use crate::support::{feed, objects, texts};

#[test]
fn lines_keep_prefix_label_and_rejected_moves() {
    feed(&["convert"], "3x3: 5 5 1 # a\n\ncc;nw\n")
        .success()
        .stdout("3x3k3: b2, b2, a3 # a\nCC, NW\n");
}

#[test]
fn a_malformed_game_is_named_and_left_out() {
    feed(&["convert"], "CC\nXX\nNW\n").code(1).stdout("CC\nNW\n").stderr(contains("-:2:1:"));
    feed(&["convert", "missing.txt", "-"], "CC").code(2).stdout("CC\n");
}

#[test]
fn result_comes_before_first_and_first_before_unique() {
    let games = "CC, NE\nCC, CC, NW, NC, NE, SC # kept\nCC, SE, SC, SW, NC\n";
    feed(&["convert", "--result=x", "--first=2", "--unique"], games).stdout("CC, NW # kept\n");
    feed(&["convert", "--result=draw", "--result=unfinished"], games).stdout("CC, NE\n");
}

#[test]
fn unique_finds_the_known_numbers_of_openings() {
    let count = |variant: &str, squares: u32| {
        let openings: Vec<_> = (0..squares).map(|index| index.to_string()).collect();
        let arguments = ["convert", "--unique", "--notation=index", "--variant", variant];
        texts(&feed(&arguments, openings.join("\n")).success()).0.lines().count()
    };
    assert_eq!([count("3x3", 9), count("ultimate", 81), count("15x15", 225)], [3, 15, 36]);
    assert_eq!(count("4x3k3", 12), 4);
}

#[test]
fn unique_keeps_games_of_other_boards() {
    let games = "3x3k3: a1\n4x4k4: a1\nNW\nNW.NW\n";
    feed(&["convert", "--unique"], games).stdout(games);
}

#[test]
fn sgf_and_psq_refuse_what_they_cannot_hold() {
    feed(&["convert", "--format=sgf"], "CC").code(1).stdout("").stderr(contains("flat"));
    let second = feed(&["convert", "--format=psq"], "15x15: h8\n15x15: a1");
    second.code(1).stdout(contains("8,8,0\n")).stderr(contains("one game"));
    feed(&["convert", "--format=sgf"], "7x6k4: a1").success().stderr(contains("--variant 7x6k4"));
    feed(&["convert", "--format=sgf"], "15x15-exact: a1").success().stderr("");
}

#[test]
fn any_game_reads_back_from_every_format_and_notation() {
    let run = |arguments: String, input: &str| {
        let arguments: Vec<_> = arguments.split_whitespace().collect();
        feed(&arguments, input).get_output().clone()
    };
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    let mut tried = 0;
    for (variant, depth) in
        [("ultimate", 1), ("free", 2), ("codingame", 3), ("15x15-exact", 1), ("7x6k4", 1)]
    {
        let board = format!("--variant={variant} --depth={depth}");
        let game = text(run(format!("generate --seed=1 --stop=random {board}"), "").stdout);
        let clean = text(run("convert --format=json".into(), &game).stdout);
        for (format, notation) in ExportFormat::LIST
            .iter()
            .flat_map(|format| Notation::LIST.iter().map(move |to| (format, to)))
        {
            let written = run(format!("convert --format={format} --to={notation}"), &game);
            if !written.status.success() {
                continue;
            }
            // Only what a note names may be given.
            let note = text(written.stderr);
            let named = note.rsplit('`').nth(1).unwrap_or_default();
            let back = run(
                format!("convert --format=json --notation={notation} {named}"),
                &text(written.stdout),
            );
            let [back, clean] = [&text(back.stdout), &clean].map(|json| objects(json).remove(0));
            for name in ["variant", "depth", "moves", "result"] {
                assert_eq!(back[name], clean[name], "{board} as {format} in {notation}");
            }
            tried += 1;
        }
    }
    assert_eq!(tried, 2 * (7 + 7 + 6) + 4 * (6 + 6));
}

#[test]
fn lines_that_hide_the_depth_say_so_once() {
    let (_, error) = texts(&feed(&["convert", "--to=index"], "CC.CC\nCC\nNW\n").success());
    assert!(error.lines().count() == 1 && error.contains("--depth 1"), "{error}");
    feed(&["convert", "--to=digits"], "CC\n").success().stderr("");
    feed(&["convert", "--to=index", "--format=json"], "CC\n").success().stderr("");
}

#[test]
fn a_stated_result_is_kept_with_its_cause() {
    feed(&["convert"], "3x3: 5 1 1-0 # a\n").stdout("3x3k3: b2, a3 1-0 # a\n");
    feed(&["convert"], "(;PB[a]PW[b]RE[W+T];B[aa])").stdout(contains("a v b; a forfeits: timeout"));
    feed(&["convert", "--format=sgf"], "(;RE[W+Forfeit];B[aa])").stdout(contains("RE[W+F]"));
    for (label, properties) in [
        ("a v b; b forfeits: crash", "PB[a]PW[b]GN[a v b; b forfeits: crash]RE[B+F]"),
        ("X resigns", "GN[X resigns]RE[W+R]"),
    ] {
        let line = format!("15x15k5: h8 # {label}\n");
        let sgf = feed(&["convert", "--format=sgf"], line.clone()).stdout(contains(properties));
        feed(&["convert"], texts(&sgf).0).stdout(line).stderr("");
    }
}

#[test]
fn first_drops_a_stated_result_only_with_a_played_move_and_says_so() {
    let game = "3x3: 5 5 1 1-0 # a v b; O resigns\n";
    feed(&["convert", "--first=2"], game)
        .stdout("3x3k3: b2, a3 1-0 # a v b; O resigns\n")
        .stderr("");
    feed(&["convert", "--first=1"], game).stdout("3x3k3: b2 # a v b\n").stderr(contains("results"));
}

#[test]
fn one_note_names_all_that_is_lost() {
    let psq = "Piskvorky 15x15, 11:11, 0\n8,8,120\na\nb\n-1\n";
    for (options, file, lost) in [
        (
            "--format=sgf",
            "(;GN[Final]PB[a]PW[b];B[aa]C[!]BL[9](;W[bb])(;W[cc]))\n",
            "labels, comments, times and variations of 2",
        ),
        ("--format=json", "(;DT[2020]RU[Soosyrv-8];B[aa])\n", "other details of 2"),
        ("--format=json", "date,label,moves\nMay,a,CC\n", "other details of 2"),
        ("--format=json", "{\"moves\":\"CC\",\"elo\":1}\n", "other details of 2"),
        ("--format=json", psq, "times of 2"),
        ("--format=sgf", "15x15: h8 h8\n", "rejected moves of 2"),
        (
            "--format=psq --unique",
            "15x15: h8 # a v b; X resigns\n",
            "stated results, endings and labels of 1",
        ),
        ("--format=lines", "id,x,o,moves\n7,a,b,CC\n", "labels of 2"),
        (
            "--to=xy",
            "3x3: 5 1-0 # a v b\n",
            "variants, players' names, stated results and labels of 2",
        ),
    ] {
        let arguments: Vec<_> = ["convert"].into_iter().chain(options.split(' ')).collect();
        let (_, note) = texts(&feed(&arguments, file.repeat(2)).success());
        assert!(note.lines().count() == 1 && note.contains(&format!("the {lost}")), "{note}");
    }
    feed(&["convert", "--variant=3x3", "--to=xy"], "5 1").stderr("");
    feed(&["convert"], "moves,result\n3x3: 1 4 2 5 3,x\n").stderr("");
}

#[test]
fn a_leagues_line_gives_the_winner() {
    for (game, line) in [
        ("renju: a1 a2 b1 b2 c1 c2 d1 d2 e1", "\n1,Renju\n"),
        ("renju: g8 a1 i8 c1 h7 e1 h9 g1 h8", "\n8,8,0\n-1\n2,Renju\n"),
        ("gomoku: h8 # O forfeits: crash", "\n1,Freestyle\n"),
    ] {
        feed(&["convert", "--format=psq"], game).stdout(ends_with(line));
    }
}

#[test]
fn a_row_of_json_is_read_in_the_notation_that_it_names() {
    for notation in ["index", "rowcol"] {
        let (json, _) = texts(&feed(&["convert", "--format=json", "--to", notation], "3x3: 5 2\n"));
        for options in [&[][..], &["--notation=standard"], &["--notation=xy"]] {
            feed(&[&["convert"], options].concat(), &*json).stdout("3x3k3: b2, b3\n").stderr("");
        }
    }
    feed(&["convert"], r#"{"moves":"CC","notation":"pgn"}"#).code(1).stderr(contains("`pgn`"));
}

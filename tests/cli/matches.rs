use serde_json::{Value, json};

use crate::support::{Folder, assert_says};

fn summary(folder: &Folder, args: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("match --json {args}"), "").out()).unwrap()
}

#[test]
fn greedy_beats_random_and_the_sprt_stops_at_the_same_pair_on_any_threads() {
    let folder = Folder::new();
    let args = "--variant hitpoint greedy random --sprt -10,100";
    let found = summary(&folder, &format!("{args} --threads 1"));
    assert_eq!(found["sprt"]["accepted"], "H1");
    assert!(found["elo"]["low"].as_f64().unwrap() > 0.0 && found["games"].as_u64().unwrap() < 100);
    assert_eq!(found, summary(&folder, &format!("{args} --threads 4")));
}

#[test]
fn a_program_plays_a_ruleset_and_capped_games_are_not_draws() {
    let folder = Folder::new();
    folder.write("my idea.toml", "base = 'battle'\n[pieces.queen]\nhp = 4\n");
    let program = shlex::try_quote(env!("CARGO_BIN_EXE_hpchess-engine")).unwrap();
    let args = format!(
        "--variant 'my idea.toml' {program} hpchess --nodes 200 --games 3 --max-plies 12 --pgn m.pgn"
    );
    let found = summary(&folder, &args);
    assert_eq!([&found["unfinished"], &found["draws"]], [4, 0]);
    assert_eq!(found["elo"]["value"], 0.0);
    assert_eq!(found["endings"], json!({"ply-cap": 4}));
    assert!(found["players"][0]["nps"].is_u64());
    assert_says(&folder.read("m.pgn"), &["[%eval ", "[Ruleset ", "[WhiteLimit \"nodes=200\"]"]);
}

#[test]
fn the_game_is_chosen_before_a_network_that_fits_only_it() {
    let folder = Folder::new();
    let network = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/engine/networks/battle.nnue");
    std::fs::copy(network, folder.path().join("my.nnue")).unwrap();
    let args = "'hpchess option.EvalFile=my.nnue' random --nodes 9 --games 2 --max-plies 8";
    assert_eq!(summary(&folder, &format!("--variant battle {args}"))["unfinished"], 2);
    assert_says(&folder.run(&format!("match --variant hitpoint {args}"), "").err(), &["is a network for"]);
}

#[test]
fn a_match_resumes_from_a_torn_file_and_refuses_another_match() {
    let folder = Folder::new();
    let args = "--variant battle greedy random --max-plies 60 --threads 1";
    let whole = summary(&folder, &format!("{args} --games 8 --pgn whole.pgn"));
    let games = folder.read("whole.pgn");
    folder.write("torn.pgn", &games[..games.find("[Round \"4\"]").unwrap() + 300]);
    assert_eq!(summary(&folder, &format!("{args} --games 8 --pgn torn.pgn")), whole);
    assert_eq!(folder.read("torn.pgn"), games);
    let refusal = folder.run(&format!("match {args} --seed 2 --pgn whole.pgn"), "").err();
    assert_says(&refusal, &["whole.pgn", "not from this match"]);
    assert_eq!(folder.read("whole.pgn"), games);
}

#[test]
fn openings_are_never_repeated_and_need_not_be_level() {
    let folder = Folder::new();
    let out = folder.run("match --variant battle random random --opening-plies 0 --max-plies 9", "").out();
    assert_says(&out, &["random (1) against random (2)", "Games 2:", "no new opening was left"]);
    folder.write("odds.toml", "base = 'battle'\nstart = '4k3/8/8/8/8/8/8/RN2K3 w'\n");
    let found =
        summary(&folder, "--variant odds.toml random random --games 4 --opening-plies 2 --max-plies 9");
    assert_eq!(found["games"], 4);
}

#[test]
fn a_start_that_is_over_is_refused_or_called_unplayable() {
    let folder = Folder::new();
    folder.write("over.toml", "base = 'battle'\nstart = 'k7/8/8/8/8/8/8/K7 w - - 100 1'");
    for command in ["match 1 2", "tune --out out.toml", "datagen --out data", "puzzles --out p.json"] {
        let refusal = folder.run(&format!("{command} --variant over.toml"), "").err();
        assert_says(&refusal, &["over before its first move"]);
    }
    assert_says(&folder.run("rules over.toml", "").out(), &["This start cannot be played"]);
}

#[test]
fn bad_terms_are_refused_before_any_game() {
    let folder = Folder::new();
    for (args, why) in [
        ("'hpchess option.Colour=red' 1", "has no option \"Colour\""),
        ("1 2 --option Hash=0", "Hash cannot be \"0\""),
        ("'1 option.UCI_Variant=battle' 2", "set by --variant"),
        ("./absent 1", "cannot run \"./absent\""),
        ("11 1", "from 1 to 10"),
        ("'1 speed=2' 1", "no setting \"speed\""),
        ("'./engine --uci' 1", "arg=WORD"),
        ("1 2 --tc 1+x", "such as 1+0.01"),
        ("1 2 --sprt 5,0", "less than elo1"),
    ] {
        assert_says(&folder.run(&format!("match --variant battle --pgn m.pgn {args}"), "").err(), &[why]);
    }
    assert_eq!(folder.file_count(), 0);
}

#[cfg(unix)]
mod mocks {
    use std::{fs::File, io::Read, path::PathBuf, process::Command};

    use super::*;

    const MATCH: &str =
        "--variant battle '/bin/sh \"arg=my mock.sh\"' random --games 2 --threads 1 --opening-plies 0";

    /// A folder with an engine that runs `action` on commands that start with `command`.
    fn mock(command: &str, action: &str) -> Folder {
        let folder = Folder::new();
        let script = format!(
            "while read -r line; do case $line in\n{command}*) {action};;\n\
             uci) echo 'option name Net type string'; echo 'option name VariantPath type string'; \
             echo uciok;;\nisready) echo readyok;;\nesac; done"
        );
        folder.write("my mock.sh", &script);
        folder
    }

    #[test]
    fn every_fault_forfeits_with_its_cause_and_the_match_goes_on() {
        for (command, action, limit, offence, cause) in [
            ("uci", "exit 3", "", "crash", "exit status: 3"),
            ("uci", ":", "--timeout 100", "hang", "no uciok"),
            ("go", "echo oops >&2; exit 4", "", "crash", "oops"),
            ("go", ":", "--timeout 500 --nodes 9", "hang", "no bestmove"),
            ("go", ":", "--timeout 500 --tc 0.01", "hang", "nor after stop"),
            ("stop", "echo bestmove e2e4", "--tc 0.01", "time", "of 10.0ms"),
            ("stop", "echo bestmove e2e4", "--movetime 5 --time-margin 15", "time", "of 20.0ms"),
            ("go", "yes info depth 1", "", "flood", "far more"),
            ("go", "cat /dev/zero", "", "flood", "far more"),
            ("go", "echo bestmove a1h8", "", "illegal-move", "a1h8"),
        ] {
            let folder = mock(command, action);
            let found = summary(&folder, &format!("{MATCH} {limit} --pgn m.pgn"));
            let forfeits = &found["players"][0]["forfeits"][offence];
            assert!(found["losses"] == 2 && forfeits["games"] == 2, "{action}: {found:#}");
            assert_eq!(found["players"][0]["time_losses"], if offence == "time" { 2 } else { 0 });
            assert_says(forfeits["first_cause"].as_str().unwrap(), &[cause]);
            assert_says(&folder.read("m.pgn"), &[&format!("[Forfeit \"{offence}: "), cause]);
        }
    }

    #[test]
    fn a_clock_is_sent_and_saved() {
        let folder = mock("go", "echo $line >> log; echo info score cp 25; echo bestmove e2e4");
        summary(&folder, &format!("{MATCH} --tc 60+0.5 --max-plies 1 --pgn m.pgn"));
        assert_eq!(folder.read("log"), "go wtime 60000 btime 60000 winc 500 binc 500\n");
        assert_says(&folder.read("m.pgn"), &["[%eval 0.25]", "[%clk 0:0"]);
    }

    #[test]
    fn a_refused_option_is_an_error() {
        let folder = mock("setoption", "echo info string ERROR: no such net");
        assert_says(&folder.run(&format!("match {MATCH} --option net=x"), "").err(), &["no such net"]);
    }

    #[test]
    fn a_changed_file_makes_another_match_unless_it_is_the_engines_log() {
        let folder = mock("go", "echo bestmove e2e4");
        let script = format!("echo started >> $1\n{}", folder.read("my mock.sh"));
        let args = "match --variant battle '/bin/sh arg=mock.sh arg=log option.Net=net' random \
                    --games 2 --opening-plies 0 --max-plies 1 --pgn m.pgn";
        for changed in ["mock.sh", "net"] {
            ["mock.sh", "net"].into_iter().for_each(|name| folder.write(name, &script));
            folder.run(args, "").out();
            folder.write(changed, &format!("{script}\n"));
            assert_says(&folder.run(args, "").err(), &["not from this match", "a file that they name"]);
        }
    }

    #[test]
    fn a_pipe_is_not_replaced_by_a_file_of_games() {
        let folder = Folder::new();
        let pipe = make_pipe(&folder);
        let refusal = folder.run("match --variant battle random random --pgn pipe", "").err();
        assert_says(&refusal, &["pipe: it is not an ordinary file"]);
        assert!(pipe.exists() && !pipe.is_file());
    }

    fn make_pipe(folder: &Folder) -> PathBuf {
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        pipe
    }

    #[test]
    fn a_match_keeps_its_file_to_itself_and_a_kill_leaves_no_child_or_temporary_file() {
        let folder = mock("go", "(sleep 60; echo survived) > pipe & wait");
        let (pipe, temporary) = (make_pipe(&folder), Folder::new());
        folder.write("idea.toml", "base = 'battle'\npieces.queen.hp = 4");
        let args = format!("match {} --pgn m.pgn", MATCH.replace("battle", "idea.toml"));
        let mut running = folder.command(&args).env("TMPDIR", temporary.path()).spawn().unwrap();
        let (mut pipe, mut heard) = (File::open(pipe).unwrap(), String::new());
        let second = folder.run(&args, "");
        running.kill().unwrap();
        running.wait().unwrap();
        assert_says(&second.err(), &["m.pgn: another hpchess is at work on it"]);
        pipe.read_to_string(&mut heard).unwrap();
        assert_eq!((heard.as_str(), temporary.file_count()), ("", 0));
    }
}

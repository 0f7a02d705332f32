//! The `hpchess-engine` process, driven as a GUI or a script would drive it.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use hpchess_engine::{Network, training};

const PROGRAM: &str = env!("CARGO_BIN_EXE_hpchess-engine");
/// Only a hung engine takes this long.
const PATIENCE: Duration = Duration::from_secs(120);
const BATTLE: &str = "setoption name UCI_Variant value battle";

struct Gui {
    engine: Child,
    lines: Receiver<String>,
}

impl Gui {
    fn start() -> Gui {
        let mut engine = Command::new(PROGRAM).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(engine.stdout.take().unwrap());
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Gui { engine, lines }
    }

    /// Sends commands, and gives the lines up to the first that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> Vec<String> {
        writeln!(self.engine.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(last)) {
            lines
                .push(self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {last} in {lines:?}")));
        }
        lines
    }

    fn answer(&mut self, commands: &str, last: &str) -> String {
        self.ask(commands, last).pop().unwrap()
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        self.engine.kill().ok();
        self.engine.wait().ok();
    }
}

/// What the engine prints for this input, at whose end it must exit with success.
fn piped(input: impl Into<Vec<u8>>) -> String {
    let run = assert_cmd::Command::new(PROGRAM).write_stdin(input).timeout(PATIENCE).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn declares_its_options_each_time() {
    let mut gui = Gui::start();
    let lines = gui.ask("uci", "uciok");
    for name in [
        "UCI_Variant",
        "VariantPath",
        "Hash",
        "Clear Hash",
        "MultiPV",
        "Skill Level",
        "UCI_LimitStrength",
        "UCI_Elo",
        "Move Overhead",
        "Threads",
        "EvalFile",
        "Use NNUE",
        "Ponder",
    ] {
        assert!(lines.iter().any(|line| line.starts_with(&format!("option name {name} type "))), "{name}");
    }
    assert_eq!(gui.ask("uci", "uciok"), lines);
    let settings =
        "setoption name HASH value 1\nsetoption name clear  hash\nsetoption name move overhead value 0";
    assert_eq!(gui.ask(&format!("{settings}\nucinewgame\nisready"), "readyok"), ["readyok"]);
}

#[test]
fn hashfull_tells_how_much_of_the_table_this_search_has_filled() {
    let mut gui = Gui::start();
    let mut hashfull = |commands| {
        let lines = gui.ask(commands, "bestmove");
        let mut words = lines[lines.len() - 2].split(' ').skip_while(|&word| word != "hashfull");
        words.nth(1).unwrap().parse::<u32>().unwrap()
    };
    assert!((900..=1000).contains(&hashfull("setoption name Hash value 1\ngo nodes 600000")));
    assert!(hashfull("go depth 1") < 10);
}

#[test]
fn every_kind_of_search_gives_a_score_a_line_and_a_move() {
    let mut gui = Gui::start();
    for limits in [
        "depth 4",
        "nodes 1",
        "movetime 20",
        "wtime 0 btime 0",
        "wtime -50 btime 9 winc 0 binc 0 movestogo 1",
    ] {
        let lines = gui.ask(&format!("position startpos moves\ngo {limits}"), "bestmove");
        let [.., info, best] = &lines[..] else { panic!("{lines:?}") };
        assert!(info.contains(" score cp ") && info.contains(&best.replace("bestmove", " pv")), "{lines:?}");
    }
    assert_eq!(gui.answer("go searchmoves a2a3 depth 3", "bestmove"), "bestmove a2a3");
    let lines = gui.ask("setoption name multipv value 3\ngo depth 2", "bestmove");
    assert!(lines[lines.len() - 2].contains(" multipv 3 "));
}

#[test]
fn an_elo_counts_only_while_strength_is_limited_and_then_prevails_over_a_level() {
    let mut gui = Gui::start();
    let mut nodes = |setting: &str| -> u64 {
        let lines = gui.ask(
            &format!(
                "setoption name {setting}
go nodes 3000"
            ),
            "bestmove",
        );
        lines[lines.len() - 2].split_once(" nodes ").unwrap().1.split(' ').next().unwrap().parse().unwrap()
    };
    assert_eq!(nodes("UCI_Elo value 2500"), 3000);
    let [level, elo] = ["Skill Level value 1", "UCI_LimitStrength value true"].map(&mut nodes);
    assert!(level < elo && elo < 3000, "{level} and {elo}");
    assert_eq!(nodes("UCI_LimitStrength value false"), level);
}

#[test]
fn an_infinite_search_answers_isready_and_waits_for_stop() {
    let mut gui = Gui::start();
    let info = gui
        .answer(&format!("{BATTLE}\nposition fen 4k(4)3/8/8/8/8/8/8/K3R3 w\ngo infinite"), "info depth 100 ");
    assert!(info.contains(" score mate 1 "), "{info}");
    assert_eq!(gui.ask("isready", "readyok"), ["readyok"]);
    assert_eq!(gui.ask("stop", "bestmove"), ["bestmove e1e8"]);

    gui.ask("position startpos\ngo depth 100", "info depth 3 ");
    assert!(gui.ask("isready", "readyok").iter().all(|line| !line.starts_with("bestmove")));
    gui.ask("stop", "bestmove");
    assert!(gui.ask("go depth 6", "bestmove").iter().any(|line| line.starts_with("info depth 6 ")));
}

#[test]
fn the_end_of_input_ends_any_search_with_its_move() {
    for input in [
        "go depth 4",
        "go ponder depth 1",
        "go infinite\n",
        "go\n",
        "go depth 100\n",
        "go movetime 9999999\nquit\ngo\n",
    ] {
        assert_eq!(piped(input).matches("bestmove ").count(), 1, "{input}");
    }
    assert_eq!(piped("go infinite\ngo depth 2\ngo depth 3\n").matches("bestmove ").count(), 3);
}

#[test]
fn shows_a_finished_game() {
    let output =
        piped(format!("{BATTLE}\nposition fen 4k(4)3/8/8/8/8/8/8/K3R3 w moves e1e8\nd\ngo depth 3\n"));
    let end = "Fen: 4R3/8/8/8/8/8/8/K7 b - - 0 1\nResult: 1-0 king-lost\ninfo depth 0 score mate 0\nbestmove (none)\n";
    assert!(output.contains("| R9^ |") && output.ends_with(end), "{output}");
}

#[test]
fn divides_perft() {
    let output = piped(format!("{BATTLE}\ngo perft 2\nquit\n"));
    assert!(output.contains("a1@e: 44\n") && output.ends_with("Nodes searched: 1936\n"), "{output}");
}

#[test]
fn perft_is_answered_in_its_turn_and_can_be_stopped() {
    let output = piped("go perft 4\nisready\ngo perft 0\noops\ngo depth 1\n");
    let rest: Vec<&str> = output.lines().skip(38).take(3).collect();
    assert_eq!(rest, ["Nodes searched: 2871963", "readyok", "Nodes searched: 1"]);
    assert!(output.contains("Nodes searched: 1\ninfo string ERROR") && output.contains("\nbestmove "));
    assert_eq!(piped("go perft 16\nisready\nstop\n"), "info string perft was stopped\nreadyok\n");
}

#[test]
fn pondering_holds_its_move_until_ponderhit_or_stop() {
    let mut gui = Gui::start();
    gui.ask("setoption name Ponder value true\ngo ponder wtime 0 btime 0", "info depth 6 ");
    assert!(gui.ask("isready", "readyok").iter().all(|line| !line.starts_with("bestmove")));
    let lines = gui.ask("ponderhit", "bestmove");
    let depth: u32 = lines[lines.len() - 2].split(' ').nth(2).unwrap().parse().unwrap();
    assert!(depth >= 6, "{lines:?}");
    gui.ask("go ponder depth 4", "info depth 4 ");
    assert_eq!(gui.ask("isready", "readyok"), ["readyok"]);
    let lines = gui.ask("stop", "bestmove");
    assert!(matches!(lines.concat().split(' ').collect::<Vec<_>>()[..], ["bestmove", _, "ponder", _]));
    assert_eq!(gui.ask("ponderhit\nstop\nisready", "readyok"), ["readyok"]);
}

#[test]
fn a_search_for_mate_ends_when_it_has_one() {
    let mut gui = Gui::start();
    let lines = gui.ask(&format!("{BATTLE}\nposition fen 4k(4)3/8/8/8/8/8/8/K3R3 w\ngo mate 1"), "bestmove");
    assert!(lines[0].contains(" score mate 1 ") && lines.last().unwrap() == "bestmove e1e8", "{lines:?}");
    gui.ask("position startpos\ngo mate 1", "info depth 5 ");
    assert_ne!(gui.answer("stop", "bestmove"), "bestmove (none)");
}

#[test]
fn unknown_words_are_reported_and_skipped() {
    let mut gui = Gui::start();
    let lines = gui.ask("joho again isready", "readyok");
    assert!(lines.len() == 2 && lines[0].contains("ERROR: unknown command \"joho\""), "{lines:?}");
    let lines = gui.ask("go joho depth 2", "bestmove");
    assert!(lines[0].contains("ERROR") && lines[lines.len() - 2].starts_with("info depth 2 "), "{lines:?}");
    assert_eq!(gui.ask("debug on\nregister later\nisready", "readyok"), ["readyok"]);
}

#[test]
fn the_other_sides_clock_is_no_limit() {
    let mut gui = Gui::start();
    assert!(gui.ask("go btime 0 depth 6", "bestmove").iter().any(|line| line.starts_with("info depth 6 ")));
    assert_ne!(gui.answer("go btime 9999999", "bestmove"), "bestmove (none)");
}

#[test]
fn loads_and_reloads_a_ruleset_from_a_path_with_spaces() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my  value game.toml");
    let load = format!("setoption name VariantPath value {}", path.display());
    let mut gui = Gui::start();
    fs::write(&path, "\u{feff}base = 'battle'\r\npieces.king.hp = 77\r\n").unwrap();
    assert!(
        gui.answer(&format!("{load}\nuci"), "option name UCI_Variant")
            .ends_with("var skirmish var battle-decisive var my-value-game")
    );
    assert!(gui.ask("setoption name UCI_Variant value my-value-game\nd", "Result").concat().contains("K77^"));
    fs::write(&path, "base = 'battle'\npieces.king.hp = 0").unwrap();
    assert!(gui.answer(&load, "info string ERROR: ").contains("line 2"));
    fs::write(&path, "base = 'battle'\npieces.king.hp = 66").unwrap();
    assert!(gui.ask(&format!("{load}\nd"), "Result").concat().contains("K66^"));
}

#[test]
fn a_preset_is_chosen_by_name_until_a_loaded_ruleset_takes_the_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("battle-tuned.toml");
    fs::write(&path, "base = 'battle'\npieces.king.hp = 99").unwrap();
    let choose = format!("{BATTLE}\nsetoption name UCI_Variant value Battle-Tuned\nd");
    let hp = hpchess_rules::Ruleset::named("battle-tuned").unwrap().numbers().hp(hpchess_rules::Role::King);
    let mut gui = Gui::start();
    let board = gui.ask(&choose, "Result").concat();
    assert!(board.contains(&format!("K{hp}")) && !board.contains("ERROR"), "{board}");
    let load = format!("setoption name VariantPath value {}\nuci", path.display());
    assert_eq!(gui.answer(&load, "option name UCI_Variant").matches("battle-tuned").count(), 1);
    assert!(gui.ask(&choose, "Result").concat().contains("K99^"));
}

#[test]
fn several_threads_find_a_win_and_heed_stop() {
    let mut gui = Gui::start();
    assert_eq!(
        gui.ask(&format!("{BATTLE}\nsetoption name Threads value 3\nisready"), "readyok"),
        ["readyok"]
    );
    assert_eq!(gui.answer("position fen 4k(4)3/8/8/8/8/8/8/K3R3 w\ngo depth 4", "bestmove"), "bestmove e1e8");
    gui.ask("position startpos\ngo infinite", "info depth 3 ");
    assert_ne!(gui.answer("stop", "bestmove"), "bestmove (none)");
}

#[test]
fn eval_file_and_use_nnue_choose_the_evaluation() {
    let folder = tempfile::tempdir().unwrap();
    let network = Network::read(&include_bytes!("../crates/engine/networks/battle.nnue")[..]).unwrap();
    let mut weights: Vec<i16> = training::flatten(&network).collect();
    *weights.last_mut().unwrap() += 200;
    let hopeful = training::write(network.ruleset(), weights);
    let option = |name: &str, bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        format!("setoption name EvalFile value {}", folder.path().join(name).display())
    };
    let (load, load_damaged) = (option("my net.nnue", &hopeful), option("cut.nnue", &hopeful[..9000]));

    let mut gui = Gui::start();
    // What the commands print, and then the scores and node counts of a search that repeats.
    let mut after = |commands: &str| {
        let said = gui.ask(&format!("{commands}\nisready"), "readyok").concat().replace("readyok", "");
        let lines = gui.ask("go depth 3 nodes 5000", "bestmove").join(" ");
        let words: Vec<&str> = lines.split(' ').collect();
        let figures = words.windows(2).filter(|pair| matches!(pair[0], "cp" | "nodes"));
        (said, figures.map(|pair| pair[1].to_owned()).collect::<Vec<_>>())
    };
    let hitpoint = after("").1;
    let (said, search) = after(&load);
    assert!(said.contains("ERROR: EvalFile is a network for battle") && search == hitpoint, "{said}");

    let (standard, own) = (after(BATTLE), after(&load));
    assert!(own.0.is_empty() && own != standard, "{own:?}");
    let (said, search) = after(&load_damaged);
    assert!(said.contains("ERROR") && said.contains("checksum") && search == own.1, "{said}");

    let hand_written = after("setoption name Use NNUE value false");
    assert!(hand_written.0.is_empty() && hand_written != own && hand_written != standard);
    assert_eq!(after(&load), hand_written);
    assert_eq!(after("setoption name use nnue value TRUE"), own);

    let (said, search) = after("setoption name UCI_Variant value hitpoint");
    assert!(said.ends_with("it is not used") && search == hitpoint, "{said}");
    assert_eq!(after(BATTLE), own);
    assert_eq!(after("setoption name EvalFile value <empty>"), standard);
}

#[test]
fn bad_input_gets_one_error_and_changes_nothing() {
    let mut gui = Gui::start();
    let before = gui.ask("position startpos moves e2e4\nd", "Result: *");
    for command in [
        "castle\u{1b}[2J",
        "position",
        "position startpos e2e4",
        "position fen 8/8 w",
        "position startpos moves d2d4 e2e5",
        "go depth",
        "go depth -1",
        "go sideways",
        "go depht 3",
        "go mate 0",
        "go perft 99",
        "go searchmoves e2e4",
        "setoption Hash 1",
        "setoption name Threads value 0",
        "setoption name Use NNUE value maybe",
        "setoption name EvalFile value no/such/file.nnue",
        "setoption name EvalFile value .",
        "setoption name Hash value 0",
        "setoption name Skill Level value 11",
        "setoption name UCI_Elo value 99",
        "setoption name UCI_Variant value shogi",
        "setoption name VariantPath value no/such/file.toml",
        "setoption name VariantPath value .",
        &"x".repeat(3 << 20),
    ] {
        let lines = gui.ask(&format!("{command}\nd"), "Result");
        assert!(
            lines[0].starts_with("info string ERROR: ") && !lines[0].contains(char::is_control),
            "{lines:?}"
        );
        assert_eq!(lines[1..], before);
    }
}

#[test]
fn after_a_refused_position_or_game_go_gives_no_move_until_it_is_put_right() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, "base = 'battle'\npieces.king.hp = 9").unwrap();
    let load = format!("setoption name VariantPath value {}", path.display());
    let lost = "setoption name variantpath value no/such.toml";
    let too_long = format!("position startpos moves {}", "e2e4 ".repeat(1 << 18));
    let mut gui = Gui::start();
    for (refused, name, remedy) in [
        ("position fen 8/8 w", "position", "position startpos"),
        ("position startpos moves e2e4 e2e4\nucinewgame", "position", BATTLE),
        (&too_long, "position", "position startpos moves e2e4"),
        ("setoption name UCI_Variant value shogi\nposition startpos", "UCI_Variant", BATTLE),
        (&format!("{load}\n{lost}\nsetoption name UCI_Variant value mine"), "VariantPath", &load),
        (lost, "VariantPath", BATTLE),
    ] {
        gui.ask(&format!("{refused}\nisready"), "readyok");
        let error =
            format!("info string ERROR: there is no game to search, since the last {name} was refused");
        assert_eq!(gui.ask("go depth 1", "bestmove"), [&error, "bestmove (none)"]);
        assert_eq!(gui.ask("go perft 1\ngo infinite\nisready", "readyok"), [&error, &error, "readyok"]);
        assert_eq!(gui.ask("stop", "bestmove"), ["bestmove (none)"]);
        assert_ne!(gui.answer(&format!("{remedy}\ngo depth 1"), "bestmove"), "bestmove (none)", "{name}");
    }
}

#[test]
fn input_that_holds_no_command_is_not_read_for_ever() {
    let noise: Vec<u8> = std::iter::repeat_with({
        let mut rng = fastrand::Rng::with_seed(1);
        move || rng.u8(..)
    })
    .take(1 << 16)
    .collect();
    let long_lines = [&vec![b'x'; 3 << 20][..], b"\n"].concat();
    for (unit, cause) in [
        (&[0; 4096][..], "16 MB"),
        (&long_lines, "16 MB"),
        (b"y\n", "10000 lines"),
        (b"\n", "10000 lines"),
        (&noise, "10000 lines"),
    ] {
        let mut engine = Command::new(PROGRAM);
        let engine =
            engine.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        while engine.stdin.as_ref().unwrap().write_all(unit).is_ok() {}
        let output = engine.wait_with_output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && errors.contains(cause), "{errors}");
    }
    assert!(piped("oops\nposition fen 8\n".repeat(6000) + "isready").ends_with("readyok\n"));
}

#[cfg(unix)]
#[test]
fn an_option_never_reads_a_device() {
    for option in ["EvalFile", "VariantPath"] {
        assert!(piped(format!("setoption name {option} value /dev/zero")).contains("not a file"));
    }
}

#[test]
fn untidy_input_reads_as_clean_input_does() {
    let clean = piped("position startpos moves e2e4\nd\n");
    assert_eq!(piped("\u{feff}  Position \t startpos  moves  E2E4 \r\n\r\nd"), clean);
    assert_eq!(piped("position startpos moves e2e4\rd\r"), clean);
    let output = piped(&b"\xff\xfe\0\nisready\n"[..]);
    assert!(output.starts_with("info string ERROR: ") && output.ends_with("\nreadyok\n"), "{output}");
}

#[test]
fn bench_counts_the_pinned_nodes_as_a_command_and_as_an_argument() {
    // Only a commit that means to change the engine's play may change this: see CONTRIBUTING.md.
    const NODES: u64 = 2_277_222;
    let nodes = |output: &str| match output.lines().last().unwrap().split(' ').collect::<Vec<_>>()[..] {
        [nodes, "nodes", _, "nps"] => nodes.parse::<u64>().unwrap(),
        _ => panic!("{output}"),
    };
    let by_argument = Command::new(PROGRAM).arg("bench").output().unwrap().stdout;
    assert_eq!([nodes(&String::from_utf8(by_argument).unwrap()), nodes(&piped("bench\n"))], [NODES; 2]);
}

#[cfg(unix)]
#[test]
fn the_referee_takes_what_the_protocol_lets_an_engine_say() {
    let folder = tempfile::tempdir().unwrap();
    let pgn_against = |greeting: &str| {
        let script = format!(
            "while read -r line; do case $line in
             uci) echo 'Mock 1.0 uciok'; echo {greeting} error;;
             'register later') move=e2e4; echo registration error;;
             isready) echo ' readyok ';;
             go*) echo 'info  string  bestmove a1a2'; echo 'info pv e2e4 score cp 25'; echo joho bestmove $move;;
             esac; done"
        );
        fs::write(folder.path().join("mock.sh"), script).unwrap();
        let flags =
            format!("random --variant battle --games 2 --opening-plies 0 --max-plies 1 --pgn {greeting}.pgn");
        let mut referee = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hpchess"));
        referee.current_dir(&folder).args(["match", "/bin/sh arg=mock.sh"]).args(flags.split(' '));
        referee.timeout(PATIENCE).assert().success();
        fs::read_to_string(folder.path().join(format!("{greeting}.pgn"))).unwrap()
    };
    let pgn = pgn_against("registration");
    assert!(pgn.contains("1. e4 {[%eval 0.25]}") && !pgn.contains("Forfeit"), "{pgn}");
    assert!(pgn_against("copyprotection").contains("its copy protection failed"));
}

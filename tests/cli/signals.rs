//! Long jobs, when their terminal closes, a twin starts, or a file meets a limit on its size.

use std::{
    io::Read,
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process_group};

use crate::support::{Folder, Run, assert_says};

const ENGINE: &str = env!("CARGO_BIN_EXE_hpchess-engine");
const QUICK: &str = "--variant battle --nodes 20 --threads 1";

/// Starts a job as a shell does, in a group of its own. `nohup` leaves it with `SIG_IGN`.
fn start(mut command: Command, hang_up: libc::sighandler_t) -> Child {
    // SAFETY: `signal` may be called between a fork and an exec.
    unsafe {
        command.pre_exec(move || {
            libc::signal(libc::SIGHUP, hang_up);
            Ok(())
        })
    };
    command
        .process_group(0)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn hang_up(job: &Child) {
    // A job that has just ended cannot be signalled everywhere.
    kill_process_group(Pid::from_child(job), Signal::HUP).ok();
}

#[test]
fn under_nohup_every_long_job_outlives_its_terminal() {
    let folder = Folder::new();
    folder.write("game.pgn", "[Variant \"battle\"]\n1. e4 e5 *");
    for job in [
        format!("balance {QUICK} --games 4 --max-plies 40 --out run"),
        format!("datagen {QUICK} --games 4 --out data"),
        format!("tune {QUICK} --games 100 --max-plies 10 --out tuned.toml"),
        format!("match {QUICK} '{ENGINE}' greedy --games 2 --max-plies 20 --pgn match.pgn"),
        "compare battle run --out both".into(),
        "train data --epochs 1 --out net.nnue".into(),
        "analyse game.pgn --nodes 100".into(),
        "diagram game.pgn --size 64 --out game.gif".into(),
    ] {
        let mut child = start(folder.command(&job), libc::SIG_IGN);
        while child.try_wait().unwrap().is_none() {
            hang_up(&child);
            thread::sleep(Duration::from_millis(1));
        }
        Run(child.wait_with_output().unwrap()).out();
    }
    assert!(!folder.read("match.pgn").contains("Forfeit"));
}

#[test]
fn otherwise_a_job_stops_with_its_terminal_even_if_it_cannot_say_so() {
    for can_speak in [true, false] {
        let folder = Folder::new();
        let command = folder.command(&format!("balance {QUICK} --games 5000 --max-plies 40 --out run"));
        let mut child = start(command, libc::SIG_DFL);
        let errors = child.stderr.take().filter(|_| can_speak);
        folder.wait_for_games("run/games.pgn");
        hang_up(&child);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        if let Some(mut errors) = errors {
            let mut words = String::new();
            errors.read_to_string(&mut words).unwrap();
            assert_says(&words, &["Stopped. What was finished is saved"]);
        }
    }
}

#[test]
fn tuning_and_mining_keep_a_twin_from_their_files() {
    let folder = Folder::new();
    for (job, file) in [
        (format!("tune {QUICK} --out tuned.toml"), "tuned.toml.tuning"),
        ("puzzles --variant battle --count 10000 --threads 1 --out puzzles.json".into(), "puzzles.json"),
    ] {
        let mut first = start(folder.command(&job), libc::SIG_DFL);
        folder.wait_for_games(file);
        let second = folder.run(&job, "");
        first.kill().unwrap();
        first.wait().unwrap();
        assert_says(&second.err(), &["another hpchess is at work on it"]);
    }
}

#[test]
fn a_limit_on_file_size_is_an_error_and_the_run_carries_on_without_it() {
    let folder = Folder::new();
    let job = |out| format!("balance {QUICK} --games 12 --max-plies 40 --out {out}");
    let mut limited = folder.command(&job("run"));
    // SAFETY: `setrlimit` may be called between a fork and an exec.
    unsafe { limited.pre_exec(|| rlimit::Resource::FSIZE.set(4096, 4096)) };
    assert_says(&Run::of(limited, "").err(), &["cannot write run/games.pgn", "too large"]);
    folder.run(&job("run"), "").out();
    folder.run(&job("unbroken"), "").out();
    assert_eq!(folder.read("run/games.pgn"), folder.read("unbroken/games.pgn"));
}

#[test]
fn a_limit_on_file_size_kills_neither_the_server_nor_a_short_command() {
    let folder = Folder::new();
    for (job, file) in
        [("serve --listen 0 --db games.db", "games.db"), ("diagram --variant battle -o a.svg", "a.svg")]
    {
        let mut limited = folder.command(job);
        // SAFETY: `setrlimit` may be called between a fork and an exec.
        unsafe { limited.pre_exec(|| rlimit::Resource::FSIZE.set(512, 512)) };
        assert_says(&Run::of(limited, "").err(), &[file]);
    }
}

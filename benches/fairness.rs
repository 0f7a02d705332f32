//! How long the engine takes to answer on a real server with one engine thread, alone and in a crowd.

#[allow(dead_code, reason = "the other benchmarks use the rest")]
mod process;
mod sparring;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/server/support/mod.rs"]
mod support;

use std::{
    io::{BufRead, BufReader},
    process::ExitCode,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use sparring::spar;
use support::{Server, eventually, json};

const MOVES: usize = 40;
/// Each crowd stays at least this long, to show what it gets itself.
const SHORTEST_STAY: Duration = Duration::from_secs(12);
const TARGET_ANSWER: Duration = Duration::from_millis(500);
const TARGET_COST_OF_ANALYSIS: Duration = Duration::from_millis(20);
const TARGET_MEGABYTES_A_THREAD: f64 = 1.0;
const MINUTE: Option<u64> = Some(60_000);
const HOUR: Option<u64> = Some(3_600_000);
/// So short that level 10 moves at once, and its answer is all waiting.
const NO_TIME: Option<u64> = Some(1500);

fn main() -> ExitCode {
    // The system's temporary folder may be in memory, where a sync costs nothing.
    let server = Server::inside(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), &[]);
    let measure = |level, clock| {
        let answers = spar(&server, level, clock, |answers| answers.len() >= MOVES);
        report(level, clock, answers)
    };
    let low_levels =
        || [(1, None), (3, MINUTE), (9, None)].map(|(level, clock)| measure(level, clock).longest);

    println!("alone");
    low_levels();
    let alone = measure(10, NO_TIME);
    println!("beside an analysis");
    let beside_analysis = in_crowd(&server, &[], Duration::ZERO, || measure(10, NO_TIME));
    println!("beside two level-10 games and an analysis");
    let longest = in_crowd(&server, &[HOUR, None], SHORTEST_STAY, low_levels).into_iter().max().unwrap();

    let cost = beside_analysis.median.saturating_sub(alone.median);
    let [one, many] =
        ["1", "65"].map(|threads| process::peak_megabytes(&Server::with(&["--engine-threads", threads])));
    let megabytes = (many - one) / 64.0;
    let verdicts = [
        (
            format!("a low level answers in {longest:.1?} at most, of {TARGET_ANSWER:?}"),
            longest < TARGET_ANSWER,
        ),
        (
            format!("an analysis costs a move {cost:.1?}, of {TARGET_COST_OF_ANALYSIS:?}"),
            cost < TARGET_COST_OF_ANALYSIS,
        ),
        (
            format!("an unused thread takes {megabytes:.2} MB, of {TARGET_MEGABYTES_A_THREAD}"),
            megabytes < TARGET_MEGABYTES_A_THREAD,
        ),
    ];
    for (figure, is_met) in &verdicts {
        println!("{figure}: {}", if *is_met { "met" } else { "MISSED" });
    }
    ExitCode::from(u8::from(verdicts.iter().any(|(_, is_met)| !is_met)))
}

/// Measures beside an analysis, and a level-10 game with each of these clocks.
fn in_crowd<T>(server: &Server, clocks: &[Option<u64>], stay: Duration, measure: impl FnOnce() -> T) -> T {
    let (began, is_measured) = (Instant::now(), AtomicBool::new(false));
    let is_over =
        || is_measured.load(Relaxed) && began.elapsed() >= stay || began.elapsed() > support::PATIENCE;
    thread::scope(|scope| {
        let analysis = scope.spawn(|| analyse(server, is_over));
        let games: Vec<_> = clocks
            .iter()
            .map(|&clock| (clock, scope.spawn(move || spar(server, 10, clock, |_| is_over()))))
            .collect();
        eventually(|| (server.get("/healthz").ok()["searches"] == clocks.len() + 1).then_some(()));
        let measured = measure();
        is_measured.store(true, Relaxed);
        for (clock, game) in games {
            report(10, clock, game.join().unwrap());
        }
        println!("  the analysis got to depth {}", analysis.join().unwrap());
        measured
    })
}

/// Keeps an analysis going, and gives the depth that it reached in time.
fn analyse(server: &Server, is_over: impl Fn() -> bool) -> u64 {
    let mut depth = 0;
    while !is_over() {
        let request = server.post("/api/analysis", json!({"variant": "hitpoint", "movetime_ms": 60_000}));
        let lines = BufReader::new(request.old_style().open().unwrap()).lines().map(Result::unwrap);
        for line in lines.take_while(|_| !is_over()).filter(|line| line.starts_with('{')) {
            depth = depth.max(line.parse::<support::Value>().unwrap()["depth"].as_u64().unwrap());
        }
    }
    depth
}

struct Answers {
    median: Duration,
    longest: Duration,
}

fn report(level: u8, clock: Option<u64>, mut answers: Vec<Duration>) -> Answers {
    answers.sort();
    let (moves, median, longest) = (answers.len(), answers[answers.len() / 2], answers[answers.len() - 1]);
    let clock = clock.map_or("untimed".into(), |ms| format!("with {:?}", Duration::from_millis(ms)));
    println!("  level {level} {clock}: {moves} answers, median {median:.1?}, longest {longest:.1?}");
    Answers { median, longest }
}

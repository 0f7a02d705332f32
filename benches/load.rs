//! Many live games on one real server, over loopback, beside many more that sleep with deadlines: how long a move
//! takes to reach the opponent, and what that costs the server.

mod process;
mod sparring;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/server/support/mod.rs"]
mod support;

use std::{
    process::ExitCode,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use clap::Parser;
use futures_util::{SinkExt, StreamExt};
use hpchess_rules::{Game, Move, Ruleset, Variant};
use process::{cpu_time, peak_megabytes};
use support::{Seat, Server, copy_game, eventually, json};
use tokio::{
    net::TcpStream,
    task::JoinSet,
    time::{Instant, sleep_until, timeout},
};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

const MOVE_INTERVAL: Duration = Duration::from_secs(2);
const DEADLINES_A_SECOND: u32 = 20;
const LONGEST_RUN_S: u32 = 1200;
const TARGET_P99: Duration = Duration::from_millis(50);
const TARGET_MEGABYTES: f64 = 400.0;

#[derive(Parser)]
struct Args {
    /// Games between two people, each with a clock and two sockets
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..=9000))]
    games: u32,
    /// Games with days for each move, which nobody has open. Twenty more reach their deadlines each second
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    sleeping: u32,
    /// How long to measure for
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(2..=600))]
    seconds: u32,
    /// Plies played at full speed first, since a long game takes more memory
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(..=300))]
    head_start: u32,
    /// Games against level 10 to run as well, in each of which the engine is always to move
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=500))]
    engine_games: u32,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

type Socket = WebSocketStream<TcpStream>;

/// Both sides of a game, with its moves chosen beforehand.
struct Pair {
    sockets: [Socket; 2],
    script: Vec<Move>,
    ply: usize,
}

impl Pair {
    async fn open([white, black]: [Seat; 2], script: Vec<Move>) -> Pair {
        Pair { sockets: [connect(&white).await, connect(&black).await], script, ply: 0 }
    }

    /// Plays the next move, and gives the time until the opponent had it.
    async fn play(&mut self) -> Duration {
        let (ply, mv) = (self.ply, self.script[self.ply]);
        self.ply += 1;
        self.command(ply % 2, format!(r#"{{"type":"move","ply":{ply},"revision":0,"move":"{mv}"}}"#)).await
    }

    async fn command(&mut self, side: usize, command: String) -> Duration {
        let sent = Instant::now();
        self.sockets[side].send(Message::text(command)).await.unwrap();
        expect(&mut self.sockets[1 - side], r#"{"type":"update""#).await;
        let delay = sent.elapsed();
        expect(&mut self.sockets[side], r#"{"type":"ack""#).await;
        delay
    }
}

async fn connect(seat: &Seat) -> Socket {
    let stream = TcpStream::connect(seat.address).await.unwrap();
    stream.set_nodelay(true).unwrap();
    let url = format!("ws://{}{}", seat.address, seat.path("/socket"));
    let config = WebSocketConfig::default().read_buffer_size(16 * 1024);
    let (mut socket, _) = client_async_with_config(url, stream, Some(config)).await.unwrap();
    socket.send(Message::text(json!({"type": "hello", "token": seat.token}).to_string())).await.unwrap();
    expect(&mut socket, r#"{"type":"game""#).await;
    socket
}

/// Reads on to a message that begins this way. Parsing it would take the cores from the server.
async fn expect(socket: &mut Socket, beginning: &str) {
    loop {
        let message = timeout(support::PATIENCE, socket.next()).await.unwrap().unwrap().unwrap();
        let Message::Text(text) = message else { continue };
        assert!(!text.starts_with(r#"{"type":"error""#), "{text}");
        if text.starts_with(beginning) {
            return;
        }
    }
}

/// Random legal moves that do not end the game.
fn script(variant: Variant, plies: usize, random: &mut fastrand::Rng) -> Vec<Move> {
    let mut game = Game::new(Ruleset::builtin(variant));
    while game.moves().len() < plies {
        let moves = game.position().legal_moves();
        game.play(moves[random.usize(..moves.len())]).unwrap();
        if game.outcome().is_some() {
            (0..random.usize(1..20)).for_each(|_| _ = game.undo());
        }
    }
    game.moves().to_vec()
}

fn add_sleeping_games(server: &mut Server, count: u32) {
    let [model, _] = server.under_way(json!({"days_per_move": 14}));
    server.kill();
    let due = format!("n * 1000 / {DEADLINES_A_SECOND}");
    let changes = format!("due_ms = {due}, turn_began_ms = {due} - initial_ms");
    // With enough to spare that as many as were asked for are left at the end.
    copy_game(&server.database(), &model.id, count + DEADLINES_A_SECOND * LONGEST_RUN_S, &changes);
    server.revive();
}

fn count(server: &Server, sql: &str) -> u32 {
    rusqlite::Connection::open(server.database()).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
}

async fn seat_everyone(server: &Server, args: &Args) -> Vec<Pair> {
    let mut random = fastrand::Rng::with_seed(1);
    let (head_start, plies) = (args.head_start, (args.head_start + args.seconds / 2) as usize);
    let games: Vec<_> = (Variant::ALL.iter().cycle().take(args.games as usize))
        .map(|&variant| {
            let clock = json!({"initial_ms": 3_600_000, "increment_ms": 2000});
            (
                server.friends(json!({"variant": variant.name(), "clock": clock})),
                script(variant, plies, &mut random),
            )
        })
        .collect();
    let mut pairs = Vec::new();
    for (seats, script) in games {
        pairs.push(Pair::open(seats, script).await);
    }
    for _ in 0..head_start {
        for some in pairs.chunks_mut(200) {
            futures_util::future::join_all(some.iter_mut().map(Pair::play)).await;
        }
    }
    pairs
}

/// Each game moves at its own random point in the interval.
async fn measure(pairs: Vec<Pair>, moves_each: u32) -> (Vec<Pair>, Vec<Duration>) {
    let (start, mut random) = (Instant::now(), fastrand::Rng::with_seed(2));
    let games = pairs.into_iter().map(|mut pair| {
        let first = start + MOVE_INTERVAL.mul_f64(random.f64());
        async move {
            let mut delays = Vec::new();
            for turn in 0..moves_each {
                sleep_until(first + MOVE_INTERVAL * turn).await;
                delays.push(pair.play().await);
            }
            (pair, delays)
        }
    });
    let (pairs, delays): (Vec<_>, Vec<_>) = JoinSet::from_iter(games).join_all().await.into_iter().unzip();
    (pairs, delays.concat())
}

fn main() -> ExitCode {
    let args = Args::parse();
    rlimit::increase_nofile_limit(19_000).unwrap();
    // The system's temporary folder may be in memory, where a sync costs nothing.
    let mut server = Server::inside(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), &[]);
    add_sleeping_games(&mut server, args.sleeping);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let pairs = runtime.block_on(seat_everyone(&server, &args));
    let health = || server.get("/healthz").ok();
    println!("{} games at ply {}, over {} sockets", pairs.len(), args.head_start, health()["sockets"]);

    let (stop, cpu_before, start) = (AtomicBool::new(false), cpu_time(&server), Instant::now());
    let (mut pairs, p99) = std::thread::scope(|scope| {
        let (server, stop) = (&server, &stop);
        let spar = move |clock| sparring::spar(server, 10, clock, |_| stop.load(Ordering::Relaxed)).len();
        let clocks = [Some(300_000), None].into_iter().cycle().take(args.engine_games as usize);
        let crowd: Vec<_> = clocks.map(|clock| scope.spawn(move || spar(clock))).collect();
        let (pairs, delays) = runtime.block_on(measure(pairs, args.seconds / 2));
        let p99 = report(delays, start.elapsed(), cpu_time(server) - cpu_before);
        stop.store(true, Ordering::Relaxed);
        let engine_moves: usize = crowd.into_iter().map(|game| game.join().unwrap()).sum();
        println!("engine: {engine_moves} moves in {} games", args.engine_games);
        (pairs, p99)
    });
    let megabytes = peak_megabytes(&server);
    println!("server's peak resident memory: {megabytes:.0} MB");
    let sleeping = count(&server, "SELECT count(*) FROM games WHERE reason IS NULL AND due_ms IS NOT NULL");
    let late =
        count(&server, "SELECT count(*) FROM games, uptime WHERE reason IS NULL AND due_ms < ms - 5000");
    let ended = count(&server, "SELECT count(*) FROM games WHERE reason = 'time'");
    println!("{sleeping} games sleep, {ended} have ended at their deadlines, and {late} are over 5 s late");

    let resignations = pairs.iter_mut().map(|pair| pair.command(0, json!({"type": "resign"}).to_string()));
    runtime.block_on(futures_util::future::join_all(resignations));
    drop(pairs);
    let left = Instant::now();
    // Those that end at their deadlines stay for up to half a minute too.
    eventually(|| {
        (health()["games_in_memory"].as_u64()? <= u64::from(30 * DEADLINES_A_SECOND)).then_some(())
    });
    println!("the live games were out of memory {:.0?} after their players left", left.elapsed());

    let is_met = p99 < TARGET_P99 && megabytes < TARGET_MEGABYTES && sleeping >= args.sleeping && late == 0;
    let verdict = if is_met { "met" } else { "MISSED" };
    println!("targets of p99 under {TARGET_P99:?} and memory under {TARGET_MEGABYTES} MB: {verdict}");
    ExitCode::from(u8::from(!is_met))
}

/// Prints the delays, and gives their 99th percentile.
fn report(mut delays: Vec<Duration>, elapsed: Duration, cpu: Duration) -> Duration {
    delays.sort();
    let moves = delays.len();
    let [p50, p90, p99, p999, max] =
        [500, 900, 990, 999, 1000].map(|per_mille| delays[(moves - 1) * per_mille / 1000]);
    println!(
        "{moves} moves in {elapsed:.1?}, with {:.0?} of the server's CPU time for each",
        cpu / moves as u32
    );
    println!(
        "move to opponent: p50 {p50:.1?}, p90 {p90:.1?}, p99 {p99:.1?}, p99.9 {p999:.1?}, max {max:.1?}"
    );
    p99
}

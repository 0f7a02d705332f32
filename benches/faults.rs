//! One real server on loopback, killed under load and then beset by clients that stall. A fault is a panic.

#[allow(dead_code, reason = "the other benchmark uses the rest")]
mod process;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/server/support/mod.rs"]
mod support;

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Instant,
};

use clap::Parser;
use support::{Seat, Server, Socket, eventually, json, kill_under_load, passes};

const TARGET_MEGABYTES: f64 = 400.0;
/// Together they ask for several times that much.
const VISITORS: u8 = 8;
const REQUESTS_EACH: usize = 30;

#[derive(Parser)]
struct Args {
    /// How often to kill the server while it is under load
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=1000))]
    kills: u16,
    /// Games that are played at full speed meanwhile
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u16).range(1..=500))]
    games: u16,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let args = Args::parse();
    // The system's temporary folder may be in memory, where a sync costs nothing.
    let mut server = Server::inside(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), &[]);
    let tally = kill_under_load(&mut server, args.kills.into(), args.games.into());
    println!(
        "{} kills under the load of {} games lost nothing acknowledged: {tally:?}",
        args.kills, args.games
    );
    flood(Server::start());
    stall(Server::behind_proxy());
}

fn stall(mut server: Server) {
    let long = server.long_game(9990);
    let whole_length = long.get("").send().body.len();
    let mut unread = Vec::new();
    for visitor in 1..=VISITORS {
        unread.extend(ask_without_reading(&server, &long, &format!("192.0.2.{visitor}")));
    }
    let [white, black] = server.friends(json!({"variant": "battle"}));
    let (began, _silent_player) = (Instant::now(), white.socket());
    for (ply, mv) in passes(20).into_iter().enumerate() {
        [&white, &black][ply % 2].play(ply, mv).ok();
    }
    eventually(|| (server.get("/healthz").ok()["sockets"] == 0).then_some(()));
    println!("a player who answered no ping was dropped after {:.0?}", began.elapsed());
    assert_eq!(black.socket().0.next("presence")["white"], false);

    let megabytes = process::peak_megabytes(&server);
    println!(
        "{} clients that never read a game of {:.1} MB took the server to {megabytes:.0} MB",
        unread.len(),
        whole_length as f64 / 1e6
    );
    assert!(megabytes < TARGET_MEGABYTES);
    for mut stream in unread {
        let mut rest = Vec::new();
        let _ = stream.read_to_end(&mut rest);
        assert!(rest.len() < whole_length, "a client that never read was kept");
    }
    long.get("").ok();
}

/// Sends 100 MB of pings and reads no pong, from loopback, which no rate holds back.
fn flood(server: Server) {
    let (mut socket, _) = server.local_game("battle").watch();
    let before = process::peak_megabytes(&server);
    let pings = [&[0x89, 0x80 | 125][..], &[0; 4 + 125]].concat().repeat(8000);
    for _ in 0..100 {
        socket.0.get_mut().write_all(&pings).unwrap();
    }
    let growth = process::peak_megabytes(&server) - before;
    println!("100 MB of pings whose pongs were never read took {growth:.1} MB");
    assert!(growth < 10.0);
}

/// Asks for a long game by both roads, and reads just enough to know that the server has answered.
fn ask_without_reading(server: &Server, game: &Seat, visitor: &str) -> Vec<TcpStream> {
    let ask = |number: usize| {
        let mut stream = if number.is_multiple_of(2) {
            game.get("").header("x-forwarded-for", visitor).open().unwrap()
        } else {
            let mut socket = Socket::open(server.address, &game.id, &[("x-forwarded-for", visitor)]).unwrap();
            socket.send(json!({"type": "hello"}));
            socket.0.into_inner()
        };
        stream.read_exact(&mut [0]).unwrap();
        stream
    };
    (0..REQUESTS_EACH).map(ask).collect()
}

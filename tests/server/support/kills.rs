//! Kills a server while people play, and holds what it comes back with against what they were told.

use std::{
    sync::atomic::{AtomicUsize, Ordering},
    thread,
    time::Duration,
};

use fastrand::Rng;
use hpchess_rules::{Game, Ruleset, Variant};
use tokio_tungstenite::tungstenite::Message;

use super::{Seat, Server, Socket, Value, eventually, json};

/// The commands that the server acknowledged, and the fate of those that a kill left unanswered.
#[derive(Debug, Default)]
pub struct Tally {
    pub moves: usize,
    pub takebacks: usize,
    pub unanswered_and_stored: usize,
    pub unanswered_and_dropped: usize,
}

/// One game, as its player knows it.
struct Player {
    seat: Seat,
    acknowledged: Game,
    /// The game if the command that is on its way takes effect.
    hoped: Option<Game>,
    random: Rng,
    moves: usize,
    takebacks: usize,
}

impl Player {
    fn new(server: &Server, number: usize) -> Player {
        let variant = Variant::ALL[number / 2 % Variant::ALL.len()];
        let clock = json!({"initial_ms": 3_600_000});
        Player {
            seat: server.create(json!({"variant": variant.name(), "opponent": "local", "clock": clock})),
            acknowledged: Game::new(Ruleset::builtin(variant)),
            hoped: None,
            random: Rng::with_seed(number as u64),
            moves: 0,
            takebacks: 0,
        }
    }

    /// Plays as fast as it can until the server dies or the game ends, and calls `on_ack` after each command.
    fn play(&mut self, mut socket: Option<Socket>, mut on_ack: impl FnMut()) {
        while self.acknowledged.outcome().is_none() {
            let mut hoped = self.acknowledged.clone();
            let (ply, moves) = (hoped.moves().len(), hoped.position().legal_moves());
            let takes_back = self.random.u8(..20) == 0 && hoped.undo().is_some();
            let command = if takes_back {
                json!({"type": "offer", "offer": "takeback"})
            } else {
                let mv = moves[self.random.usize(..moves.len())];
                hoped.play(mv).unwrap();
                json!({"type": "move", "ply": ply, "move": mv.to_string()})
            };
            if self.ask(socket.as_mut(), command).is_none() {
                self.hoped = Some(hoped);
                return;
            }
            self.acknowledged = hoped;
            *(if takes_back { &mut self.takebacks } else { &mut self.moves }) += 1;
            on_ack();
        }
    }

    /// On a socket, the update is the first that anyone hears of a change, so it counts as the answer.
    fn ask(&self, socket: Option<&mut Socket>, command: Value) -> Option<()> {
        let Some(Socket(socket)) = socket else {
            let reply = self.seat.post("/actions", command).try_send().ok()?;
            assert_eq!(reply.status, 200, "{}", reply.body);
            return Some(());
        };
        socket.send(Message::text(command.to_string())).ok()?;
        loop {
            let Message::Text(text) = socket.read().ok()? else { continue };
            assert!(!text.starts_with(r#"{"type":"error""#), "{text}");
            if text.starts_with(r#"{"type":"update""#) {
                return Some(());
            }
        }
    }

    fn check(&mut self, server: &Server, tally: &mut Tally) {
        self.seat = self.seat.at(server);
        let stored = self.seat.get(&format!("?history_from={}", u32::MAX)).ok();
        let is_stored = |game: &Game| {
            stored["moves"] == Value::from_iter(game.moves().iter().map(ToString::to_string))
                && stored["reason"] == json!(game.outcome().map(|outcome| outcome.reason.name()))
        };
        match self.hoped.take() {
            Some(hoped) if is_stored(&hoped) => {
                self.acknowledged = hoped;
                tally.unanswered_and_stored += 1;
            }
            Some(_) => tally.unanswered_and_dropped += 1,
            None => {}
        }
        assert!(is_stored(&self.acknowledged), "{:?} came back as {stored}", self.acknowledged.moves());
    }
}

/// Half of the games go over sockets, and every third kill is followed by one more while the server starts.
pub fn kill_under_load(server: &mut Server, kills: usize, games: usize) -> Tally {
    let (mut tally, mut random) = (Tally::default(), Rng::with_seed(1));
    let (mut players, mut finished) = (Vec::<Player>::new(), Vec::new());
    for kill in 0..kills {
        finished.extend(players.extract_if(.., |player| player.acknowledged.outcome().is_some()));
        while players.len() < games {
            players.push(Player::new(server, players.len() + finished.len()));
        }
        let sockets: Vec<_> = (0..games).map(|n| (n % 2 == 0).then(|| players[n].seat.socket().0)).collect();
        let under_way = &AtomicUsize::new(0);
        thread::scope(|scope| {
            for (player, socket) in players.iter_mut().zip(sockets) {
                let mut first = 1;
                let on_ack = move || _ = under_way.fetch_add(std::mem::take(&mut first), Ordering::SeqCst);
                scope.spawn(move || player.play(socket, on_ack));
            }
            eventually(|| (under_way.load(Ordering::SeqCst) == games).then_some(()));
            thread::sleep(Duration::from_micros(random.u64(..200_000)));
            server.kill();
        });
        if kill % 3 == 0 {
            server.revive_briefly(Duration::from_micros(random.u64(..30_000)));
        }
        server.revive();
        players.iter_mut().for_each(|player| player.check(server, &mut tally));
    }

    for mut player in players.into_iter().chain(finished) {
        player.check(server, &mut tally);
        tally.moves += player.moves;
        tally.takebacks += player.takebacks;
    }
    let database = rusqlite::Connection::open(server.database()).unwrap();
    let verdict: String = database.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok");
    tally
}

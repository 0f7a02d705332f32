use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    net::SocketAddr,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::Duration,
};

use tempfile::TempDir;

use super::{Request, Seat, Value, eventually, json, passes, text};

const PROGRAM: &str = env!("CARGO_BIN_EXE_hpchess");

/// A running server with a folder of its own, on any free port.
pub struct Server {
    pub address: SocketAddr,
    pub child: Child,
    pub folder: TempDir,
    flags: Vec<String>,
}

impl Server {
    pub fn start() -> Server {
        Server::with(&[])
    }

    pub fn with(flags: &[&str]) -> Server {
        Server::inside(TempDir::new().unwrap(), flags)
    }

    /// Holds loopback to the limits for each client, and takes a visitor's address from `X-Forwarded-For`.
    pub fn behind_proxy() -> Server {
        Server::with(&["--proxy", "127.0.0.1"])
    }

    /// With a clock that a test can move on.
    pub fn with_clock() -> Server {
        Server::with(&["--skip-time", "0"])
    }

    pub fn skip(&mut self, seconds: u32) {
        // A server answers once it has woken its games. The time that one takes to load is on no clock, so it would miss a skip.
        self.get("/healthz").ok();
        writeln!(self.child.stdin.as_mut().unwrap(), "{seconds}").unwrap();
        let mut lines = BufReader::new(self.child.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "skipped"));
        self.skip_while_down(seconds);
    }

    pub fn skip_while_down(&mut self, seconds: u32) {
        let ahead = self.flags.iter().position(|flag| flag == "--skip-time").unwrap() + 1;
        self.flags[ahead] = (self.flags[ahead].parse::<u32>().unwrap() + seconds).to_string();
    }

    pub fn inside(folder: TempDir, flags: &[&str]) -> Server {
        let flags: Vec<String> = flags.iter().map(|&flag| flag.into()).collect();
        let (child, address) = launch(folder.path(), &flags);
        Server { address, child, folder, flags }
    }

    /// As `kill -9`.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    /// Starts again after it was killed, and is killed so long after, wherever it has got to.
    pub fn revive_briefly(&mut self, time: Duration) {
        self.revive_until(|_| std::thread::sleep(time));
    }

    /// The same, once `wait` has ended.
    pub fn revive_until(&mut self, wait: impl FnOnce(&Server)) {
        self.child = spawn(self.folder.path(), &self.flags);
        wait(self);
        self.kill();
    }

    /// Starts again after it was killed, on another port.
    pub fn revive(&mut self) {
        (self.child, self.address) = launch(self.folder.path(), &self.flags);
    }

    /// As `systemctl stop`.
    #[cfg(unix)]
    pub fn ask_to_stop(&self) {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&self.child), Signal::TERM).unwrap();
    }

    #[cfg(unix)]
    pub fn wait_for_exit(&mut self) -> std::process::ExitStatus {
        eventually(|| self.child.try_wait().unwrap())
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("games.db")
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    pub fn get(&self, path: &str) -> Request {
        self.ask("GET", path)
    }

    pub fn ask(&self, method: &str, path: &str) -> Request {
        Request::new(self.address, method, path, "")
    }

    /// The files that a page's HTML names.
    pub fn assets_of(&self, page: &str) -> Vec<String> {
        let html = self.get(page).send().body;
        html.split(['"', '#']).filter(|text| text.starts_with("/assets/")).map(String::from).collect()
    }

    pub fn post(&self, path: &str, body: impl ToString) -> Request {
        Request::new(self.address, "POST", path, body)
    }

    /// The host's seat in a new game.
    pub fn create(&self, game: Value) -> Seat {
        Seat::from_json(self, &self.post("/api/games", game).ok())
    }

    pub fn local_game(&self, variant: &str) -> Seat {
        self.create(json!({"variant": variant, "opponent": "local"}))
    }

    /// A move that needs one of the engine's threads, on so short a clock that it is made at once.
    pub fn await_engine_move(&self) {
        let clock = json!({"initial_ms": 1000});
        let game =
            json!({"variant": "battle", "opponent": "engine", "level": 10, "color": "black", "clock": clock});
        self.create(game).game_when(|game| game["ply"] == 1);
    }

    /// A local BattleChess game of passes. They go straight into the database, which takes a restart.
    pub fn long_game(&mut self, plies: usize) -> Seat {
        // Each ply's FEN is long too.
        let fen = format!("4k3/{}4K3", format!("{}/", "q(9w)".repeat(8)).repeat(6));
        let seat = self.create(json!({"variant": "battle", "opponent": "local", "fen": fen}));
        self.kill();
        let mut database = rusqlite::Connection::open(self.database()).unwrap();
        let transaction = database.transaction().unwrap();
        for (ply, mv) in (0_u32..).zip(passes(plies)) {
            transaction
                .execute("INSERT INTO moves (game, ply, uci) VALUES (?, ?, ?)", (&seat.id, ply, mv))
                .unwrap();
        }
        transaction.commit().unwrap();
        self.revive();
        seat.at(self)
    }

    /// A game's summary. It comes from the database alone, so asking does not wake the game.
    pub fn summary(&self, id: &str) -> Value {
        self.get(&format!("/api/games?ids={id}")).ok()["games"][0].take()
    }

    /// A game between friends in which both have moved, and White is to move.
    pub fn under_way(&self, clock: Value) -> [Seat; 2] {
        let [white, black] = self.friends(json!({"variant": "battle", "clock": clock}));
        white.play(0, "e4").ok();
        black.play(1, "e5").ok();
        [white, black]
    }

    /// The host's seat and the guest's.
    pub fn friends(&self, mut game: Value) -> [Seat; 2] {
        game["opponent"] = "friend".into();
        let created = self.post("/api/games", game).ok();
        let join = format!("/api/games/{}/join", text(&created["id"]));
        let joined = self.post(&join, json!({"invite": created["invite"], "name": "Guest"})).ok();
        [created, joined].map(|answer| Seat::from_json(self, &answer))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// What a server says when it will not start.
pub fn refusal_to_start(database: &Path, listen: &str) -> String {
    let mut command = assert_cmd::Command::new(PROGRAM);
    command.args(["serve", "--listen", listen, "--db"]).arg(database).timeout(super::PATIENCE);
    String::from_utf8_lossy(&command.assert().code(1).get_output().stderr).into()
}

fn spawn(folder: &Path, flags: &[String]) -> Child {
    let mut command = Command::new(PROGRAM);
    let log = File::options().create(true).append(true).open(folder.join("log")).unwrap();
    command.args(["serve", "--listen", "0", "--db", "games.db"]).args(flags);
    if !flags.iter().any(|flag| flag == "--engine-threads") {
        command.args(["--engine-threads", "1"]);
    }
    command.current_dir(folder).env("NO_COLOR", "1").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log);
    command.spawn().unwrap()
}

fn launch(folder: &Path, flags: &[String]) -> (Child, SocketAddr) {
    let mut child = spawn(folder, flags);
    let mut banner = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut banner).unwrap();
    let address = banner.trim().strip_prefix("hpchess is at http://");
    let address = address.unwrap_or_else(|| panic!("{:?}", fs::read_to_string(folder.join("log"))));
    (child, address.parse().unwrap())
}

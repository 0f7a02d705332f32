//! The commands, and the state that they change.

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    time::Duration,
};

use hpchess_rules::{Game, Ruleset, perft};

use super::{
    Failure,
    go::{self, Go},
    input::{first_word, quoted, split_at_word},
    options::{self, DEFAULT_VARIANT, Setting},
    output::Output,
    worker::Worker,
};
use crate::{Clock, Engine, Level, Request, bench};

const COMMANDS: &str = "uci, isready, setoption, ucinewgame, position, go, stop, d, bench, quit";

pub(super) struct Session<'a, W> {
    output: &'a Output<W>,
    worker: Worker,
    game: Game,
    loaded: Option<Ruleset>,
    hash_megabytes: usize,
    multi_pv: usize,
    level: Level,
    overhead: Duration,
}

impl<'a, W: Write> Session<'a, W> {
    pub(super) fn new(output: &'a Output<W>, worker: Worker) -> Session<'a, W> {
        Session {
            output,
            worker,
            game: Game::new(Ruleset::builtin(DEFAULT_VARIANT)),
            loaded: None,
            hash_megabytes: Engine::DEFAULT_HASH_MEGABYTES,
            multi_pv: 1,
            level: Level::MAX,
            overhead: Clock::DEFAULT_OVERHEAD,
        }
    }

    pub(super) fn obey(&mut self, line: &str) -> Result<(), Failure> {
        let (command, rest) = first_word(line);
        match command.to_ascii_lowercase().as_str() {
            "uci" => self.identify()?,
            "isready" => self.output.line("readyok")?,
            "setoption" => self.set(options::parse(rest, self.loaded.as_ref())?)?,
            "ucinewgame" => self.renew_engine(self.hash_megabytes)?,
            "position" => self.game = parse_position(rest, self.game.ruleset())?,
            "go" => self.go(rest)?,
            "stop" => self.worker.stop(),
            "d" => self.output.game(&self.game)?,
            "bench" => self.output.line(self.output.with(|writer| bench(writer))?)?,
            "help" => self.output.line(format_args!("info string the commands are {COMMANDS}"))?,
            "quit" => return Err(Failure::Quit),
            "" | "debug" | "register" | "ponderhit" => {}
            _ => return Err(format!("unknown command {}: try {COMMANDS}", quoted(command)).into()),
        }
        Ok(())
    }

    pub(super) fn wind_down(self) -> io::Result<()> {
        self.worker.wind_down()
    }

    fn identify(&self) -> io::Result<()> {
        self.output.line(format_args!(
            "id name hpchess {}\nid author the hpchess project\n{}\nuciok",
            env!("CARGO_PKG_VERSION"),
            options::declarations(self.loaded.as_ref())
        ))
    }

    fn set(&mut self, setting: Setting) -> Result<(), String> {
        match setting {
            Setting::Variant(ruleset) => self.select(ruleset),
            Setting::VariantPath(loaded) => {
                // Loading the ruleset in play again brings in the changes to its file.
                if let Some(ruleset) = loaded.clone().filter(|new| new.name() == self.game.ruleset().name()) {
                    self.select(ruleset);
                }
                self.loaded = loaded;
            }
            Setting::Hash(megabytes) => self.renew_engine(megabytes)?,
            Setting::ClearHash => self.renew_engine(self.hash_megabytes)?,
            Setting::MultiPv(lines) => self.multi_pv = lines,
            Setting::SkillLevel(level) => self.level = level,
            Setting::MoveOverhead(overhead) => self.overhead = overhead,
        }
        Ok(())
    }

    fn select(&mut self, ruleset: Ruleset) {
        if ruleset != *self.game.ruleset() {
            self.game = Game::new(ruleset);
        }
    }

    fn renew_engine(&mut self, megabytes: usize) -> Result<(), String> {
        let mut engine = Engine::new();
        if !engine.set_hash_megabytes(megabytes) {
            return Err(format!("there is no memory for a hash table of {megabytes} MB"));
        }
        self.hash_megabytes = megabytes;
        self.worker.replace_engine(engine);
        Ok(())
    }

    fn go(&mut self, text: &str) -> Result<(), Failure> {
        // A lower level would otherwise make the same mistakes in every game.
        let seed = if self.level < Level::MAX { RandomState::new().hash_one(()) } else { 0 };
        let request = Request::default().level(self.level).multi_pv(self.multi_pv).seed(seed);
        match go::parse(text, self.game.position(), request, self.overhead)? {
            Go::Perft(depth) => self.divide(depth)?,
            Go::Search { request, infinite } => self.worker.search(self.game.clone(), request, infinite)?,
        }
        Ok(())
    }

    fn divide(&self, depth: u32) -> io::Result<()> {
        let Some(below) = depth.checked_sub(1) else {
            return self.output.line("Nodes searched: 1");
        };
        let mut total = 0;
        for mv in self.game.position().legal_moves() {
            let mut child = *self.game.position();
            child.play_unchecked(mv);
            let count = perft(&child, below);
            self.output.line(format_args!("{mv}: {count}"))?;
            total += count;
        }
        self.output.line(format_args!("Nodes searched: {total}"))
    }
}

/// Reads the words after `position`.
fn parse_position(text: &str, ruleset: &Ruleset) -> Result<Game, String> {
    let (start, moves) = split_at_word(text, "moves");
    let (kind, fen) = first_word(start);
    let mut game = match kind.to_ascii_lowercase().as_str() {
        "startpos" if fen.is_empty() => Game::new(ruleset.clone()),
        "fen" => Game::from_fen(ruleset.clone(), fen).map_err(|error| format!("bad FEN: {error}"))?,
        _ => return Err("the form is: position startpos|fen FEN [moves MOVE...]".into()),
    };
    for (ply, text) in (1..).zip(moves.split_whitespace()) {
        let played = game.position().parse_uci(text).and_then(|mv| game.play(mv));
        played.map_err(|error| format!("move {ply} of the list, {}: {error}", quoted(text)))?;
    }
    Ok(game)
}

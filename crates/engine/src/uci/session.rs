//! The commands, and the state that they change.

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    time::Duration,
};

use hpchess_rules::{Game, Ruleset};

use super::{
    Failure,
    go::{self, Go},
    input::{Line, first_word, quoted, split_at_word, split_before},
    options::{self, DEFAULT_STRENGTH, DEFAULT_VARIANT, Setting},
    output::Output,
    refusals::Refusals,
    worker::Worker,
};
use crate::{Clock, Engine, Evaluation, Level, Network, Request, Strength, bench, table::Table};

const COMMANDS: &str = "uci, isready, setoption, ucinewgame, position, go, stop, ponderhit, d, bench, quit";
/// Those that are obeyed even after unknown words, as the protocol asks.
const STANDARD_COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];

pub(super) struct Session<'a, W> {
    output: &'a Output<W>,
    worker: Worker,
    game: Game,
    refusals: Refusals,
    loaded: Option<Ruleset>,
    network: Option<Network>,
    uses_network: bool,
    ponders: bool,
    has_table: bool,
    threads: usize,
    multi_pv: usize,
    level: Level,
    /// Whether `elo` stands in place of `level`.
    limits_strength: bool,
    elo: Strength,
    overhead: Duration,
}

impl<'a, W: Write> Session<'a, W> {
    pub(super) fn new(output: &'a Output<W>, worker: Worker) -> Session<'a, W> {
        Session {
            output,
            worker,
            game: Game::new(Ruleset::builtin(DEFAULT_VARIANT)),
            refusals: Refusals::default(),
            loaded: None,
            network: None,
            uses_network: true,
            ponders: false,
            has_table: false,
            threads: 1,
            multi_pv: 1,
            level: Level::MAX,
            limits_strength: false,
            elo: DEFAULT_STRENGTH,
            overhead: Clock::DEFAULT_OVERHEAD,
        }
    }

    pub(super) fn hear(&mut self, line: Line) -> Result<(), Failure> {
        let Some(fault) = line.fault else { return self.obey(&line.text) };
        self.refusals.position |= first_word(&line.text).0.eq_ignore_ascii_case("position");
        self.output.error(&fault)?;
        Err(Failure::NoCommand)
    }

    fn obey(&mut self, line: &str) -> Result<(), Failure> {
        let (command, rest) = first_word(line);
        match command.to_ascii_lowercase().as_str() {
            "uci" => self.identify()?,
            "isready" => {
                self.get_ready()?;
                self.output.reply("readyok")?;
            }
            "setoption" => self.set_option(rest)?,
            "ucinewgame" => self.worker.changes.clear = true,
            "position" => {
                let game = parse_position(rest, self.game.ruleset());
                self.refusals.position = game.is_err();
                self.game = game?;
            }
            "go" => self.go(rest)?,
            "stop" => self.worker.stop(),
            "ponderhit" => self.worker.ponderhit(),
            "d" => self.output.game(&self.game)?,
            "bench" => self.output.reply(self.output.with(|writer| bench(writer))?)?,
            "help" => self.output.reply(format_args!("info string the commands are {COMMANDS}"))?,
            "quit" => {
                self.worker.stop_searches();
                return Err(Failure::Quit);
            }
            "debug" | "register" => {}
            "" => return Err(Failure::NoCommand),
            _ => {
                self.output.error(&format!("unknown command {}: try {COMMANDS}", quoted(command)))?;
                self.obey(split_before(rest, &STANDARD_COMMANDS).1)?;
            }
        }
        Ok(())
    }

    pub(super) fn wind_down(self) -> io::Result<()> {
        self.worker.wind_down()
    }

    fn identify(&self) -> io::Result<()> {
        self.output.reply(format_args!(
            "id name hpchess {}\nid author the hpchess project\n{}\nuciok",
            env!("CARGO_PKG_VERSION"),
            options::declarations(self.loaded.as_ref())
        ))
    }

    fn set_option(&mut self, text: &str) -> Result<(), Failure> {
        let (name, value) = options::split(text)?;
        let setting = options::parse(name, value, self.loaded.as_ref());
        match name.to_ascii_lowercase().as_str() {
            "uci_variant" => self.refusals.variant = setting.is_err(),
            "variantpath" => self.refusals.variant_path = setting.is_err(),
            _ => {}
        }
        match setting? {
            Setting::Variant(ruleset) => self.select(ruleset)?,
            Setting::VariantPath(loaded) => {
                // Loading the ruleset in play again brings in the changes to its file.
                if let Some(ruleset) = loaded.clone().filter(|new| new.name() == self.game.ruleset().name()) {
                    self.select(ruleset)?;
                }
                self.loaded = loaded;
            }
            Setting::EvalFile(Some(network)) if !network.fits(self.game.ruleset()) => {
                return Err(format!("{}: set UCI_Variant first", self.mismatch(&network)).into());
            }
            Setting::EvalFile(network) => self.choose_evaluation(network, self.uses_network),
            Setting::UseNetwork(uses_network) => self.choose_evaluation(self.network.clone(), uses_network),
            Setting::Ponder(ponders) => self.ponders = ponders,
            Setting::Threads(threads) => self.threads = threads,
            Setting::Hash(megabytes) => self.make_table(megabytes)?,
            Setting::ClearHash => self.worker.changes.clear = true,
            Setting::MultiPv(lines) => self.multi_pv = lines,
            Setting::SkillLevel(level) => self.level = level,
            Setting::LimitStrength(limits) => self.limits_strength = limits,
            Setting::Elo(elo) => self.elo = elo,
            Setting::MoveOverhead(overhead) => self.overhead = overhead,
        }
        Ok(())
    }

    /// The default table is made as late as the protocol allows, since `Hash` often asks for another first.
    fn get_ready(&mut self) -> io::Result<()> {
        if self.has_table {
            return Ok(());
        }
        self.make_table(Engine::DEFAULT_HASH_MEGABYTES).or_else(|why| self.output.error(&why))
    }

    fn make_table(&mut self, megabytes: usize) -> Result<(), String> {
        let refusal = || format!("there is no memory for a hash table of {megabytes} MB");
        self.worker.changes.table = Some(Table::new(megabytes).ok_or_else(refusal)?);
        self.has_table = true;
        Ok(())
    }

    fn select(&mut self, ruleset: Ruleset) -> io::Result<()> {
        if ruleset == *self.game.ruleset() {
            return Ok(());
        }
        (self.game, self.refusals.position) = (Game::new(ruleset), false);
        match self.network.as_ref().filter(|network| !network.fits(self.game.ruleset())) {
            Some(network) => {
                self.output.reply(format_args!("info string {}: it is not used", self.mismatch(network)))
            }
            None => Ok(()),
        }
    }

    fn mismatch(&self, network: &Network) -> String {
        let name = |ruleset: &Ruleset| format!("{} ({:016x})", ruleset.name(), ruleset.fingerprint());
        format!(
            "EvalFile is a network for {}, not for {}",
            name(network.ruleset()),
            name(self.game.ruleset())
        )
    }

    fn choose_evaluation(&mut self, network: Option<Network>, uses_network: bool) {
        let with_network = || network.clone().map_or(Evaluation::Standard, Evaluation::Network);
        self.worker.changes.evaluation =
            Some(if uses_network { with_network() } else { Evaluation::HandWritten });
        (self.network, self.uses_network) = (network, uses_network);
    }

    fn go(&mut self, text: &str) -> Result<(), Failure> {
        let strength = if self.limits_strength { self.elo } else { self.level.into() };
        // A lower level would otherwise make the same mistakes in every game.
        let seed = if strength < Strength::MAX { RandomState::new().hash_one(()) } else { 0 };
        let request =
            Request::default().strength(strength).multi_pv(self.multi_pv).threads(self.threads).seed(seed);
        let (go, complaint) = go::parse(text, self.game.position(), request, self.overhead)?;
        complaint.map_or(Ok(()), |complaint| self.output.error(&complaint))?;
        let refused = self.refusals.standing(self.game.ruleset());
        if let Some(name) = refused {
            self.output.error(&format!("there is no game to search, since the last {name} was refused"))?;
        }
        match go {
            Go::Perft(_) if refused.is_some() => {}
            Go::Perft(depth) => {
                self.output.begin_count();
                self.worker.count(*self.game.position(), depth)?;
            }
            Go::Search(search) => {
                self.get_ready()?;
                self.worker.search(refused.is_none().then(|| self.game.clone()), *search, self.ponders)?;
            }
        }
        Ok(())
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

//! The turns of a game, and what each line at the prompt does.

mod commands;

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    time::Duration,
};

use anstream::AutoStream;
use anyhow::{Context, Result, bail, ensure};
use hpchess_engine::{Engine, Evaluation, Request, Strength};
use hpchess_rules::{
    Color, Game, Move, MoveErrorKind, Outcome, Reason,
    pgn::{MAX_PLIES, Record},
};
use hpchess_site::table::has_deadlocked;

use super::{Args, command::Command, forecast, keeper::Keeper, prompt::Prompt, seats::Seats};
use crate::{
    flags::Threads,
    view::{self, ALARM, BOLD, Board, DIM, Look, NOTICE, hang, printable, rules},
};

/// The rows that the primer, a move, the board and the prompt fill.
const GREETING_ROWS: usize = 30;
/// Piped input that does nothing for this many lines is no game, and may never end.
const MAX_IDLE_LINES: usize = 1000;

pub struct Session {
    game: Game,
    seats: Seats,
    engine: Engine,
    movetime: Duration,
    seed: u64,
    keeper: Keeper,
    prompt: Prompt,
    out: AutoStream<io::Stdout>,
    look: Look,
    flipped: bool,
    /// A move that kills the player's own king, and waits for their word.
    unconfirmed: Option<Move>,
    /// The moves that have been told in words already.
    told: usize,
    needs_board: bool,
    /// The engine has just proved that neither side can win, and has yet to say so.
    is_deadlocked: bool,
    is_leaving: bool,
}

impl Session {
    pub fn new(
        args: &Args,
        record: &Record,
        evaluation: Evaluation,
        keeper: Keeper,
        prompt: Prompt,
    ) -> Session {
        let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let seats = Seats::new(args, record, seed);
        let mut engine = Engine::new();
        engine.set_evaluation(evaluation);
        Session {
            game: record.game().clone(),
            seats,
            engine,
            movetime: Duration::from_millis(args.movetime),
            seed,
            keeper,
            prompt,
            out: view::stdout(),
            look: Look::of_stdout(args.ascii),
            flipped: seats.engine == Some(Color::White),
            unconfirmed: None,
            told: record.game().moves().len().saturating_sub(1),
            needs_board: true,
            is_deadlocked: false,
            is_leaving: false,
        }
    }

    pub fn run(mut self, record: &Record) -> Result<()> {
        self.keeper.update(&self.game, self.seats);
        let Some(mut line) = self.greet(record)? else { return Ok(()) };
        self.stop_if_full()?;
        self.reply()?;
        let mut idle_lines = 0;
        loop {
            let obeyed = self.obey(&line);
            let is_idle = (obeyed.is_err() || line.is_empty()) && !self.prompt.is_terminal();
            idle_lines = if is_idle { idle_lines + 1 } else { 0 };
            ensure!(idle_lines <= MAX_IDLE_LINES, "{MAX_IDLE_LINES} lines in a row held no move or command");
            // If the output is what failed, this write fails too and ends the game.
            if let Err(refusal) = obeyed {
                writeln!(self.out, "{NOTICE}{}{NOTICE:#}", hang("", &printable(&format!("{refusal:#}"))))?;
            }
            if self.is_leaving {
                return Ok(());
            }
            self.reply()?;
            self.show()?;
            let Some(next) = self.read()? else { return Ok(()) };
            line = next;
        }
    }

    /// Introduces the game. Returns whatever the player typed meanwhile, or none if they left.
    fn greet(&mut self, record: &Record) -> Result<Option<String>> {
        let is_new = self.game.moves().is_empty();
        if is_new {
            rules::write_primer(&mut self.out, self.game.ruleset())?;
        } else {
            writeln!(self.out, "{BOLD}{}{BOLD:#}, resumed.", view::title(self.game.ruleset()))?;
            rules::write_byline(&mut self.out, self.game.ruleset())?;
        }
        if record.result() != self.game.result() {
            writeln!(
                self.out,
                "The file gives the result {}, but the board lets you play on.",
                record.result()
            )?;
        }
        writeln!(self.out, "Type {BOLD}moves{BOLD:#} to see yours, or {BOLD}help{BOLD:#}. Tab completes.")?;

        let board_would_hide_primer = is_new && view::screen().is_some_and(|(_, rows)| rows < GREETING_ROWS);
        if board_would_hide_primer && self.prompt.is_terminal() {
            return self.prompt.read("Press Enter to begin. ");
        }
        Ok(Some(String::new()))
    }

    fn read(&mut self) -> Result<Option<String>> {
        let position = self.game.position();
        let moves = if self.game.outcome().is_none() { position.legal_moves().to_vec() } else { Vec::new() };
        let spellings = moves.into_iter().flat_map(|mv| [position.san(mv), mv.to_string()]);
        self.prompt.offer(spellings.chain(Command::names()).collect());
        self.prompt.read(&match self.game.outcome() {
            Some(_) => "Game over> ".into(),
            None if self.unconfirmed.is_some() => "Play it anyway? [y/N] ".into(),
            None => format!("{} {}> ", view::move_number(position), position.turn()),
        })
    }

    /// Lets the engine move, if it is its turn.
    fn reply(&mut self) -> Result<()> {
        if self.game.outcome().is_none() && self.seats.engine == Some(self.game.position().turn()) {
            self.tell_moves()?;
            let mv = self.think(self.seats.skill.into())?;
            self.play(mv)?;
            let limit = Request::default().movetime(self.movetime);
            self.is_deadlocked = has_deadlocked(&mut self.engine, &self.game, &limit);
        }
        Ok(())
    }

    fn think(&mut self, strength: Strength) -> Result<Move> {
        let shows_progress = self.out.is_terminal() && self.look == Look::Figures;
        if shows_progress {
            write!(self.out, "{DIM}Thinking...{DIM:#}")?;
            self.out.flush()?;
        }
        let seed = self.seed.wrapping_add(self.game.moves().len() as u64);
        let cores = Threads::default().count();
        let request = Request::default().strength(strength).movetime(self.movetime).seed(seed).threads(cores);
        let analysis = self.engine.search(&self.game, &request);
        if shows_progress {
            write!(self.out, "\r           \r")?;
        }
        Ok(analysis.context("The engine found no move.")?.best_move())
    }

    fn play(&mut self, mv: Move) -> Result<()> {
        self.game.play(mv)?;
        self.stop_if_full()?;
        self.changed();
        Ok(())
    }

    /// A longer game could be saved, but never read again.
    fn stop_if_full(&mut self) -> Result<()> {
        if self.is_full() && self.game.outcome().is_none() {
            self.game.end(Outcome::undecided(Reason::PlyCap))?;
            writeln!(self.out, "A game may have at most {MAX_PLIES} plies.")?;
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.game.moves().len() >= MAX_PLIES
    }

    fn changed(&mut self) {
        self.needs_board = true;
        self.keeper.update(&self.game, self.seats);
    }

    fn tell_moves(&mut self) -> io::Result<()> {
        let plies = self.game.moves().len();
        let untold = std::mem::replace(&mut self.told, plies)..plies;
        untold.into_iter().try_for_each(|ply| writeln!(self.out, "{}", view::told_move(&self.game, ply)))
    }

    fn show(&mut self) -> io::Result<()> {
        if !std::mem::take(&mut self.needs_board) {
            return Ok(());
        }
        self.tell_moves()?;
        let (game, players) = (&self.game, &self.seats.names());
        let board = Board { game, ply: game.moves().len(), flipped: self.flipped, players, look: self.look };
        write!(self.out, "\n{board}")?;
        if let Some(outcome) = game.outcome() {
            writeln!(self.out, "{BOLD}{}{BOLD:#}", view::ending(outcome))?;
            writeln!(self.out, "You can still undo, save or quit.")?;
        } else if let Some(blow) = forecast::threat(game.position()) {
            let side = game.position().turn();
            let alarm = if game.ruleset().numbers().has_check() { "Check" } else { "Danger" };
            writeln!(self.out, "{ALARM}{alarm}: {side}'s king can be killed next move, by {blow}.{ALARM:#}")?;
        }
        if std::mem::take(&mut self.is_deadlocked) {
            let words = "The engine has proved that neither side can force a win. Type abandon to end the game, or play on.";
            writeln!(self.out, "{NOTICE}{}{NOTICE:#}", hang("", words))?;
        }
        Ok(())
    }

    /// Acts on a line. An error is a refusal, in words for the player.
    fn obey(&mut self, line: &str) -> Result<()> {
        if let Some(mv) = self.unconfirmed.take() {
            match line.to_lowercase().as_str() {
                "y" | "yes" => return self.play(mv),
                "" | "n" | "no" => bail!("Not played."),
                _ => writeln!(self.out, "Not played.")?,
            }
        }
        match Command::parse(line) {
            Some((command, argument)) => self.command(command, argument),
            None if line.is_empty() => Ok(()),
            None => self.attempt(line),
        }
    }

    fn attempt(&mut self, text: &str) -> Result<()> {
        self.ensure_in_play()?;
        let position = self.game.position();
        let mv = match self.game.parse_move(text) {
            Ok(mv) => mv,
            Err(error) if error.kind() == MoveErrorKind::Unreadable => {
                bail!("Not played: {error}. Type moves to list yours, or help for the commands.")
            }
            Err(error) => bail!("Not played: {error}."),
        };
        if forecast::kills_king(position, mv, position.turn()) {
            writeln!(
                self.out,
                "{ALARM}{} kills your own king, and loses the game.{ALARM:#}",
                position.san(mv)
            )?;
            self.unconfirmed = Some(mv);
            return Ok(());
        }
        self.play(mv)
    }

    fn ensure_in_play(&self) -> Result<()> {
        ensure!(self.game.outcome().is_none(), "The game is over. You can still undo, save or quit.");
        Ok(())
    }
}

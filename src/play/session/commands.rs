//! What each command does.

use std::{
    env,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use hpchess_engine::{Level, Strength};
use hpchess_rules::{Game, Outcome, Reason};
use hpchess_site::table::Skill;

use super::Session;
use crate::{
    play::{
        command::{self, Command},
        forecast,
    },
    view::{self, BOLD, hang, rules},
};

impl Session {
    pub(super) fn command(&mut self, command: Command, argument: &str) -> Result<()> {
        ensure!(argument.is_empty() || command.takes_argument(), "That command takes nothing after it.");
        let argument = Some(argument).filter(|text| !text.is_empty());
        match command {
            Command::Moves => {
                self.ensure_in_play()?;
                let only = argument.map(str::parse).transpose()?;
                forecast::write_moves(&mut self.out, self.game.ruleset(), self.game.position(), only)?;
            }
            Command::Hint => self.hint()?,
            Command::Go => {
                self.ensure_in_play()?;
                let mv = self.think(self.seats.skill.into())?;
                self.play(mv)?;
            }
            Command::Undo => self.undo()?,
            Command::Pass => self.pass()?,
            Command::Board => self.needs_board = true,
            Command::Flip => (self.flipped, self.needs_board) = (!self.flipped, true),
            Command::History => self.history()?,
            Command::Fen => writeln!(self.out, "{}", self.game.position())?,
            Command::Level => self.level(argument)?,
            Command::Rules => rules::write_rules(&mut self.out, self.game.ruleset())?,
            Command::Save => {
                let whereabouts =
                    self.keeper.save(argument.map(typed_path).as_deref()).context("Not saved")?;
                write!(self.out, "{whereabouts}")?;
            }
            Command::Resign => self.end(Outcome::loss(self.game.position().turn(), Reason::Resignation))?,
            Command::Draw => {
                let engine_declines =
                    self.seats.engine.is_some() && self.game.ruleset().numbers().has_agreed_draw();
                ensure!(!engine_declines, "The engine plays on. You can resign, or abandon the game.");
                self.end(Outcome::draw(Reason::Agreement))?;
            }
            Command::Abandon => self.end(Outcome::undecided(Reason::Abandoned))?,
            Command::Quit => self.is_leaving = true,
            Command::Discard => {
                self.keeper.discard();
                self.is_leaving = true;
            }
            Command::Help => {
                command::write_help(&mut self.out)?;
                rules::write_notation(&mut self.out, self.game.ruleset())?;
            }
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        self.ensure_in_play()?;
        let mv = self.think(Strength::MAX)?;
        let position = self.game.position();
        let label = format!("Try {BOLD}{}{BOLD:#}: ", position.san(mv));
        Ok(writeln!(self.out, "{}", hang(&label, &view::narrate(self.game.ruleset(), position, mv)))?)
    }

    /// Takes back a declared ending, or else goes back to before a person's last move.
    fn undo(&mut self) -> Result<()> {
        let plies = self.game.moves().len();
        let is_declared = self.game.outcome().is_some_and(|outcome| !outcome.reason.follows_from_board());
        let keep = if is_declared && !self.is_full() {
            plies
        } else {
            let is_human = |&ply: &usize| Some(self.game.position_at(ply).turn()) != self.seats.engine;
            (0..plies).rfind(is_human).context("There is no move of yours to take back.")?
        };
        let undone: Vec<String> = (keep..plies).map(|ply| view::numbered_move(&self.game, ply)).collect();
        let mut game = Game::from_setup(self.game.ruleset().clone(), &self.game.start().into())?;
        self.game.moves()[..keep].iter().try_for_each(|&mv| game.play(mv).map(drop))?;
        (self.game, self.told) = (game, keep);
        self.changed();
        let undone = if undone.is_empty() { "the ending".into() } else { undone.join(" and ") };
        Ok(writeln!(self.out, "Took back {undone}.")?)
    }

    fn pass(&mut self) -> Result<()> {
        self.ensure_in_play()?;
        let position = self.game.position();
        let passes = |square| {
            position.piece_at(square).is_some_and(|it| position.numbers().passes(it.color(), it.role()))
        };
        let pass = position.legal_moves().into_iter().find(|mv| mv.facing().is_some() && passes(mv.from()));
        let could = position.by_color(position.turn()).into_iter().any(passes);
        ensure!(pass.is_some() || !could, "You cannot pass while in check.");
        let game = position.numbers().specialised().map_or(self.game.ruleset().title(), |game| game.title());
        self.play(pass.with_context(|| format!("There is no passing in {game}."))?)
    }

    fn history(&mut self) -> Result<()> {
        ensure!(!self.game.moves().is_empty(), "No move has been played yet.");
        self.told = 0;
        Ok(self.tell_moves()?)
    }

    fn level(&mut self, level: Option<&str>) -> Result<()> {
        if let Some(level) = level {
            let skill = level.parse().map(Skill::Level).ok().or(level.parse().map(Skill::Elo).ok());
            self.seats.skill = skill.with_context(|| {
                format!(
                    "a level is a whole number from 1 to 10, and an Elo from {} to {}",
                    Strength::MIN,
                    Strength::MAX
                )
            })?;
            self.keeper.update(&self.game, self.seats);
        }
        let most = self.seats.skill.elo().map_or(Level::MAX.get().into(), |_| Strength::MAX.elo());
        Ok(writeln!(self.out, "The engine plays at {} of {most}.", self.seats.skill)?)
    }

    fn end(&mut self, outcome: Outcome) -> Result<()> {
        self.ensure_in_play()?;
        self.game.end(outcome)?;
        self.changed();
        Ok(())
    }
}

/// A file's name as people type it where no shell helps: perhaps in quotes, perhaps from `~`.
fn typed_path(text: &str) -> PathBuf {
    let unquoted = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let path = Path::new(unquoted.unwrap_or(text));
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

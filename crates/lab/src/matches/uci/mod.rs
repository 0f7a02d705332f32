//! The referee's side of the Universal Chess Interface.

mod info;
mod link;
mod options;
mod process;
mod warden;

use std::{
    io::Write,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, bail, ensure};
use hpchess_rules::Ruleset;
pub(super) use info::Info;
use link::{Heard, Link, command_in};
use options::Declarations;
use tempfile::NamedTempFile;

use super::{
    Entrant, Kind, excerpt,
    forfeit::{Forfeit, Offence},
};

const VARIANT: &str = "UCI_Variant";
const VARIANT_PATH: &str = "VariantPath";
/// An engine that is out of time has this long to obey `stop`, or it has hung.
const STOP_WAIT: Duration = Duration::from_secs(2);

pub(super) struct Reply {
    pub(super) text: String,
    pub(super) used: Duration,
    pub(super) info: Info,
}

/// A running engine. After any [`Forfeit`] it is fit only to be dropped.
pub(super) struct Client {
    link: Link,
    pub(super) ruleset: Ruleset,
    timeout: Duration,
    has_put_off_registering: bool,
}

impl Client {
    /// Starts an engine with its options set. An error that is not a [`Forfeit`] is a fault in the terms.
    pub(super) fn start(entrant: &Entrant, ruleset: &Ruleset, timeout: Duration) -> anyhow::Result<Client> {
        let link = match &entrant.kind {
            Kind::Program { path, arguments } => Link::to_program(path, arguments).with_context(|| {
                let is_here = path.is_file() && path.parent() == Some(Path::new(""));
                format!(
                    "cannot run {path:?}{}",
                    if is_here { " (put ./ before a file of this folder)" } else { "" }
                )
            })?,
            _ => Link::to_ours()?,
        };
        let mut client = Client { link, ruleset: ruleset.clone(), timeout, has_put_off_registering: false };
        let mut declared = Declarations::default();
        client.ask("uci".into(), "uciok", |line| declared.note(line))?;
        // A greeting or a complaint about the defaults must not pass for the refusal of an option.
        client.ask("isready".into(), "readyok", |_| {})?;
        // The rules come first, since an option such as EvalFile must fit them.
        client.choose_rules(&declared, ruleset)?;
        for (name, value) in &entrant.options {
            let is_ours = [VARIANT, VARIANT_PATH].iter().any(|ours| ours.eq_ignore_ascii_case(name.trim()));
            ensure!(!is_ours, "{name} is set by --variant");
            client.set(&declared.command(name, value)?)?;
        }
        Ok(client)
    }

    fn choose_rules(&mut self, declared: &Declarations, ruleset: &Ruleset) -> anyhow::Result<()> {
        if !ruleset.is_builtin() {
            // It lasts only until the engine has read it, so that a killed match leaves none behind.
            let mut file = NamedTempFile::with_suffix(".toml").context("cannot make a temporary file")?;
            file.write_all(ruleset.to_toml().as_bytes())?;
            let load = declared.command(VARIANT_PATH, &file.path().to_string_lossy());
            self.set(&load.context("it cannot load a ruleset")?)?;
            // The name is not among those that it declared before it had the file.
            self.set(&format!("setoption name {VARIANT} value {}", ruleset.name()))
        } else if declared.has(VARIANT) {
            self.set(&declared.command(VARIANT, ruleset.name())?)
        } else {
            // An engine for one game has no need of the option.
            Ok(())
        }
    }

    fn set(&mut self, command: &str) -> anyhow::Result<()> {
        let mut refusal = None;
        self.ask(format!("{command}\nisready"), "readyok", |line| {
            let message = line.trim_start_matches("info string").trim_start().to_ascii_lowercase();
            if ["error", "no such option", "unknown", "invalid"].iter().any(|word| message.starts_with(word))
            {
                refusal.get_or_insert_with(|| excerpt(line));
            }
        })?;
        if let Some(refusal) = refusal {
            bail!("it refused {command:?}: {refusal}");
        }
        Ok(())
    }

    pub(super) fn new_game(&mut self) -> Result<(), Forfeit> {
        self.ask("ucinewgame\nisready".into(), "readyok", |_| {}).map(drop)
    }

    /// Sends `position` and `go`, and waits for a move for the time allowed, or else for the timeout.
    pub(super) fn search(&mut self, commands: String, allowed: Option<Duration>) -> Result<Reply, Forfeit> {
        let start = Instant::now();
        let heard = match allowed {
            Some(allowed) => self.ask_in_time(commands, start, allowed)?,
            None => self.ask(commands, "bestmove", |_| {})?,
        };
        let text = command_in(&heard.line).1.split(' ').next().unwrap_or_default().into();
        Ok(Reply { text, used: heard.at.saturating_duration_since(start), info: heard.info })
    }

    fn ask_in_time(&mut self, commands: String, start: Instant, allowed: Duration) -> Result<Heard, Forfeit> {
        self.link.send(commands);
        let deadline = start + allowed;
        let heard = match self.wait_for("bestmove", deadline, |_| {})? {
            Some(heard) if heard.at <= deadline => return Ok(heard),
            Some(late) => Some(late),
            None => {
                self.link.send("stop".into());
                self.wait_for("bestmove", Instant::now() + STOP_WAIT.min(self.timeout), |_| {})?
            }
        };
        Err(match heard {
            Some(late) => Offence::Time.because(format!("it took {:.1?} of {allowed:.1?}", late.at - start)),
            None => Offence::Hang.because(format!("no bestmove in {allowed:.1?}, nor after stop")),
        })
    }

    fn ask(&mut self, commands: String, answer: &str, note: impl FnMut(&str)) -> Result<Heard, Forfeit> {
        self.link.send(commands);
        let heard = self.wait_for(answer, Instant::now() + self.timeout, note)?;
        heard.ok_or_else(|| Offence::Hang.because(format!("no {answer} in {:?}", self.timeout)))
    }

    /// Shows `note` each line before the answer.
    fn wait_for(
        &mut self,
        answer: &str,
        deadline: Instant,
        mut note: impl FnMut(&str),
    ) -> Result<Option<Heard>, Forfeit> {
        while let Some(heard) = self.link.hear(deadline)? {
            match command_in(&heard.line) {
                (command, _) if command == answer => return Ok(Some(heard)),
                ("copyprotection", "error") => {
                    return Err(Offence::Crash.because("its copy protection failed"));
                }
                // The answer may bring the same complaint again.
                ("registration", "error") if !std::mem::replace(&mut self.has_put_off_registering, true) => {
                    self.link.send("register later".into());
                }
                _ => {}
            }
            if heard.at > deadline {
                break;
            }
            note(&heard.line);
        }
        Ok(None)
    }
}

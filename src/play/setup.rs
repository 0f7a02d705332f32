//! Finding the game to play: a new one, or one from a file.

use std::{io::Write, path::Path, time::SystemTime};

use anyhow::ensure;
use hpchess_rules::{GameResult, Ruleset, Variant, pgn::Record};

use super::{Args, keeper::Home, prompt::Prompt};
use crate::{
    input,
    view::{self, BOLD},
};

pub struct Start {
    pub record: Record,
    /// The file that the game came from, if it may be saved there again.
    pub home: Option<Home>,
}

/// The game that the arguments ask for, or none if the player leaves when asked to choose.
pub fn start(args: &Args, prompt: &mut Prompt) -> anyhow::Result<Option<Start>> {
    if let Some(path) = &args.file {
        return resume(path, args).map(Some);
    }
    let ruleset = match &args.variant {
        Some(ruleset) => Some(ruleset.clone()),
        None if prompt.is_terminal() => choose_game(prompt)?.map(Ruleset::builtin),
        None => Some(Ruleset::builtin(Variant::Hitpoint)),
    };
    let Some(ruleset) = ruleset else { return Ok(None) };
    let mut record = Record::new(input::new_game(ruleset, args.fen.as_deref())?);
    let now = humantime::format_rfc3339(SystemTime::now()).to_string();
    record.set_tag("Event", "Casual game")?;
    record.set_tag("Date", &now[.."YYYY-MM-DD".len()].replace('-', "."))?;
    Ok(Some(Start { record, home: None }))
}

fn choose_game(prompt: &mut Prompt) -> anyhow::Result<Option<Variant>> {
    let mut out = view::stdout();
    writeln!(out, "Welcome to chess with hit points. There are two games:\n")?;
    writeln!(out, "  1  {BOLD}Hit-point Chess{BOLD:#}  move, then hit or heal a neighbour")?;
    writeln!(
        out,
        "  2  {BOLD}BattleChess{BOLD:#}      pieces face a direction, and survivors strike back\n"
    )?;
    prompt.offer(Variant::ALL.iter().map(Variant::to_string).collect());
    while let Some(answer) = prompt.read("Which one? [1] ")? {
        let choice = match answer.to_lowercase().as_str() {
            "" | "1" | "h" => Ok(Variant::Hitpoint),
            "2" | "b" => Ok(Variant::Battle),
            "q" | "quit" | "exit" => break,
            name => name.parse(),
        };
        writeln!(out, "{}", if choice.is_ok() { "" } else { "Type 1 or 2." })?;
        if let Ok(variant) = choice {
            return Ok(Some(variant));
        }
    }
    Ok(None)
}

fn resume(path: &Path, args: &Args) -> anyhow::Result<Start> {
    let name = path.display();
    let names_a_game = name.to_string().parse::<Variant>().is_ok();
    ensure!(path.exists() || !names_a_game, "there is no saved game called {name}: try --variant {name}");

    let record = input::one_game(input::open(path)?, &name.to_string(), args.variant.clone(), args.game)?;

    // Writing back loses nothing only if the file is one unfinished game, exactly as we would write it.
    let home = Home { path: path.into(), text: record.to_string() };
    let is_unfinished = record.result() == GameResult::Undecided && record.reason().is_none();
    Ok(Start { home: (is_unfinished && home.is_untouched()).then_some(home), record })
}

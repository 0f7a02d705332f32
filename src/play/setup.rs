//! Finding the game to play: a new one, or one from a file.

use std::{io::Write, path::Path, time::SystemTime};

use anyhow::ensure;
use hpchess_rules::{GameResult, Preset, Ruleset, Variant, pgn::Record};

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
        None if prompt.is_terminal() => choose_game(prompt)?,
        None => Some(Ruleset::builtin(Variant::Hitpoint)),
    };
    let Some(ruleset) = ruleset else { return Ok(None) };
    let mut record = Record::new(input::new_game(ruleset, args.fen.as_deref())?);
    let now = humantime::format_rfc3339(SystemTime::now()).to_string();
    record.set_tag("Event", "Casual game")?;
    record.set_tag("Date", &now[.."YYYY-MM-DD".len()].replace('-', "."))?;
    Ok(Some(Start { record, home: None }))
}

fn choose_game(prompt: &mut Prompt) -> anyhow::Result<Option<Ruleset>> {
    let mut out = view::stdout();
    writeln!(out, "Welcome to chess with hit points. There are two games:\n")?;
    writeln!(out, "  1  {BOLD}Hit-point Chess{BOLD:#}  move, then hit or heal a neighbour")?;
    writeln!(out, "  2  {BOLD}BattleChess{BOLD:#}      pieces face a direction, and survivors strike back")?;
    writeln!(out, "\nThe presets change their numbers, or mix their rules:\n")?;
    let width = Preset::ALL.iter().map(|preset| preset.title().len()).max().unwrap_or(0);
    for (number, preset) in (Variant::ALL.len() + 1..).zip(Preset::ALL) {
        writeln!(out, "  {number}  {BOLD}{:width$}{BOLD:#}  {}", preset.title(), preset.description())?;
    }
    writeln!(
        out,
        "  {}  {BOLD}{:width$}{BOLD:#}  The orthodox game, with no hit points\n",
        offered().count(),
        "Chess"
    )?;
    prompt.offer(offered().map(String::from).collect());
    while let Some(answer) = prompt.read("Which one? [1] ")?.map(|answer| answer.to_lowercase()) {
        if matches!(answer.as_str(), "q" | "quit" | "exit") {
            break;
        }
        if let Some(ruleset) = chosen(&answer) {
            writeln!(out)?;
            return Ok(Some(ruleset));
        }
        writeln!(out, "Type a number from 1 to {}.", offered().count())?;
    }
    Ok(None)
}

/// The names on the menu, in its order.
fn offered() -> impl Iterator<Item = &'static str> {
    Variant::ALL
        .iter()
        .map(|game| game.name())
        .chain(Preset::ALL.iter().map(Preset::name))
        .chain([Variant::Chess.name()])
}

fn chosen(answer: &str) -> Option<Ruleset> {
    let name = match (answer, answer.parse::<usize>()) {
        ("" | "h", _) => Variant::Hitpoint.name(),
        ("b", _) => Variant::Battle.name(),
        (_, Ok(number)) => offered().nth(number.checked_sub(1)?)?,
        (name, _) => name,
    };
    Ruleset::named(name).ok()
}

fn resume(path: &Path, args: &Args) -> anyhow::Result<Start> {
    let name = path.display();
    let names_a_game = Ruleset::named(&name.to_string()).is_ok();
    ensure!(path.exists() || !names_a_game, "there is no saved game called {name}: try --variant {name}");

    let games = input::games(input::open(path)?, args.decoding, args.variant.clone());
    let record = input::one_game(games, &name.to_string(), args.game)?;

    // Writing back loses nothing only if the file is one unfinished game, exactly as we would write it.
    let home = Home { path: path.into(), text: record.to_string() };
    let is_unfinished = record.result() == GameResult::Undecided && record.reason().is_none();
    Ok(Start { home: (is_unfinished && home.is_untouched()).then_some(home), record })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_menu_takes_numbers_letters_and_names() {
        let name = |answer| chosen(answer).map(|ruleset| ruleset.name().to_owned()).unwrap_or_default();
        assert_eq!(["", "h", "2", "b"].map(name), ["hitpoint", "hitpoint", "battle", "battle"]);
        assert_eq!(["3", "4", "battle tuned"].map(name), ["hitpoint-quick", "battle-tuned", "battle-tuned"]);
        assert_eq!(["0", "99", "draughts"].map(name), [""; 3]);
    }
}

//! The routes of the games that a browser keeps. Each takes a game and gives it back changed, so that the worker holds
//! nothing that a crash could lose.

use std::time::Duration;

use hpchess_engine::time::Instant;
use hpchess_rules::Color;
use hpchess_site::{
    answers::pgn,
    error::{Code, Result},
    secret::GameId,
    table::{Change, Choice, Command, Name, NewGame, Opponent, Stamp, Stopwatch, Summary, Table},
    view::{self, GameView, SummaryView},
};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Answer,
    kept::{Kept, Place, away, damaged, here, time},
};

/// What only the browser knows.
#[derive(Deserialize)]
pub struct Moment {
    now_ms: i64,
    random: [u8; 13],
}

impl Moment {
    fn stamp(&self) -> Result<Stamp> {
        let [coin, id @ ..] = self.random;
        Ok(Stamp { id: GameId::from_random(id), created: time(self.now_ms)?, coin: coin % 2 == 1 })
    }
}

#[derive(Deserialize)]
pub struct Opening {
    game: NewGame,
    moment: Moment,
}

/// A friend needs no invitation: the first link that they open seats them.
pub fn open(Opening { game, moment }: Opening) -> Result<Answer> {
    let mut table = game.into_table(&here(), moment.stamp()?)?;
    if table.opponent() == Opponent::Friend {
        if table.time_control.is_some() {
            return Err(Code::BadRequest.because("clock: a game by link has none"));
        }
        if table.is_listed {
            return Err(Code::BadRequest.because("listed: open challenges need a server"));
        }
        table.join(Some(&here().invitation()), &away(), Name::default())?;
    }
    Answer::json(Kept::new(&table, 0, moment.now_ms))
}

#[derive(Deserialize)]
pub struct Visit {
    kept: Kept,
    moment: Moment,
    command: Option<Command>,
    choice: Option<Choice>,
    /// Whether the visitor has the game as it is kept, and needs only what changes.
    #[serde(default)]
    is_current: bool,
}

#[derive(Serialize)]
struct Visited {
    /// The games to keep: this one if it changed, and then its rematch.
    changed: Vec<Kept>,
    view: GameView,
    /// A command that is refused may still have found the flag fallen.
    refusal: Option<hpchess_site::error::Error>,
    is_engines_turn: bool,
    flag_in_ms: Option<u128>,
}

/// Looks at the clock, and then carries out the command or plays the engine's choice, if there is one.
pub fn visit(Visit { kept, moment, command, choice, is_current }: Visit) -> Result<Answer> {
    let (mut table, now) = (kept.table()?, Instant::now());
    // The engine is charged for its thinking alone, and it does not think while the page is closed.
    let is_charged = table.engine_to_move().is_none() || is_current;
    let used = if is_charged { moment.now_ms.saturating_sub(kept.turn_began_ms).max(0) } else { 0 };
    table.turn_time = Stopwatch::stopped_at(Duration::from_millis(used as u64));
    let (turn, sides) = (table.turn_id(), Kept::sides(&table)?);
    let has_flagged = table.is_overdue(now);
    if has_flagged {
        table.expire(now)?;
    }

    let mut next = table.clone();
    let change = match (&command, &choice) {
        (Some(command), _) => next.apply(sides, command, now),
        (_, Some(choice)) => next.play_choice(choice, now),
        (None, None) => Ok(Change::Nothing),
    };
    let rematch =
        matches!(change, Ok(Change::Rematch)).then(|| next.open_rematch(moment.stamp()?)).transpose()?;
    let is_made = matches!(change, Ok(Change::Made | Change::Rematch));
    if is_made {
        table = next;
    }

    let mut changed = Vec::new();
    if is_made || has_flagged {
        let turn_began_ms = if table.turn_id() == turn { kept.turn_began_ms } else { moment.now_ms };
        let mut later = Kept::new(&table, kept.changes.saturating_add(1), moment.now_ms);
        later.turn_began_ms = turn_began_ms;
        changed.push(later);
    }
    changed.extend(rematch.map(|table| Kept::new(&table, 0, moment.now_ms)));
    table.turn_time.start(now);
    Answer::json(Visited {
        changed,
        view: if is_current {
            GameView::update(&table, turn.0, now)
        } else {
            GameView::whole(&table, sides, now)
        },
        refusal: change.err(),
        is_engines_turn: table.engine_to_move().is_some(),
        flag_in_ms: table.deadline().map(|flag| flag.saturating_duration_since(now).as_millis()),
    })
}

#[derive(Deserialize)]
pub struct Receipt {
    /// As the friend's browser keeps it.
    sent: Kept,
    kept: Option<Kept>,
    name: Name,
    moment: Moment,
}

/// Answers with the game to keep, or null if the link holds nothing new.
pub fn receive(Receipt { mut sent, kept, name, moment }: Receipt) -> Result<Answer> {
    let places = sent.players.each_ref().map(|player| player.place);
    let guest = match places {
        _ if sent.clock.is_some() || sent.rematch.is_some() => None,
        [Place::Away, Place::Here] => Some(0),
        [Place::Here, Place::Away] => Some(1),
        _ => None,
    };
    let guest = guest.ok_or_else(|| damaged("it is not a game between friends"))?;
    (sent.players[guest].place, sent.players[1 - guest].place) = (Place::Here, Place::Away);
    if sent.players[guest].name.0.is_none() {
        sent.players[guest].name = name;
    }
    // Written afresh, so that it compares with ours however the link spells it.
    let mut sent = Kept::new(&sent.table()?, sent.changes, moment.now_ms);
    let Some(kept) = kept else { return Answer::json(sent) };

    let is_same_game = (&kept.ruleset, &kept.fen) == (&sent.ruleset, &sent.fen)
        && kept.players.iter().any(|player| player.place == Place::Away)
        && kept.moves.iter().zip(&sent.moves).all(|(ours, theirs)| ours == theirs);
    if !is_same_game {
        return Err(Code::Refused
            .because("that link has other moves than the game in this browser, which is shown instead"));
    }
    let progress = |game: &Kept| (game.ending.is_some(), game.moves.len(), game.changes);
    if kept.ending.is_some() || progress(&sent) <= progress(&kept) {
        return Answer::json(());
    }
    // One's own link, from another device, does not change sides.
    for (ours, theirs) in kept.players.into_iter().zip(&mut sent.players) {
        theirs.place = ours.place;
        theirs.name = if ours.name.0.is_some() { ours.name } else { theirs.name.clone() };
    }
    sent.changes = sent.changes.max(kept.changes.saturating_add(1));
    Answer::json(sent)
}

/// A game that cannot be read has its error in its place.
pub fn list(games: Vec<Value>) -> Result<Answer> {
    let entry = |game: Value| {
        let kept: Kept = serde_json::from_value(game).map_err(damaged)?;
        let table = kept.table()?;
        let colors: Vec<&str> = Kept::sides(&table)?.colors().map(Color::name).collect();
        let mut entry = json!(SummaryView::new(summary(table, time(kept.updated_ms)?)));
        entry["colors"] = json!(colors);
        Ok(entry)
    };
    let entries: Vec<Result<Value>> = games.into_iter().map(entry).collect();
    Answer::json(
        entries.into_iter().map(|entry| entry.unwrap_or_else(|error| json!(error))).collect::<Value>(),
    )
}

fn summary(table: Table, updated: Timestamp) -> Summary {
    Summary {
        updated,
        ruleset: table.game.ruleset().clone(),
        position: *table.game.position(),
        plies: table.ply() as u32,
        outcome: table.game.outcome(),
        id: table.id,
        seats: table.seats,
        time_control: table.time_control,
        is_listed: false,
        turn_time: Duration::ZERO,
        offer: table.offer,
        rematch: table.rematch,
    }
}

#[derive(Deserialize)]
pub struct Export {
    kept: Kept,
    site: String,
}

pub fn pgn(Export { kept, site }: Export) -> Result<Answer> {
    Answer::text(pgn::MEDIA_TYPE, view::record(&kept.table()?, &site).to_string())
}

//! Setting a table for a new game.

use hpchess_rules::Game;
use serde::Deserialize;

use super::{AskedClock, Name, Opponent, Player, Seat, Skill, Stopwatch, Table, TimeControl};
use crate::{
    error::{Code, Result},
    secret::{GameId, Token},
    setup::Setup,
};

/// The body of `POST /api/games`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    #[serde(flatten)]
    setup: Setup,
    opponent: Opponent,
    level: Option<i64>,
    elo: Option<u64>,
    #[serde(default)]
    color: ColorChoice,
    #[serde(default)]
    name: Name,
    clock: Option<AskedClock>,
    #[serde(default)]
    listed: bool,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum ColorChoice {
    #[default]
    White,
    Black,
    Random,
}

/// What the host gives a new game.
#[derive(Clone, Debug)]
pub struct Stamp {
    pub id: GameId,
    pub created: jiff::Timestamp,
    /// Decides a colour that is left to chance.
    pub coin: bool,
}

impl NewGame {
    /// The table, with its host seated under `token`.
    pub fn into_table(self, token: &Token, stamp: Stamp) -> Result<Table> {
        let game = self.setup.game()?;
        if let Some(outcome) = game.outcome() {
            let ending = outcome.describe();
            return Err(
                Code::BadRequest.because(format!("fen: the game would be over before it began. {ending}"))
            );
        }
        if self.listed && self.opponent != Opponent::Friend {
            return Err(Code::BadRequest.because("listed: only a game against a friend has a seat to offer"));
        }
        let host = Seat { player: Player::Person(token.hash()), name: self.name };
        let guest = match self.opponent {
            Opponent::Local => host.player,
            Opponent::Friend => Player::Invited(token.invitation().hash()),
            Opponent::Engine => Player::Engine(Skill::asked(self.level, self.elo)?),
        };
        let mut seats = [host, Seat { player: guest, name: Name::default() }];
        match self.color {
            ColorChoice::White => {}
            ColorChoice::Black => seats.reverse(),
            ColorChoice::Random => seats.rotate_left(stamp.coin.into()),
        }
        let time_control = self.clock.map(AskedClock::checked).transpose()?;
        Ok(Table { is_listed: self.listed, ..Table::new(stamp, game, seats, time_control) })
    }
}

impl Table {
    pub fn new(
        Stamp { id, created, .. }: Stamp,
        game: Game,
        seats: [Seat; 2],
        time_control: Option<TimeControl>,
    ) -> Table {
        Table {
            id,
            created,
            game,
            seats,
            time_control,
            is_listed: false,
            times: Vec::new(),
            final_time: None,
            revision: 0,
            offer: None,
            last_offer: None,
            rematch: None,
            turn_time: Stopwatch::default(),
            attendance: Default::default(),
            engine_waits: false,
            engine_would_draw: false,
        }
    }

    /// Sets the table for an agreed [rematch](super::Change::Rematch). The players' tokens hold their new seats too.
    pub fn open_rematch(&mut self, stamp: Stamp) -> Result<Table> {
        let game = Game::from_setup(self.game.ruleset().clone(), &self.game.start().into());
        let game = game.map_err(|error| Code::Internal.because(error))?;
        let [white, black] = self.seats.clone();
        self.rematch = Some(stamp.id.clone());
        Ok(Table::new(stamp, game, [black, white], self.time_control))
    }
}

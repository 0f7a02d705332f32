use std::time::Duration;

use anyhow::Context;
use fastrand::Rng;
use hpchess_rules::{Position, Ruleset};

use super::{
    Entrant, Kind, Terms,
    forfeit::Forfeit,
    uci::{Client, Info, Reply},
};

/// An entrant at one board. Its engine is started when it is needed, and kept until the rules change.
pub(super) struct Seat<'a> {
    pub(super) entrant: &'a Entrant,
    terms: &'a Terms,
    client: Option<Client>,
}

impl<'a> Seat<'a> {
    pub(super) fn pair(terms: &'a Terms) -> [Seat<'a>; 2] {
        terms.entrants.each_ref().map(|entrant| Seat { entrant, terms, client: None })
    }

    /// Gets ready for a game, or forfeits it. An error is a fault in the terms.
    pub(super) fn prepare(&mut self, ruleset: &Ruleset) -> anyhow::Result<Option<Forfeit>> {
        self.client.take_if(|client| client.ruleset != *ruleset);
        if self.client.is_none() && !matches!(self.entrant.kind, Kind::Reference(_)) {
            match Client::start(self.entrant, ruleset, self.terms.timeout) {
                Ok(client) => self.client = Some(client),
                Err(error) => return error.downcast().map(Some).context(self.entrant.name.clone()),
            }
        }
        Ok(self.client.as_mut().and_then(|client| client.new_game().err()))
    }

    /// An engine answers the commands, and a reference player looks at the position.
    pub(super) fn reply(
        &mut self,
        position: &Position,
        commands: String,
        allowed: Option<Duration>,
        rng: &mut Rng,
    ) -> Result<Reply, Forfeit> {
        if let Kind::Reference(reference) = self.entrant.kind {
            let text = reference.choose(position, rng).to_string();
            return Ok(Reply { text, used: Duration::ZERO, info: Info::default() });
        }
        self.client.as_mut().expect("the seat is prepared").search(commands, allowed)
    }

    /// Ends the engine, so that the next game has a fresh one.
    pub(super) fn dismiss(&mut self) {
        self.client = None;
    }
}

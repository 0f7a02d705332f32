use hpchess_rules::Position;
use serde::Serialize;

use super::{Text, ruleset::RulesetName};
use crate::{
    secret::GameId,
    table::{Name, Table, TimeControl},
};

/// A line in the list of open challenges. Every visitor asks for that often, so it only names the rules.
#[derive(Debug, Serialize)]
pub struct ChallengeView {
    id: GameId,
    name: Name,
    /// The empty seat.
    color: &'static str,
    variant: &'static str,
    ruleset: RulesetName,
    /// Unless it is the ruleset's.
    start_fen: Option<Text<Position>>,
    clock: Option<TimeControl>,
    created_ms: i64,
}

impl ChallengeView {
    pub fn new(table: &Table) -> Option<ChallengeView> {
        let (open, ruleset) = (table.open_seat().filter(|_| table.is_on_offer())?, table.game.ruleset());
        Some(ChallengeView {
            id: table.id.clone(),
            name: table.seat(!open).name.clone(),
            color: open.name(),
            variant: ruleset.variant().name(),
            ruleset: RulesetName::new(ruleset).shortened(),
            start_fen: Some(*table.game.start()).filter(|start| start != ruleset.start()).map(Text),
            clock: table.time_control,
            created_ms: table.created.as_millisecond(),
        })
    }
}

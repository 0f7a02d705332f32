use hpchess_rules::{Color, Game};

use crate::{
    Network,
    network::inputs::Features,
    strategy::{code, with_strategy},
};

/// How an [`Engine`](crate::Engine) judges the positions at the end of its search.
///
/// A network is used only under the rules that it was trained for, and in the two games with at most 16
/// pieces a side.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Evaluation {
    /// The engine's own networks in the two built-in games, and otherwise the hand-written evaluation.
    #[default]
    Standard,
    /// The hand-written evaluation always. It treats all rulesets alike, so it is the one to compare them with.
    HandWritten,
    /// This network under its own rules, and otherwise as [`Standard`](Evaluation::Standard).
    Network(Network),
}

impl Evaluation {
    pub(crate) fn network_for(&self, game: &Game) -> Option<&Network> {
        let most = with_strategy!(code(game.ruleset().numbers()), S => S::MAX_ARMY);
        if Color::ALL.iter().any(|&color| game.position().by_color(color).count() > most) {
            return None;
        }
        match self {
            Evaluation::HandWritten => None,
            Evaluation::Network(network) if network.fits(game.ruleset()) => Some(network),
            _ => Network::embedded(game.ruleset()),
        }
    }
}

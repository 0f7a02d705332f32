//! Whether one side of BattleChess, the *prey*, can hold out for ever against the other, the *hunter*.
//!
//! It is a safety game, solved on the fly and for all 4,096 placements of the kings at once. Whatever has not been looked at is
//! presumed safe. Each round follows a [`Defence`] into new formations, and then carries the losses found there back through the
//! [`Graph`]. A defence that meets nothing new is a strategy that never loses.

mod defence;
mod formation;
mod graph;
mod passage;
mod terms;

use defence::Defence;
use formation::Formation;
use graph::Graph;
use hpchess_rules::{Color, Position};
use terms::Terms;

use super::king_set::{HUNTER, PREY};

/// A perpetual threat that is larger than this is better proved as a fortress.
const MAX_PERPETUAL_BYTES: usize = 8 << 20;
/// A round may expand this many nodes, and half as many as have been.
const LEAST_ROUND: usize = 16;

/// What has been shown of a defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Finding {
    Held,
    Fallen,
    Unknown,
}

/// `may_go_on` is told how many bytes the proof has so far. The game must not be over.
pub fn defend(root: &Position, prey: Color, may_go_on: &dyn Fn(usize) -> bool) -> Finding {
    for terms in Terms::ladder(&Formation::of(root, !prey)) {
        let most = if terms == Terms::Perpetual { MAX_PERPETUAL_BYTES } else { usize::MAX };
        match solve(root, prey, terms, &|bytes| bytes <= most && may_go_on(bytes)) {
            Ok(_) => return Finding::Held,
            Err(Finding::Unknown) if terms != Terms::Perpetual => return Finding::Unknown,
            Err(_) => {}
        }
    }
    Finding::Fallen
}

/// A defence that holds, or why there is none.
fn solve<'a>(
    root: &'a Position,
    prey: Color,
    terms: Terms,
    may_go_on: &dyn Fn(usize) -> bool,
) -> Result<(Graph<'a>, Defence), Finding> {
    let kings = [!prey, prey].map(|color| root.king(color).expect("the game goes on"));
    let turn = if root.turn() == prey { PREY } else { HUNTER };
    let mut graph = Graph::new(root.numbers(), terms, Formation::of(root, !prey));
    let mut expanded = 0;
    while !graph.nodes[0].lost(turn).contains(kings) {
        let (mut defence, known) = (Defence::new(&graph, kings, turn), expanded);
        while let Some(id) = defence.next().filter(|_| expanded < known + known / 2 + LEAST_ROUND) {
            if !may_go_on(graph.bytes + defence.bytes) {
                return Err(Finding::Unknown);
            }
            if !graph.nodes[id].is_expanded() {
                graph.expand(id);
                expanded += 1;
            }
            defence.visit(&graph, id);
        }
        if expanded == known {
            return Ok((graph, defence));
        }
        graph.spread_losses(may_go_on).ok_or(Finding::Unknown)?;
    }
    Err(Finding::Fallen)
}

#[cfg(test)]
mod tests;

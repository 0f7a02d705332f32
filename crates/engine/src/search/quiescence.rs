//! Beyond the horizon: the side to move may settle for the evaluation, or make one of a few forcing attacks.

use hpchess_rules::Position;
use multiversion::multiversion;

use super::{
    Search,
    picker::Picker,
    tuning::{DELTA_MARGIN, QUIESCENCE_PLIES, QUIESCENCE_WIDTH},
};
use crate::{score::Value, strategy::Strategy};

/// Searches a position that has been entered already, and lies `beyond` plies past the horizon.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn quiesce<S: Strategy>(
    search: &mut Search<'_, S>,
    position: &Position,
    ply: usize,
    beyond: u32,
    mut alpha: Value,
    beta: Value,
) -> Value {
    let eval = search.evaluate(position, ply);
    if eval >= beta || beyond == QUIESCENCE_PLIES {
        return eval;
    }
    let targets = search.strategy.quiescence_targets(position, beyond);
    if targets.is_empty() {
        return eval;
    }

    let (is_pv, enemy_king) = (beta - alpha > 1, position.king(!position.turn()));
    let mut width = QUIESCENCE_WIDTH.get(beyond as usize).copied().unwrap_or(1);
    let mut best = eval;
    alpha = alpha.max(eval);
    let mut picker = Picker::forcing(search, position, ply, targets);
    while let Some(attack) = picker.next(search, position) {
        let is_hopeless = eval + attack.gain + DELTA_MARGIN <= alpha && attack.mv.target() != enemy_king;
        if is_hopeless || search.overlooks(attack.mv) {
            continue;
        }
        let mut child = *position;
        search.play(position, &mut child, ply, attack.mv);
        let value = -match search.enter(&child, ply + 1) {
            Some(value) => value,
            None => quiesce(search, &child, ply + 1, beyond + 1, -beta, -alpha),
        };
        best = best.max(value);
        if value > alpha {
            alpha = value;
            if is_pv {
                search.extend_pv(ply, attack.mv);
            }
        }
        width -= 1;
        if alpha >= beta || width == 0 || search.budget.is_spent() {
            break;
        }
    }
    picker.release(search.candidates);
    best
}

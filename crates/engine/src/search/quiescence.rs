//! Beyond the horizon: the side to move may settle for the evaluation, or make one of a few forcing attacks.

use hpchess_rules::{Position, Selection};
use multiversion::multiversion;

use super::{
    Search,
    tuning::{NARROW_QUIESCENCE_PLIES, QUIESCENCE_PLIES},
};
use crate::{
    score::{MAX_EVAL, Value},
    strategy::Strategy,
    table::{Bound, Entry},
};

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
    let (key, is_pv) = (Search::<S>::table_key(position), beta - alpha > 1);
    // Evaluating first gives the table's slot time to arrive.
    let eval = search.evaluate(position, ply);
    let known = search.table.probe(key, ply);
    if let Some(entry) = known.filter(|entry| !is_pv && entry.settles(alpha, beta)) {
        return entry.value;
    }
    let estimate = known.map_or(eval, |entry| entry.refine(eval));
    if estimate >= beta || beyond == QUIESCENCE_PLIES {
        return estimate;
    }
    let targets = search.strategy.quiescence_targets(position, beyond);
    if targets.is_empty() {
        return estimate;
    }

    let (enemy_king, mut searched) = (position.king(!position.turn()), 0);
    let mut found =
        Entry { mv: known.and_then(|entry| entry.mv), value: estimate, depth: 0, bound: Bound::Upper };
    alpha = alpha.max(estimate);
    let strategy = search.strategy;
    let attacks = &mut search.frames[ply].candidates;
    attacks.clear();
    attacks.generate::<S::Rules>(
        position,
        &[Selection::attacks_on(targets)],
        #[inline(always)]
        |mv| {
            let gain = strategy.gain(position, mv);
            (gain, strategy.is_forcing(position, mv, gain))
        },
        // Killing the king comes first, however little its last HP was worth.
        #[inline(always)]
        |mv, gain| 8 * (gain + Value::from(mv.target() == enemy_king) * MAX_EVAL),
    );
    let width = if beyond < NARROW_QUIESCENCE_PLIES { search.tuning.quiescence_width } else { 1 };
    let mut child = None;
    while let Some(attack) = search.frames[ply].candidates.take_best(i32::MIN) {
        if search.overlooks(position, attack.mv) {
            continue;
        }
        #[allow(
            clippy::unnecessary_lazy_evaluations,
            reason = "a copy costs more than a closure that is not called"
        )]
        let child = child.get_or_insert_with(|| *position);
        search.play(position, child, ply, attack.mv);
        let value = -match search.enter(child, ply + 1) {
            Some(value) => value,
            None => quiesce(search, child, ply + 1, beyond + 1, -beta, -alpha),
        };
        searched += 1;
        found.value = found.value.max(value);
        if value > alpha {
            (alpha, found.mv) = (value, Some(attack.mv));
            if is_pv {
                search.extend_pv(ply, attack.mv);
            }
        }
        if alpha >= beta || searched == width || search.budget.is_spent() {
            break;
        }
    }
    if searched > 0 && !search.budget.is_spent() {
        search.table.store(
            key,
            ply,
            Entry { bound: if alpha >= beta { Bound::Lower } else { Bound::Upper }, ..found },
        );
    }
    found.value
}

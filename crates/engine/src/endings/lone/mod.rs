//! BattleChess with a king and a pawn, an officer or two officers against a bare king, solved when it is needed.
//!
//! Between equal kings, whether the officers can force a blow turns on the exact squares, and takes longer than a search
//! can see. A blow or a promotion cannot be undone, so it leads to a later *stage*, which is solved first.

mod formation;
mod spread;

use std::cmp::Ordering;

use formation::{Placement, Stage};
use hpchess_rules::{Move, Numbers, Position, Role};
use spread::{Solved, Spread};

use super::{
    after, can_stall,
    king_set::{HUNTER, PREY},
};
use crate::strategy::stand;

/// The most stages that an ending may have, and the most formations in them all. That is four stages with two
/// officers, which is enough if the bare king dies of its second blow. A formation takes 2 KB.
const MAX_STAGES: usize = 256;
const MAX_FORMATIONS: usize = 40_000;
/// The formations between looks at the clock.
const POLL_INTERVAL: usize = 64;
/// The memory is given back after this many searches that do not need it.
const PATIENCE: u32 = 200;

#[derive(Default)]
pub(crate) struct LoneSolver {
    numbers: Option<Numbers>,
    solved: Solved,
    /// The latest work, which may be unfinished.
    spread: Option<Spread>,
    unused: u32,
}

/// What perfect play makes of a position.
pub(crate) struct Verdict {
    /// For the side to move. `Equal` is that neither side can force a win.
    pub(crate) result: Ordering,
    /// Those that keep the result, and in a win those that bring the next stage nearest.
    pub(crate) moves: Vec<Move>,
}

impl LoneSolver {
    /// `None` if this is not such an ending, or if `may_go_on` stops the work, which a later call then carries on.
    pub(crate) fn judge(&mut self, root: &Position, may_go_on: &dyn Fn() -> bool) -> Option<Verdict> {
        let (placement, stages) = ending(root)?;
        self.make_room(root.numbers(), &stages);
        for task in stages.iter().flat_map(|stage| [PREY, HUNTER].map(|winner| (stage.clone(), winner))) {
            if !self.solved.contains_key(&task) {
                self.solve(root.numbers(), task, may_go_on)?;
            }
        }

        let result = self.result(root);
        let mut moves = root.legal_moves().to_vec();
        moves.retain(|&mv| self.result(&after(root, mv)).reverse() == result);
        if result == Ordering::Greater {
            let leaves_stage = |mv: &Move| mv.target().is_some() || mv.promotion().is_some();
            if moves.iter().any(leaves_stage) {
                moves.retain(leaves_stage);
            } else if let Some(spread) =
                self.solve(root.numbers(), (placement.formation.stage()?, placement.turn), may_go_on)
            {
                let delay = |&mv: &Move| Placement::of(&after(root, mv)).map(|next| spread.delay(&next));
                let least = moves.iter().filter_map(delay).min();
                moves.retain(|mv| delay(mv) == least);
            }
        }
        Some(Verdict { result, moves })
    }

    /// Counts a search.
    pub(crate) fn age(&mut self) {
        self.unused += 1;
        if self.unused == PATIENCE {
            *self = LoneSolver::default();
        }
    }

    /// Forgets what was solved under other numbers, and other endings if they are large.
    fn make_room(&mut self, numbers: &Numbers, stages: &[Stage]) {
        if self.numbers != Some(*numbers) {
            *self = LoneSolver { numbers: Some(*numbers), ..LoneSolver::default() };
        }
        let kept = self.solved.keys().filter(|(stage, winner)| *winner == PREY && !stages.contains(stage));
        if kept.map(|(stage, _)| stage).chain(stages).map(Stage::size).sum::<usize>() > MAX_FORMATIONS {
            self.solved.retain(|(stage, _), _| stages.contains(stage));
        }
        self.unused = 0;
    }

    fn solve(
        &mut self,
        numbers: &Numbers,
        task: (Stage, usize),
        may_go_on: &dyn Fn() -> bool,
    ) -> Option<&Spread> {
        let is_stale = |it: &mut Spread| it.task != task || it.is_done() && !self.solved.contains_key(&task);
        self.spread.take_if(is_stale);
        let spread = self.spread.get_or_insert_with(|| Spread::new(task));
        for step in 0.. {
            if spread.is_done() {
                break;
            }
            (step % POLL_INTERVAL != 0 || may_go_on()).then_some(())?;
            spread.advance(numbers, &mut self.solved);
        }
        Some(spread)
    }

    /// For the side to move, in a position whose stage is solved, or that has no officer left.
    fn result(&self, position: &Position) -> Ordering {
        let Some((placement, stage)) = staged(position) else {
            return match position.outcome().and_then(|outcome| outcome.result.winner()) {
                Some(winner) if winner == position.turn() => Ordering::Greater,
                Some(_) => Ordering::Less,
                None => stand::forecast(position),
            };
        };
        let wins = |side: usize| self.solved[&(stage.clone(), side)][placement.turn].contains(&placement);
        wins(placement.turn).cmp(&wins(1 - placement.turn))
    }
}

fn staged(position: &Position) -> Option<(Placement, Stage)> {
    let placement = Placement::of(position)?;
    placement.formation.stage().map(|stage| (placement, stage))
}

/// A position that can be solved, with the stages that it needs. Each comes after its sequels.
fn ending(root: &Position) -> Option<(Placement, Vec<Stage>)> {
    let (numbers, mut stages) = (root.numbers(), Vec::new());
    let (placement, stage) = can_stall(numbers).then(|| staged(root))??;
    // A blow that cost nothing would lead back to its own stage.
    let mut roles = placement.formation.officers.iter().map(|officer| officer.role).chain([Role::King]);
    roles.all(|role| numbers.attack(role) > 0).then(|| list_stages(numbers, stage, &mut stages))??;
    (stages.iter().map(Stage::size).sum::<usize>() <= MAX_FORMATIONS).then_some((placement, stages))
}

fn list_stages(numbers: &Numbers, stage: Stage, stages: &mut Vec<Stage>) -> Option<()> {
    if !stages.contains(&stage) {
        stage.sequels(numbers).into_iter().try_for_each(|sequel| list_stages(numbers, sequel, stages))?;
        stages.push(stage);
    }
    (stages.len() <= MAX_STAGES).then_some(())
}

#[cfg(test)]
mod tests;

//! The table of solved stages, and the backward induction that fills it.

use std::collections::HashMap;

use hpchess_rules::{Numbers, Position, Ruleset};

use super::{
    placement::{KINDS, PLACEMENTS, Routes, placement, routes},
    stage::{Sequel, Stage, most_stages},
    worth::Worth,
};

/// Numbers under which one ending could have more stages are left to the search. A stage takes 1 kB, and the
/// table never holds more than twice this many.
const MAX_STAGES: u32 = 10_000;
/// The stages solved between looks at the time and the stop flag.
const POLL_INTERVAL: usize = 16;

/// What has been solved under one set of numbers. It allocates nothing until it is used.
#[derive(Default)]
pub(crate) struct Solver {
    numbers: Option<Numbers>,
    routes: [Routes; KINDS.len()],
    solved: HashMap<Stage, Box<[Worth; PLACEMENTS]>>,
}

impl Solver {
    /// Solves all that can follow a two-king position whose game goes on, and tells whether it did. If
    /// `may_go_on` cuts it short, a later call takes the work up.
    pub(crate) fn solve(&mut self, ruleset: &Ruleset, root: &Position, may_go_on: impl Fn() -> bool) -> bool {
        if most_stages(root).is_none_or(|stages| stages > MAX_STAGES) {
            return false;
        }
        self.adopt(root.numbers());
        let root = Stage::of(root);
        if self.solved.contains_key(&root) {
            return true;
        }
        if self.solved.len() > MAX_STAGES as usize {
            self.solved.clear();
        }

        // A stand can last a thousand plies, so the path is kept on the heap.
        let mut path = vec![(root, root.sequels(ruleset))];
        while let Some(&(stage, sequels)) = path.last() {
            if let Some(next) = self.first_unsolved(&sequels) {
                path.push((next, next.sequels(ruleset)));
                continue;
            }
            self.solved.insert(stage, self.back_up(&sequels));
            path.pop();
            if self.solved.len().is_multiple_of(POLL_INTERVAL) && !may_go_on() {
                break;
            }
        }
        path.is_empty()
    }

    /// The worth of the position last solved, or of any that can follow it.
    pub(crate) fn worth(&self, position: &Position) -> Worth {
        match Sequel::of(position) {
            Sequel::End(worth) => worth,
            Sequel::Stage(stage) => self.solved[&stage][usize::from(placement(position))],
        }
    }

    fn adopt(&mut self, numbers: &Numbers) {
        if self.numbers.as_ref() != Some(numbers) {
            *self =
                Solver { numbers: Some(*numbers), routes: routes(numbers.variant()), solved: HashMap::new() };
        }
    }

    fn first_unsolved(&self, sequels: &[Option<Sequel>]) -> Option<Stage> {
        sequels.iter().find_map(|sequel| match *sequel {
            Some(Sequel::Stage(stage)) if !self.solved.contains_key(&stage) => Some(stage),
            _ => None,
        })
    }

    /// The worth of each placement at a stage whose sequels are solved.
    fn back_up(&self, sequels: &[Option<Sequel>]) -> Box<[Worth; PLACEMENTS]> {
        let mut best = Box::new([Worth::LOST; PLACEMENTS]);
        for (sequel, routes) in sequels.iter().zip(&self.routes) {
            let worths = match *sequel {
                None => continue,
                Some(Sequel::End(worth)) => [worth.a_ply_earlier(); PLACEMENTS],
                Some(Sequel::Stage(stage)) => self.solved[&stage].map(Worth::a_ply_earlier),
            };
            for (best, routes) in best.iter_mut().zip(routes) {
                *best = routes.iter().map(|&next| worths[usize::from(next)]).fold(*best, Worth::max);
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kings(rules: &str, counter: u32) -> (Ruleset, Position) {
        let ruleset: Ruleset = rules.parse().unwrap();
        let position =
            Position::from_fen(&format!("4k3/8/8/8/8/8/8/4K3 w - - {counter} 1"), &ruleset).unwrap();
        (ruleset, position)
    }

    #[test]
    fn an_ending_stays_within_its_bound_on_stages() {
        for rules in [
            "base = 'hitpoint'",
            "base = 'hitpoint'\npieces.king = { hp = 50, attack = 1 }",
            "base = 'battle'",
            "base = 'battle'\nrules.retaliation = 'never'",
            "base = 'battle'\nrules.retaliation = 'in-reach'",
            "base = 'battle'\npieces.king.attack = 0",
        ] {
            for counter in [0, 61] {
                let ((ruleset, root), mut solver) = (kings(rules, counter), Solver::default());
                assert!(solver.solve(&ruleset, &root, || true), "{rules}");
                assert!(solver.solved.len() as u32 <= most_stages(&root).unwrap(), "{rules}");
            }
        }
    }

    #[test]
    fn a_full_table_is_emptied_before_it_grows() {
        let (ruleset, _) = kings("base = 'battle'\npieces.king = { hp = 99, attack = 2 }", 0);
        let mut solver = Solver::default();
        let sizes = [99, 98, 97, 96, 95].map(|hp| {
            let root = Position::from_fen(&format!("4k({hp})3/8/8/8/8/8/8/4K3"), &ruleset).unwrap();
            assert!(solver.solve(&ruleset, &root, || true));
            solver.solved.len()
        });
        assert!(!sizes.is_sorted() && sizes.iter().all(|&size| size <= 2 * MAX_STAGES as usize), "{sizes:?}");
    }
}

//! The positions that can arise when the hunter tries everything, and the prey does the least that is not known to lose.

use std::{cmp::Reverse, collections::BinaryHeap, mem};

use hpchess_rules::Square;

use super::graph::{Graph, Id};
use crate::endings::king_set::{HUNTER, Kings, PREY};

#[derive(Default)]
pub(super) struct Defence {
    /// By node.
    visits: Vec<Option<Box<Visit>>>,
    /// The nodes that have gained positions: the nearest first, and then in waves, so that each visit has much to do.
    queue: BinaryHeap<Reverse<(u32, u32, Id)>>,
    wave: u32,
    /// What the visits take.
    pub(super) bytes: usize,
}

struct Visit {
    /// By the side to move.
    reached: [Kings; 2],
    is_queued: bool,
}

impl Defence {
    pub(super) fn new(graph: &Graph<'_>, kings: [Square; 2], turn: usize) -> Defence {
        let mut defence = Defence::default();
        defence.arrive(graph, 0, turn, &Kings::only(kings));
        defence
    }

    /// The node to [`visit`](Defence::visit) next, unless every line has been followed.
    pub(super) fn next(&mut self) -> Option<Id> {
        let Reverse((_, wave, id)) = self.queue.pop()?;
        self.wave = wave;
        Some(id)
    }

    #[inline(always)]
    pub(super) fn reached(&self, id: Id, turn: usize) -> &Kings {
        self.visits.get(id).and_then(Option::as_ref).map_or(&Kings::NONE, |visit| &visit.reached[turn])
    }

    /// Follows the play within a node that has been expanded, and the moves out of it.
    pub(super) fn visit(&mut self, graph: &Graph<'_>, id: Id) {
        let (node, exits) = (&graph.nodes[id], &graph.nodes[id].moves[PREY]);
        let room = node.formation.room();
        let (safe, mut undecided) = (room & !*node.lost(HUNTER), room & !*node.lost(PREY));
        let safe_in = |to: Id| !*graph.nodes[to].lost(HUNTER);
        for &(to, passage) in exits.iter().filter(|&&(to, _)| graph.nodes[to].formation.is_final()) {
            undecided = undecided & !passage.before(&safe_in(to));
        }

        let visit = self.visits[id].as_mut().expect("it was reached");
        let [mut waiting, mut to_answer] = visit.reached;
        loop {
            waiting = (waiting & safe).sheltering(&(to_answer & undecided), &safe);
            let more = to_answer | room & waiting.before_king_steps();
            if more == to_answer {
                break;
            }
            to_answer = more;
        }
        **visit = Visit { reached: [waiting, to_answer], is_queued: false };

        for &(to, passage) in &node.moves[HUNTER] {
            self.arrive(graph, to, PREY, &passage.after(&waiting));
        }
        // Where its king has no safe step, the prey goes back to a position that it has held, or else to a new one.
        let mut driven = to_answer & undecided & !safe.before_prey_steps();
        for is_new in [false, true] {
            for &(to, passage) in exits {
                if driven.is_empty() {
                    return;
                }
                let havens = if is_new { safe_in(to) } else { safe_in(to) & *self.reached(to, HUNTER) };
                let leaving = driven & passage.before(&havens);
                driven = driven & !leaving;
                self.arrive(graph, to, HUNTER, &passage.after(&leaving));
            }
        }
    }

    #[inline(always)]
    fn arrive(&mut self, graph: &Graph<'_>, id: Id, turn: usize, kings: &Kings) {
        let node = &graph.nodes[id];
        if node.formation.is_final() || (*kings & !*self.reached(id, turn)).is_empty() {
            return;
        }
        self.visits.resize_with(graph.nodes.len(), || None);
        let visit = self.visits[id].get_or_insert_with(|| {
            self.bytes += size_of::<Visit>();
            Box::new(Visit { reached: [Kings::NONE; 2], is_queued: false })
        });
        visit.reached[turn] = visit.reached[turn] | *kings;
        if !mem::replace(&mut visit.is_queued, true) {
            self.queue.push(Reverse((node.distance, self.wave + 1, id)));
        }
    }
}

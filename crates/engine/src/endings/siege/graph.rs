//! The formations met so far, the moves between them, and where the prey is known to lose.

use std::{collections::HashMap, mem};

use hpchess_rules::Numbers;

use super::{
    formation::{Formation, Unit},
    passage::Passage,
    terms::Terms,
};
use crate::endings::{
    combat::won_at_last,
    king_set::{HUNTER, Kings, PREY},
};

/// A node's number. That of the start is 0.
pub(super) type Id = usize;

pub(super) struct Node {
    pub(super) formation: Formation,
    /// The fewest moves seen to lead here, without the hunter's manoeuvres.
    pub(super) distance: u32,
    /// By side, once it has been expanded. The prey's come in the order in which it prefers them.
    pub(super) moves: [Box<[(Id, Passage)]>; 2],
    is_given_up: bool,
    /// By the side to move, if it is final or has been expanded.
    losses: Option<Box<[Kings; 2]>>,
    /// When those last grew, and when they were last worked out.
    changed: u64,
    settled: u64,
}

pub(super) struct Graph<'a> {
    numbers: &'a Numbers,
    terms: Terms,
    pub(super) nodes: Vec<Node>,
    ids: HashMap<Formation, Id>,
    /// Roughly what the nodes take.
    pub(super) bytes: usize,
    time: u64,
}

impl Node {
    pub(super) fn is_expanded(&self) -> bool {
        self.losses.is_some()
    }

    /// Where the prey is known to lose, with a side to move. What has not been looked at is presumed safe.
    #[inline(always)]
    pub(super) fn lost(&self, turn: usize) -> &Kings {
        match &self.losses {
            _ if turn == HUNTER && self.is_given_up => &Kings::ALL,
            Some(losses) => &losses[turn],
            None => &Kings::NONE,
        }
    }
}

impl Graph<'_> {
    pub(super) fn new(numbers: &Numbers, terms: Terms, start: Formation) -> Graph<'_> {
        let mut graph = Graph { numbers, terms, nodes: Vec::new(), ids: HashMap::new(), bytes: 0, time: 1 };
        graph.enter(start, 0);
        graph
    }

    pub(super) fn find(&self, formation: &Formation) -> Option<Id> {
        self.ids.get(formation).copied()
    }

    /// Lists a node's moves, and so meets the formations that they lead to.
    pub(super) fn expand(&mut self, id: Id) {
        let (formation, terms) = (self.nodes[id].formation.clone(), self.terms);
        for side in [HUNTER, PREY].into_iter().skip(usize::from(self.nodes[id].is_given_up)) {
            let (mut moves, distance) = (Vec::new(), self.nodes[id].distance);
            formation.for_each_move(
                self.numbers,
                side,
                |role| terms.gait(side, role),
                &mut |passage, next| {
                    if side == HUNTER || !self.gives_up(&next) {
                        let is_free = side == HUNTER && matches!(passage, Passage::Manoeuvre(_));
                        moves.push((self.enter(next, distance + u32::from(!is_free)), passage));
                    }
                },
            );
            if side == PREY {
                // Whatever leaves the least to prove.
                moves.sort_by_key(|&(to, _)| {
                    let next = &self.nodes[to];
                    (!next.formation.is_final(), next.formation.hunters().count(), !next.is_expanded())
                });
            }
            self.bytes += size_of_val(moves.as_slice());
            self.nodes[id].moves[side] = moves.into();
        }
        self.bytes += size_of::<[Kings; 2]>();
        self.nodes[id].losses = Some(Box::new([Kings::NONE; 2]));
        self.settle(id);
    }

    /// Carries every loss back as far as it goes. `None` if it is stopped.
    pub(super) fn spread_losses(&mut self, may_go_on: &dyn Fn(usize) -> bool) -> Option<()> {
        let mut has_grown = true;
        while mem::take(&mut has_grown) {
            for id in (0..self.nodes.len()).rev() {
                if self.is_outdated(id) {
                    may_go_on(self.bytes).then_some(())?;
                    has_grown |= self.settle(id);
                }
            }
        }
        Some(())
    }

    fn gives_up(&self, formation: &Formation) -> bool {
        self.nodes.first().is_some_and(|start| self.terms.gives_up(self.numbers, &start.formation, formation))
    }

    fn enter(&mut self, formation: Formation, distance: u32) -> Id {
        let formation = self.terms.simplify(formation);
        if let Some(id) = self.find(&formation) {
            self.nodes[id].distance = self.nodes[id].distance.min(distance);
            return id;
        }
        let ending = |turn| won_at_last(self.numbers, formation.kings, HUNTER, turn);
        let losses = formation.is_final().then(|| Box::new([HUNTER, PREY].map(ending)));
        let (id, is_given_up) = (self.nodes.len(), self.gives_up(&formation));
        // Both the list and the map may be half empty.
        self.bytes += 2
            * (size_of::<Node>() + size_of::<(Formation, Id)>() + size_of::<Unit>() * formation.units.len());
        self.ids.insert(formation.clone(), id);
        let moves = Default::default();
        self.nodes.push(Node {
            formation,
            distance,
            moves,
            is_given_up,
            losses,
            changed: self.time,
            settled: 0,
        });
        id
    }

    fn is_outdated(&self, id: Id) -> bool {
        let node = &self.nodes[id];
        node.moves.iter().flatten().any(|&(to, _)| self.nodes[to].changed > node.settled)
    }

    /// Works out a node's losses from those that its moves lead to. Tells whether they grew.
    fn settle(&mut self, id: Id) -> bool {
        let node = &self.nodes[id];
        let (room, mut lost) = (node.formation.room(), [HUNTER, PREY].map(|turn| *node.lost(turn)));
        for &(to, passage) in &node.moves[HUNTER] {
            let next = &self.nodes[to];
            if next.is_expanded() && next.changed > node.settled {
                lost[HUNTER] = lost[HUNTER] | passage.before(next.lost(PREY));
            }
        }
        let mut trapped = room;
        for &(to, passage) in &node.moves[PREY] {
            trapped = trapped & !passage.before(&!*self.nodes[to].lost(HUNTER));
        }
        // The kings' own steps lead back to this node.
        lost[HUNTER] = lost[HUNTER] & room;
        loop {
            let caught = trapped & !(room & !lost[HUNTER]).before_prey_steps();
            if caught == lost[PREY] {
                break;
            }
            lost = [lost[HUNTER] | room & caught.before_king_steps(), caught];
        }

        let node = &mut self.nodes[id];
        let losses = node.losses.as_deref_mut().expect("it has been expanded");
        let has_grown = mem::replace(losses, lost) != lost;
        (node.settled, self.time) = (self.time, self.time + 1);
        if has_grown {
            node.changed = self.time;
        }
        has_grown
    }
}

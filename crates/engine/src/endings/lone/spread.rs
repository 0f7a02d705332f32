//! Finds the positions of one stage that one side wins, backward from its winning blows, a move at a time.

use std::{collections::HashMap, mem};

use hpchess_rules::{Bitboard, Direction, Numbers, Role};

use super::formation::{Formation, Placement, Stage, Table};
use crate::endings::{
    combat::{between, won_at_last},
    king_set::{HUNTER, Kings, PREY, around},
};

/// What is won, by the stage and the winner, and then by the side to move.
pub(super) type Solved = HashMap<(Stage, usize), [Table; 2]>;

/// The work is done a formation at a time, so that it can be put down at any moment.
pub(super) struct Spread {
    pub(super) task: (Stage, usize),
    /// By the side to move.
    wins: [Table; 2],
    /// Where the loser has a blow that does not lose.
    escapes: Table,
    /// For each bit of a number: the lost positions in which the loser has that many moves before the next stage.
    delays: Vec<Table>,
    /// Round 0 looks at the blows. Then the loser and the winner take turns.
    round: usize,
    next: usize,
    has_grown: bool,
}

impl Spread {
    pub(super) fn new(task: (Stage, usize)) -> Spread {
        let [hunter, prey, escapes] = [(); 3].map(|()| Table(Vec::with_capacity(task.0.size())));
        Spread {
            task,
            wins: [hunter, prey],
            escapes,
            delays: Vec::new(),
            round: 0,
            next: 0,
            has_grown: false,
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.round > 0 && self.escapes.0.is_empty()
    }

    /// Works on one formation, and after the last of all adds to `solved`, which must have the stage's sequels.
    pub(super) fn advance(&mut self, numbers: &Numbers, solved: &mut Solved) {
        let (number, winner) = (self.next, self.task.1);
        let (formation, loser) = (self.task.0.formation(number), 1 - winner);
        let (room, is_losers_round) = (formation.room(), self.round % 2 == 1);
        if self.round == 0 {
            let blows = |side| room & Blows { numbers, solved, winner }.good_for(side, &formation);
            self.wins[winner].0.push(blows(winner));
            self.wins[loser].0.push(Kings::NONE);
            self.escapes.0.push(blows(loser));
        } else if is_losers_round {
            // It may pass, so it has lost only where the winner would win with the move.
            let open = self.wins[winner].0[number] & !self.wins[loser].0[number] & !self.escapes.0[number];
            if open != Kings::NONE {
                self.add_losses(open & !can_enter(loser, &formation, |it| !self.wins[winner].get(it)));
            }
        } else if self.wins[winner].0[number] != room {
            let won = room & can_enter(winner, &formation, |it| self.wins[loser].get(it));
            self.wins[winner].0[number] = self.wins[winner].0[number] | won;
        }

        self.next = (number + 1) % self.task.0.size();
        self.round += usize::from(self.next == 0);
        if self.next == 0 && is_losers_round && !mem::take(&mut self.has_grown) {
            self.escapes.0 = Vec::new();
            solved.insert(self.task.clone(), self.wins.each_mut().map(|wins| Table(mem::take(&mut wins.0))));
        }
    }

    fn add_losses(&mut self, lost: Kings) {
        if lost == Kings::NONE {
            return;
        }
        self.has_grown = true;
        let delay = self.round / 2;
        while delay >> self.delays.len() > 0 {
            self.delays.push(Table(vec![Kings::NONE; self.task.0.size()]));
        }
        let bits = self.delays.iter_mut().enumerate().filter(|(bit, _)| delay >> bit & 1 == 1);
        for table in bits.map(|(_, table)| table).chain([&mut self.wins[1 - self.task.1]]) {
            table.0[self.next] = table.0[self.next] | lost;
        }
    }

    /// How long the loser, who is to move, can put off the next stage.
    pub(super) fn delay(&self, placement: &Placement) -> usize {
        self.delays.iter().rev().fold(0, |delay, bit| 2 * delay + usize::from(bit.contains(placement)))
    }
}

/// Where a side has a quiet move into a set.
fn can_enter(side: usize, formation: &Formation, set: impl Fn(&Formation) -> Kings) -> Kings {
    let here = set(formation) & formation.room();
    if side == PREY {
        return here.before_prey_steps();
    }
    let mut all = here.before_king_steps();
    for (index, officer) in formation.officers.iter().enumerate() {
        let mut next = formation.clone();
        for to in formation.steps(officer) {
            next.officers[index].square = to;
            all = all | set(&next).avoiding(between(officer.square, to) | Bitboard::from(to));
        }
        next.officers[index] = *officer;
        for facing in
            Direction::ALL.into_iter().filter(|&it| it != officer.facing && officer.role != Role::Pawn)
        {
            next.officers[index].facing = facing;
            all = all | set(&next);
        }
    }
    all
}

struct Blows<'a> {
    numbers: &'a Numbers,
    solved: &'a Solved,
    winner: usize,
}

impl Blows<'_> {
    /// Where a side has a blow or promotion that wins, if it is the winner, and otherwise one that does not lose.
    fn good_for(&self, side: usize, formation: &Formation) -> Kings {
        let suits = |sequel: &Formation| {
            let won = self.won(sequel, 1 - side);
            if side == self.winner { won } else { !won }
        };
        let mut all = Kings::side_by_side() & suits(&formation.after_blow(self.numbers, side, None));
        for (index, officer) in formation.officers.iter().enumerate() {
            let sequel = formation.after_blow(self.numbers, side, Some(index));
            let (mut good, near) = (suits(&sequel), around(officer.square.into()));
            // A bare king that kills an officer takes its square.
            if side == PREY && sequel.officers.len() < formation.officers.len() {
                good = good.before_going_to(PREY, officer.square);
            }
            all = all
                | good
                    & Kings::of(
                        |king| if side == HUNTER { formation.reach(officer, king.into()) } else { near },
                    );
        }
        let promotions = formation.promotions(self.numbers).filter(|_| side == HUNTER);
        promotions.fold(all, |all, sequel| all | suits(&sequel).avoiding(sequel.squares()))
    }

    fn won(&self, formation: &Formation, turn: usize) -> Kings {
        match formation.stage() {
            Some(stage) => self.solved[&(stage, self.winner)][turn].get(formation),
            None => won_at_last(self.numbers, formation.kings, self.winner, turn),
        }
    }
}

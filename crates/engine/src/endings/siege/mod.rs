//! Whether one side of BattleChess can hold out for ever: a safety game, solved on the fly as a greatest fixed point.
//!
//! Every state is presumed held. Each move of the attacker gets one reply, which is replaced only when the
//! state that it leads to falls. Once no move lacks a reply, the replies are a strategy that never loses.

mod assault;
mod key;

use std::{cmp::Ordering, collections::HashMap, mem};

use assault::{Assault, play};
use hpchess_rules::{Color, Move, MoveKind, Position};
use key::key;

use super::after;
use crate::strategy::stand;

/// What has been shown of a defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Finding {
    Held,
    Fallen,
    Unknown,
}

/// `may_go_on` is told how many states the proof has so far. A state takes some 50 microseconds and 400 bytes.
pub fn defend(root: &Position, defender: Color, may_go_on: &dyn Fn(usize) -> bool) -> Finding {
    let lead = lead(root, defender).min(0);
    // Only the last attempt is fair to the defender, so only it can show a loss. The others make smaller proofs.
    let attempts = [(Assault::FreeTurns, lead), (Assault::Legal, lead), (Assault::Legal, i32::MIN)];
    let mut findings = attempts.into_iter().map(|(assault, least_lead)| {
        Siege { root: *root, defender, assault, least_lead, states: Vec::new(), index: HashMap::new() }
            .solve(may_go_on)
    });
    findings.find(|&finding| finding != Finding::Fallen).unwrap_or(Finding::Fallen)
}

/// A position with the attacker to move. It is kept as the way to it, which is a fiftieth of the size.
struct State {
    origin: Origin,
    has_fallen: bool,
    /// The attacker's moves, each with its state, whose replies lead here.
    dependants: Vec<(u32, Move)>,
}

/// An earlier state and the attacker's move in it, or else the root; and then the defender's reply, if it is to move.
#[derive(Clone, Copy)]
struct Origin(Option<(u32, Move)>, Option<Move>);

struct Siege {
    root: Position,
    defender: Color,
    assault: Assault,
    /// The defender gives up if its king's lead in HP drops below this. That can only harm it, so a defence
    /// found in spite of it is sound, and hopeless endings need not be played out.
    least_lead: i32,
    states: Vec<State>,
    index: HashMap<u64, u32>,
}

enum Standing {
    Safe,
    Fallen,
    Presumed(u32),
    Unseen,
}

/// How many more HP a side's king has than the other.
fn lead(position: &Position, side: Color) -> i32 {
    i32::from(position.king_hp(side)) - i32::from(position.king_hp(!side))
}

impl Siege {
    fn solve(mut self, may_go_on: &dyn Fn(usize) -> bool) -> Finding {
        let (root, mut expanded) = (self.root, 0);
        loop {
            let standing = if root.turn() == self.defender {
                self.reply(&root, None)
            } else {
                self.enter(&root, Origin(None, None))
            };
            let first = match standing {
                Standing::Presumed(state) => state as usize,
                Standing::Fallen => return Finding::Fallen,
                _ => return Finding::Held,
            };
            while !self.states[first].has_fallen {
                if expanded == self.states.len() {
                    return Finding::Held;
                }
                if !may_go_on(self.states.len()) {
                    return Finding::Unknown;
                }
                self.expand(expanded as u32);
                expanded += 1;
            }
        }
    }

    fn position(&self, mut state: u32) -> Position {
        let mut way = Vec::new();
        loop {
            let Origin(earlier, reply) = self.states[state as usize].origin;
            way.extend(reply);
            let Some((parent, mv)) = earlier else { break };
            way.push(mv);
            state = parent;
        }
        let mut position = self.root;
        way.into_iter().rev().for_each(|mv| play(&mut position, mv));
        position
    }

    /// Finds a reply to each of a state's moves, and again to every move whose reply fails as a result.
    fn expand(&mut self, expanded: u32) {
        let position = self.position(expanded);
        let mut open: Vec<_> = self.assault.moves(&position).into_iter().map(|mv| (expanded, mv)).collect();
        open.sort_by_key(|(_, mv)| mv.kind() == MoveKind::Attack);
        while let Some((state, mv)) = open.pop() {
            if self.states[state as usize].has_fallen {
                continue;
            }
            let mut next = if state == expanded { position } else { self.position(state) };
            play(&mut next, mv);
            match self.reply(&next, Some((state, mv))) {
                Standing::Presumed(next) => self.states[next as usize].dependants.push((state, mv)),
                Standing::Fallen => {
                    self.states[state as usize].has_fallen = true;
                    open.extend(mem::take(&mut self.states[state as usize].dependants));
                }
                _ => {}
            }
        }
    }

    /// Chooses the defender's move. States already seen come first, which keeps the proof small.
    fn reply(&mut self, position: &Position, way: Option<(u32, Move)>) -> Standing {
        if let Some(standing) = self.settled(position) {
            return standing;
        }
        let (mut moves, king) = (assault::moves(position), position.king(self.defender));
        let is_pass = |mv: Move| mv.kind() == MoveKind::Turn && Some(mv.from()) == king;
        let mut attacks = moves.iter().filter(|mv| mv.kind() == MoveKind::Attack);
        if attacks.any(|&mv| matches!(self.settled(&after(position, mv)), Some(Standing::Safe))) {
            return Standing::Safe;
        }
        let pass = moves.iter().copied().find(|&mv| is_pass(mv));
        moves.retain(|&mv| !is_pass(mv));
        let mut fresh = None;
        for mv in pass.into_iter().chain(moves) {
            let next = after(position, mv);
            match self.standing(&next) {
                Standing::Fallen => {}
                Standing::Unseen => {
                    // This changes the size of a proof, never its verdict.
                    let attackers = next.by_color(!self.defender).count() as i32;
                    let promise =
                        (lead(&next, self.defender), -attackers, is_pass(mv), Some(mv.from()) == king);
                    if fresh.is_none_or(|(best, _)| promise > best) {
                        fresh = Some((promise, mv));
                    }
                }
                standing => return standing,
            }
        }
        fresh.map_or(Standing::Fallen, |(_, mv)| self.enter(&after(position, mv), Origin(way, Some(mv))))
    }

    fn key(&self, position: &Position) -> u64 {
        key(position, (self.assault == Assault::FreeTurns).then_some(!self.defender))
    }

    fn enter(&mut self, position: &Position, origin: Origin) -> Standing {
        let standing = self.standing(position);
        let Standing::Unseen = standing else { return standing };
        let state = self.states.len() as u32;
        self.index.insert(self.key(position), state);
        self.states.push(State { origin, has_fallen: false, dependants: Vec::new() });
        Standing::Presumed(state)
    }

    /// That of a game that is over, or has reached the stand.
    fn settled(&self, position: &Position) -> Option<Standing> {
        let is_lost = match [self.defender, !self.defender].map(|color| position.king(color).is_some()) {
            [true, true] if !position.has_only_kings() => return None,
            [true, true] if position.turn() == self.defender => stand::forecast(position) == Ordering::Less,
            [true, true] => stand::forecast(position) == Ordering::Greater,
            [lives, _] => !lives,
        };
        Some(if is_lost { Standing::Fallen } else { Standing::Safe })
    }

    /// What is known of a position that is decided, or has the attacker to move.
    fn standing(&self, position: &Position) -> Standing {
        if let Some(standing) = self.settled(position) {
            return standing;
        }
        if lead(position, self.defender) < self.least_lead {
            return Standing::Fallen;
        }
        match self.index.get(&self.key(position)) {
            Some(&state) if self.states[state as usize].has_fallen => Standing::Fallen,
            Some(&state) => Standing::Presumed(state),
            None if position.is_in_check(self.defender) => Standing::Fallen,
            None => Standing::Unseen,
        }
    }
}

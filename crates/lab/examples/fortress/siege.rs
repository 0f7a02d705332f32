//! Whether one side can hold out for ever: a safety game, solved on the fly as a greatest fixed point.
//!
//! Every state is presumed held. Each move of the attacker gets one reply, which is replaced only when the
//! state that it leads to falls. Once no move lacks a reply, the replies are a strategy that never loses.

use std::collections::HashMap;

use hpchess_rules::{Color, Move, MoveKind, Position, Role};

use crate::{
    assault::{Assault, after},
    key::key,
};

pub enum Finding {
    Held,
    Fallen,
    TooLarge,
}

/// A position with the attacker to move.
struct State {
    position: Position,
    /// The attacker's moves, each with its state, whose replies lead here.
    dependants: Vec<(u32, Move)>,
}

pub struct Siege {
    defender: Color,
    assault: Assault,
    /// The defender gives up if its king's lead in HP drops below this. That can only harm it, so a defence
    /// found in spite of it is sound, and hopeless endings need not be played out.
    least_lead: i32,
    states: Vec<State>,
    /// For each state that has fallen, a bound on the attacker's moves to the win.
    falls_in: Vec<Option<u32>>,
    index: HashMap<u64, u32>,
}

enum Standing {
    Safe,
    FallsIn(u32),
    Presumed(u32),
    Unseen,
}

/// How many more HP a side's king has than the other.
pub fn lead(position: &Position, side: Color) -> i32 {
    i32::from(position.king_hp(side)) - i32::from(position.king_hp(!side))
}

/// The winner, if any, of a game that is over or has reached the stand. There a blow costs both kings the
/// same, so only a kill on this very move upsets a lead.
fn result(position: &Position) -> Option<Option<Color>> {
    let us = position.turn();
    let (Some(ours), Some(theirs)) = (position.king(us), position.king(!us)) else {
        return Some(Some(if position.king(us).is_some() { us } else { !us }));
    };
    position.has_only_kings().then(|| {
        let kills =
            ours.distance(theirs) == 1 && position.king_hp(!us) <= position.numbers().attack(Role::King);
        let lead = lead(position, us);
        if kills || lead > 0 { Some(us) } else { (lead < 0).then_some(!us) }
    })
}

impl Siege {
    pub fn new(defender: Color, assault: Assault, least_lead: i32) -> Siege {
        Siege {
            defender,
            assault,
            least_lead,
            states: Vec::new(),
            falls_in: Vec::new(),
            index: HashMap::new(),
        }
    }

    pub fn states(&self) -> usize {
        self.states.len()
    }

    pub fn solve(&mut self, root: &Position, most_states: usize) -> Finding {
        if let Some(winner) = result(root) {
            return if winner == Some(!self.defender) { Finding::Fallen } else { Finding::Held };
        }
        let mut expanded = 0;
        loop {
            let standing = if root.turn() == self.defender { self.reply(root) } else { self.enter(root) };
            let first = match standing {
                Standing::Presumed(state) => state as usize,
                Standing::FallsIn(_) => return Finding::Fallen,
                _ => return Finding::Held,
            };
            while self.falls_in[first].is_none() {
                if expanded == self.states.len() {
                    return Finding::Held;
                }
                if self.states.len() > most_states {
                    return Finding::TooLarge;
                }
                self.expand(expanded as u32);
                expanded += 1;
            }
        }
    }

    /// After [`Finding::Fallen`], a line that wins, up to the kill or the stand. It need not be the shortest.
    pub fn line(&self, root: &Position) -> Vec<String> {
        let (mut position, mut line) = (*root, Vec::new());
        while result(&position).is_none() {
            let moves = position.legal_moves().into_iter();
            let length = |mv: &Move| self.length(&after(&position, *mv)).unwrap_or(u32::MAX);
            let best = if position.turn() == self.defender {
                moves.max_by_key(length)
            } else {
                let kill = position.threat_to_king(self.defender);
                kill.filter(|&mv| after(&position, mv).king(self.defender).is_none())
                    .or_else(|| moves.min_by_key(length))
            };
            let best = best.expect("a side always has a move");
            line.push(position.san(best));
            position.play_unchecked(best);
        }
        line
    }

    fn length(&self, position: &Position) -> Option<u32> {
        if position.turn() == self.defender && result(position).is_none() {
            let mut replies = position.legal_moves().into_iter();
            return replies.try_fold(0, |most, mv| Some(most.max(self.length(&after(position, mv))?)));
        }
        if let Standing::FallsIn(moves) = self.standing(position) { Some(moves) } else { None }
    }

    /// Finds a reply to each of a state's moves, and again to every move whose reply fails as a result.
    fn expand(&mut self, state: u32) {
        let moves = self.assault.moves(&self.states[state as usize].position);
        let mut open: Vec<_> = moves.into_iter().map(|mv| (state, mv)).collect();
        open.sort_by_key(|(_, mv)| mv.kind() == MoveKind::Attack);
        while let Some((state, mv)) = open.pop() {
            let at = state as usize;
            if self.falls_in[at].is_some() {
                continue;
            }
            match self.reply(&after(&self.states[at].position, mv)) {
                Standing::Presumed(next) => self.states[next as usize].dependants.push((state, mv)),
                Standing::FallsIn(moves) => {
                    self.falls_in[at] = Some(moves + 1);
                    open.extend(std::mem::take(&mut self.states[at].dependants));
                }
                _ => {}
            }
        }
    }

    /// Chooses the defender's move. States already seen come first, which keeps the proof small.
    fn reply(&mut self, position: &Position) -> Standing {
        if result(position).is_some() {
            return self.standing(position);
        }
        let (mut longest, mut fresh) = (0, None);
        let moves = position.legal_moves();
        let attacks = moves.iter().filter(|mv| mv.kind() == MoveKind::Attack);
        for &mv in attacks.clone() {
            if let Standing::Safe = self.standing(&after(position, mv)) {
                return Standing::Safe;
            }
        }
        let king = position.king(self.defender);
        let is_pass = |mv: &&Move| mv.kind() == MoveKind::Turn && Some(mv.from()) == king;
        let quiet = moves.iter().filter(|mv| mv.kind() != MoveKind::Attack && !is_pass(mv));
        for &mv in moves.iter().find(is_pass).into_iter().chain(attacks).chain(quiet) {
            let next = after(position, mv);
            match self.standing(&next) {
                Standing::FallsIn(moves) => longest = longest.max(moves),
                Standing::Unseen => {
                    let promise = self.promise(&next, is_pass(&&mv), Some(mv.from()) == king);
                    if fresh.is_none_or(|(best, _)| promise > best) {
                        fresh = Some((promise, mv));
                    }
                }
                standing => return standing,
            }
        }
        fresh.map_or(Standing::FallsIn(longest), |(_, mv)| self.enter(&after(position, mv)))
    }

    /// Orders new replies. It changes the size of a proof, never its verdict.
    fn promise(&self, next: &Position, is_pass: bool, by_king: bool) -> (i32, i32, bool, bool) {
        let attackers = next.by_color(!self.defender).count() as i32;
        (lead(next, self.defender), -attackers, is_pass, by_king)
    }

    fn key(&self, position: &Position) -> u64 {
        key(position, (self.assault == Assault::FreeTurns).then_some(!self.defender))
    }

    fn enter(&mut self, position: &Position) -> Standing {
        let standing = self.standing(position);
        let Standing::Unseen = standing else { return standing };
        let state = self.states.len() as u32;
        self.index.insert(self.key(position), state);
        self.states.push(State { position: *position, dependants: Vec::new() });
        self.falls_in.push(None);
        Standing::Presumed(state)
    }

    /// What is known of a position that is decided, or has the attacker to move.
    fn standing(&self, position: &Position) -> Standing {
        if let Some(winner) = result(position) {
            return if winner == Some(!self.defender) { Standing::FallsIn(0) } else { Standing::Safe };
        }
        if lead(position, self.defender) < self.least_lead {
            return Standing::FallsIn(0);
        }
        if let Some(&state) = self.index.get(&self.key(position)) {
            return self.falls_in[state as usize].map_or(Standing::Presumed(state), Standing::FallsIn);
        }
        let blow = position.threat_to_king(self.defender).map(|mv| after(position, mv));
        match blow {
            Some(next) if next.king(self.defender).is_none() => Standing::FallsIn(1),
            _ => Standing::Unseen,
        }
    }
}

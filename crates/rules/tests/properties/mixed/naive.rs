//! Any ruleset on a map of squares. It shares no code or type with the library, and meets it only through text.

use std::{collections::BTreeMap, rc::Rc};

use super::{
    betza::Path,
    design::{Design, Dice, Sort, Spot, name},
};

const LETTERS: [char; 6] = ['p', 'n', 'b', 'r', 'q', 'k'];
const COMPASS: [Spot; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const FACINGS: [char; 4] = ['n', 'e', 's', 'w'];
const PAWN: usize = 0;
const KING: usize = 5;
/// Each right's letter, and its rook's square.
const CASTLINGS: [(char, Spot); 4] = [('K', (7, 0)), ('Q', (0, 0)), ('k', (7, 7)), ('q', (0, 7))];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Man {
    white: bool,
    role: usize,
    hp: i32,
    facing: usize,
    /// Whether it has never left its square.
    unmoved: bool,
}

#[derive(Clone, Debug)]
pub struct State {
    pub design: Rc<Design>,
    board: BTreeMap<Spot, Man>,
    white: bool,
    pub passed: Option<Spot>,
    counter: i32,
    move_number: u32,
}

/// What a turn does, before it is resolved.
#[derive(Clone, Copy)]
struct Turn {
    from: Spot,
    to: Spot,
    /// The square acted on, and whether it is healed.
    act: Option<(Spot, bool)>,
}

fn plus(spot: Spot, step: Spot, times: i32) -> Spot {
    (spot.0 + step.0 * times, spot.1 + step.1 * times)
}

fn forward(white: bool) -> usize {
    if white { 0 } else { 2 }
}

impl State {
    pub fn random(dice: &mut Dice) -> State {
        let design = Rc::new(Design::random(dice));
        loop {
            let (white, counter) = (dice.one_in(2), dice.pick(&[0, 0, 0, 97]));
            let mut state = State {
                design: design.clone(),
                board: BTreeMap::new(),
                white,
                passed: None,
                counter,
                move_number: 1,
            };
            if design.has("castling") && dice.one_in(2) {
                for (_, (file, rank)) in CASTLINGS {
                    state.place(dice, (file, rank), rank == 0, 3, true);
                    state.place(dice, (4, rank), rank == 0, KING, true);
                }
            }
            for index in 0..dice.pick(&[2, 3, 6, 12, 24, 40]) {
                let spot =
                    (dice.below(design.size.0 as usize) as i32, dice.below(design.size.1 as usize) as i32);
                let (white, role) = (index % 2 == 0, dice.pick(&[0, 0, 0, 1, 2, 3, 4]));
                state.place(dice, spot, white, if state.king(white).is_none() { KING } else { role }, false);
            }
            if state.has_kings() && !(design.has("check") && state.is_in_check(!white)) {
                return state;
            }
        }
    }

    fn place(&mut self, dice: &mut Dice, spot: Spot, white: bool, role: usize, unmoved: bool) {
        let mut man = Man { white, role, hp: 0, facing: forward(white), unmoved };
        let sort = self.sort(man);
        man.hp = dice.pick(&[sort.hp, sort.hp, 1.max(sort.hp - 1), 1]);
        man.facing = if sort.turns { dice.below(4) } else { man.facing };
        let goes_back = sort.moves.iter().chain(&sort.lines).any(|((_, ahead), _)| *ahead < 0);
        let rank = self.rank(white, spot);
        if self.is_empty(spot) && (role != PAWN || rank < self.design.size.1 - 1 && (rank > 0 || goes_back)) {
            self.board.insert(spot, man);
        }
    }

    fn sort(&self, man: Man) -> &Sort {
        &self.design.sorts[usize::from(!man.white)][man.role]
    }

    fn rank(&self, white: bool, spot: Spot) -> i32 {
        if white { spot.1 } else { self.design.size.1 - 1 - spot.1 }
    }

    fn is_floor(&self, spot: Spot) -> bool {
        (0..self.design.size.0).contains(&spot.0)
            && (0..self.design.size.1).contains(&spot.1)
            && !self.design.walls.contains(&spot)
    }

    fn is_empty(&self, spot: Spot) -> bool {
        self.is_floor(spot) && !self.board.contains_key(&spot)
    }

    fn king(&self, white: bool) -> Option<(Spot, Man)> {
        self.board
            .iter()
            .map(|(&spot, &man)| (spot, man))
            .find(|(_, man)| man.role == KING && man.white == white)
    }

    fn has_kings(&self) -> bool {
        self.king(true).is_some() && self.king(false).is_some()
    }

    fn is_stand(&self) -> bool {
        self.board.len() == 2 && self.design.number("stand_moves").is_some()
    }

    /// Where some paths lead from a piece's square, each square once.
    fn along(&self, from: Spot, paths: &[Path]) -> Vec<Spot> {
        let mut spots = Vec::new();
        for &((right, ahead), range) in paths {
            let facing = self.board[&from].facing;
            let step = plus(plus((0, 0), COMPASS[facing], ahead), COMPASS[(facing + 1) % 4], right);
            for spot in
                (1..=range).map(|times| plus(from, step, times)).take_while(|&spot| self.is_floor(spot))
            {
                spots.extend(Some(spot).filter(|spot| !spots.contains(spot)));
                if !self.is_empty(spot) {
                    break;
                }
            }
        }
        spots
    }

    fn is_beside(sort: &Sort, a: Spot, b: Spot) -> bool {
        let (files, ranks) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
        files.max(ranks) == 1 && sort.reach != if files == ranks { "orthogonal" } else { "diagonal" }
    }

    /// A piece's attacks and heals, en passant aside.
    fn acts(&self, from: Spot) -> Vec<Turn> {
        let (man, mut turns) = (self.board[&from], Vec::new());
        let sort = self.sort(man);
        for spot in self.along(from, &sort.lines) {
            for (&target, other) in self.board.iter().filter(|(target, _)| **target != from) {
                let strikes = sort.style == "strike";
                if if strikes {
                    !self.is_empty(spot) || !State::is_beside(sort, spot, target)
                } else {
                    target != spot
                } {
                    continue;
                }
                let (is_friend, is_free) = (other.white == man.white, self.design.has("friendly_fire"));
                if !is_friend || is_free && sort.style != "charge" {
                    turns.push(Turn {
                        from,
                        to: if sort.style == "shoot" { from } else { spot },
                        act: Some((target, false)),
                    });
                }
                if sort.heal.is_some() && (is_friend || is_free) {
                    turns.push(Turn {
                        from,
                        to: if strikes { spot } else { from },
                        act: Some((target, true)),
                    });
                }
            }
        }
        turns
    }

    fn en_passant(&self, from: Spot) -> Option<Turn> {
        let (man, passed) = (self.board[&from], self.passed?);
        let sort = self.sort(man);
        let only_attacks = self.along(from, &sort.lines).contains(&passed)
            && !self.along(from, &sort.moves).contains(&passed);
        let target = plus(passed, COMPASS[forward(!man.white)], 1);
        (man.role == PAWN && sort.style == "charge" && only_attacks).then_some(Turn {
            from,
            to: passed,
            act: Some((target, false)),
        })
    }

    fn own(&self, white: bool) -> Vec<Spot> {
        self.board.iter().filter(|(_, man)| man.white == white).map(|(&spot, _)| spot).collect()
    }

    pub fn is_in_check(&self, white: bool) -> bool {
        let Some((home, king)) = self.king(white).filter(|_| self.has_kings()) else { return false };
        let mut acts = self.own(!white).into_iter().flat_map(|from| self.acts(from));
        acts.any(|turn| turn.act == Some((home, false)) && self.damage(turn, home) >= king.hp)
    }

    fn damage(&self, turn: Turn, at: Spot) -> i32 {
        let (attacker, target) = (self.sort(self.board[&turn.from]), self.board[&at]);
        let (from, facing) =
            (if attacker.style == "strike" { turn.to } else { turn.from }, COMPASS[target.facing]);
        let bonus = match (from.0 - at.0) * facing.0 + (from.1 - at.1) * facing.1 {
            1.. => None,
            0 => self.design.number("flank"),
            _ => self.design.number("rear"),
        };
        (attacker.attack + bonus.unwrap_or(0) - self.sort(target).armour).max(0)
    }

    fn hurt(&mut self, spot: Spot, damage: i32) {
        if let (true, Some(man)) = (self.has_kings(), self.board.get_mut(&spot)) {
            man.hp -= damage;
            self.board.retain(|_, man| man.hp > 0);
        }
    }

    fn relocate(&mut self, from: Spot, to: Spot) {
        if let Some(man) = self.board.remove(&from) {
            self.board.insert(to, Man { unmoved: man.unmoved && from == to, ..man });
        }
    }

    /// The turn with each promotion that it calls for.
    fn resolve(&self, turn: Turn) -> Vec<(String, State)> {
        let (man, design, mut next) = (self.board[&turn.from], &self.design, self.clone());
        let (sort, is_attack) = (self.sort(man), matches!(turn.act, Some((_, false))));
        let is_charge = is_attack && sort.style == "charge";
        let (mut here, mut arrives, mut suffix) =
            (if is_charge { turn.from } else { turn.to }, true, String::new());
        next.relocate(turn.from, here);
        if let Some((at, is_heal)) = turn.act {
            let (target, defender) = (self.board[&at], self.sort(self.board[&at]));
            if !is_charge {
                suffix = format!("{}{}", if is_heal { 'h' } else { 'x' }, name(at));
            }
            if is_heal {
                next.board.insert(at, Man { hp: defender.hp.min(target.hp + sort.heal.unwrap()), ..target });
            } else {
                let strikes_back = target.white != man.white
                    && match (design.rule("retaliation"), defender.style) {
                        ("in-reach", "strike") => State::is_beside(defender, at, here),
                        ("in-reach", _) => next.along(at, &defender.lines).contains(&here),
                        (rule, _) => rule == "always",
                    };
                next.hurt(at, self.damage(turn, at));
                let survives = next.board.contains_key(&at);
                if strikes_back && (survives || design.has("dying_blow")) {
                    let force =
                        if design.rule("retaliation_damage") == "hp" { target.hp } else { defender.attack };
                    next.hurt(here, (force - sort.armour).max(0));
                }
                arrives = !is_charge || !survives;
                if is_charge && arrives {
                    next.relocate(here, turn.to);
                    here = turn.to;
                }
            }
        }
        if !is_attack || design.rule("tiring") == "all-moves" {
            next.hurt(here, sort.fatigue);
        }
        let resets = man.role == PAWN || is_attack || next.board.len() < self.board.len();
        let next = next.end_turn(resets && !self.is_stand());

        let path = name(turn.from) + &name(turn.to);
        if man.role != PAWN || !arrives || self.rank(man.white, turn.to) < design.size.1 - 1 {
            return vec![(path + &suffix, next)];
        }
        let promoted = |&role: &usize| {
            let (mut next, full) = (next.clone(), self.sort(Man { role, ..man }).hp);
            if let Some(pawn) = next.board.get_mut(&here) {
                let wounds = if design.rule("promotion_hp") == "full" { 0 } else { sort.hp - pawn.hp };
                (pawn.role, pawn.hp) = (role, 1.max(full - wounds));
            }
            (format!("{path}{}{suffix}", LETTERS[role]), next)
        };
        design.promotion.iter().map(promoted).collect()
    }

    fn end_turn(mut self, resets_counter: bool) -> State {
        self.counter = if resets_counter { 0 } else { self.counter + 1 };
        self.move_number += u32::from(!self.white);
        (self.white, self.passed) = (!self.white, None);
        self
    }

    fn has_right(&self, rook: Spot) -> bool {
        [rook, (4, rook.1)].iter().all(|spot| self.board.get(spot).is_some_and(|man| man.unmoved))
    }

    fn castlings(&self) -> Vec<(String, State)> {
        let mut all = Vec::new();
        for (_, rook) in
            CASTLINGS.into_iter().filter(|&(_, rook)| self.has_right(rook) && (rook.1 == 0) == self.white)
        {
            let (king, step) = ((4, rook.1), ((rook.0 - 4).signum(), 0));
            let mut next = self.clone();
            next.relocate(king, plus(king, step, 1));
            let is_barred =
                self.design.has("check") && (self.is_in_check(self.white) || next.is_in_check(self.white));
            if !is_barred && (1..(rook.0 - 4).abs()).all(|times| self.is_empty(plus(king, step, times))) {
                next.relocate(plus(king, step, 1), plus(king, step, 2));
                next.relocate(rook, plus(king, step, 1));
                all.push((name(king) + &name(plus(king, step, 2)), next.end_turn(false)));
            }
        }
        all
    }

    fn double_step(&self, from: Spot, steps: &[Spot]) -> Vec<(String, State)> {
        let [passed, to] = [1, 2].map(|times| plus(from, COMPASS[forward(self.white)], times));
        let may = self.design.has("double_step")
            && self.board[&from].role == PAWN
            && self.rank(self.white, from) == 1;
        if !(may && self.is_empty(passed) && self.is_empty(to)) || steps.contains(&to) {
            return Vec::new();
        }
        let mut all = self.resolve(Turn { from, to, act: None });
        for (_, next) in
            all.iter_mut().filter(|(_, next)| next.board.get(&to).is_some_and(|man| man.role == PAWN))
        {
            next.passed = self.design.has("en_passant").then_some(passed);
            let charges = next.own(next.white).into_iter().filter_map(|from| next.en_passant(from));
            if !charges.flat_map(|turn| next.resolve(turn)).any(|(_, after)| next.allows(&after)) {
                next.passed = None;
            }
        }
        all
    }

    fn allows(&self, next: &State) -> bool {
        !self.design.has("check") || next.king(self.white).is_some() && !next.is_in_check(self.white)
    }

    /// Every legal move as UCI, with the state that it leads to.
    pub fn successors(&self) -> Vec<(String, State)> {
        if !self.has_kings() {
            return Vec::new();
        }
        let mut all = self.castlings();
        for from in self.own(self.white) {
            let man = self.board[&from];
            let mut steps = self.along(from, &self.sort(man).moves);
            steps.retain(|&to| self.is_empty(to));
            all.extend(self.double_step(from, &steps));
            let steps = steps.into_iter().map(|to| Turn { from, to, act: None });
            all.extend(
                steps.chain(self.acts(from)).chain(self.en_passant(from)).flat_map(|turn| self.resolve(turn)),
            );
            for facing in (0..4).filter(|&facing| self.sort(man).turns && facing != man.facing) {
                let mut next = self.clone().end_turn(false);
                next.board.insert(from, Man { facing, ..man });
                all.push((format!("{}@{}", name(from), FACINGS[facing]), next));
            }
        }
        all.retain(|(_, next)| self.allows(next));
        all
    }

    pub fn repeats(&self, other: &State) -> bool {
        self.white == other.white
            && self.board.keys().eq(other.board.keys())
            && self.fen().split(' ').take(4).eq(other.fen().split(' ').take(4))
    }

    /// The ending as `1-0 king-lost`, given the states before this one.
    pub fn ending(&self, earlier: &[State]) -> Option<String> {
        const DRAW: &str = "1/2-1/2";
        let (design, win) = (&self.design, |white| if white { "1-0" } else { "0-1" });
        let (Some(white), Some(black)) = (self.king(true), self.king(false)) else {
            return Some(format!("{} king-lost", win(self.king(true).is_some())));
        };
        let on_hp = if white.1.hp == black.1.hp { DRAW } else { win(white.1.hp > black.1.hp) };
        let arrived = [white, black].map(|(spot, _)| design.goal.contains(&spot));
        let bare = [true, false].map(|white| design.has("bare_king") && self.own(white).len() == 1);
        let is_over = |key| design.number(key).is_some_and(|moves| self.counter >= 2 * moves);
        let (is_stuck, draws_quietly) = (self.successors().is_empty(), design.rule("quiet_result") == "draw");
        let (result, reason) = match () {
            () if arrived == [true; 2] => (win(!self.white), "goal"),
            () if arrived != [false; 2] => (win(arrived[0]), "goal"),
            () if bare != [false; 2] => (if bare == [true; 2] { DRAW } else { win(bare[1]) }, "bare-king"),
            () if is_stuck && design.has("check") && self.is_in_check(self.white) => {
                (win(!self.white), "checkmate")
            }
            () if is_stuck => {
                (if design.rule("no_moves") == "draw" { DRAW } else { win(!self.white) }, "no-moves")
            }
            () if self.is_stand() && is_over("stand_moves") => (on_hp, "stand"),
            () if !self.is_stand() && is_over("quiet_moves") => {
                match (draws_quietly, design.rule("quiet_moves")) {
                    (true, "50") => (DRAW, "fifty-moves"),
                    _ => (if draws_quietly { DRAW } else { on_hp }, "quiet-moves"),
                }
            }
            () if design.has("repetition")
                && earlier.iter().filter(|then| self.repeats(then)).count() >= 2 =>
            {
                (DRAW, "repetition")
            }
            () => return None,
        };
        Some(format!("{result} {reason}"))
    }

    pub fn fen(&self) -> String {
        let square = |spot: Spot| {
            let Some(&man) = self.board.get(&spot) else { return ".".into() };
            let letter = if man.white { LETTERS[man.role].to_ascii_uppercase() } else { LETTERS[man.role] };
            let mut note = if man.hp < self.sort(man).hp { man.hp.to_string() } else { String::new() };
            note.extend((man.facing != forward(man.white)).then_some(FACINGS[man.facing]));
            if note.is_empty() { letter.to_string() } else { format!("{letter}({note})") }
        };
        let ranks: Vec<String> = (0..self.design.size.1)
            .rev()
            .map(|rank| (0..self.design.size.0).map(|file| square((file, rank))).collect())
            .collect();
        let board =
            (1..=8).rev().fold(ranks.join("/"), |text, run| text.replace(&".".repeat(run), &run.to_string()));
        let rights: String =
            CASTLINGS.iter().filter(|(_, rook)| self.has_right(*rook)).map(|(letter, _)| letter).collect();
        let (turn, rights) =
            (if self.white { 'w' } else { 'b' }, if rights.is_empty() { "-" } else { &rights });
        format!(
            "{board} {turn} {rights} {} {} {}",
            self.passed.map_or("-".into(), name),
            self.counter,
            self.move_number
        )
    }
}

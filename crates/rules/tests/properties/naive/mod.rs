//! Both games on a plain array, as docs/players/rules.md words them. It shares no code or type with the library,
//! and meets it only through TOML, FEN and UCI text.

mod battle;
mod hitpoint;

/// A file and a rank, or a step between two of them.
type Spot = (i8, i8);

const COMPASS: [Spot; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const FACINGS: [char; 4] = ['n', 'e', 's', 'w'];
pub const LETTERS: [char; 6] = ['p', 'n', 'b', 'r', 'q', 'k'];

#[derive(Clone, Copy, Debug)]
pub enum Switches {
    Hitpoint { heal: i32, fatigue: i32 },
    Battle { retaliation: &'static str, stand_moves: u32, quiet_moves: Option<u32> },
}

#[derive(Clone, Copy, Debug)]
pub struct Table {
    /// Full HP and attack, in the order of `LETTERS`.
    pub pieces: [(i32, i32); 6],
    pub switches: Switches,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Man {
    pub white: bool,
    pub letter: char,
    pub hp: i32,
    /// An index of `COMPASS`.
    pub facing: usize,
}

#[derive(Clone, Debug)]
pub struct State {
    pub table: Table,
    pub board: [[Option<Man>; 8]; 8],
    pub white_to_move: bool,
    /// In the order KQkq.
    pub rights: [bool; 4],
    pub counter: u32,
    pub move_number: u32,
}

/// The right's letter, its rank and its rook's file.
pub const CASTLINGS: [(char, i8, i8); 4] = [('K', 0, 7), ('Q', 0, 0), ('k', 7, 7), ('q', 7, 0)];

pub fn starting_facing(white: bool) -> usize {
    if white { 0 } else { 2 }
}

fn name((file, rank): Spot) -> String {
    format!("{}{}", (b'a' + file as u8) as char, rank + 1)
}

fn shifted(spot: Spot, step: Spot) -> Option<Spot> {
    Some((spot.0 + step.0, spot.1 + step.1)).filter(|to| (0..8).contains(&to.0) && (0..8).contains(&to.1))
}

fn spots() -> impl Iterator<Item = Spot> {
    (0..64).map(|i| (i % 8, i / 8))
}

impl Table {
    pub fn of(&self, letter: char) -> (i32, i32) {
        self.pieces[LETTERS.iter().position(|&other| other == letter).unwrap()]
    }

    pub fn toml(&self) -> String {
        let mut text = match self.switches {
            Switches::Hitpoint { heal, fatigue } => {
                format!("base = 'hitpoint'\n[rules]\nheal = {heal}\nfatigue = {fatigue}\n")
            }
            Switches::Battle { retaliation, stand_moves, quiet_moves } => format!(
                "base = 'battle'\n[rules]\nretaliation = '{retaliation}'\nstand_moves = {stand_moves}\n{}",
                quiet_moves.map_or(String::new(), |moves| format!("quiet_moves = {moves}\n"))
            ),
        };
        for (name, (hp, attack)) in
            ["pawn", "knight", "bishop", "rook", "queen", "king"].iter().zip(self.pieces)
        {
            text += &format!("[pieces.{name}]\nhp = {hp}\nattack = {attack}\n");
        }
        text
    }
}

impl State {
    /// Every legal move as UCI, with the state that it leads to.
    pub fn successors(&self) -> Vec<(String, State)> {
        let mut all = Vec::new();
        if self.king_hp(true).is_none() || self.king_hp(false).is_none() {
            return all;
        }
        for from in spots() {
            let Some(man) = self.at(from).filter(|man| man.white == self.white_to_move) else { continue };
            all.extend(match self.table.switches {
                Switches::Hitpoint { heal, fatigue } => hitpoint::moves(self, from, man, heal, fatigue),
                Switches::Battle { retaliation, .. } => battle::moves(self, from, man, retaliation),
            });
        }
        all
    }

    /// The ending as `1-0 king-lost`, given the states before this one.
    pub fn ending(&self, earlier: &[State]) -> Option<String> {
        let win = |white| if white { "1-0" } else { "0-1" };
        let (Some(white), Some(black)) = (self.king_hp(true), self.king_hp(false)) else {
            return Some(format!("{} king-lost", win(self.king_hp(true).is_some())));
        };
        if let Switches::Battle { stand_moves, quiet_moves, .. } = self.table.switches {
            let (moves, reason) =
                if self.men().count() == 2 { (stand_moves, "stand") } else { (quiet_moves?, "quiet-moves") };
            let result = if white == black { "1/2-1/2" } else { win(white > black) };
            return (self.counter >= 2 * moves).then(|| format!("{result} {reason}"));
        }
        let same = |other: &&State| {
            (other.board, other.white_to_move, other.rights) == (self.board, self.white_to_move, self.rights)
        };
        if self.successors().is_empty() {
            Some(format!("{} no-moves", win(!self.white_to_move)))
        } else if self.counter >= 100 {
            Some("1/2-1/2 fifty-moves".into())
        } else {
            (earlier.iter().filter(same).count() >= 2).then(|| "1/2-1/2 repetition".into())
        }
    }

    pub fn fen(&self) -> String {
        let ranks: Vec<String> = (0..8).rev().map(|rank| self.fen_rank(rank)).collect();
        let rights: String = (0..4).filter(|&i| self.rights[i]).map(|i| CASTLINGS[i].0).collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        let turn = if self.white_to_move { 'w' } else { 'b' };
        format!("{} {turn} {rights} - {} {}", ranks.join("/"), self.counter, self.move_number)
    }

    fn fen_rank(&self, rank: i8) -> String {
        let mut text = String::new();
        for file in 0..8 {
            let Some(man) = self.at((file, rank)) else {
                text.push('.');
                continue;
            };
            text.push(if man.white { man.letter.to_ascii_uppercase() } else { man.letter });
            let mut note = String::new();
            if man.hp != self.table.of(man.letter).0 {
                note += &man.hp.to_string();
            }
            if man.facing != starting_facing(man.white) {
                note.push(FACINGS[man.facing]);
            }
            if !note.is_empty() {
                text += &format!("({note})");
            }
        }
        (1..=8).rev().fold(text, |text, run| text.replace(&".".repeat(run), &run.to_string()))
    }

    pub fn at(&self, (file, rank): Spot) -> Option<Man> {
        self.board[rank as usize][file as usize]
    }

    /// Whatever has no HP left leaves the board.
    pub fn set(&mut self, (file, rank): Spot, man: Option<Man>) {
        self.board[rank as usize][file as usize] = man.filter(|man| man.hp > 0);
    }

    fn hurt(&mut self, spot: Spot, damage: i32) {
        self.set(spot, self.at(spot).map(|man| Man { hp: man.hp - damage, ..man }));
    }

    fn relocate(&mut self, from: Spot, to: Spot) {
        self.set(to, self.at(from));
        self.set(from, None);
    }

    fn promote(&mut self, spot: Spot, letter: char) {
        let Some(pawn) = self.at(spot) else { return };
        let missing = self.table.of('p').0 - pawn.hp;
        self.set(spot, Some(Man { letter, hp: (self.table.of(letter).0 - missing).max(1), ..pawn }));
    }

    fn men(&self) -> impl Iterator<Item = Man> {
        self.board.iter().flatten().flatten().copied()
    }

    fn king_hp(&self, white: bool) -> Option<i32> {
        self.men().find(|man| man.letter == 'k' && man.white == white).map(|king| king.hp)
    }

    /// The squares along each step, as far as the first piece and no further than `limit` steps.
    fn lines(&self, from: Spot, steps: impl IntoIterator<Item = Spot>, limit: usize) -> Vec<Spot> {
        let onward = |spot: &Spot, step| shifted(*spot, step).filter(|_| self.at(*spot).is_none());
        let line =
            |step| std::iter::successors(shifted(from, step), move |spot| onward(spot, step)).take(limit);
        steps.into_iter().flat_map(line).collect()
    }

    fn pawn_steps(&self, from: Spot, pawn: Man) -> Vec<Spot> {
        let limit = if from.1 == if pawn.white { 1 } else { 6 } { 2 } else { 1 };
        let ahead = self.lines(from, [COMPASS[pawn.facing]], limit);
        ahead.into_iter().filter(|&to| self.at(to).is_none()).collect()
    }

    fn end_turn(mut self, resets_counter: bool) -> State {
        self.counter = if resets_counter { 0 } else { self.counter + 1 };
        self.move_number += u32::from(!self.white_to_move);
        self.white_to_move = !self.white_to_move;
        self
    }
}

/// The steps of up to two squares each way that pass a test.
fn steps_where(test: impl Fn(i8, i8) -> bool) -> Vec<Spot> {
    (0..25).map(|i| (i % 5 - 2, i / 5 - 2)).filter(|&(files, ranks)| test(files, ranks)).collect()
}

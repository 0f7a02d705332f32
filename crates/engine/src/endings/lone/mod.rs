//! BattleChess with a king and one officer against a bare king, solved when it is needed.
//!
//! Between equal kings, whether the officer can force a blow turns on the exact squares, and takes longer than a search
//! can see. Every blow costs HP, so it leads to a later *stage*, which is solved first. Within a stage the won positions
//! are found backward from the winning blows, a move at a time.

mod sets;

use std::{cmp::Ordering, collections::HashMap};

use hpchess_rules::{
    Battle, Bitboard, Color, Direction, Move, Numbers, Position, Role, Rules, Ruleset, Setup, Square,
};
use sets::{Set, Ways, around, prey_enters, set, turn_left};

use super::{after, can_stall};
use crate::strategy::stand;

/// With more blows than this in the two kings times those in the officer, there are too many stages.
const MAX_STAGES: u32 = 48;
const HUNTER: usize = 0;
const PREY: usize = 1;

/// The officer's role, and the HP of its king, of itself and of the bare king.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stage(Role, [u8; 3]);

/// The three pieces, in that order, on a board that is turned so that the officer faces north.
struct Placement {
    stage: Stage,
    squares: [Square; 3],
    /// [`HUNTER`] or [`PREY`].
    turn: usize,
}

/// By the side that can force a win, and the side to move.
type Wins = [[Set; 2]; 2];

#[derive(Default)]
pub(crate) struct LoneSolver {
    numbers: Option<Numbers>,
    stages: HashMap<Stage, Wins>,
}

/// What perfect play makes of a position.
pub(crate) struct Verdict {
    /// For the side to move. `Equal` is that neither side can force a win.
    pub(crate) result: Ordering,
    /// Those that keep the result, and in a win those that bring the next blow nearest.
    pub(crate) moves: Vec<Move>,
}

impl LoneSolver {
    /// `None` if this is not such an ending, or if `may_go_on` stops the work, which a later call then carries on.
    pub(crate) fn judge(
        &mut self,
        ruleset: &Ruleset,
        root: &Position,
        may_go_on: &dyn Fn() -> bool,
    ) -> Option<Verdict> {
        let (numbers, placement) = (root.numbers(), Placement::of(root)?);
        let Stage(role, hp) = placement.stage;
        let weakest = numbers.attack(Role::King).min(numbers.attack(role));
        let blows = |hp: u8| u32::from(hp.div_ceil(weakest.max(1)));
        if !can_stall(numbers) || weakest == 0 || blows(hp[0].max(hp[2])) * blows(hp[1]) > MAX_STAGES {
            return None;
        }
        if self.numbers.replace(*numbers) != Some(*numbers) || self.stages.len() > 2 * MAX_STAGES as usize {
            self.stages.clear();
        }
        let ways = Ways::new(role);
        self.solve(ruleset, &ways, placement.stage, may_go_on)?;

        let (result, legal) = (self.result(root), root.legal_moves());
        let mut moves: Vec<Move> =
            legal.into_iter().filter(|&mv| self.result(&after(root, mv)).reverse() == result).collect();
        if result == Ordering::Greater {
            let (blows, quiet): (Vec<Move>, Vec<Move>) = moves.iter().partition(|mv| mv.target().is_some());
            moves = blows;
            let is_won = |wins: &[Set; 2], mv: &Move| {
                Placement::of(&after(root, *mv)).is_some_and(|it| it.is_in(wins))
            };
            if moves.is_empty() {
                self.spread(ruleset, &ways, placement.stage, placement.turn, &mut |wins| {
                    moves.extend(quiet.iter().filter(|mv| is_won(wins, mv)));
                    moves.is_empty()
                });
            }
        }
        Some(Verdict { result, moves })
    }

    /// For the side to move, in a position whose stage is solved, or that has no officer left.
    fn result(&self, position: &Position) -> Ordering {
        let Some(placement) = Placement::of(position) else {
            return match position.outcome().and_then(|outcome| outcome.result.winner()) {
                Some(winner) if winner == position.turn() => Ordering::Greater,
                Some(_) => Ordering::Less,
                None => stand::forecast(position),
            };
        };
        let wins = |side: usize| placement.is_in(&self.stages[&placement.stage][side]);
        wins(placement.turn).cmp(&wins(1 - placement.turn))
    }

    fn solve(
        &mut self,
        ruleset: &Ruleset,
        ways: &Ways,
        stage: Stage,
        may_go_on: &dyn Fn() -> bool,
    ) -> Option<()> {
        if !self.stages.contains_key(&stage) {
            for sequel in stage.sequels(ruleset).iter().filter_map(Placement::of) {
                self.solve(ruleset, ways, sequel.stage, may_go_on)?;
            }
            may_go_on().then_some(())?;
            let wins = [HUNTER, PREY].map(|winner| self.spread(ruleset, ways, stage, winner, &mut |_| true));
            self.stages.insert(stage, wins);
        }
        Some(())
    }

    /// The placements that one side wins, by the side to move. `watch` sees them after each further move of the loser,
    /// and tells whether to go on.
    fn spread(
        &self,
        ruleset: &Ruleset,
        ways: &Ways,
        stage: Stage,
        winner: usize,
        watch: &mut dyn FnMut(&[Set; 2]) -> bool,
    ) -> [Set; 2] {
        let (loser, sequels) = (1 - winner, stage.sequels(ruleset));
        let blows = [HUNTER, PREY].map(|side| self.blows(ways, &sequels, side, winner));
        let enters = |side: usize, goal: &Set, king: Square, officer: Square| {
            let quietly = if side == HUNTER {
                ways.hunter_enters(goal, king, officer)
            } else {
                prey_enters(goal, king, officer)
            };
            quietly | blows[side][king as usize][officer as usize]
        };
        let mut wins = [set(|_, _| Bitboard::EMPTY), set(|_, _| Bitboard::EMPTY)];
        loop {
            let won = set(|king, officer| enters(winner, &wins[loser], king, officer));
            if won == wins[winner] {
                return wins;
            }
            let safe = set(|king, officer| !won[king as usize][officer as usize]);
            (wins[winner], wins[loser]) = (won, set(|king, officer| !enters(loser, &safe, king, officer)));
            if !watch(&wins) {
                return wins;
            }
        }
    }

    /// Where a side has a blow that wins, if it is the `winner`, and otherwise one that does not lose.
    fn blows(&self, ways: &Ways, sequels: &[Position; 4], side: usize, winner: usize) -> Set {
        // By whether the kings end up side by side, unless the three pieces live on.
        let outcome = |sequel: &Position| match Placement::of(sequel) {
            Some(next) => Ok(&self.stages[&next.stage][winner][1 - side]),
            None => Err([false, true].map(|are_neighbours| {
                let hp = [sequel.turn(), !sequel.turn()].map(|color| sequel.king_hp(color));
                let verdict = stand::verdict(sequel.numbers(), hp, are_neighbours && hp[0] > 0);
                verdict == if side == winner { Ordering::Less } else { Ordering::Greater }
            })),
        };
        let [by_kings, with_officer] = [&sequels[2 * side], &sequels[2 * side + 1]].map(outcome);
        let everywhere_if = |holds: bool| if holds { Bitboard::FULL } else { Bitboard::EMPTY };
        set(|king, officer| {
            let beside_king = around(king.into());
            let suits = |outcome: Result<&Set, [bool; 2]>, near: Bitboard| {
                let won = match outcome {
                    Ok(wins) => wins[king as usize][officer as usize],
                    Err([apart, close]) => everywhere_if(apart) & !near | everywhere_if(close) & near,
                };
                if side == winner { won } else { !won }
            };
            // A bare king that kills the officer takes its square.
            let (victims, near) = match side {
                HUNTER => (ways.reach(king, officer), beside_king),
                _ if sequels[3].piece_at(OFFICER).is_some_and(|it| it.role() == Role::King) => {
                    (around(officer.into()), everywhere_if(beside_king.contains(officer)))
                }
                _ => (around(officer.into()), beside_king),
            };
            beside_king & suits(by_kings, Bitboard::FULL) | victims & suits(with_officer, near)
        })
    }
}

/// Where the officer stands in the positions that the rules are asked about.
const OFFICER: Square = Square::D1;

impl Stage {
    /// What the rules make of each blow: the king's and the officer's, and the bare king's at each of them.
    fn sequels(self, ruleset: &Ruleset) -> [Position; 4] {
        let Stage(role, hp) = self;
        let reach = Battle::reach(role, Direction::North, OFFICER, Bitboard::FULL)
            .first()
            .expect("an officer reaches some square");
        [(Color::White, false), (Color::White, true), (Color::Black, false), (Color::Black, true)].map(
            |(turn, is_with_officer)| {
                let prey = if turn == Color::White && is_with_officer { reach } else { Square::D2 };
                let king = if is_with_officer { Square::H8 } else { Square::D3 };
                let mut setup = Setup::new();
                setup.put(king, Color::White, Role::King).put(OFFICER, Color::White, role);
                setup.put(prey, Color::Black, Role::King).turn(turn);
                setup.hp(king, hp[0]).hp(OFFICER, hp[1]).hp(prey, hp[2]);
                let position =
                    Position::from_setup(&setup, ruleset).expect("the stage comes from a position");
                let other = if is_with_officer { OFFICER } else { king };
                let [from, to] = if turn == Color::White { [other, prey] } else { [prey, other] };
                after(&position, Move::attack(from, to, to))
            },
        )
    }
}

impl Placement {
    fn of(position: &Position) -> Option<Placement> {
        let others = position.occupied() & !position.by_role(Role::King);
        let square = others.first().filter(|_| others.count() == 1)?;
        let officer = position.piece_at(square).filter(|piece| piece.role() != Role::Pawn)?;
        let hunter = officer.color();
        let mut squares = [position.king(hunter)?, square, position.king(!hunter)?];
        let stage =
            Stage(officer.role(), [position.king_hp(hunter), officer.hp(), position.king_hp(!hunter)]);
        for _ in Direction::North as u8..officer.facing() as u8 {
            squares = squares.map(turn_left);
        }
        Some(Placement { stage, squares, turn: usize::from(position.turn() != hunter) })
    }

    fn is_in(&self, sets: &[Set; 2]) -> bool {
        let [king, officer, prey] = self.squares;
        sets[self.turn][king as usize][officer as usize].contains(prey)
    }
}

#[cfg(test)]
mod tests {
    use hpchess_rules::Variant;

    use super::*;
    use crate::search::scramble;

    /// Each move lands on what the tables say, so they agree with the rules wherever a random game goes.
    #[test]
    fn a_position_is_worth_its_best_move_and_a_win_is_brought_home() {
        let (ruleset, mut solver, mut results) =
            (Ruleset::builtin(Variant::Battle), LoneSolver::default(), [0; 3]);
        for (number, lot) in (0..).zip((0..480).map(scramble)) {
            let role = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen][number / 120];
            let [king, officer, prey] = [0, 6, 12].map(|shift| Square::ALL[(lot >> shift) as usize % 64]);
            let (hunter, mut setup) = (Color::ALL[number % 2], Setup::new());
            setup.put(king, hunter, Role::King).put(officer, hunter, role).put(prey, !hunter, Role::King);
            setup.hp(king, [3, 6, 7][(lot >> 18) as usize % 3]).hp(prey, [4, 6][(lot >> 24) as usize % 2]);
            setup
                .hp(officer, [2, 6][(lot >> 28) as usize % 2])
                .facing(officer, Direction::ALL[(lot >> 32) as usize % 4]);
            let Ok(mut position) = Position::from_setup(&setup, &ruleset) else { continue };
            let Some(Verdict { result, .. }) = solver.judge(&ruleset, &position, &|| true) else { continue };
            results[(result as i32 + 1) as usize] += 1;
            let first = position.turn();
            for ply in 0..200 {
                if Placement::of(&position).is_none() {
                    break;
                }
                let (now, legal) = (solver.result(&position), position.legal_moves());
                let worth = |mv: &Move| solver.result(&after(&position, *mv)).reverse();
                assert_eq!(legal.iter().map(worth).max(), Some(now), "{position}");
                let mut moves: Vec<Move> = legal.iter().filter(|mv| worth(mv) == now).copied().collect();
                if now == Ordering::Greater && number % 12 < 2 {
                    moves = solver.judge(&ruleset, &position, &|| true).unwrap().moves;
                    assert!(ply < 198, "{position} is never won");
                }
                position.play_unchecked(moves[scramble(lot ^ ply) as usize % moves.len()]);
            }
            let last = solver.result(&position);
            assert_eq!(if position.turn() == first { last } else { last.reverse() }, result, "{position}");
        }
        assert!(results.iter().all(|&count| count > 20), "{results:?}");
    }
}

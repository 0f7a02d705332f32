use std::collections::{HashMap, hash_map::Entry};

use crate::{
    Effects, FenError, GameResult, Move, MoveError, Outcome, Position, Reason, Role, Ruleset, Setup, Variant,
};

/// A game in progress or finished: its ruleset, its moves, every position on the way, and its ending.
///
/// ```
/// use hpchess_rules::{Game, Ruleset, Variant};
///
/// let mut game = Game::from_fen(Ruleset::builtin(Variant::Hitpoint), "4k3/8/8/8/8/8/8/4K(1)3")?;
/// game.play(game.position().parse_move("Ke2")?)?; // Fatigue takes the king's last HP.
/// assert_eq!(game.outcome().unwrap().to_string(), "0-1 king-lost");
///
/// game.undo();
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    ruleset: Ruleset,
    /// Always one longer than `moves`.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// How often the moves have reached each key, where repetition draws. It spares a search of the past at every move.
    arrivals: HashMap<u64, usize>,
    outcome: Option<Outcome>,
}

/// Why [`Game::end`] refused an outcome.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EndError {
    /// The game has ended already.
    #[error("the game is already over: {0}")]
    AlreadyOver(Outcome),
    /// Only the moves can end a game for this reason.
    #[error("the board does not show an ending by {0}")]
    NotOnBoard(Reason),
    /// The reason does not lead to that result.
    #[error("{} cannot give the result {}", .0.reason, .0.result)]
    WrongResult(Outcome),
    /// The game cannot be drawn by agreement.
    #[error("{} has no draw by agreement, though the players may abandon a game", .0.title())]
    NoAgreedDraw(Variant),
}

impl Game {
    /// A game from the ruleset's start.
    pub fn new(ruleset: Ruleset) -> Game {
        let start = *ruleset.start();
        Game::starting_at(ruleset, start)
    }

    /// A game from any position. That may already be its end.
    ///
    /// # Errors
    ///
    /// As [`Position::from_fen`].
    pub fn from_fen(ruleset: Ruleset, fen: &str) -> Result<Game, FenError> {
        Game::from_setup(ruleset, &fen.parse()?)
    }

    /// A game from any [`Setup`]. That may already be its end.
    ///
    /// # Errors
    ///
    /// As [`Position::from_setup`].
    pub fn from_setup(ruleset: Ruleset, setup: &Setup) -> Result<Game, FenError> {
        let start = Position::from_setup(setup, &ruleset)?;
        Ok(Game::starting_at(ruleset, start))
    }

    pub(crate) fn starting_at(ruleset: Ruleset, start: Position) -> Game {
        Game {
            ruleset,
            positions: vec![start],
            moves: Vec::new(),
            arrivals: HashMap::new(),
            outcome: start.outcome(),
        }
    }

    /// The ruleset that the game is played under.
    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    /// The position that the game began from.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Every position from the start until now. `moves()[i]` was played in `positions()[i]`.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The result: [`Undecided`](GameResult::Undecided) while the game goes on.
    pub fn result(&self) -> GameResult {
        self.outcome.map_or(GameResult::Undecided, |outcome| outcome.result)
    }

    /// Plays a move, and reports what it did.
    ///
    /// # Errors
    ///
    /// If the game is over or the move is illegal, the error says why and the game is unchanged.
    pub fn play(&mut self, mv: Move) -> Result<Effects, MoveError> {
        if let Some(outcome) = self.outcome {
            return Err(MoveError::game_over(outcome));
        }
        let mut next = *self.position();
        let effects = next.play(mv)?;
        self.positions.push(next);
        self.moves.push(mv);
        let is_drawn = next.numbers().has_repetition() && self.arrive(&next) >= 3 && self.is_threefold();
        self.outcome = next.outcome().or(is_drawn.then(|| Outcome::draw(Reason::Repetition)));
        Ok(effects)
    }

    /// Takes back the last move, if there is one, and with it any ending.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        let left = self.positions.pop()?;
        if let Entry::Occupied(mut count) = self.arrivals.entry(left.key()) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
        self.outcome = None;
        Some(mv)
    }

    /// Ends the game by the word of a player or a referee.
    ///
    /// ```
    /// use hpchess_rules::{Color, Game, Outcome, Reason, Ruleset, Variant};
    ///
    /// let mut game = Game::new(Ruleset::builtin(Variant::Battle));
    /// assert!(game.end(Outcome::draw(Reason::Agreement)).is_err()); // Not in BattleChess.
    /// assert!(game.end(Outcome::loss(Color::White, Reason::Resignation)).is_ok());
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, or the rules do not allow that outcome to be declared.
    pub fn end(&mut self, outcome: Outcome) -> Result<(), EndError> {
        if let Some(earlier) = self.outcome {
            return Err(EndError::AlreadyOver(earlier));
        }
        let fits = match outcome.reason {
            reason if reason.follows_from_board() => return Err(EndError::NotOnBoard(reason)),
            Reason::Agreement if !self.ruleset.numbers().has_agreed_draw() => {
                return Err(EndError::NoAgreedDraw(self.ruleset.variant()));
            }
            Reason::Agreement => outcome.result == GameResult::Draw,
            Reason::Abandoned | Reason::PlyCap => outcome.result == GameResult::Undecided,
            _ => outcome.result.winner().is_some(),
        };
        if !fits {
            return Err(EndError::WrongResult(outcome));
        }
        self.outcome = Some(outcome);
        Ok(())
    }

    /// Counts a position in, and tells how often its key has now stood in the game.
    fn arrive(&mut self, position: &Position) -> usize {
        let at_start = usize::from(self.start().key() == position.key());
        *self.arrivals.entry(position.key()).and_modify(|count| *count += 1).or_insert(1) + at_start
    }

    /// Healing can undo an attack, so the search goes back past resets of the counter, as far as the last
    /// pawn move or death.
    fn is_threefold(&self) -> bool {
        let now = self.position();
        let could_return = |then: &&Position| {
            then.by_role(Role::Pawn) == now.by_role(Role::Pawn)
                && then.occupied().count() == now.occupied().count()
        };
        let same_turn = self.positions.iter().rev().step_by(2);
        same_turn.take_while(could_return).filter(|then| then.repeats(now)).nth(2).is_some()
    }
}

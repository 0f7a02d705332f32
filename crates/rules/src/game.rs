use std::{
    collections::{HashMap, hash_map::Entry},
    fmt,
    sync::OnceLock,
};

use crate::{
    Effects, FenError, GameResult, Move, MoveError, Outcome, Position, Reason, Ruleset, Setup, Variant,
    position::Snapshot,
};

/// A game keeps the position before every this many moves, and finds the others by playing on from there. A server
/// could not keep them all.
const CHECKPOINT_PLIES: usize = 8;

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
#[derive(Clone)]
pub struct Game {
    ruleset: Ruleset,
    start: Position,
    position: Position,
    checkpoints: Vec<Snapshot>,
    /// Every position in full, once someone has asked.
    positions: OnceLock<Vec<Position>>,
    moves: Vec<Move>,
    /// How often the moves have reached each key, where repetition draws. It spares a search of the past at every move.
    arrivals: HashMap<u64, usize>,
    outcome: Option<Outcome>,
}

impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        (&self.ruleset, self.start, &self.moves, self.outcome)
            == (&other.ruleset, other.start, &other.moves, other.outcome)
    }
}

impl Eq for Game {}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Game { ruleset, start, moves, outcome, .. } = self;
        f.debug_struct("Game")
            .field("ruleset", &ruleset.name())
            .field("start", start)
            .field("moves", moves)
            .field("outcome", outcome)
            .finish()
    }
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
    #[error("{} has no draw by agreement, though the players may abandon a game", if .0.allows_agreed_draw() { "this game" } else { .0.title() })]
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
        let start = Position::from_fen(fen, &ruleset)?;
        Ok(Game::starting_at(ruleset, start))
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
            start,
            position: start,
            checkpoints: Vec::new(),
            positions: OnceLock::new(),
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
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Every position from the start until now. `moves()[i]` was played in `positions()[i]`.
    ///
    /// From the first call on, the game keeps them all in full, which takes far more memory.
    /// [`position_at`](Game::position_at) and [`plies`](Game::plies) keep nothing.
    pub fn positions(&self) -> &[Position] {
        self.positions.get_or_init(|| (0..=self.moves.len()).map(|ply| self.position_at(ply)).collect())
    }

    /// The position after so many moves.
    ///
    /// # Panics
    ///
    /// If the game has fewer.
    pub fn position_at(&self, ply: usize) -> Position {
        if ply == self.moves.len() {
            return self.position;
        }
        let since_checkpoint = &self.moves[ply - ply % CHECKPOINT_PLIES..ply];
        let mut position = self.checkpoints[ply / CHECKPOINT_PLIES].under(self.position.numbers());
        since_checkpoint.iter().for_each(|&mv| position.play_unchecked(mv));
        position
    }

    /// Each move, with the position that it was played in.
    pub fn plies(&self) -> impl DoubleEndedIterator<Item = (Position, Move)> + ExactSizeIterator {
        self.moves.iter().enumerate().map(|(ply, &mv)| (self.position_at(ply), mv))
    }

    /// Reads a move in the position now, as [`Ruleset::parse_move`] does.
    ///
    /// # Errors
    ///
    /// If the text is no move, fits several pieces, or is illegal here.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.ruleset.parse_move(&self.position, text)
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
        self.ruleset.titled(&self.position).check(mv)?;
        if self.moves.len().is_multiple_of(CHECKPOINT_PLIES) {
            self.checkpoints.push(Snapshot::of(&self.position));
        }
        let effects = self.position.play_legal(mv);
        self.positions.get_mut().into_iter().for_each(|positions| positions.push(self.position));
        self.moves.push(mv);
        let is_drawn = self.position.numbers().has_repetition() && self.arrive() >= 3 && self.is_threefold();
        self.outcome = self.position.outcome().or(is_drawn.then(|| Outcome::draw(Reason::Repetition)));
        Ok(effects)
    }

    /// Takes back the last move, if there is one, and with it any ending.
    pub fn undo(&mut self) -> Option<Move> {
        let ply = self.moves.len().checked_sub(1)?;
        if let Entry::Occupied(mut count) = self.arrivals.entry(self.position.key()) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
        self.position = self.position_at(ply);
        self.checkpoints.truncate(ply.div_ceil(CHECKPOINT_PLIES));
        self.positions.get_mut().and_then(Vec::pop);
        self.outcome = None;
        self.moves.pop()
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

    /// Counts the position in, and tells how often its key has now stood in the game.
    fn arrive(&mut self) -> usize {
        let position = &self.position;
        let at_start = usize::from(self.start.key() == position.key());
        *self.arrivals.entry(position.key()).and_modify(|count| *count += 1).or_insert(1) + at_start
    }

    /// Two positions can share a key, so the past itself has the last word.
    fn is_threefold(&self) -> bool {
        let now = Snapshot::of(&self.position);
        self.plies().rev().filter(|(then, _)| Snapshot::of(then).repeats(&now)).nth(1).is_some()
    }
}

use std::collections::BTreeSet;

use hpchess_rules::{Game, Move, Position, Ruleset};
use serde::{Deserialize, Serialize};

use super::{Flaw, Prover, Theme, prover::after, theme};

/// The most positions that proving one puzzle may take: a hundred times what the miner spends on a whole game.
const PROOF_NODES: u64 = 100 * super::miner::GAME_NODES;

/// A puzzle as its file holds it. Moves are in UCI.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    /// Made from the rules and the solver's position, so that it outlasts any reordering.
    pub id: String,
    /// Which of its seed's games it comes from, counting from 1.
    pub game: u64,
    /// The position before `last_move`.
    pub fen: String,
    /// The opponent's move that sets the puzzle.
    pub last_move: String,
    /// The solver's moves with the replies between them.
    pub solution: Vec<String>,
    pub themes: BTreeSet<Theme>,
    pub difficulty: u32,
}

impl Puzzle {
    pub(super) fn new(
        ruleset: &Ruleset,
        game: u64,
        before: &Position,
        last_move: Move,
        line: &[Move],
    ) -> Puzzle {
        let start = after(before, last_move);
        Puzzle {
            id: id(ruleset, &start),
            game,
            fen: before.to_string(),
            last_move: last_move.to_string(),
            solution: line.iter().map(Move::to_string).collect(),
            themes: theme::themes(&start, line),
            difficulty: theme::difficulty(&start, line),
        }
    }

    pub(super) fn with_themes(mut self, more: &[Theme]) -> Puzzle {
        self.themes.extend(more);
        self
    }

    /// How many moves the solver makes.
    pub fn moves(&self) -> usize {
        self.solution.len().div_ceil(2)
    }

    /// The game from `fen` to the win.
    pub fn played(&self, ruleset: &Ruleset) -> Result<Game, Flaw> {
        let mut game =
            Game::from_fen(ruleset.clone(), &self.fen).map_err(|why| Flaw::Unreadable(why.to_string()))?;
        for text in [&self.last_move].into_iter().chain(&self.solution) {
            let played = game.position().parse_move(text).and_then(|mv| game.play(mv));
            played.map_err(|why| Flaw::Unreadable(why.to_string()))?;
        }
        Ok(game)
    }

    /// Proves it afresh.
    pub fn prove(&self, ruleset: &Ruleset) -> Result<(), Flaw> {
        let game = self.played(ruleset)?;
        Prover::new(PROOF_NODES).prove(&game.position_at(1), &game.moves()[1..])
    }

    pub(super) fn is_special(&self) -> bool {
        self.themes.iter().any(|theme| theme.is_special())
    }

    pub(super) fn is_onslaught(&self) -> bool {
        self.themes.contains(&Theme::Onslaught)
    }
}

/// Forty bits of FNV-1a, which is fixed for good, over the pieces, the turn and the castling rights.
fn id(ruleset: &Ruleset, position: &Position) -> String {
    let fen = position.to_string();
    let bytes =
        ruleset.fingerprint().to_le_bytes().into_iter().chain(fen.split(' ').take(3).flat_map(str::bytes));
    let hash = bytes
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{:010x}", (hash ^ hash >> 40) & 0xff_ffff_ffff)
}

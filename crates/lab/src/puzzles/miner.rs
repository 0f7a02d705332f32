//! Plays engine games and looks in them for puzzles. Every limit counts positions, never time, and games are
//! taken in order, so the same seed gives the same puzzles on any number of threads.

use std::collections::HashSet;

use hpchess_engine::{Engine, Request, Strength};
use hpchess_rules::{Game, Move, Position, Role, Ruleset, Setup};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder, prelude::*};

use super::{Collection, Flaw, MAX_MOVES, Prover, Puzzle, Unsettled, mix, theme};

/// A search gives up after this many games in a row with no puzzle.
pub const BARREN_GAMES: u64 = 500;

/// Modest players, who are quick and leave wins on the board.
const ELOS: [u16; 3] = [1800, 2100, 2400];
const PLY_CAP: usize = 300;
const KING_BLOWS: u8 = 3;
/// How many times a game's ending is played, and from how far back.
const ENDINGS: u64 = 12;
const ENDING_PLIES: usize = 14;
/// What the prover may spend on one position, and on all of a game's.
const POSITION_NODES: u64 = 1_500_000;
pub(super) const GAME_NODES: u64 = 5_000_000;
const GAMES_A_THREAD: u64 = 8;

/// The threads that mine and prove.
#[derive(Debug)]
pub struct Miner(ThreadPool);

impl Miner {
    pub fn new(threads: usize) -> Result<Miner, ThreadPoolBuildError> {
        ThreadPoolBuilder::new().num_threads(threads).build().map(Miner)
    }

    /// Goes through a few more games, and stops early at `count` puzzles or when the collection is barren.
    pub fn advance(&self, collection: &mut Collection, count: usize) {
        let first = collection.games + 1;
        // A game gives one puzzle at most, so a few more puzzles may need only a few more games.
        let threads = self.0.current_num_threads() as u64;
        let missing = count.saturating_sub(collection.puzzles.len()) as u64 + collection.games_since_last();
        let games = first..first + missing.clamp(threads, GAMES_A_THREAD * threads);
        let (ruleset, seed) = (&collection.ruleset, collection.seed);
        let search = |engine: &mut Engine, number| mine(engine, ruleset, seed, number);
        let finds: Vec<Vec<Puzzle>> =
            self.0.install(|| games.into_par_iter().map_init(engine, search).collect());
        for found in finds {
            if collection.puzzles.len() >= count || collection.is_barren() {
                break;
            }
            collection.games += 1;
            let chosen = mix::choose(found, collection);
            collection.puzzles.extend(chosen);
        }
        collection.puzzles.sort_by(|a, b| (a.difficulty, &a.id).cmp(&(b.difficulty, &b.id)));
    }

    /// Proves every puzzle afresh, with a call of `tick` after each, and returns those that fail.
    pub fn flaws<'a>(&self, collection: &'a Collection, tick: impl Fn() + Sync) -> Vec<(&'a Puzzle, Flaw)> {
        let check = |puzzle: &'a Puzzle| {
            let flaw = puzzle.prove(&collection.ruleset).err();
            tick();
            Some((puzzle, flaw?))
        };
        self.0.install(|| collection.puzzles.par_iter().filter_map(check).collect())
    }
}

/// Its table is cleared for each move, so a small one is faster.
fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_hash_megabytes(1);
    engine
}

/// Plays one game and then, since its end is the part that holds puzzles, plays that again in other ways.
fn mine(engine: &mut Engine, ruleset: &Ruleset, seed: u64, number: u64) -> Vec<Puzzle> {
    let mut game = with_wounded_kings(ruleset);
    let seed = |ending: u64| {
        (seed.rotate_left(32) ^ (number * ENDINGS + ending)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    play_on(engine, &mut game, seed(0), PLY_CAP);
    let fork = game.moves().len().saturating_sub(ENDING_PLIES);
    let endings = if game.outcome().is_some() { ENDINGS } else { 1 };

    let mut search = Search { number, puzzles: Vec::new(), seen: HashSet::new(), nodes_left: GAME_NODES };
    for ending in 0..endings {
        if ending > 0 {
            while game.moves().len() > fork {
                game.undo();
            }
            play_on(engine, &mut game, seed(ending), fork + 2 * ENDING_PLIES);
        }
        search.go_back(&game, fork);
        if search.nodes_left == 0 {
            break;
        }
    }
    search.puzzles
}

/// The search of one game's endings.
struct Search {
    number: u64,
    puzzles: Vec<Puzzle>,
    seen: HashSet<Position>,
    nodes_left: u64,
}

impl Search {
    /// Works from the end back to `fork`. The longest wins cost far more to prove, so they are sought only on the
    /// first half of the budget or, where puzzles are scarce, only one move before a puzzle that is a move shorter.
    fn go_back(&mut self, game: &Game, fork: usize) {
        let is_scarce = mix::is_scarce(game.ruleset());
        let is_flush = !is_scarce && self.nodes_left > GAME_NODES / 2;
        let mut promising = None;
        for ply in (fork + 1..game.moves().len()).rev().filter(|&ply| self.seen.insert(game.position_at(ply)))
        {
            let most = if is_flush || promising == Some(ply) { MAX_MOVES } else { MAX_MOVES - 1 };
            let nodes = self.nodes_left.min(if promising == Some(ply) { GAME_NODES } else { POSITION_NODES });
            let mut prover = Prover::new(nodes);
            // A position whose proof is too long is passed over.
            let found = puzzles_at(&mut prover, game, self.number, ply, most).unwrap_or_default();
            self.nodes_left -= nodes - prover.nodes_left();
            if is_scarce && found.first().is_some_and(|puzzle| puzzle.moves() + 1 == MAX_MOVES as usize) {
                promising = ply.checked_sub(2);
            }
            self.puzzles.extend(found);
        }
    }
}

/// A king that can take many blows outlives its army, and a king hunted over an empty board can be killed in too
/// many ways. So one that starts unhurt starts instead with no more HP than a few blows would take.
fn with_wounded_kings(ruleset: &Ruleset) -> Game {
    let numbers = ruleset.numbers();
    let mut setup = Setup::from(ruleset.start());
    for (square, piece) in ruleset.start().pieces() {
        let kind = numbers.kind_of(piece);
        if piece.role() == Role::King && piece.hp() == kind.hp() {
            let attacks = Role::ALL.map(|role| numbers.kind(!piece.color(), role).attack());
            let hardest = attacks.into_iter().max().unwrap_or(0).saturating_sub(kind.armour());
            setup.hp(square, hardest.saturating_mul(KING_BLOWS).clamp(1, kind.hp()));
        }
    }
    // The wound may put a king in check that the other side is to move against.
    Game::from_setup(ruleset.clone(), &setup).unwrap_or_else(|_| Game::new(ruleset.clone()))
}

fn play_on(engine: &mut Engine, game: &mut Game, seed: u64, plies: usize) {
    while game.moves().len() < plies {
        let lot = (seed >> 32) as usize >> (8 * (game.moves().len() % 2));
        let strength = Strength::new(ELOS[lot % ELOS.len()]).expect("it is on the scale");
        let Some(analysis) = engine.search(game, &Request::default().strength(strength).seed(seed)) else {
            break;
        };
        game.play(analysis.best_move()).expect("the engine's move is legal");
    }
}

fn puzzles_at(
    prover: &mut Prover,
    game: &Game,
    number: u64,
    ply: usize,
    most: u32,
) -> Result<Vec<Puzzle>, Unsettled> {
    let position = &game.position_at(ply);
    let Some(moves @ 2..) = prover.shortest_win(position, most)? else { return Ok(Vec::new()) };
    let (before, last_move) = (&game.position_at(ply - 1), game.moves()[ply - 1]);
    let lines = prover.lines(position, moves)?;
    let Some(line) = lines.first() else { return Ok(Vec::new()) };
    let decisive = theme::decisive_rules(prover, game.ruleset(), position, line[0], moves)?;
    let puzzle = |line: &Vec<Move>| {
        Puzzle::new(game.ruleset(), number, before, last_move, line).with_themes(&decisive)
    };
    // Reversed, because of equally good puzzles the last is chosen, and the first has the most natural defence.
    Ok(lines.iter().rev().map(puzzle).collect())
}

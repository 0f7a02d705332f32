use std::fmt;

use crate::time::Instant;
use hpchess_rules::{Game, Position};

use crate::{
    Analysis, Evaluation, Request,
    endings::Endings,
    search::{self, Memory, Past, Task},
    strategy::{code, with_strategy},
    table::Table,
};

/// A searcher, with what it remembers from earlier searches. One engine can serve
/// any games under any rulesets, one search at a time.
///
/// ```
/// use hpchess_engine::{Engine, Level, Request};
/// use hpchess_rules::{Game, Ruleset, Variant};
///
/// let mut engine = Engine::new();
/// let mut game = Game::new(Ruleset::builtin(Variant::Hitpoint));
/// let request = Request::default().level(Level::new(3).unwrap()).seed(7);
/// while let Some(analysis) = engine.search(&game, &request) {
///     game.play(analysis.best_move())?;
/// }
/// assert!(game.outcome().is_some());
/// # Ok::<(), hpchess_rules::MoveError>(())
/// ```
pub struct Engine {
    table: Table,
    /// One for each thread.
    memories: Vec<Memory>,
    past: Past,
    evaluation: Evaluation,
    /// The rules that the table and memories were learnt under, as their start, if the next search may use them.
    learnt_under: Option<Position>,
    endings: Endings,
}

impl Engine {
    /// The size of a new engine's hash table.
    pub const DEFAULT_HASH_MEGABYTES: usize = 16;

    /// The size of the largest hash table.
    pub const MAX_HASH_MEGABYTES: usize = 65_536;

    /// An engine that remembers nothing.
    pub fn new() -> Engine {
        Engine::with_hash_megabytes(Engine::DEFAULT_HASH_MEGABYTES)
            .expect("memory for the default hash table")
    }

    /// As [`new`](Engine::new), with a table of a size brought within 1 and the [most](Engine::MAX_HASH_MEGABYTES).
    /// `None` if the system refuses the memory.
    pub fn with_hash_megabytes(megabytes: usize) -> Option<Engine> {
        let table = Table::new(megabytes.clamp(1, Engine::MAX_HASH_MEGABYTES))?;
        Some(Engine {
            table,
            memories: vec![Memory::new()],
            past: Past::default(),
            evaluation: Evaluation::Standard,
            learnt_under: None,
            endings: Endings::default(),
        })
    }

    /// Replaces the hash table with an empty one, of a size brought within 1 and the
    /// [most](Engine::MAX_HASH_MEGABYTES). If the system refuses the memory, the old table stays and the
    /// answer is `false`.
    pub fn set_hash_megabytes(&mut self, megabytes: usize) -> bool {
        let table = Table::new(megabytes.clamp(1, Engine::MAX_HASH_MEGABYTES));
        table.map(|table| self.replace_table(table)).is_some()
    }

    pub(crate) fn replace_table(&mut self, table: Table) {
        self.table = table;
        self.clear();
    }

    /// Chooses how later searches judge positions, and forgets earlier ones.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.evaluation = evaluation;
        self.clear();
    }

    /// Forgets all earlier searches. A change of rules does so by itself.
    pub fn clear(&mut self) {
        self.learnt_under = None;
    }

    /// Searches the game's present position. A finished game gives `None`.
    pub fn search(&mut self, game: &Game, request: &Request) -> Option<Analysis> {
        self.search_with(game, request, |_| ())
    }

    /// As [`search`](Engine::search), and tells `progress` of each depth as it is completed.
    pub fn search_with(
        &mut self,
        game: &Game,
        request: &Request,
        mut progress: impl FnMut(&Analysis),
    ) -> Option<Analysis> {
        game.outcome().is_none().then(|| self.run(game, request, &mut progress))
    }

    /// Whether it can be proved that neither side can force a win, in a game that no rule would then end.
    ///
    /// That is BattleChess with no limit on quiet moves, and any numbers. `false` proves nothing: a proof may be too
    /// large, or outlast the request's time or its stop. With neither, it may take many seconds, and 100 MB.
    ///
    /// ```
    /// use hpchess_engine::{Engine, Request};
    /// use hpchess_rules::{Game, Ruleset, Variant};
    ///
    /// let game = Game::from_fen(Ruleset::builtin(Variant::Battle), "8/8/8/4k(7)3/8/8/8/1N2K(7)3 w")?;
    /// assert!(Engine::new().is_deadlock(&game, &Request::default()));
    /// # Ok::<(), hpchess_rules::FenError>(())
    /// ```
    pub fn is_deadlock(&mut self, game: &Game, request: &Request) -> bool {
        self.endings.is_deadlock(game, request)
    }

    /// It is not generic, so the search is compiled once, and with this crate's optimisation.
    fn run(&mut self, game: &Game, request: &Request, progress: &mut dyn FnMut(&Analysis)) -> Analysis {
        let started = Instant::now();
        let adjusted =
            request.strength.adjusted_for(game.ruleset().numbers()).map(|it| request.clone().strength(it));
        let request = adjusted.as_ref().unwrap_or(request);
        if let Some(analysis) = self.endings.analyse(game, request, started) {
            progress(&analysis);
            return analysis;
        }
        let Some(verdict) = self.endings.judge(game, request, started) else {
            return self.think(game, request, started, progress);
        };
        let request = request.clone().search_moves(verdict.moves.iter().copied());
        verdict.correct(
            self.think(game, &request, started, &mut |found| progress(&verdict.correct(found.clone()))),
        )
    }

    fn think(
        &mut self,
        game: &Game,
        request: &Request,
        started: Instant,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let threads = self.prepare(game.ruleset().start(), request);
        let network = self.evaluation.network_for(game).map(|network| &network.weights);
        with_strategy!(code(game.ruleset().numbers()), S => self.past.follow::<S>(game));
        let task = Task { game, past: &self.past, request, started, table: &self.table, network };
        with_strategy!(code(game.ruleset().numbers()), S => search::run::<S>(task, &mut self.memories[..threads], progress))
    }

    /// Forgets what the search must not use, and tells how many threads it has.
    fn prepare(&mut self, rules: &Position, request: &Request) -> usize {
        let is_handicapped = request.strength.handicap().is_some();
        let threads = if is_handicapped { 1 } else { 1 + request.extra_threads };
        self.memories.resize_with(threads.max(self.memories.len()), Memory::new);
        let must_be_repeatable = is_handicapped || request.nodes.is_some();
        if must_be_repeatable || self.learnt_under.as_ref() != Some(rules) {
            self.table.clear();
            self.memories.iter_mut().for_each(Memory::clear);
        }
        self.table.begin_search();
        // What a lower level believes must not mislead a later search.
        self.learnt_under = (!is_handicapped).then_some(*rules);
        threads
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

use std::fmt;

use hpchess_rules::{Game, Numbers, Variant};

use crate::{
    Analysis, Request,
    search::{self, History},
    strategy::{BattleStrategy, HitpointStrategy},
    table::Table,
};

/// A searcher, with what it remembers from earlier searches. It is cheap to make, and one engine can serve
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
    history: History,
    /// The rules that the table and history were learnt under, if the next search may use them.
    learnt_under: Option<Numbers>,
}

impl Engine {
    /// The size of a new engine's hash table.
    pub const DEFAULT_HASH_MEGABYTES: usize = 16;

    /// The size of the largest hash table.
    pub const MAX_HASH_MEGABYTES: usize = 65_536;

    /// An engine that remembers nothing.
    pub fn new() -> Engine {
        let table = Table::new(Engine::DEFAULT_HASH_MEGABYTES).expect("memory for the default hash table");
        Engine { table, history: History::new(), learnt_under: None }
    }

    /// Replaces the hash table with an empty one, of a size brought within 1 and the
    /// [most](Engine::MAX_HASH_MEGABYTES). If the system refuses the memory, the old table stays and the
    /// answer is `false`.
    pub fn set_hash_megabytes(&mut self, megabytes: usize) -> bool {
        let table = Table::new(megabytes.clamp(1, Engine::MAX_HASH_MEGABYTES));
        table.map(|table| self.table = table).is_some()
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
        if game.outcome().is_some() {
            return None;
        }
        self.prepare(game.ruleset().numbers(), request);
        let run = match game.ruleset().variant() {
            Variant::Hitpoint => search::run::<HitpointStrategy>,
            Variant::Battle => search::run::<BattleStrategy>,
            variant => unimplemented!("the engine has no strategy for {variant}"),
        };
        Some(run(game, request, &mut self.table, &mut self.history, &mut progress))
    }

    fn prepare(&mut self, numbers: &Numbers, request: &Request) {
        let is_handicapped = request.level.handicap().is_some();
        let must_be_repeatable = is_handicapped || request.nodes.is_some();
        if must_be_repeatable || self.learnt_under != Some(*numbers) {
            self.table.clear();
            self.history.clear();
        }
        self.table.begin_search();
        // What a lower level believes must not mislead a later search.
        self.learnt_under = (!is_handicapped).then_some(*numbers);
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

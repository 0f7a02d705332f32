use hpchess_engine::Evaluation;
use hpchess_rules::{Game, Ruleset};

use super::{Openings, Player, Shard};

/// The doublings of thinking that the skill games measure. The last is from a plan's nodes to twice that.
pub const DOUBLINGS: u64 = 4;

/// All that decides the games of a run. More games only add to those of a smaller plan.
#[derive(Clone, Debug)]
pub struct Plan {
    pub purpose: Purpose,
    /// A balance run's is hand-written unless it is given a network, so that two rulesets are measured by one player.
    pub evaluation: Evaluation,
    pub ruleset: Ruleset,
    /// Fewer are played if the design has fewer distinct openings.
    pub games: u64,
    /// About how many for each move.
    pub nodes: u64,
    pub seed: u64,
    /// The random moves that open each game.
    pub opening_plies: usize,
    /// A game that gets this long is stopped, unfinished.
    pub max_plies: usize,
    /// The pairs of [skill](Series::Skill) games for each doubling.
    pub skill_pairs: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To measure the rules.
    Balance,
    /// To teach a network. A game that has stalled is stopped.
    Training,
}

impl Purpose {
    /// The command that plays such games.
    pub fn command(&self) -> &'static str {
        match self {
            Purpose::Balance => "balance",
            Purpose::Training => "datagen",
        }
    }
}

/// The two kinds of game in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    /// Both sides think equally, and every game has its own opening.
    Even,
    /// One side thinks twice as much. Games 1 and 2 share an opening with the colours swapped, and so on.
    /// The pairs go round the doublings in turn.
    Skill,
}

impl Series {
    pub const ALL: [Series; 2] = [Series::Even, Series::Skill];

    /// The opening of the game with this number, counted from 0. Shards take turns at openings.
    pub fn opening_index(self, number: u64) -> u64 {
        if self == Series::Even { number - 1 } else { (number - 1) / 2 }
    }
}

/// A game that is yet to be played.
#[derive(Clone, Debug)]
pub struct Pairing {
    /// From 1, within its series.
    pub number: u64,
    pub opening: Game,
    /// White's and Black's, for each move.
    pub nodes: [u64; 2],
}

impl Plan {
    pub const MAX_GAMES: u64 = 1_000_000;
    pub const MAX_NODES: u64 = 100_000_000;
    pub const MAX_OPENING_PLIES: usize = 40;
    pub const MAX_PLIES: usize = 5_000;
    pub const DEFAULT_GAMES: u64 = 1_000;
    pub const DEFAULT_NODES: u64 = 1_000;
    pub const DEFAULT_OPENING_PLIES: usize = 4;
    /// More than a balance run has, for positions that the engine would not get into by itself.
    const TRAINING_OPENING_PLIES: usize = 10;
    pub const DEFAULT_MAX_PLIES: usize = 600;

    pub fn new(ruleset: Ruleset, games: u64, nodes: u64, seed: u64) -> Plan {
        let (opening_plies, max_plies) = (Plan::DEFAULT_OPENING_PLIES, Plan::DEFAULT_MAX_PLIES);
        Plan {
            purpose: Purpose::Balance,
            evaluation: Evaluation::HandWritten,
            ruleset,
            games,
            nodes,
            seed,
            opening_plies,
            max_plies,
            skill_pairs: 0,
        }
    }

    pub fn for_training(ruleset: Ruleset, evaluation: Evaluation, games: u64, nodes: u64, seed: u64) -> Plan {
        let (purpose, opening_plies) = (Purpose::Training, Plan::TRAINING_OPENING_PLIES);
        Plan { purpose, evaluation, opening_plies, ..Plan::new(ruleset, games, nodes, seed) }
    }

    /// A number that tells engines apart by how they play a little of the plan, whatever their versions say.
    pub fn signature(&self) -> u32 {
        const PLIES: usize = 30;
        const NODES: u64 = 4_000;
        let trial = Plan { games: 1, nodes: NODES, max_plies: self.opening_plies + PLIES, ..self.clone() };
        let games = trial.pairings(Series::Even, Shard::WHOLE).map(|game| Player::new(&trial).play(game));
        let text: String = games.map(|game| game.to_record().to_string()).collect();
        crc32fast::hash(text.as_bytes())
    }

    /// A shard's games of one series, in order.
    pub fn pairings(&self, series: Series, shard: Shard) -> impl Iterator<Item = Pairing> + Send + use<> {
        let (seed, count) = match series {
            Series::Even => (self.seed, self.games),
            Series::Skill => (!self.seed, self.skill_pairs * DOUBLINGS),
        };
        let nodes = self.nodes;
        (0..count)
            .zip(Openings::new(&self.ruleset, self.opening_plies, seed))
            .filter(move |&(index, _)| shard.holds(index))
            .flat_map(move |(index, opening)| match series {
                Series::Even => vec![Pairing { number: index + 1, opening, nodes: [nodes; 2] }],
                Series::Skill => {
                    let less = (nodes >> (DOUBLINGS - 1 - index % DOUBLINGS)).max(1);
                    vec![
                        Pairing { number: 2 * index + 1, opening: opening.clone(), nodes: [2 * less, less] },
                        Pairing { number: 2 * index + 2, opening, nodes: [less, 2 * less] },
                    ]
                }
            })
    }
}

//! A small network that is updated a move at a time.
//!
//! Each side sums a row of weights for every [input](inputs) that it sees. The two sums are clipped, squared and
//! weighed, the mover's first, to give the score.

pub(crate) mod accumulator;
mod file;
pub(crate) mod inputs;

use std::{
    fmt,
    io::Read,
    sync::{Arc, LazyLock},
};

pub use file::{NetworkError, flatten, write};
use hpchess_rules::{Ruleset, Variant};
use inputs::Grades;

/// The hidden units of each side.
pub const HIDDEN: usize = 64;
/// The score of a network's output of 1. Training takes that output for the logarithm of the odds of winning.
pub const CENTIPAWNS: i32 = 400;
/// A hidden unit's greatest level.
const ACTIVE: i32 = 255;
/// What 1 is stored as, in a row. A sum has some hundred rows, so it keeps two more bits than a level.
pub const INPUT_SCALE: i32 = 4 * ACTIVE;
/// What 1 is stored as, in the output's weights and bias.
pub const OUTPUT_SCALE: i32 = 64;
/// No stored weight of the output is further from zero.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Row([i16; HIDDEN]);

impl Default for Row {
    fn default() -> Row {
        Row([0; _])
    }
}

pub(crate) struct Weights {
    grades: Grades,
    /// One for each input.
    rows: Vec<Row>,
    bias: Row,
    /// For the sums of the side to move, and of the other.
    output: [Row; 2],
    output_bias: i16,
}

/// A trained evaluation for one ruleset, as `hpchess train` writes it. Clones share their memory.
///
/// ```no_run
/// use hpchess_engine::{Engine, Evaluation, Network};
///
/// let network = Network::read(std::fs::File::open("glass-cannons.nnue")?)?;
/// Engine::new().set_evaluation(Evaluation::Network(network));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Network {
    ruleset: Arc<Ruleset>,
    pub(crate) weights: Arc<Weights>,
}

impl Network {
    /// Reads a network file.
    ///
    /// # Errors
    ///
    /// If reading fails, or the file is not a network, is damaged, or has a later format.
    pub fn read(file: impl Read) -> Result<Network, NetworkError> {
        file::read(file)
    }

    /// The rules that it was trained under.
    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    /// Whether it was trained under these rules, by any name.
    pub fn fits(&self, ruleset: &Ruleset) -> bool {
        // A start holds every rule, so this is what a fingerprint is made of, without the time that making one takes.
        self.ruleset.start() == ruleset.start()
    }

    /// The network that comes with the engine for these rules, if there is one.
    pub(crate) fn embedded(ruleset: &Ruleset) -> Option<&'static Network> {
        fn load(bytes: &[u8]) -> Network {
            Network::read(bytes).expect("an embedded network is sound")
        }
        // The site's workers fetch a network when it is first needed.
        if cfg!(hpchess_worker) {
            return None;
        }
        static HITPOINT: LazyLock<Network> =
            LazyLock::new(|| load(include_bytes!("../../networks/hitpoint.nnue")));
        static BATTLE: LazyLock<Network> =
            LazyLock::new(|| load(include_bytes!("../../networks/battle.nnue")));
        let network = match ruleset.numbers().specialised()? {
            Variant::Hitpoint => &*HITPOINT,
            Variant::Battle => &*BATTLE,
            _ => return None,
        };
        network.fits(ruleset).then_some(network)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("ruleset", &self.ruleset.name()).finish_non_exhaustive()
    }
}

//! Who plays which side, and how a saved game remembers it.

use hpchess_engine::Level;
use hpchess_rules::{Color, pgn::Record};

use super::Args;

const DEFAULT_LEVEL: u8 = 3;
const LEVEL_TAG: &str = "EngineLevel";
const HUMAN_NAME: &str = "Player";
const ENGINE_NAME: &str = "hpchess level";

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Side {
    White,
    Black,
    Random,
    Both,
}

#[derive(Clone, Copy, Debug)]
pub struct Seats {
    /// The engine's side, or none for two people.
    pub engine: Option<Color>,
    pub level: Level,
}

impl Seats {
    /// The command line decides, then the saved game's tags, then the defaults.
    pub fn new(args: &Args, record: &Record, seed: u64) -> Seats {
        let is = |color: Color, kind| {
            record.tag(&type_tag(color)).is_some_and(|tag| tag.eq_ignore_ascii_case(kind))
        };
        let engine = match args.side {
            Some(Side::White) => Some(Color::Black),
            Some(Side::Black) => Some(Color::White),
            Some(Side::Random) => Some(Color::ALL[(seed % 2) as usize]),
            Some(Side::Both) => None,
            None => match Color::ALL.map(|color| is(color, "human")) {
                [true, true] => None,
                [true, false] => Some(Color::Black),
                [false, true] => Some(Color::White),
                [false, false] => Some(!record.game().position().turn()),
            },
        };
        let level = args.level.or_else(|| record.tag(LEVEL_TAG)?.parse().ok()).or(Level::new(DEFAULT_LEVEL));
        Seats { engine, level: level.unwrap_or(Level::MAX) }
    }

    /// White's name and Black's, as shown beside the board.
    pub fn names(self) -> [String; 2] {
        Color::ALL.map(|color| match self.engine {
            Some(engine) if engine == color => format!("engine, level {}", self.level),
            Some(_) => "you".into(),
            None => String::new(),
        })
    }

    /// Notes the seats in the tags. A name that somebody else put there stays.
    pub fn write_tags(self, record: &mut Record) -> anyhow::Result<()> {
        for color in Color::ALL {
            let (name, kind) = match self.engine {
                Some(engine) if engine == color => (format!("{ENGINE_NAME} {}", self.level), "program"),
                _ => (HUMAN_NAME.into(), "human"),
            };
            let is_ours = |name: &str| ["", "?", HUMAN_NAME].contains(&name) || name.starts_with(ENGINE_NAME);
            if record.tag(&color.to_string()).is_none_or(is_ours) {
                record.set_tag(&color.to_string(), &name)?;
            }
            record.set_tag(&type_tag(color), kind)?;
        }
        if self.engine.is_some() {
            record.set_tag(LEVEL_TAG, &self.level.to_string())?;
        }
        Ok(())
    }
}

/// `WhiteType` or `BlackType`, from the PGN standard.
fn type_tag(color: Color) -> String {
    format!("{color}Type")
}

//! Who plays which side, and how a saved game remembers it.

use hpchess_rules::{Color, pgn::Record};
use hpchess_site::table::Skill;

use super::Args;

const LEVEL_TAG: &str = "EngineLevel";
/// It prevails unless it is empty. The level beside it is then the nearest.
const ELO_TAG: &str = "EngineElo";
const HUMAN_NAME: &str = "Player";
const ENGINE_NAMES: [&str; 2] = ["hpchess level", "hpchess Elo"];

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
    pub skill: Skill,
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
        let asked = args.elo.map(Skill::Elo).or(args.level.map(Skill::Level));
        let saved_elo = || record.tag(ELO_TAG)?.parse().ok().map(Skill::Elo);
        let saved_level = || record.tag(LEVEL_TAG)?.parse().ok().map(Skill::Level);
        Seats { engine, skill: asked.or_else(saved_elo).or_else(saved_level).unwrap_or_default() }
    }

    /// White's name and Black's, as shown beside the board.
    pub fn names(self) -> [String; 2] {
        Color::ALL.map(|color| match self.engine {
            Some(engine) if engine == color => format!("engine, {}", self.skill),
            Some(_) => "you".into(),
            None => String::new(),
        })
    }

    /// Notes the seats in the tags. A name that somebody else put there stays.
    pub fn write_tags(self, record: &mut Record) -> anyhow::Result<()> {
        for color in Color::ALL {
            let (name, kind) = match self.engine {
                Some(engine) if engine == color => (format!("hpchess {}", self.skill), "program"),
                _ => (HUMAN_NAME.into(), "human"),
            };
            let is_ours = |name: &str| {
                ["", "?", HUMAN_NAME].contains(&name) || ENGINE_NAMES.iter().any(|it| name.starts_with(it))
            };
            if record.tag(&color.to_string()).is_none_or(is_ours) {
                record.set_tag(&color.to_string(), &name)?;
            }
            record.set_tag(&type_tag(color), kind)?;
        }
        if self.engine.is_some() {
            record.set_tag(LEVEL_TAG, &self.skill.level().to_string())?;
            if self.skill.elo().is_some() || record.tag(ELO_TAG).is_some() {
                record.set_tag(ELO_TAG, &self.skill.elo().map(|elo| elo.to_string()).unwrap_or_default())?;
            }
        }
        Ok(())
    }
}

/// `WhiteType` or `BlackType`, from the PGN standard.
fn type_tag(color: Color) -> String {
    format!("{color}Type")
}

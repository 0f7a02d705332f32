//! How well the engine is asked to play.

use std::fmt;

use hpchess_engine::{Level, Strength};

use crate::{
    error::{Code, Result},
    setup::within,
};

/// It is kept as it was asked for, so that a level keeps its number wherever a later scale puts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Level(Level),
    Elo(Strength),
}

impl Skill {
    /// From the fields `level` and `elo` of a request.
    pub fn asked(level: Option<i64>, elo: Option<u64>) -> Result<Skill> {
        match (level, elo) {
            (None, None) => Ok(Skill::default()),
            (Some(level), None) => {
                let level = u8::try_from(level).ok().and_then(Level::new).map(Skill::Level);
                level.ok_or_else(|| Code::BadRequest.because("level: it must be from 1 to 10"))
            }
            (None, Some(elo)) => {
                let elo = within("elo", elo, u64::from(Strength::MIN.elo())..=Strength::MAX.elo().into())?;
                Ok(Skill::Elo(Strength::new(elo as u16).unwrap_or_default()))
            }
            (Some(_), Some(_)) => Err(Code::BadRequest.because("elo: give either this or a level")),
        }
    }

    /// The nearest, if it is an Elo.
    pub fn level(self) -> Level {
        match self {
            Skill::Level(level) => level,
            Skill::Elo(strength) => strength.level(),
        }
    }

    pub fn elo(self) -> Option<u16> {
        if let Skill::Elo(strength) = self { Some(strength.elo()) } else { None }
    }
}

impl Default for Skill {
    fn default() -> Skill {
        Skill::Level(const { Level::new(3).unwrap() })
    }
}

impl From<Skill> for Strength {
    fn from(skill: Skill) -> Strength {
        match skill {
            Skill::Level(level) => level.into(),
            Skill::Elo(strength) => strength,
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Skill::Level(level) => write!(f, "level {level}"),
            Skill::Elo(strength) => write!(f, "Elo {strength}"),
        }
    }
}

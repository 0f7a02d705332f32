use serde::Serialize;

/// Why a player lost a game away from the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Offence {
    Time,
    Crash,
    Hang,
    Flood,
    IllegalMove,
}

impl Offence {
    pub(super) const ALL: [Offence; 5] =
        [Offence::Time, Offence::Crash, Offence::Hang, Offence::Flood, Offence::IllegalMove];

    pub(super) fn name(self) -> &'static str {
        ["time", "crash", "hang", "flood", "illegal-move"][self as usize]
    }

    pub(super) fn because(self, detail: impl AsRef<str>) -> Forfeit {
        Forfeit { offence: self, detail: super::excerpt(detail.as_ref()) }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{detail}")]
pub(super) struct Forfeit {
    pub(super) offence: Offence,
    pub(super) detail: String,
}

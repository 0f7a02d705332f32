//! The figures that a goal may be about. Each is a ratio of two sums over games, so that single games under
//! different rulesets can be pooled.

use hpchess_rules::{Color, Numbers, Role, Ruleset, Style, Variant};

use crate::{
    balance::{Glance, MechanicKind},
    selfplay::Plan,
    stats::{Estimate, Ratio, Unit, elo_of, expected_score},
};

/// What one game adds above and below the line of a measure's ratio.
pub type Sample = [f32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Fairness,
    Length,
    Finished,
    Draws,
    KingRush,
    /// A kind's share of all the damage dealt to enemies.
    Damage(Role),
    /// Uses a game.
    Mechanic(MechanicKind),
    /// The share of the points that a side takes when the other starts without one such piece. People see it in Elo.
    Worth(Role),
}

/// Whether some rules have a mechanic.
type Has = fn(&Numbers) -> bool;

/// Each with its key, and what it counts.
const MECHANICS: [(MechanicKind, &str, Has, &str); 16] = [
    (MechanicKind::Healing, "healing", Numbers::has_healing, "heals a game"),
    (
        MechanicKind::SelfAttack,
        "self_attacks",
        Numbers::has_friendly_fire,
        "attacks on one's own side, a game",
    ),
    (MechanicKind::FatigueDeath, "fatigue_deaths", Numbers::has_fatigue, "deaths by fatigue, a game"),
    (MechanicKind::Castling, "castling", Numbers::has_castling, "castlings a game"),
    (MechanicKind::Turning, "turning", |it| any_kind(it, Numbers::faces), "turns a game, without the king's"),
    (MechanicKind::Pass, "passes", |it| any_kind(it, Numbers::passes), "turns of a king, a game"),
    (MechanicKind::Retaliation, "retaliation", Numbers::has_retaliation, "retaliations a game"),
    (MechanicKind::RetaliationDeath, "retaliation_deaths", Numbers::has_retaliation, "deaths by it, a game"),
    (MechanicKind::Stand, "stand", Numbers::has_stand, "% of games that come down to the two kings"),
    (MechanicKind::Shot, "shots", |it| it.has_style(Style::Shoot), "shots a game"),
    (MechanicKind::Flanking, "flanking", Numbers::has_flanking, "blows from the side or behind, a game"),
    (MechanicKind::Armour, "armoured", Numbers::has_armour, "blows that armour lessens, a game"),
    (MechanicKind::DyingBlow, "dying_blows", Numbers::has_dying_blow, "dying blows a game"),
    (MechanicKind::Check, "checks", Numbers::has_check, "checks a game"),
    (MechanicKind::Goal, "goal", |it| !it.goal().is_empty(), "% of games that are won at the goal"),
    (MechanicKind::Promotion, "promotions", |_| true, "promotions a game"),
];

const WORTHS: [&str; 5] = ["pawn_worth", "knight_worth", "bishop_worth", "rook_worth", "queen_worth"];
/// Beyond this, one side wins every game.
const MAX_ELO: f64 = 800.0;

fn any_kind(numbers: &Numbers, test: fn(&Numbers, Color, Role) -> bool) -> bool {
    Color::ALL.into_iter().any(|side| Role::ALL.into_iter().any(|role| test(numbers, side, role)))
}

impl Measure {
    /// Those of any ruleset.
    pub fn all() -> impl Iterator<Item = Measure> {
        [Measure::Fairness, Measure::Length, Measure::Finished, Measure::Draws, Measure::KingRush]
            .into_iter()
            .chain(Role::ALL.map(Measure::Damage))
            .chain(MECHANICS.map(|row| Measure::Mechanic(row.0)))
            .chain(Role::ALL.into_iter().take(WORTHS.len()).map(Measure::Worth))
    }

    /// Whether a ruleset has what it counts. One that changes only a game's numbers has all that the game has, as
    /// its goal files and logs expect.
    pub fn suits(self, ruleset: &Ruleset) -> bool {
        let game = ruleset.numbers().specialised().map(Ruleset::builtin);
        let numbers = game.as_ref().unwrap_or(ruleset).numbers();
        MECHANICS.iter().all(|row| self != Measure::Mechanic(row.0) || row.2(numbers))
    }

    /// Its key in a goal file, and what it counts.
    pub fn words(self, variant: Variant) -> (&'static str, &'static str) {
        match self {
            Measure::Fairness => ("fairness", "% of the points that White takes"),
            Measure::Length => ("length", "plies a game"),
            Measure::Finished => ("finished", "% of games that end before the ply cap"),
            Measure::Draws => ("draws", "% of games"),
            Measure::KingRush => ("king_rush", "% of games in which a king dies early"),
            Measure::Damage(role) => (role.name(variant), "% of all damage that this piece deals"),
            Measure::Worth(role) => (WORTHS[role as usize], "Elo that a side loses by starting without one"),
            Measure::Mechanic(kind) => {
                let row = MECHANICS.into_iter().find(|row| row.0 == kind).expect("it is one of the table's");
                (row.1, row.3)
            }
        }
    }

    pub fn key(self, variant: Variant) -> &'static str {
        self.words(variant).0
    }

    pub fn unit(self) -> Unit {
        match self {
            Measure::Mechanic(MechanicKind::Stand | MechanicKind::Goal) => Unit::Share,
            Measure::Length | Measure::Mechanic(_) => Unit::Number,
            Measure::Worth(_) => Unit::Elo,
            _ => Unit::Share,
        }
    }

    /// Whether its figure is from 0 to 1.
    pub fn is_share(self) -> bool {
        self.unit() != Unit::Number
    }

    /// A figure in its [`unit`](Measure::unit).
    pub fn in_unit(self, figure: f64) -> f64 {
        if self.unit() == Unit::Elo { elo_of(figure).clamp(-MAX_ELO, MAX_ELO) } else { figure }
    }

    /// A figure as a goal file has it: shares are in percent there.
    pub fn written(self, figure: f64) -> f64 {
        if self.unit() == Unit::Share { 100.0 * figure } else { self.in_unit(figure) }
    }

    /// The inverse of [`written`](Measure::written).
    pub fn figure_of(self, written: f64) -> f64 {
        match self.unit() {
            Unit::Share => written / 100.0,
            Unit::Elo => expected_score(written),
            Unit::Number => written,
        }
    }

    /// What a goal file may write, and the most of it.
    pub fn most_written(self) -> (&'static str, f64) {
        match self.unit() {
            Unit::Share => ("a percentage", 100.0),
            Unit::Elo => ("an Elo", MAX_ELO),
            Unit::Number => ("a number", Plan::MAX_PLIES as f64),
        }
    }

    /// A worth is told by a game of its own, which `points_at_odds` plays.
    pub fn sample(self, game: &Glance, points_at_odds: impl FnOnce(Role) -> Option<f32>) -> Option<Sample> {
        Some(match self {
            Measure::Worth(role) => [points_at_odds(role)?, 1.0],
            Measure::Fairness => game.white_points.map_or([0.0; 2], |points| [points as f32, 1.0]),
            Measure::Length => [game.plies as f32, 1.0],
            Measure::Finished => [game.white_points.is_some().into(), 1.0],
            Measure::Draws => [(game.white_points == Some(0.5)).into(), 1.0],
            Measure::KingRush => [game.is_rush.into(), 1.0],
            Measure::Damage(role) => {
                [game.damage_dealt[role as usize], game.damage_dealt.iter().sum()].map(|hp| hp as f32)
            }
            Measure::Mechanic(kind) => {
                [game.mechanics.iter().filter(|&&used| used == kind).count() as f32, 1.0]
            }
        })
    }

    /// The figure with its interval, unless the games are too few to tell.
    pub fn estimate(self, samples: impl Iterator<Item = Sample>) -> Option<Estimate> {
        let mut ratio = Ratio::default();
        samples.for_each(|[above, below]| ratio.add(above.into(), below.into()));
        if self.is_share() { ratio.share() } else { ratio.rate() }
    }
}

/// The measure over some games, unless none of them tells it.
pub fn pooled(samples: impl IntoIterator<Item = Sample>) -> Option<f64> {
    let add =
        |sums: [f64; 2], [above, below]: Sample| [sums[0] + f64::from(above), sums[1] + f64::from(below)];
    let [above, below] = samples.into_iter().fold([0.0; 2], add);
    (below > 0.0).then(|| above / below)
}

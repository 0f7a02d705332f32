//! What each side's pieces are worth at each HP, from what they reach, deal and survive.

use hpchess_rules::{Bitboard, Color, Kind, Numbers, Piece, Position, Reach, Role, Style};
use libm::pow;

use super::{
    geometry::{mean_on_floor, scopes},
    profile::is_bound,
    weights::Formula,
};
use crate::{
    score::Value,
    strategy::{material::army_mean, occupant},
};

/// The stamina, in blows, at which danger to a king weighs 1.
const USUAL_STAMINA: f64 = 4.0;
/// What a king is worth merely for being alive.
const KING_ALIVE: f64 = 300.0;
/// Beyond these, more is hardly better, and a sum of worths must not pass for a forced win.
const MAX_PUNCH: f64 = 3.0;
const MAX_STAMINA: f64 = 60.0;
const MAX_WORTH: f64 = 3000.0;
/// How often a blow has the greater of the bonuses for flanking.
const FLANKING_SHARE: f64 = 0.3;

pub(crate) struct Worths([Army; 2]);

struct Army {
    /// By role and HP.
    worth: [[i16; 256]; 6],
    /// By the king's HP.
    frailty: [f64; 256],
    /// The damage that each role deals, over both armies' average.
    punch: [f64; 6],
    /// Its heal, likewise.
    healing: [f64; 6],
    /// What each role gains on the pawn.
    promotion: [Value; 6],
    /// The most that one blow can deal to each role.
    worst_blow: [u8; 6],
    has_healers: bool,
}

impl Worths {
    pub(super) fn new(numbers: &Numbers, formula: &Formula) -> Worths {
        let both = |of: &dyn Fn(Color, Role) -> f64| {
            Color::ALL.into_iter().map(|color| army_mean(|role| of(color, role))).sum::<f64>() / 2.0
        };
        let mean_damage = both(&|color, role| damage(numbers, color, role)).max(0.25);
        let mean_stamina = both(&|color, role| stamina(numbers, color, role, numbers.kind(color, role).hp()));
        Worths(Color::ALL.map(|color| Army::new(numbers, formula, color, mean_damage, mean_stamina)))
    }

    #[inline(always)]
    fn army(&self, color: Color) -> &Army {
        &self.0[color as usize]
    }

    /// What a piece would be worth with this HP.
    #[inline(always)]
    pub(super) fn at(&self, piece: Piece, hp: u8) -> Value {
        self.army(piece.color()).worth[piece.role() as usize][usize::from(hp)].into()
    }

    #[inline(always)]
    pub(super) fn of(&self, piece: Piece) -> Value {
        self.at(piece, piece.hp())
    }

    pub(super) fn unhurt(&self, numbers: &Numbers, color: Color, role: Role) -> Value {
        self.army(color).worth[role as usize][usize::from(numbers.kind(color, role).hp())].into()
    }

    /// What a piece's side loses when it takes this much damage.
    #[inline(always)]
    pub(super) fn loss(&self, piece: Piece, damage: u8) -> Value {
        self.of(piece) - self.at(piece, piece.hp().saturating_sub(damage))
    }

    #[inline(always)]
    pub(super) fn promotion(&self, color: Color, role: Role) -> Value {
        self.army(color).promotion[role as usize]
    }

    #[inline(always)]
    pub(super) fn punch(&self, color: Color, role: Role) -> f64 {
        self.army(color).punch[role as usize]
    }

    /// How much danger to this king weighs. It is 1 at the usual stamina, and more with less.
    #[inline(always)]
    pub(super) fn frailty(&self, king: Piece) -> f64 {
        self.army(king.color()).frailty[usize::from(king.hp())]
    }

    #[inline(always)]
    pub(super) fn healing(&self, color: Color, role: Role) -> f64 {
        self.army(color).healing[role as usize]
    }

    #[inline(always)]
    pub(super) fn has_healers(&self, color: Color) -> bool {
        self.army(color).has_healers
    }

    /// Those of some pieces that one blow might kill.
    #[inline(always)]
    pub(super) fn frail(&self, position: &Position, pieces: Bitboard) -> Bitboard {
        let mut frail = 0;
        for square in pieces {
            let piece = occupant(position, square);
            frail |= u64::from(piece.hp() <= self.army(piece.color()).worst_blow[piece.role() as usize])
                << square as u32;
        }
        Bitboard(frail)
    }
}

impl Army {
    fn new(numbers: &Numbers, formula: &Formula, color: Color, mean_damage: f64, mean_stamina: f64) -> Army {
        let kind = |role| numbers.kind(color, role);
        let punch = Role::ALL.map(|role| (damage(numbers, color, role) / mean_damage).min(MAX_PUNCH));
        let (mut worth, mut frailty) = ([[0; 256]; 6], [0.0; 256]);
        let healing =
            Role::ALL.map(|role| (f64::from(kind(role).heal().unwrap_or(0)) / mean_damage).min(MAX_PUNCH));
        for role in Role::ALL {
            let might =
                formula.harmless + (1.0 - formula.harmless) * pow(punch[role as usize], formula.attack_power);
            let usual =
                presence(numbers, formula, color, role) * might + formula.healer * healing[role as usize];
            let full = stamina(numbers, color, role, kind(role).hp());
            for hp in 1..=kind(role).hp() {
                let stamina = stamina(numbers, color, role, hp);
                let value = if role == Role::King {
                    frailty[usize::from(hp)] = pow(USUAL_STAMINA / stamina.max(1.0), formula.frailty_power);
                    let [by_army, by_own] = formula.king_powers;
                    let pace = pow(mean_stamina / USUAL_STAMINA, by_army) * pow(full / USUAL_STAMINA, by_own);
                    KING_ALIVE + formula.king * pace * pow(stamina / full, formula.king_curve)
                } else {
                    usual * pow(stamina / mean_stamina, formula.stamina_power)
                };
                worth[role as usize][usize::from(hp)] = value.clamp(1.0, MAX_WORTH).round() as i16;
            }
        }
        let unhurt = |role: Role| Value::from(worth[role as usize][usize::from(kind(role).hp())]);
        // A friend's blow is no threat, since its own side would have to choose it.
        let strongest =
            Role::ALL.map(|role| numbers.kind(!color, role).attack()).into_iter().fold(0, u8::max);
        let blow = u16::from(strongest) + u16::from(numbers.flank().max(numbers.rear()));
        Army {
            worth,
            frailty,
            punch,
            healing,
            promotion: Role::ALL.map(|role| unhurt(role) - unhurt(Role::Pawn)),
            worst_blow: Role::ALL.map(|role| blow.saturating_sub(kind(role).armour().into()).min(255) as u8),
            has_healers: Role::ALL.into_iter().any(|role| kind(role).heal().is_some()),
        }
    }
}

/// What a piece with average HP and attack would be worth, for where it can go and hit.
fn presence(numbers: &Numbers, formula: &Formula, color: Color, role: Role) -> f64 {
    let kind = numbers.kind(color, role);
    let [moves, attacks] = scopes(numbers, color, kind).map(|table| mean_on_floor(numbers, &table));
    let mixed = formula.moves * moves + (1.0 - formula.moves) * attacks;
    let scope = match kind.style() {
        Style::Strike => {
            formula.striker * (mixed * if kind.reach() == Reach::Both { 1.5 } else { 1.0 }).sqrt()
        }
        Style::Shoot => mixed * (1.0 + formula.shooter),
        _ => mixed,
    };
    let slides = kind.attack_lines().any(|line| line.range > 2);
    let shares = formula.turner * f64::from(numbers.faces(color, role))
        + formula.slider * f64::from(slides)
        + formula.bound * f64::from(is_bound(kind));
    let scope = scope * (1.0 + shares);
    let promise = f64::from(role == Role::Pawn) * formula.pawn * 8.0 / f64::from(numbers.ranks());
    promise + formula.scope[0] + formula.scope[1] * scope + formula.scope[2] * scope * scope
}

fn usual_blow(numbers: &Numbers, attacker: &Kind, victim: &Kind) -> f64 {
    let blow =
        |bonus: u8| (f64::from(attacker.attack()) + f64::from(bonus) - f64::from(victim.armour())).max(0.0);
    (1.0 - FLANKING_SHARE) * blow(0) + FLANKING_SHARE * blow(numbers.flank().max(numbers.rear()))
}

/// The HP that a piece's blow takes from an average enemy.
fn damage(numbers: &Numbers, color: Color, role: Role) -> f64 {
    let attacker = numbers.kind(color, role);
    let can_attack = attacker.attack_lines().next().is_some();
    let dealt = |victim: &Kind| usual_blow(numbers, attacker, victim).min(victim.hp().into());
    f64::from(can_attack) * army_mean(|victim| dealt(numbers.kind(!color, victim)))
}

/// How many of the enemy's blows it takes to remove this much HP. Whole blows are what kill, so they count as much
/// as the smooth quotient does.
fn stamina(numbers: &Numbers, color: Color, role: Role, hp: u8) -> f64 {
    let blow = |attacker| usual_blow(numbers, numbers.kind(!color, attacker), numbers.kind(color, role));
    let smooth = f64::from(hp) / army_mean(blow).max(0.25);
    let whole = army_mean(|attacker| (f64::from(hp) / blow(attacker)).ceil().min(2.0 * smooth.ceil()));
    // Past the most that counts, each HP still adds a little, or nothing would be gained by a blow.
    let blows = (smooth + whole) / 2.0;
    blows.min(MAX_STAMINA + (blows - MAX_STAMINA).max(0.0) / 4.0)
}

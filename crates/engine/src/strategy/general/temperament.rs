//! What sort of fighting a ruleset has. Weights are fitted for three sorts, and any ruleset plays with a mixture.

use hpchess_rules::{Color, Numbers, Role, Style};

use crate::strategy::material::army_mean;

/// The shares of the three sorts, which add up to 1: one blow kills, as in chess; pieces trade blows, as in
/// BattleChess; and they strike beside where they land, as in Hit-point Chess.
pub fn temperament(numbers: &Numbers) -> [f64; 3] {
    let mean = |of: &dyn Fn(Color, Role) -> f64| {
        Color::ALL.map(|color| army_mean(|role| of(color, role))).iter().sum::<f64>() / 2.0
    };
    let striking = mean(&|color, role| f64::from(numbers.kind(color, role).style() == Style::Strike));
    let lethal = mean(&|color, role| {
        let attack = numbers.kind(color, role).attack();
        army_mean(|victim| {
            let victim = numbers.kind(!color, victim);
            f64::from(attack.saturating_sub(victim.armour()) >= victim.hp())
        })
    });
    // A few wounds are enough to change a game's nature.
    let lethal = (1.0 - striking) * lethal * lethal;
    [lethal, 1.0 - striking - lethal, striking]
}

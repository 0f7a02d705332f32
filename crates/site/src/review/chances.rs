use hpchess_engine::{Score, training::temperament};
use hpchess_rules::{Numbers, Ruleset, Variant};

/// The centipawns that stand for odds of e to 1, as `scripts/review-scale.py` fits them. A game's are for its network,
/// and then for its own hand-written evaluation, which plays it under other numbers.
const HITPOINT: [f64; 2] = [215.0, 270.0];
const BATTLE: [f64; 2] = [355.0, 330.0];
/// Mixed rules blend these by their temperament.
const MIXED: [f64; 3] = [290.0, 330.0, 270.0];

/// A score as the expected result, from -1 for a sure loss to 1 for a sure win. A pawn matters less when the
/// game is as good as decided, so mistakes are measured in this and not in centipawns.
pub fn winning_chances(score: Score, numbers: &Numbers) -> f64 {
    match score {
        Score::Centipawns(value) => (f64::from(value) / scale(numbers) / 2.0).tanh(),
        Score::Win(_) => 1.0,
        Score::Loss(_) => -1.0,
    }
}

fn scale(numbers: &Numbers) -> f64 {
    let is_changed = |game| usize::from(Ruleset::builtin(game).numbers() != numbers);
    match numbers.specialised() {
        Some(game @ Variant::Hitpoint) => HITPOINT[is_changed(game)],
        Some(game @ Variant::Battle) => BATTLE[is_changed(game)],
        _ => temperament(numbers).iter().zip(MIXED).map(|(share, scale)| share * scale).sum(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_counts_by_its_game_and_under_mixed_rules_by_how_they_fight() {
        let chances = |rules: &str| {
            winning_chances(Score::Centipawns(355), rules.parse::<Ruleset>().unwrap().numbers())
        };
        let [hitpoint, battle, chess] =
            ["base = 'hitpoint'", "base = 'battle'", "base = 'chess'"].map(chances);
        assert!(hitpoint > battle && (battle - 0.5_f64.tanh()).abs() < 1e-9);
        let [some_survive, all_survive] = [
            "base = 'chess'\npieces.rook.hp = 3",
            "base = 'chess'\npieces = { pawn.hp = 3, knight.hp = 3, bishop.hp = 3, rook.hp = 3, queen.hp = 3 }",
        ]
        .map(chances);
        assert!(chess > some_survive && some_survive > all_survive);
    }
}

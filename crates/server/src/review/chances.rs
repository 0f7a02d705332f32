use hpchess_engine::Score;
use hpchess_rules::Variant;

/// A score as the expected result, from -1 for a sure loss to 1 for a sure win. A pawn matters less when the
/// game is as good as decided, so mistakes are measured in this and not in centipawns.
pub fn winning_chances(score: Score, variant: Variant) -> f64 {
    // A least-squares fit to the results of 80 self-play games of each kind, at 2,500 nodes a move.
    let scale = if variant == Variant::Hitpoint { 600.0 } else { 900.0 };
    match score {
        Score::Centipawns(value) => (f64::from(value) / scale).tanh(),
        Score::Win(_) => 1.0,
        Score::Loss(_) => -1.0,
    }
}

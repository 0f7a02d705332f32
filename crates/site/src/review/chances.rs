use hpchess_engine::Score;

/// Twice the score that stands for odds of e to 1. In fast self-play that is near 300 in both games.
const SCALE: f64 = 600.0;

/// A score as the expected result, from -1 for a sure loss to 1 for a sure win. A pawn matters less when the
/// game is as good as decided, so mistakes are measured in this and not in centipawns.
pub fn winning_chances(score: Score) -> f64 {
    match score {
        Score::Centipawns(value) => (f64::from(value) / SCALE).tanh(),
        Score::Win(_) => 1.0,
        Score::Loss(_) => -1.0,
    }
}

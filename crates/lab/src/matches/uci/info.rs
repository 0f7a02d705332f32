use hpchess_engine::Score;

/// What an engine has reported of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::matches) struct Info {
    pub(in crate::matches) score: Option<Score>,
    pub(in crate::matches) nps: Option<u64>,
}

impl Info {
    /// Takes what it can from an `info` line about the best move.
    pub(super) fn update(&mut self, line: &str) {
        let mut words = line.split_whitespace().take_while(|&word| word != "string");
        let (mut next, mut is_bound) = (*self, false);
        while let Some(word) = words.next() {
            let mut number = || words.next()?.parse::<i64>().ok();
            let mut small_number = || i32::try_from(number()?).ok();
            match word {
                "multipv" if small_number().is_some_and(|rank| rank > 1) => return,
                "cp" => next.score = small_number().map(Score::Centipawns),
                "mate" => next.score = small_number().map(forced_end),
                "lowerbound" | "upperbound" => is_bound = true,
                "nps" => next.nps = number().and_then(|nps| nps.try_into().ok()),
                _ => {}
            }
        }
        // A bound is better than no score, but an earlier exact one is better still.
        *self = Info { score: self.score.filter(|_| is_bound).or(next.score), ..next };
    }
}

fn forced_end(moves: i32) -> Score {
    if moves > 0 { Score::Win(moves.unsigned_abs()) } else { Score::Loss(moves.unsigned_abs()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_line_gives_the_score() {
        let mut info = Info::default();
        info.update("info depth 3 multipv 1 score mate -2 nps 900 pv e2e4");
        info.update("info depth 3 score cp 7 multipv 2 pv d2d4");
        info.update("info pv d2d4 multipv 2 score cp 7");
        info.update("info depth 4 score cp 300 lowerbound pv e2e4");
        info.update("info depth 4 string cp 12");
        assert_eq!(info, Info { score: Some(Score::Loss(2)), nps: Some(900) });
        info.update("info pv e2e4 e7e5 score cp 5");
        assert_eq!(info.score, Some(Score::Centipawns(5)));
    }
}

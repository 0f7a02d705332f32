use std::collections::BTreeMap;

use hpchess_rules::{Color, GameResult};

use super::{Entrant, Terms, forfeit::Offence, record::Scoresheet, terms::entrant_with};
use crate::stats::{Hypothesis, Pentanomial, Sprt};

/// A match so far, from the first player's side. It displays as a summary.
///
/// Pairs count in the order of their numbers, whenever they end. Taking them as they came would favour short games,
/// and so whichever player wins quickly.
#[derive(Debug)]
pub struct Standings {
    pub(super) variant: String,
    pub(super) players: [Performance; 2],
    pub(super) pairs: Pentanomial,
    pub(super) draws: u64,
    pub(super) unfinished: u64,
    pub(super) plies: u64,
    pub(super) endings: BTreeMap<&'static str, u64>,
    pub(super) sprt: Option<Sprt>,
    pub(super) verdict: Option<Hypothesis>,
    pub(super) wanted_pairs: u64,
    pub(super) has_book: bool,
    /// The one player with a handicap, and what it lacks, if nothing else sets the two apart.
    pub(super) handicapped: Option<(usize, String)>,
    /// Games whose turn to count has not come.
    waiting: BTreeMap<u64, Scoresheet>,
}

#[derive(Debug, Default)]
pub(super) struct Performance {
    pub(super) name: String,
    pub(super) limit: String,
    pub(super) without: Vec<String>,
    pub(super) wins: u64,
    pub(super) forfeits: BTreeMap<Offence, Forfeits>,
    nps_sum: u128,
    nps_games: u128,
}

/// A player's forfeits of one kind.
#[derive(Debug, serde::Serialize)]
pub(super) struct Forfeits {
    pub(super) games: u64,
    pub(super) first_game: u64,
    pub(super) first_cause: String,
}

impl Performance {
    pub(super) fn nps(&self) -> Option<u64> {
        self.nps_sum.checked_div(self.nps_games).map(|mean| mean as u64)
    }

    pub(super) fn time_losses(&self) -> u64 {
        self.forfeits.get(&Offence::Time).map_or(0, |forfeits| forfeits.games)
    }
}

impl Standings {
    pub(super) fn new(terms: &Terms, wanted_pairs: u64, sprt: Option<Sprt>) -> Standings {
        Standings {
            variant: terms.ruleset.name().into(),
            players: terms.entrants.each_ref().map(|entrant| Performance {
                name: entrant.name.clone(),
                limit: entrant.limit.to_string(),
                without: entrant.handicaps.iter().map(ToString::to_string).collect(),
                ..Performance::default()
            }),
            pairs: Pentanomial::default(),
            draws: 0,
            unfinished: 0,
            plies: 0,
            endings: BTreeMap::new(),
            sprt,
            verdict: None,
            wanted_pairs,
            has_book: terms.book.is_some(),
            handicapped: handicapped(&terms.entrants),
            waiting: BTreeMap::new(),
        }
    }

    /// The games that count.
    pub fn games(&self) -> u64 {
        2 * self.pairs.pairs()
    }

    pub(super) fn is_settled(&self) -> bool {
        self.verdict.is_some() || self.pairs.pairs() == self.wanted_pairs
    }

    pub(super) fn add(&mut self, game: Scoresheet) {
        self.waiting.insert(game.number, game);
        while let Some(pair) = self.next_pair() {
            let half_points: usize = pair.into_iter().map(|game| self.count(game)).sum();
            self.pairs.0[half_points] += 1;
            self.verdict = self.sprt.and_then(|sprt| sprt.verdict(self.pairs));
        }
    }

    fn next_pair(&mut self) -> Option<[Scoresheet; 2]> {
        let numbers = [self.games() + 1, self.games() + 2];
        if self.is_settled() || !numbers.iter().all(|number| self.waiting.contains_key(number)) {
            return None;
        }
        Some([self.waiting.remove(&numbers[0])?, self.waiting.remove(&numbers[1])?])
    }

    /// Counts a game, and gives the first player's half points from it.
    fn count(&mut self, game: Scoresheet) -> usize {
        self.plies += game.plies;
        *self.endings.entry(game.outcome.reason.name()).or_default() += 1;
        for (color, nps) in Color::ALL.into_iter().zip(game.nps) {
            let player = &mut self.players[entrant_with(color, game.number)];
            player.nps_sum += u128::from(nps.unwrap_or(0));
            player.nps_games += u128::from(nps.is_some());
        }
        let Some(winner) = game.outcome.result.winner().map(|color| entrant_with(color, game.number)) else {
            *(if game.outcome.result == GameResult::Draw {
                &mut self.draws
            } else {
                &mut self.unfinished
            }) += 1;
            return 1;
        };
        self.players[winner].wins += 1;
        if let Some(forfeit) = game.forfeit {
            let first = Forfeits { games: 0, first_game: game.number, first_cause: forfeit.detail };
            self.players[1 - winner].forfeits.entry(forfeit.offence).or_insert(first).games += 1;
        }
        2 * (1 - winner)
    }
}

fn handicapped([first, second]: &[Entrant; 2]) -> Option<(usize, String)> {
    let are_alike =
        (&first.kind, &first.options, first.limit) == (&second.kind, &second.options, second.limit);
    match (first.lacks(), second.lacks()) {
        (Some(lacks), None) if are_alike => Some((0, lacks)),
        (None, Some(lacks)) if are_alike => Some((1, lacks)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use hpchess_rules::{Outcome, Reason, Ruleset, Variant};

    use super::*;

    #[test]
    fn quick_wins_wait_for_the_slow_losses_before_them() {
        let terms = Terms {
            ruleset: Ruleset::builtin(Variant::Battle),
            entrants: ["1", "2"].map(|level| Entrant::from_words(&[level.into()]).unwrap()),
            seed: 1,
            opening_plies: 4,
            book: None,
            max_plies: 100,
            margin: None,
            timeout: Duration::ZERO,
        };
        let mut standings = Standings::new(&terms, 100, Sprt::new(0.0, 100.0, 0.05, 0.05).ok());
        for number in (1..=200).rev() {
            let loser = usize::from(number > 40);
            let color = Color::ALL.into_iter().find(|&color| entrant_with(color, number) == loser).unwrap();
            let outcome = Outcome::loss(color, Reason::KingLost);
            standings.add(Scoresheet { number, outcome, plies: 9, forfeit: None, nps: [None; 2] });
        }
        assert_eq!((standings.verdict, standings.players[0].wins), (Some(Hypothesis::H0), 0));
    }
}

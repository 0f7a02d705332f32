use std::{
    collections::HashSet,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use anyhow::ensure;
use hpchess_rules::Ruleset;

use super::{
    Standings, Terms,
    files::NamedFiles,
    openings::{LevelOpenings, Opening},
    record::{OPENING_TAG, Scoresheet},
    referee::Referee,
    seat::Seat,
};
use crate::{journal::Journal, selfplay::check_start, stats::Sprt, workers};

/// A match that is ready to start, or to carry on.
#[derive(Debug)]
pub struct Match {
    terms: Terms,
    /// Of the odd games, and of the even.
    rulesets: [Ruleset; 2],
    identity: String,
    journal: Option<Journal>,
    /// The numbers of the games that the file already held.
    saved: HashSet<u64>,
    standings: Standings,
}

impl Match {
    /// Checks that the players take their options, and then reads any games that `pgn` holds.
    pub fn open(terms: Terms, pairs: u64, sprt: Option<Sprt>, pgn: Option<&Path>) -> anyhow::Result<Match> {
        let rulesets = terms.rulesets()?;
        rulesets.iter().try_for_each(check_start)?;
        terms.check_book(&rulesets)?;
        let files = NamedFiles::of(&terms.entrants);
        for mut seat in Seat::pair(&terms) {
            // A forfeit counts only in a game.
            seat.prepare(&rulesets[0])?;
        }
        let identity = pgn.map(|_| terms.identity(files.untouched())).unwrap_or_default();
        let (mut saved, mut standings) = (HashSet::new(), Standings::new(&terms, pairs, sprt));
        let journal = pgn.map(|path| {
            Journal::open(path, OPENING_TAG, |record| {
                let game = Scoresheet::read(record, &identity)?;
                ensure!(saved.insert(game.number), "round {} is there twice", game.number);
                standings.add(game);
                Ok(())
            })
        });
        Ok(Match { journal: journal.transpose()?, terms, rulesets, identity, saved, standings })
    }

    /// Plays `threads` games at a time. `watch` sees the standings at first, and after each game.
    pub fn play(self, threads: usize, mut watch: impl FnMut(&Standings)) -> anyhow::Result<Standings> {
        let Match { terms, rulesets, identity, mut journal, saved, mut standings } = self;
        watch(&standings);
        let off = AtomicBool::new(standings.is_settled());
        let openings: Box<dyn Iterator<Item = Opening> + Send> = match &terms.book {
            Some(book) => Box::new(book.openings.iter().map(|(_, opening)| opening.clone())),
            None => {
                Box::new(LevelOpenings::new(&terms, &terms.opening_ruleset()).map(|game| Opening::of(&game)))
            }
        };
        // A random opening may pass through the square of a piece that one of the games has.
        let pairs = openings
            .filter_map(|opening| opening.under(&rulesets[0]).ok().zip(opening.under(&rulesets[1]).ok()));
        let games = (0..standings.wanted_pairs)
            .take_while(|_| !off.load(Relaxed))
            .zip(pairs)
            .flat_map(|(pair, (odd, even))| [(2 * pair + 1, odd), (2 * pair + 2, even)])
            .filter(|(number, _)| !saved.contains(number));
        workers::share(
            threads,
            games,
            || Seat::pair(&terms),
            |seats, (number, opening)| {
                let played = Referee::new(&terms, number, opening).play(seats, &off)?;
                anyhow::Ok(played.map(|played| played.to_record(&terms, &identity)))
            },
            |record| {
                let Some(record) = record? else { return Ok(()) };
                journal.as_mut().map_or(Ok(()), |journal| journal.append(&record))?;
                standings.add(Scoresheet::read(&record, &identity)?);
                off.store(standings.is_settled(), Relaxed);
                watch(&standings);
                anyhow::Ok(())
            },
        )?;
        ensure!(standings.games() > 0, "every opening ends the game: lower --opening-plies");
        Ok(standings)
    }
}

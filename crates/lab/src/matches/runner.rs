use std::{
    collections::HashSet,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use anyhow::ensure;

use super::{
    Standings, Terms,
    files::NamedFiles,
    openings::LevelOpenings,
    record::{OPENING_TAG, Scoresheet},
    referee::Referee,
    seat::Seat,
};
use crate::{journal::Journal, selfplay::check_start, stats::Sprt, workers};

/// A match that is ready to start, or to carry on.
#[derive(Debug)]
pub struct Match {
    terms: Terms,
    identity: String,
    journal: Option<Journal>,
    /// The numbers of the games that the file already held.
    saved: HashSet<u64>,
    standings: Standings,
}

impl Match {
    /// Checks that the players take their options, and then reads any games that `pgn` holds.
    pub fn open(terms: Terms, pairs: u64, sprt: Option<Sprt>, pgn: Option<&Path>) -> anyhow::Result<Match> {
        check_start(&terms.ruleset)?;
        let files = NamedFiles::of(&terms.entrants);
        for mut seat in Seat::pair(&terms) {
            // A forfeit counts only in a game.
            seat.prepare()?;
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
        Ok(Match { journal: journal.transpose()?, terms, identity, saved, standings })
    }

    /// Plays `threads` games at a time. `watch` sees the standings at first, and after each game.
    pub fn play(self, threads: usize, mut watch: impl FnMut(&Standings)) -> anyhow::Result<Standings> {
        let Match { terms, identity, mut journal, saved, mut standings } = self;
        watch(&standings);
        let off = AtomicBool::new(standings.is_settled());
        let games = (0..standings.wanted_pairs)
            .take_while(|_| !off.load(Relaxed))
            .zip(LevelOpenings::new(&terms))
            .flat_map(|(pair, opening)| [(2 * pair + 1, opening.clone()), (2 * pair + 2, opening)])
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

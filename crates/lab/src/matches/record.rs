//! A match's games in PGN. The standings are taken from the PGN alone, so a resumed match counts as an unbroken one.

use std::time::Duration;

use anyhow::{Context, ensure};
use hpchess_rules::{Color, Game, Outcome, pgn::Record};

use super::{
    Terms,
    forfeit::{Forfeit, Offence},
    terms::entrant_with,
    uci::Info,
};
use crate::evaluation;

pub(super) const OPENING_TAG: &str = "[Event \"hpchess match\"]";
const EVENT: &str = "hpchess match";

/// What is known of a player's move.
pub(super) struct Note {
    pub(super) info: Info,
    pub(super) clock: Option<Duration>,
}

/// A game as the referee saw it.
pub(super) struct Refereed {
    /// From 1. Games 1 and 2 are the first pair.
    pub(super) number: u64,
    pub(super) game: Game,
    /// One for each move after the opening.
    pub(super) notes: Vec<Note>,
    pub(super) forfeit: Option<Forfeit>,
}

impl Refereed {
    pub(super) fn to_record(&self, terms: &Terms, identity: &str) -> Record {
        let mut record = Record::new(self.game.clone());
        let mut tag = |name: &str, value: &str| record.set_tag(name, value).expect("the name is free");
        tag("Event", EVENT);
        tag("Round", &self.number.to_string());
        tag("Match", identity);
        for color in Color::ALL {
            let entrant = &terms.entrants[entrant_with(color, self.number)];
            tag(&color.to_string(), &entrant.name);
            tag(&format!("{color}Limit"), &entrant.limit.to_string());
            if let Some(lacks) = entrant.lacks() {
                tag(&format!("{color}Without"), &lacks);
            }
            if let Some(nps) = self.mean_nps(color) {
                tag(&format!("{color}Nps"), &nps.to_string());
            }
        }
        tag("OpeningPlies", &(self.game.moves().len() - self.notes.len()).to_string());
        tag("PlyCount", &self.game.moves().len().to_string());
        if let Some(Forfeit { offence, detail }) = &self.forfeit {
            tag("Forfeit", &format!("{}: {detail}", offence.name()));
        }
        for (ply, mover, note) in self.noted_moves() {
            let annotation = record.annotation_mut(ply).expect("a note has a move");
            let score = note.info.score.map(|score| evaluation::of_move(score, mover));
            annotation.comments.extend(score.map(evaluation::write));
            annotation.clock = note.clock;
        }
        record
    }

    fn noted_moves(&self) -> impl Iterator<Item = (usize, Color, &Note)> {
        let plies = self.game.moves().len() - self.notes.len()..;
        plies.zip(&self.notes).map(|(ply, note)| (ply, self.game.position_at(ply).turn(), note))
    }

    fn mean_nps(&self, color: Color) -> Option<u128> {
        let speeds =
            self.noted_moves().filter_map(|(_, mover, note)| note.info.nps.filter(|_| mover == color));
        let (sum, count) = speeds.fold((0, 0), |(sum, count), nps| (sum + u128::from(nps), count + 1));
        sum.checked_div(count)
    }
}

/// What the standings need of a game.
#[derive(Debug)]
pub(super) struct Scoresheet {
    pub(super) number: u64,
    pub(super) outcome: Outcome,
    pub(super) plies: u64,
    /// The loser's.
    pub(super) forfeit: Option<Forfeit>,
    /// White's and Black's.
    pub(super) nps: [Option<u64>; 2],
}

impl Scoresheet {
    /// Refuses a game that is not whole, or not of this match.
    pub(super) fn read(record: &Record, identity: &str) -> anyhow::Result<Scoresheet> {
        ensure!(
            record.tag("Match") == Some(identity),
            "it is not from this match: the players, their programs, a file that they name, the limits, the rules, \
             the openings or the play of hpchess's own engine differ. Choose another file, or delete this one"
        );
        let number_in = |tag: &str| record.tag(tag).and_then(|text| text.trim().parse::<u64>().ok());
        let plies = record.game().moves().len() as u64;
        let outcome = record.game().outcome().filter(|_| number_in("PlyCount") == Some(plies));
        Ok(Scoresheet {
            number: number_in("Round")
                .filter(|&number| number > 0)
                .context("its Round is not a game's number")?,
            outcome: outcome.context("it has been cut short")?,
            plies,
            forfeit: record.tag("Forfeit").map(read_forfeit).transpose()?,
            nps: Color::ALL.map(|color| number_in(&format!("{color}Nps"))),
        })
    }
}

fn read_forfeit(text: &str) -> anyhow::Result<Forfeit> {
    let (name, detail) = text.split_once(':').unwrap_or((text, ""));
    let offence = Offence::ALL.into_iter().find(|offence| offence.name() == name);
    Ok(offence.context("its Forfeit tag names no known cause")?.because(detail))
}

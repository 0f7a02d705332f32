//! One game, from its opening to its end.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use fastrand::Rng;
use hpchess_rules::{Color, Game, Outcome, Reason};

use super::{
    Terms,
    forfeit::{Forfeit, Offence},
    limit::Clock,
    openings::Opening,
    record::{Note, Refereed},
    seat::Seat,
    terms::entrant_with,
};

/// Engines aim at a movetime rather than below it, so they are always a little late.
const MOVETIME_MARGIN: Duration = Duration::from_secs(1);

pub(super) struct Referee<'a> {
    terms: &'a Terms,
    played: Refereed,
    /// White's and Black's.
    clocks: [Option<Clock>; 2],
    /// The first position and the moves so far, as the `position` command gives them.
    start: String,
    move_list: String,
    rng: Rng,
}

impl<'a> Referee<'a> {
    pub(super) fn new(terms: &'a Terms, number: u64, opening: Game) -> Referee<'a> {
        let clock = |color| terms.entrants[entrant_with(color, number)].limit.clock.map(Clock::new);
        Referee {
            terms,
            clocks: Color::ALL.map(clock),
            start: Opening::of(&opening).fen.map_or("startpos".into(), |fen| format!("fen {fen}")),
            move_list: opening.moves().iter().map(|mv| format!(" {mv}")).collect(),
            rng: Rng::with_seed(Rng::with_seed(terms.seed).u64(..) ^ number),
            played: Refereed { number, game: opening, notes: Vec::new(), forfeit: None },
        }
    }

    /// Plays the game out, unless the match is called off first.
    pub(super) fn play(
        mut self,
        seats: &mut [Seat; 2],
        off: &AtomicBool,
    ) -> anyhow::Result<Option<Refereed>> {
        let number = self.played.number;
        for color in Color::ALL {
            let seat = &mut seats[entrant_with(color, number)];
            if let Some(forfeit) = seat.prepare(self.played.game.ruleset())? {
                self.punish(seat, color, forfeit)?;
                break;
            }
        }
        while self.played.game.outcome().is_none() {
            let color = self.played.game.position().turn();
            let seat = &mut seats[entrant_with(color, number)];
            if off.load(Relaxed) {
                return Ok(None);
            } else if self.played.game.moves().len() >= self.terms.max_plies {
                self.played.game.end(Outcome::undecided(Reason::PlyCap))?;
            } else if let Err(forfeit) = self.take_move(seat, color as usize) {
                self.punish(seat, color, forfeit)?;
            }
        }
        Ok(Some(self.played))
    }

    fn take_move(&mut self, seat: &mut Seat, side: usize) -> Result<(), Forfeit> {
        let (limit, margin, game) = (seat.entrant.limit, self.terms.margin, &mut self.played.game);
        let by_clock = self.clocks[side].map(|clock| clock.left + margin.unwrap_or_default());
        let by_movetime =
            limit.movetime.map(|time| Duration::from_millis(time) + margin.unwrap_or(MOVETIME_MARGIN));
        let allowed = by_clock.into_iter().chain(by_movetime).min();
        let keyword = if self.move_list.is_empty() { "" } else { " moves" };
        let commands =
            format!("position {}{keyword}{}\n{}", self.start, self.move_list, limit.go(self.clocks, side));

        let reply = seat.reply(game.position(), commands, allowed, &mut self.rng)?;
        let played = game.position().parse_uci(&reply.text).and_then(|mv| game.play(mv).map(|_| mv));
        let mv = played
            .map_err(|why| Offence::IllegalMove.because(format!("bestmove {:.20}: {why}", reply.text)))?;

        self.move_list += &format!(" {mv}");
        if let Some(clock) = &mut self.clocks[side] {
            clock.press(reply.used);
        }
        self.played.notes.push(Note { info: reply.info, clock: self.clocks[side].map(|clock| clock.left) });
        Ok(())
    }

    fn punish(&mut self, seat: &mut Seat, color: Color, forfeit: Forfeit) -> anyhow::Result<()> {
        seat.dismiss();
        let reason = if forfeit.offence == Offence::Time { Reason::Time } else { Reason::Forfeit };
        self.played.forfeit = Some(forfeit);
        Ok(self.played.game.end(Outcome::loss(color, reason))?)
    }
}

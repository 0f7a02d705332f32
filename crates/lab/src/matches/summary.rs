//! The standings in words, and as JSON.

use std::fmt;

use serde_json::{Value, json};

use super::{Standings, standings::Performance};
use crate::stats::{Estimate, Hypothesis, Sprt};

impl Standings {
    /// A few words for a progress bar.
    pub fn glance(&self) -> String {
        let elo = self.pairs.elo().map(|elo| format!(", Elo {}", elo_with_interval(elo)));
        let llr = self.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr(self.pairs)));
        let [wins, losses] = self.players.each_ref().map(|player| player.wins);
        format!("+{wins} -{losses}{}{}", elo.unwrap_or_default(), llr.unwrap_or_default())
    }

    pub fn to_json(&self) -> Value {
        let player = |player: &Performance| {
            json!({
                "name": player.name,
                "limit": player.limit,
                "without": player.without,
                "nps": player.nps(),
                "time_losses": player.time_losses(),
                "forfeits": player.forfeits,
            })
        };
        let test = |sprt: Sprt| {
            let (Sprt { elo0, elo1, alpha, beta, normalized }, [lower, upper]) = (sprt, sprt.bounds());
            json!({
                "elo0": elo0, "elo1": elo1, "alpha": alpha, "beta": beta, "normalized": normalized,
                "llr": sprt.llr(self.pairs), "lower": lower, "upper": upper, "accepted": self.verdict,
            })
        };
        json!({
            "variant": self.variant,
            "players": self.players.each_ref().map(player),
            "games": self.games(),
            "wins": self.players[0].wins,
            "draws": self.draws,
            "losses": self.players[1].wins,
            "unfinished": self.unfinished,
            "pentanomial": self.pairs,
            "score": self.pairs.score(),
            "elo": self.pairs.elo(),
            "normalized_elo": self.pairs.normalized_elo(),
            "worth": self.worth().map(|(_, elo)| elo),
            "los": self.pairs.los(),
            "sprt": self.sprt.map(test),
            "endings": self.endings,
            "mean_plies": self.mean_plies(),
            "out_of_openings": !self.is_settled(),
        })
    }

    /// What a handicap takes away, and the Elo that it costs.
    fn worth(&self) -> Option<(&str, Estimate)> {
        let ((player, lacks), elo) = self.handicapped.as_ref().zip(self.pairs.elo())?;
        let reversed = Estimate { value: 0.0 - elo.value, low: -elo.high, high: -elo.low, ..elo };
        Some((lacks, if *player == 0 { reversed } else { elo }))
    }

    fn mean_plies(&self) -> f64 {
        self.plies as f64 / self.games().max(1) as f64
    }

    fn write_results(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [wins, losses] = self.players.each_ref().map(|player| player.wins);
        let (games, draws, unfinished) = (self.games(), self.draws, self.unfinished);
        writeln!(f, "Games    {games}: {wins} won, {draws} drawn, {losses} lost, {unfinished} unfinished")?;
        writeln!(f, "Pairs    {:?} with 0, 0.5, 1, 1.5 and 2 points", self.pairs.0)?;
        if let Some((score, elo)) = self.pairs.score().zip(self.pairs.elo()) {
            let [value, low, high] = [score.value, score.low, score.high].map(|share| 100.0 * share);
            let note = if unfinished > 0 { ", with half a point for an unfinished game" } else { "" };
            writeln!(f, "Score    {value:.1}% [{low:.1}, {high:.1}]{note}")?;
            writeln!(f, "Elo      {} at 95%, LOS {:.1}%", elo_with_interval(elo), 100.0 * self.pairs.los())?;
        }
        if let Some((lacks, elo)) = self.worth() {
            let verdict = match elo {
                _ if elo.low > 0.0 => "a gain beyond chance",
                _ if elo.high < 0.0 => "this player does better without",
                _ => "no effect is shown",
            };
            writeln!(f, "Worth    {} Elo for {lacks}: {verdict}", elo_with_interval(elo))?;
        }
        if let Some(elo) = self.pairs.normalized_elo() {
            writeln!(f, "nElo     {}", elo_with_interval(elo))?;
        }
        if let Some(sprt) = self.sprt {
            let (Sprt { elo0, elo1, .. }, [lower, upper]) = (sprt, sprt.bounds());
            let verdict = match self.verdict {
                Some(Hypothesis::H0) => "H0 accepted",
                Some(Hypothesis::H1) => "H1 accepted",
                None => "no verdict",
            };
            let (llr, unit) = (sprt.llr(self.pairs), if sprt.normalized { "nElo" } else { "Elo" });
            writeln!(
                f,
                "SPRT     LLR {llr:.2} ({lower:.2}, {upper:.2}) for {unit} [{elo0}, {elo1}]: {verdict}"
            )?;
        }
        let endings: Vec<String> = self.endings.iter().map(|(why, games)| format!("{games} {why}")).collect();
        writeln!(f, "Endings  {}; {:.0} plies a game", endings.join(", "), self.mean_plies())
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} against {}, at {}\n", self.players[0].name, self.players[1].name, self.variant)?;
        self.write_results(f)?;
        writeln!(f)?;
        for player in &self.players {
            let nps = player.nps().map(|nps| format!(", {nps} nps")).unwrap_or_default();
            let limit = if player.limit.is_empty() { "no search" } else { &player.limit };
            writeln!(f, "{}: {limit}{nps}, {} lost on time", player.name, player.time_losses())?;
            for (offence, forfeits) in &player.forfeits {
                let (games, first, cause) = (forfeits.games, forfeits.first_game, &forfeits.first_cause);
                writeln!(f, "  {games} forfeited by {}, first in game {first}: {cause}", offence.name())?;
            }
        }
        if !self.is_settled() {
            let cure = if self.has_book { "Add to the file" } else { "Raise --opening-plies" };
            writeln!(f, "\nThe match is short, as no new opening was left. {cure} for more.")?;
        }
        Ok(())
    }
}

fn elo_with_interval(elo: Estimate) -> String {
    format!("{:+.1} [{:+.1}, {:+.1}]", elo.value, elo.low, elo.high)
}

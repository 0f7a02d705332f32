//! Reports and comparisons for a terminal of 80 columns.

use super::{Comparison, Figure, PieceReport, Report, WarningKind};
use crate::{
    stats::{Estimate, Unit},
    text::{UNMEASURED, cell, games, paragraphs, table, wrap},
};

impl Report {
    pub fn summary(&self) -> String {
        let findings = self.findings.iter().map(|finding| wrap("- ", finding)).collect();
        let warnings = self.warnings.iter().map(|warning| wrap("Warning: ", &warning.message)).collect();
        let doubt = self.doubt.iter().map(|doubt| wrap("", doubt)).collect();
        let opening = [self.heading(), findings, warnings, doubt, self.advice()];
        paragraphs(opening.into_iter().chain((self.games > 0).then(|| self.tables()).into_iter().flatten()))
    }

    /// Only here are flags named, since the site shows the rest of a report too.
    fn advice(&self) -> String {
        let advice = [
            (self.interrupted, "Run its command again to play the rest."),
            (self.warns_of(WarningKind::Endless), "A higher --max-plies lets games go on for longer."),
            (self.warns_of(WarningKind::FewDistinctGames), "More --opening-plies give more openings."),
            (self.setup.skill_pairs == 0, "Add --skill to measure how much thinking pays."),
        ];
        advice.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| wrap("", words)).collect()
    }

    fn heading(&self) -> String {
        let Report { setup, white_wins, black_wins, draws, unfinished, .. } = self;
        let shard = if setup.shard == "1/1" { String::new() } else { format!(", shard {}", setup.shard) };
        let author = setup.ruleset().ok().and_then(|it| Some(format!(", by {}", it.author()?)));
        let name = setup.title() + &author.unwrap_or_default();
        let (count, nodes, seed) = (games(self.games), setup.nodes, setup.seed);
        wrap("", &format!("{name}: {count} at {nodes} nodes a move, seed {seed}{shard}"))
            + &wrap(
                "",
                &format!(
                    "White won {white_wins}, Black won {black_wins}, {draws} drawn, {unfinished} unfinished"
                ),
            )
    }

    fn tables(&self) -> [String; 7] {
        let drama = &self.drama;
        let overall = [
            ("White's score", Unit::Share, self.results.white_score),
            ("White's lead in Elo", Unit::Elo, self.results.white_elo),
            ("Plies a game", Unit::Number, self.length.mean),
            ("Moves a position", Unit::Number, self.choice.moves),
            ("Lead changes a game", Unit::Number, drama.lead_changes.mean),
            ("Wins from behind", Unit::Share, drama.comebacks),
            ("Part played when decided", Unit::Share, drama.decided_share()),
        ];
        let overall =
            overall.map(|(label, unit, figure)| [label.into(), cell(unit, figure), samples(figure)]);
        let endings = self.endings.iter().map(|ending| {
            [ending.label.clone(), cell(Unit::Share, Some(ending.share)), ending.games.to_string()]
        });
        let skill = self.skill.iter().map(|step| {
            let nodes = format!("{} v {}", step.nodes[1], step.nodes[0]);
            [nodes, cell(Unit::Share, step.score), cell(Unit::Elo, step.elo), samples(step.score)]
        });
        let value = |piece: &PieceReport| {
            if piece.letter == 'K' { "the game".into() } else { cell(Unit::Elo, piece.value) }
        };
        let worth = self
            .pieces
            .iter()
            .map(|piece| [piece.name.clone(), value(piece), cell(Unit::Elo, piece.hp_value)]);
        let activity = self.pieces.iter().map(|piece| {
            let [dealt, taken] = [piece.damage_dealt, piece.damage_taken].map(|hp| cell(Unit::Number, hp));
            [piece.name.clone(), dealt, taken, cell(Unit::Share, piece.survival)]
        });
        let mechanics = self.mechanics.iter().map(|used| {
            [used.label.clone(), cell(Unit::Number, used.per_game), cell(Unit::Share, used.games_with)]
        });
        let stalls = self.stalls.iter().flat_map(|stall| {
            let mut changes = stall.changes.iter().cloned();
            let (games, round) = (stall.games.to_string(), stall.example.number.to_string());
            let first = [stall.label.clone(), games, round, changes.next().unwrap_or_default()];
            std::iter::once(first)
                .chain(changes.map(|line| [String::new(), String::new(), String::new(), line]))
        });
        let plain = self.pieces.iter().map(|piece| {
            [
                piece.name.clone(),
                value(piece),
                cell(Unit::Number, piece.kills),
                cell(Unit::Share, piece.survival),
            ]
        });
        let [worth, activity] = match self.has_hit_points() {
            true => [
                table(["Piece", "Worth in Elo", "Each HP in Elo"], worth),
                table(["Piece", "HP dealt a game", "HP lost a game", "Survival"], activity),
            ],
            false => [table(["Piece", "Worth in Elo", "Captures a game", "Survival"], plain), String::new()],
        };
        [
            table(["Figure", "Value (95% interval)", "Games"], overall),
            table(["Ending", "Share", "Games"], endings),
            table(["Unfinished", "Games", "See round", "Try"], stalls),
            table(["Nodes", "Score", "Elo", "Pairs"], skill),
            worth,
            activity,
            table(["Mechanic", "A game", "Games with any"], mechanics),
        ]
    }
}

fn samples(figure: Option<Estimate>) -> String {
    figure.map(|figure| figure.n.to_string()).unwrap_or_default()
}

impl Comparison {
    /// It shows the figures of the whole game, and of the rest those that differ beyond chance.
    pub fn summary(&self) -> String {
        let sides =
            [("A: ", &self.a), ("B: ", &self.b)].into_iter().zip(&self.names).map(|((label, run), name)| {
                wrap(label, &format!("{name}, {} at {} nodes a move", games(run.games), run.setup.nodes))
            });
        let changes = self.rule_changes.iter().map(|change| {
            wrap("Rule: ", &format!("{} is {} in A, and {} in B", change.setting, change.a, change.b))
        });
        let is_general = |figure: &Figure| {
            !["pieces.", "mechanics.", "endings."].iter().any(|key| figure.key.starts_with(key))
        };
        let shown = self.figures.iter().filter(|figure| figure.beyond_chance || is_general(figure));
        let rows = shown.map(|figure| {
            let value = |side: Option<Estimate>| side.map_or("-".into(), |side| figure.unit.show(side.value));
            let mark = if figure.beyond_chance { '*' } else { ' ' };
            let difference = figure.difference.map_or(UNMEASURED.into(), |d| figure.unit.show_estimate(d));
            [format!("{mark} {}", figure.label), value(figure.a), value(figure.b), difference]
        });
        paragraphs([
            sides.chain(changes).collect(),
            self.findings.iter().map(|finding| wrap("- ", finding)).collect(),
            self.cautions.iter().map(|caution| wrap("Caution: ", caution)).collect(),
            table(["* beyond chance", "A", "B", "B less A (95% interval)"], rows),
        ])
    }
}

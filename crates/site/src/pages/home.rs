use crate::rulebook::{Credit, blurb};
use hpchess_rules::{Preset, Ruleset, Variant};
use maud::{Markup, html};

use super::{Host, Page};

/// A game as the home page presents it.
struct Pitch {
    variant: Variant,
    /// The picture: a position, and a move in it that shows what the game is about.
    fen: &'static str,
    mv: &'static str,
    credit: &'static str,
}

const PITCHES: [Pitch; 2] = [
    Pitch {
        variant: Variant::Hitpoint,
        fen: "r1b2rk(21)1/pp2q(27)p(18)pp/2n(24)p(29)1n(15)2/2b(26)1p(17)1N(22)1/2B(27)1P(20)3/2N(29)P(29)4/PPP1Q(28)PPP/R1B2RK(24)1 w - - 0 19",
        mv: "g5e6xf6",
        credit: "by A. Black",
    },
    Pitch {
        variant: Variant::Battle,
        fen: "r(e)3k(11)2r(5)/pp2q(6w)ppp/2n(3)1b3/3p(2)N(4)3/1b(3e)1P(1)4/2N(w)1B3/PP3PPP/R2Q(7)K2R(6w) w - - 0 17",
        mv: "e5f7",
        credit: "from “Draft Design #2: Territorial Acquisition”",
    },
];

/// The rest of the site: a path, a title and a line each.
const WAYS: [(&str, &str, &str); 4] = [
    ("/learn", "Learn by playing", "One rule a lesson. If you know chess, it takes five minutes."),
    ("/puzzles", "Solve puzzles", "Forced wins in two to four moves, from easy to hard."),
    ("/analysis", "Study a game", "Engine lines, threats, and a review of every move."),
    ("/design", "Design a game", "Choose the pieces, the board and the rules, then test it and play it."),
];

pub fn home(host: &Host) -> Page {
    let body = html! {
        .home {
            header.welcome {
                h1 { "Chess with hit points" }
                p.soft { "Pieces survive a blow. Wear the enemy king down to zero." }
            }
            p #handover.notice role="status" {}
            section #my-games.listing hidden aria-labelledby="my-games-title" {
                header {
                    h2 #my-games-title { "Your games" }
                    button #all-games.button type="button" { "All my games" }
                }
                p.notice.error role="status" {}
                ul.game-list {}
            }
            .pitches {
                @for pitch in &PITCHES { (pitch.card(host)) }
            }
            @if host.has_challenges { (challenges(host)) }
            section.listing aria-labelledby="ways-title" {
                h2 #ways-title { "Learn and create" }
                ul.ways {
                    @for (path, title, text) in WAYS {
                        li { a.card href=(host.page(path)) { strong { (title) } span.soft { (text) } } }
                    }
                }
            }
            (other_games(host))
        }
    };
    Page {
        title: "Chess with hit points".into(),
        styles: &["board", "home", "home-lists", "new-game"],
        script: Some("home"),
        body,
    }
}

fn challenges(host: &Host) -> Markup {
    html! {
        section #challenges.listing aria-labelledby="challenges-title" {
            header {
                h2 #challenges-title { "Open challenges" }
                button.button type="button" { (host.icon("plus")) "Add yours" }
            }
            p.card.empty.soft role="status" {}
            ul.rows.card {}
        }
        section #watch.listing hidden aria-labelledby="watch-title" {
            header {
                h2 #watch-title { "Games to watch" }
                button.button type="button" hidden {}
            }
            ul.game-list {}
        }
    }
}

/// Chess, and the presets that are games of their own.
fn other_games(host: &Host) -> Markup {
    let presets = Preset::ALL.iter().filter(|preset| preset.ruleset().numbers().specialised().is_none());
    let games = presets.map(|preset| (preset.name(), preset.title(), preset.description()));
    let chess = (Variant::Chess.name(), Variant::Chess.title(), "The orthodox game, with no hit points");
    html! {
        section.listing.other-games aria-labelledby="other-games-title" {
            h2 #other-games-title { "More games" }
            ul.ways {
                @for (name, title, description) in games.chain([chess]) {
                    li { a.card href={ (host.page("/rules")) "?variant=" (name) } { strong { (title) } span.soft { (description) } } }
                }
            }
        }
    }
}

impl Pitch {
    fn card(&self, host: &Host) -> Markup {
        let ruleset = Ruleset::builtin(self.variant);
        let source = Credit::of(&ruleset).source;
        html! {
            section.pitch.card data-variant=(self.variant) data-fen=(self.fen) data-move=(self.mv) aria-label=(self.variant.title()) {
                .pitch-title {
                    h2 { (self.variant.title()) }
                    p.credit.soft { a href=[source] { (self.credit) } }
                }
                .picture {}
                .pitch-text {
                    p { (blurb(&ruleset).unwrap_or_default()) }
                    p.pitch-links {
                        a href={ (host.page("/learn")) "?variant=" (self.variant) } { "Learn it" }
                        a href={ (host.page("/rules")) "?variant=" (self.variant) } { "Read the rules" }
                        @for preset in Preset::ALL.iter().filter(|preset| preset.ruleset().numbers().specialised() == Some(self.variant)) {
                            button type="button" data-opponent="engine" data-game=(preset.name()) title=(preset.description()) {
                                "Play " (preset.title())
                            }
                        }
                    }
                }
                .pitch-actions {
                    button.button.primary type="button" data-opponent="engine" { (host.icon("engine")) "Play the engine" }
                    button.button type="button" data-opponent="friend" { (host.icon("link")) "Invite a friend" }
                    button.button type="button" data-opponent="local" { (host.icon("people")) "One screen" }
                }
            }
        }
    }
}

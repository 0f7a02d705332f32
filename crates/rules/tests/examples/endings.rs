use hpchess_rules::{
    Color, Game, Outcome, Reason, Ruleset,
    Variant::{self, Battle, Hitpoint},
};

use crate::refusal;

fn played(variant: Variant, fen: &str, moves: &str) -> Game {
    let mut game = Game::from_fen(Ruleset::builtin(variant), fen).unwrap();
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

fn verdict(game: &Game) -> String {
    game.outcome().map_or("(goes on)".into(), Outcome::describe)
}

#[test]
fn the_board_ends_a_game() {
    let stand = "k(9)7/8/8/8/8/8/8/K7 w - - 99 90";
    let quiet = "k7/8/8/8/8/8/8/K7 w - - 99 90";
    let dying = "k7/8/8/8/8/8/8/K(1)7 w - - 99 90";
    for (variant, fen, moves, expected) in [
        (Battle, stand, "Ka2", "White wins: the stand is over and White's king has more HP."),
        (Battle, quiet, "Ka2", "Draw: the stand is over and the kings have equal HP."),
        (Battle, "k7/8/8/8/8/8/8/KR6 w - - 500 300", "Ka2", "(goes on)"),
        (Battle, "8/8/8/8/8/8/k7/K(4)7", "Kxa2", "Black wins: White's king has fallen."),
        (Hitpoint, quiet, "Ka2", "Draw: fifty moves passed with no attack, pawn move or death."),
        (Hitpoint, dying, "Ka2", "Black wins: White's king has fallen."),
        (Hitpoint, "k7/8/8/8/8/8/rr6/Kr6 w - - 100 90", "", "Black wins: White has no legal move."),
    ] {
        assert_eq!(verdict(&played(variant, fen, moves)), expected, "{fen}");
    }
}

#[test]
fn repetition_is_seen_across_attacks_that_were_healed() {
    let ruleset: Ruleset = "base = 'hitpoint'\nrules.fatigue = 0".parse().unwrap();
    let mut game = Game::from_fen(ruleset, "k7/2q5/8/8/R7/8/8/K7").unwrap();
    for text in ["Ra7xa8", "Qb8+a8", "Ra4", "Qc7"].repeat(2) {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    assert_eq!(verdict(&game), "Draw: the same position arose three times.");
}

#[test]
fn players_and_referees_end_a_game() {
    for outcome in [
        Outcome::loss(Color::White, Reason::Resignation),
        Outcome::loss(Color::Black, Reason::Time),
        Outcome::loss(Color::Black, Reason::Forfeit),
        Outcome::draw(Reason::Agreement),
        Outcome::undecided(Reason::Abandoned),
        Outcome::undecided(Reason::PlyCap),
    ] {
        let mut game = played(Hitpoint, crate::START, "e4");
        game.end(outcome).unwrap();
        assert_eq!((game.outcome(), game.result()), (Some(outcome), outcome.result));
        assert_eq!(outcome.reason.name().parse(), Ok(outcome.reason));

        let reply = game.position().parse_move("e5").unwrap();
        assert_eq!(refusal(game.play(reply)), format!("the game is over: {outcome}"));
        assert_eq!(refusal(game.end(outcome)), format!("the game is already over: {outcome}"));
        game.undo();
        assert_eq!(game.outcome(), None);
    }
}

#[test]
fn an_ending_that_the_rules_forbid_is_refused() {
    let no_draw = "BattleChess has no draw by agreement, though the players may abandon a game";
    for (variant, outcome, message) in [
        (Battle, Outcome::draw(Reason::Agreement), no_draw),
        (Battle, Outcome::draw(Reason::Stand), "the board does not show an ending by stand"),
        (Hitpoint, Outcome::draw(Reason::Time), "time cannot give the result 1/2-1/2"),
        (Hitpoint, Outcome::loss(Color::White, Reason::Abandoned), "abandoned cannot give the result 0-1"),
        (Hitpoint, Outcome::undecided(Reason::Agreement), "agreement cannot give the result *"),
    ] {
        let mut game = Game::new(Ruleset::builtin(variant));
        assert_eq!((refusal(game.end(outcome)), game.outcome()), (message.into(), None));
    }
}

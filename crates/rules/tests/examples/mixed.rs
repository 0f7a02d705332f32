//! What the library says under rules that combine.

use hpchess_rules::{Game, Key, Position, Ruleset, Variant, pgn::Reader};

use crate::{check, refusal};

const SIEGE: &str = r#"
    base = "chess"
    title = "Siege"
    board = "6x6"
    walls = ["c4"]
    start = "1r2k1/p1Q1n1/5P/6/R(2)1B1R1/4K1 w"
    [pieces]
    pawn = { hp = 3, attack = 2 }
    knight = { hp = 5, attack = 3, armour = 1, turns = true }
    rook = { title = "Archer", moves = "mKcR3", style = "shoot", hp = 3, attack = 2 }
    bishop = { heal = 2, hp = 2, moves = "Q" }
    queen = { attack = 3, hp = 9 }
    king = { hp = 8 }
    [rules]
    retaliation = "always"
    dying_blow = true
    flank = 1
"#;

fn siege() -> Game {
    Game::new(SIEGE.parse().unwrap())
}

#[test]
fn a_move_is_told_with_its_pieces_titles_and_its_mechanics() {
    let game = siege();
    check(
        |text| game.ruleset().describe(game.position(), game.parse_move(text).unwrap()).unwrap(),
        &[
            (
                "Rxe5",
                "White's Archer on e2 shoots the black knight on e5 for 1 through its armour (4 HP left). The knight strikes back for 3 and kills the white Archer.",
            ),
            ("B+a2", "White's bishop on c2 heals its own Archer on a2 by 1 (now 3 HP)."),
            (
                "Qxa5",
                "White's queen on c5 kills the black pawn on a5 in the flank with 3 damage and takes its square. The dying pawn strikes back for 2 (7 HP left).",
            ),
        ],
    );
    let chess =
        Position::from_fen("6k1/5ppp/8/3pP3/8/8/8/R3K3 w - d6", &Ruleset::builtin(Variant::Chess)).unwrap();
    check(
        |text| chess.describe(chess.parse_move(text).unwrap()).unwrap(),
        &[
            ("exd6", "White's pawn on e5 kills the black pawn on d5 en passant and goes to d6."),
            ("Ra8", "White's rook on a1 goes to a8. Checkmate."),
        ],
    );
}

#[test]
fn a_refusal_speaks_of_the_rules_that_are_on() {
    let game = siege();
    check(
        |text| refusal(game.parse_move(text)),
        &[
            ("Bc4", "c4 is a wall"),
            ("Qc3", "the queen on c5 cannot reach c3: the wall on c4 is in the way"),
            ("Qc7", "c7 is off the 6x6 board"),
            ("a2a5", "the Archer on a2 cannot reach a5"),
            ("a2a4", "the Archer on a2 can attack toward a4, but not just go there"),
            ("a2a3xa5", "the Archer on a2 shoots from where it stands: try Rxa5"),
            ("c5c5xa5", "the queen on c5 charges, and cannot shoot: try Qxa5"),
            ("Q+a5", "only a healer can heal, and the piece on c5 is a queen"),
            ("Ra2@E", "an Archer cannot turn: it always faces ahead"),
            ("O-O", "Siege has no castling"),
        ],
    );
    let chess =
        Position::from_fen("4r1k1/8/8/8/8/5r2/4N3/4K2R w K", &Ruleset::builtin(Variant::Chess)).unwrap();
    check(
        |text| refusal(chess.parse_move(text)),
        &[
            ("Nc3", "that would leave White's king in check from the rook on e8"),
            ("O-O", "a king may not castle out of check, or through it"),
            ("Ne2@E", "pieces in this game have no facing, so they do not turn"),
        ],
    );
}

#[test]
fn a_bad_key_value_or_betza_text_gets_its_line_its_cause_and_the_nearest_spelling() {
    check(
        |line| refusal(format!("base = 'chess'\n{line}").parse::<Ruleset>()),
        &[
            ("pieces.rook.armor = 1", "line 2: unknown key \"armor\" in rook: did you mean armour?"),
            ("pieces.knigt.hp = 2", "line 2: unknown key \"knigt\" in pieces: did you mean knight?"),
            (
                "pieces.rook.style = 'shot'",
                "line 2: style must be \"charge\", \"strike\" or \"shoot\", not \"shot\": did you mean shoot?",
            ),
            (
                "rules.check = 'flase'",
                "line 2: check must be true or false, not the text \"flase\": did you mean false?",
            ),
            (
                "pieces.rook.moves = 'WfmsN'",
                "line 2: moves: in \"fmsN\", m must come before or after the directions: did you mean \"WmfsN\"?",
            ),
            (
                "pieces.rook.moves = 'NN'",
                "line 2: moves: in \"NN\", only WW and FF may double a letter: did you mean \"N\"?",
            ),
            (
                "pieces.rook.moves = 'lfF'",
                "line 2: moves: in \"lfF\", F does not take the direction lf: did you mean \"flF\"?",
            ),
            (
                "pieces.rook.moves = 'U'",
                "line 2: moves: in \"U\", \"U\" is not one of the atoms WFDAHGNCZKRBQ",
            ),
            ("board = '6x6'", "line 2: a board of 6x6 needs a start"),
            ("walls = ['a1']", "line 2: start: the rook on a1 stands on a wall"),
            ("rules.goal = ['z9']", "line 2: goal: \"z9\" is not a square from a1 to h8"),
            ("white.rules.check = false", "line 2: unknown key \"rules\" in white: a side has only pieces"),
        ],
    );
}

#[test]
fn labels_are_tame_text_and_only_a_web_link_is_one_to_follow() {
    let ruleset: Ruleset = "base = 'battle'\ntitle = \"Ann’s “best”\\n\\u001b[31m\\u202e\"".parse().unwrap();
    assert_eq!(ruleset.title(), "Ann’s “best” [31m");
    assert_eq!(
        (ruleset.fingerprint(), ruleset.author()),
        (Ruleset::builtin(Variant::Battle).fingerprint(), None)
    );
    for (link, is_followed) in [
        ("HTTPS://example.org/a", true),
        ("javascript://%0aalert(1)", false),
        ("example.org", false),
        ("http://", false),
    ] {
        let linked = ruleset.to_builder().set(Key::LINK, link).build().unwrap();
        assert_eq!((linked.link(), linked.web_link().is_some()), (Some(link), is_followed));
    }
    let long = ruleset.to_builder().set(Key::DESCRIPTION, "x".repeat(17_000)).build();
    assert_eq!(refusal(long), "the labels may have at most 16 KB in all");
}

#[test]
fn the_name_chess_yields_to_a_designers_own() {
    let own: Ruleset = "name = 'chess'\nbase = 'battle'".parse().unwrap();
    let record = Reader::new(&b"[Variant \"chess\"] 1. Ra1@E *"[..]).with_default_ruleset(own.clone()).next();
    assert_eq!(record.unwrap().unwrap().game().ruleset(), &own);
    let changed: Ruleset = "name = 'chess'\nbase = 'chess'\nrules.check = false".parse().unwrap();
    assert!(!changed.is_builtin() && changed.name() == "chess");
}

#[test]
fn only_what_the_two_games_own_code_reads_keeps_it() {
    for (rules, is_kept) in [
        (
            "base = 'battle'\npieces.king.hp = 99\nrules.quiet_moves = 9\nrules.check = false\ntitle = 'T'",
            true,
        ),
        ("base = 'hitpoint'\npieces.healer = { heal = 7, moves = 'WF' }\nrules.fatigue = 0", true),
        ("base = 'battle'\npieces.king.hp = 100", false),
        ("base = 'battle'\nblack.pieces.king.hp = 9", false),
        ("base = 'battle'\nrules.stand_moves = 'off'", false),
        ("base = 'hitpoint'\nrules.heal = 'off'", false),
        ("base = 'hitpoint'\npieces.king.fatigue = 0", false),
        ("base = 'hitpoint'\nrules.quiet_moves = 9", false),
    ] {
        assert_eq!(rules.parse::<Ruleset>().unwrap().numbers().specialised().is_some(), is_kept, "{rules}");
    }
}

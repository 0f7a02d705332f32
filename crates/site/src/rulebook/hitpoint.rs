use hpchess_rules::{Numbers, Role};

use super::Rulebook;

pub fn text(numbers: &Numbers) -> Rulebook {
    Rulebook {
        credit: "Invented by A. Black (zzo38) in 2008.",
        source: "https://www.chessvariants.org/rules/hit-point-chess",
        movement: [
            "straight ahead, or diagonally ahead to attack",
            "as in chess",
            "as in chess",
            "as in chess",
            "one step in any direction",
            "one step in any direction, or castles",
        ],
        primer: primer(numbers),
        examples: [("Nf3", "moves"), ("Nf3xf4", "moves and hits f4"), ("Qe2+e1", "moves and heals e1")],
        original_heading: "The inventor's rules",
        original: original(numbers),
        rulings: rulings(numbers),
        switches: Vec::new(),
    }
}

fn primer(numbers: &Numbers) -> Vec<String> {
    let (heal, fatigue) = (numbers.heal(), numbers.fatigue());
    let toll = match fatigue {
        0 => "A move with no hit is free.".into(),
        _ => format!("A move with no hit costs the mover {fatigue} HP."),
    };
    vec![
        "Bring the enemy king down to 0 hit points (HP). There is no check.".into(),
        "Move as in chess, but only to an empty square. Then you may hit a piece directly above, below or \
         beside it. A pawn hits only after a diagonal step."
            .into(),
        format!(
            "{toll} The queen is a healer: it takes one step, then may hit, or heal a neighbour by {heal}."
        ),
    ]
}

fn original(numbers: &Numbers) -> Vec<String> {
    let (heal, fatigue) = (numbers.heal(), numbers.fatigue());
    vec![
        "A piece leaves the board when its hit points (HP) run out. You lose if your king does, by anyone's \
         hand, or if you have no legal move. There is no check, checkmate or en passant; otherwise chess applies."
            .into(),
        "A move always ends on an empty square, and a piece must move in order to act.".into(),
        "Having moved, any piece but a pawn may attack one piece, friend or foe, directly above, below or \
         beside it. The target loses HP equal to the attacker's attack value."
            .into(),
        format!("In place of an attack, a healer may give such a neighbour {heal} HP, up to its full HP."),
        "A pawn that goes straight ahead (one square, or two from its second rank) cannot attack. It may step \
         diagonally ahead only if it then attacks a neighbour of its new square."
            .into(),
        "On the last rank a pawn becomes a rook, knight or bishop, without regaining full HP. An attack made \
         on that move deals a pawn's damage."
            .into(),
        match fatigue {
            0 => "Fatigue would cost HP for every move but an attack or castling, but this ruleset has none.".into(),
            _ => format!(
                "Fatigue: every move but an attack or castling costs the mover {fatigue} HP, a heal included. \
                 This can kill the mover, even a king."
            ),
        },
    ]
}

fn rulings(numbers: &Numbers) -> Vec<String> {
    let material = match numbers.attack(Role::King) {
        0 => "No material is insufficient.",
        _ => "No material is insufficient, since one king can kill the other.",
    };
    RULINGS.into_iter().chain([material]).map(String::from).collect()
}

const RULINGS: [&str; 4] = [
    "To castle, king and rook must be unmoved with nothing between them. Threats and wounds do not matter, and \
     no attack follows.",
    "A heal may go to either side's piece, even one at full HP. It counts even if fatigue then kills the healer.",
    "A promoting pawn pays fatigue first. It then has its new full HP less its wounds as a pawn, and at least 1.",
    "Players may agree to a draw. The game is also drawn, with no claim, after 50 moves each without a pawn \
     move, attack or death, or when a position arises a third time with the same HP and castling rights.",
];

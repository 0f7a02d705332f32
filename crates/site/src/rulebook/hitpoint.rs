use hpchess_rules::{Numbers, Role, Ruleset};

use super::{FullText, Rulebook, original_heading};

pub const MOVEMENT: [&str; 6] = [
    "straight ahead, or diagonally ahead to attack",
    "as in chess",
    "as in chess",
    "as in chess",
    "one step in any direction",
    "one step in any direction, or castles",
];

pub fn text(ruleset: &Ruleset) -> Rulebook {
    let numbers = ruleset.numbers();
    let examples = [("Nf3", "moves"), ("Nf3xf4", "moves and hits f4"), ("Qe2+e1", "moves and heals e1")];
    let heading = original_heading(ruleset, "The inventor's rules");
    Rulebook {
        primer: primer(numbers),
        switches: Vec::new(),
        examples: examples.map(|(mv, meaning)| (mv.into(), meaning)).into(),
        text: FullText::Original { heading, rules: original(numbers), rulings: rulings(numbers) },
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
    let mut rules = vec![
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
    ];
    if fatigue > 0 {
        rules.push(format!(
            "Fatigue: every move but an attack or castling costs the mover {fatigue} HP, a heal included. \
             This can kill the mover, even a king."
        ));
    }
    rules
}

fn rulings(numbers: &Numbers) -> Vec<String> {
    let material = match numbers.attack(Role::King) {
        0 => "No material is insufficient.",
        _ => "No material is insufficient, since one king can kill the other.",
    };
    let (even_so, first) = match numbers.fatigue() {
        0 => ("", "A promoted pawn"),
        _ => (
            " It counts even if fatigue then kills the healer.",
            "A promoting pawn pays fatigue first. It then",
        ),
    };
    vec![
        "To castle, king and rook must be unmoved with nothing between them. Threats and wounds do not matter, and \
         no attack follows."
            .into(),
        format!("A heal may go to either side's piece, even one at full HP.{even_so}"),
        format!("{first} has its new full HP less its wounds as a pawn, and at least 1."),
        "Players may agree to a draw. The game is also drawn, with no claim, after 50 moves each without a pawn \
         move, attack or death, or when a position arises a third time with the same HP and castling rights."
            .into(),
        material.into(),
    ]
}

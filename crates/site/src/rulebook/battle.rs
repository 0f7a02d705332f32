use hpchess_rules::{Numbers, Retaliation, Ruleset};

use super::{FullText, Rulebook, moves, original_heading};

pub const MOVEMENT: [&str; 6] = [
    "one ahead, or two from its second rank; attacks one square diagonally ahead",
    "two ahead and one aside, or one ahead and two aside",
    "slides diagonally ahead",
    "slides ahead, left or right",
    "slides ahead, diagonally ahead, left or right",
    "one step in any direction, whatever its facing",
];

pub fn text(ruleset: &Ruleset) -> Rulebook {
    let numbers = ruleset.numbers();
    let examples = [("Nf3", "moves"), ("Nxe5", "attacks"), ("Ra1@E", "turns a1 to face east")];
    let heading = original_heading(ruleset, "The designers' rules");
    Rulebook {
        primer: primer(numbers),
        switches: switches(numbers),
        examples: examples.map(|(mv, meaning)| (mv.into(), meaning)).into(),
        text: FullText::Original { heading, rules: original(numbers), rulings: rulings(numbers) },
    }
}

fn primer(numbers: &Numbers) -> Vec<String> {
    let survivor = match numbers.retaliation() {
        Retaliation::Always => "If not, you stay put and it strikes back.",
        _ => "If not, you stay put.",
    };
    vec![
        "Bring the enemy king down to 0 hit points (HP). There is no check.".into(),
        "Move as in chess, but only the king may go backward from the way it faces. Instead of moving, you may \
         turn one piece (not a pawn), or pass."
            .into(),
        format!("A capture is an attack. If the target dies, you take its square. {survivor}"),
        format!("When only the kings are left, the one with more HP after {} each wins.", stand(numbers)),
    ]
}

fn original(numbers: &Numbers) -> Vec<String> {
    let stand = stand(numbers);
    let retaliation = match numbers.retaliation() {
        Retaliation::Always => " A survivor strikes back at once, with its own attack value.",
        Retaliation::Never => "",
        _ => " A survivor would strike back with its own attack value, but see this ruleset's switches.",
    };
    vec![
        "Each piece faces one way, and its moves depend on that. On your turn, either move a piece or change \
         the facing of one that is not a pawn."
            .into(),
        format!(
            "Where chess has a capture, there is an attack: the target loses hit points (HP) equal to the \
             attacker's attack value, and dies if it has none left.{retaliation}"
        ),
        "The game ends when a king has no HP left. There is no stalemate.".into(),
        format!(
            "Two lone kings fight on, in the stand. After {stand} the king with more HP wins. Equal HP \
             is the game's only draw."
        ),
    ]
}

fn rulings(numbers: &Numbers) -> Vec<String> {
    let stand = stand(numbers);
    let retaliation = match numbers.retaliation() {
        Retaliation::Always => " Striking back needs neither range nor facing, and can kill even a king.",
        _ => "",
    };
    vec![
        "A piece faces north (toward rank 8), east, south or west, and may turn to any of the other three. \
         White starts facing north and Black south. Moving does not turn a piece."
            .into(),
        "Turning the king changes nothing else, so it serves as a pass.".into(),
        format!("An attacker that kills takes the square unhurt. Otherwise it stays where it was.{retaliation}"),
        "The side that loses its king loses. There is no check, checkmate, castling or en passant.".into(),
        "A pawn on its second rank may always step two squares. On reaching the last rank it becomes a queen, \
         rook, bishop or knight, keeping its facing and its wounds, with at least 1 HP."
            .into(),
        format!("The stand lasts {stand} for each side, and neither king has to strike."),
        "There is no draw by repetition or agreement, but the players may abandon a game with no result.".into(),
    ]
}

fn switches(numbers: &Numbers) -> Vec<String> {
    let retaliation = match numbers.retaliation() {
        Retaliation::InReach => {
            Some("A survivor strikes back only if, facing as it does, it could attack the attacker's square.")
        }
        Retaliation::Never => Some("A survivor never strikes back."),
        _ => None,
    };
    let quiet = numbers.quiet_moves().map(moves).map(|moves| {
        format!(
            "Before the stand, the game also ends after {moves} each without a pawn move, attack or death, \
             and the kings' HP decides it."
        )
    });
    retaliation.map(String::from).into_iter().chain(quiet).collect()
}

fn stand(numbers: &Numbers) -> String {
    moves(numbers.stand_moves().unwrap_or_default())
}

use hpchess_lab::tune::Goals;
use hpchess_rules::{Preset, Ruleset, Variant};

const FULL: &str = r#"closeness = 0.5
[goals]
pawn = { min = 20 }
pieces = { min = 5, weight = 3 }
fairness = { weight = 4 }
length = [40, 60.5]
finished = [90, 100]
stand = { max = 7 }
draws = "off"
[bounds]
king = { hp = [10, 30], attack = 2 }
others = "fixed"
retaliation = ["never", "always"]
quiet_moves = [25, "off"]
"#;

fn read(bytes: impl AsRef<[u8]>, ruleset: &Ruleset) -> anyhow::Result<Goals> {
    Goals::read(bytes.as_ref(), ruleset)
}

fn battle() -> Ruleset {
    Ruleset::builtin(Variant::Battle)
}

#[test]
fn each_part_overrides_its_default_whatever_the_order() {
    let goals = read(FULL, &battle()).unwrap();
    let text = goals.to_toml();
    for setting in [
        "closeness = 0.5",
        "pawn = { min = 20, weight = 3 }",
        "rook = { min = 5, weight = 3 }",
        "fairness = { min = 45, max = 55, weight = 4 }",
        "length = { min = 40, max = 60.5, weight = 1 }",
        "finished = { min = 90, weight = 2 }",
        "stand = { max = 7, weight = 1 }",
        "draws = \"off\"",
        "king_rush = { max = 5, weight = 2 }",
        "king   = { hp = [10, 30], attack = 2 }",
        "rook   = { hp = \"fixed\", attack = \"fixed\" }",
        "retaliation = [\"always\", \"never\"]",
        "quiet_moves = [25, \"off\"]",
    ] {
        assert!(text.contains(setting), "{setting} is missing from:\n{text}");
    }
    assert_eq!(read(text, &battle()).unwrap(), goals);
}

#[test]
fn an_empty_file_and_the_printed_one_are_the_defaults() {
    let odd = "base = 'battle'\nstart = '4k3/8/8/8/8/8/8/R(8)3K3'\nrules.quiet_moves = 7".parse().unwrap();
    assert!(Goals::standard(&odd).to_toml().contains("rook   = { hp = [8, 18]"));
    let bases = Variant::BASES.iter().map(|&base| Ruleset::builtin(base));
    for ruleset in bases.chain(Preset::ALL.iter().map(Preset::ruleset)).chain([odd]) {
        let standard = Goals::standard(&ruleset);
        assert_eq!(read("", &ruleset).unwrap(), standard);
        assert_eq!(read(standard.to_toml(), &ruleset).unwrap(), standard);
    }
}

#[test]
fn the_numbers_in_use_are_offered_for_each_army_and_any_other_may_be_asked_for() {
    let mixed =
        "base = 'chess'\npieces.rook = { hp = 6, armour = 2 }\nblack.pieces.knight.heal = 3\nrules.rear = 2";
    let mixed: Ruleset = mixed.parse().unwrap();
    let file = "max_changes = 2\n[goals]\nknight_worth = { min = 150 }\n[bounds]\nflank = [0, 3]\n\
                white.rook = 'fixed'\nfatigue = [0, 1]\nking.fatigue = 'fixed'";
    let asked = read(file, &mixed).unwrap();
    for (goals, settings) in [
        (
            Goals::standard(&mixed),
            [
                "\nrook   = { hp = [2, 12], attack = [1, 2], armour = [1, 4] }",
                "white.knight = { hp = [1, 2], attack = [1, 2] }",
                "black.knight = { hp = [1, 2], attack = [1, 2], heal = [1, 6] }",
                "rear = [1, 4]",
                "healing = { min = 2,",
                "length = { min = 64, max = 192,",
            ],
        ),
        (
            asked,
            [
                "white.rook   = { hp = \"fixed\", attack = \"fixed\", armour = \"fixed\"",
                "black.rook   = { hp = [2, 12], attack = [1, 2], armour = [1, 4]",
                "attack = [1, 2], fatigue = [0, 1] }\n",
                "flank = [0, 3]",
                "\nknight_worth = { min = 150, weight = 1 }",
                "\nmax_changes = 2",
            ],
        ),
    ] {
        let text = goals.to_toml();
        assert!(settings.iter().all(|setting| text.contains(setting)) && !text.contains("turning"), "{text}");
        assert_eq!(read(text, &mixed).unwrap(), goals);
    }
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let utf16: Vec<u8> = format!("\u{feff}{FULL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{FULL}"),
        FULL.replace('\n', "\r\n\r\n  "),
        FULL.to_uppercase(),
        FULL.replace('_', "-"),
        FULL.replace('\n', "\r").replace("\"off\"", "“off”").replace(' ', "\u{a0}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(read(bytes, &battle()).unwrap(), read(FULL, &battle()).unwrap());
    }
}

#[test]
fn faults_name_their_line_and_cause() {
    for (text, message) in [
        ("My goals\n[goals]", "line 1: \"My goals\" is not a setting of the form key = value"),
        ("[goals]\nfairnes = [1, 2]", "line 2: unknown key \"fairnes\": did you mean fairness?"),
        ("[goals]\nfun = [1, 2]", "line 2: unknown key \"fun\": expected one of"),
        ("[goals]\nhealing = [1, 2]", "line 2: healing counts a mechanic that this ruleset does not have"),
        ("[bounds]\n\nheal = [2, 'off']", "line 3: bounds.heal may be \"off\", but a range of it needs two"),
        ("[bounds]\nblack.quen.hp = 3", "line 2: unknown key \"quen\": did you mean queen?"),
        ("[goals]\nknight_worth = [0, 900]", "line 2: goals.knight_worth must be an Elo from 0 to 800"),
        ("max_changes = 0", "line 1: max_changes must be a whole number from 1 to 100"),
        (
            "max_changes = 1\nbounds.king = { hp = 9, attack = 9 }",
            "line 1: only 1 may change, but the bounds",
        ),
        ("length = [1, 2]", "line 1: length belongs under [goals]"),
        ("[goals]\nquiet_moves = 3", "line 2: quiet_moves belongs under [bounds]"),
        ("[goals]\ncloseness = 3", "line 2: closeness belongs at the top"),
        ("base = 'battle'", "line 1: base is a key of a ruleset"),
        ("[goals]\nlength = [90, 60]", "line 2: goals.length is an empty range"),
        ("[goals]\nlength = 90", "line 2: goals.length must be a range"),
        ("[goals]\nlength = [nan, 9]", "line 2: goals.length must be a number from 0 to 5000, not nan"),
        ("[goals]\nfairness = [0.45, 0.55]", "line 2: goals.fairness is in percent: for 45% write 45"),
        ("[goals]\nfairness = [45%, 55%]", "line 2: write a share as a plain number"),
        ("[goals]\nstand = { weight = 2 }", "line 2: goals.stand needs a min or a max"),
        ("[goals]\ndraws = 'off'\nDraws = 'off'", "line 3: goals.draws is given twice"),
        ("[goals]\nothers = 'off'", "line 1: every goal is off"),
        ("[bounds]\nothers = 'fixed'", "line 1: every number is fixed"),
        ("[bounds]\nking.hp = [9, 3]", "line 2: bounds.king.hp is an empty range"),
        ("[bounds]\nking.hp = [0, 3]", "line 2: bounds.king.hp must be a whole number from 1 to 250, not 0"),
        ("[bounds]\nking = [1, 3]", "line 2: bounds.king must be \"fixed\", or a table"),
        ("[bounds]\nretaliation = []", "line 2: bounds.retaliation must be a list of choices"),
        (&"#".repeat(70_000), "a goal file may be at most 64 KB"),
    ] {
        let refusal = read(text, &battle()).unwrap_err().to_string();
        assert!(refusal.starts_with(message), "{refusal}");
    }
}

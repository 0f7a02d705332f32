use hpchess_lab::tune::Goals;
use hpchess_rules::{Ruleset, Variant};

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
    for ruleset in [battle(), Ruleset::builtin(Variant::Hitpoint), odd] {
        let standard = Goals::standard(&ruleset);
        assert_eq!(read("", &ruleset).unwrap(), standard);
        assert_eq!(read(standard.to_toml(), &ruleset).unwrap(), standard);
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
        (
            "[goals]\nhealing = [1, 2]",
            "line 2: healing belongs to hitpoint, but the ruleset's base is battle",
        ),
        ("[bounds]\n\nheal = 2", "line 3: heal belongs to hitpoint"),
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
        ("[bounds]\nking.hp = [0, 3]", "line 2: bounds.king.hp must be a whole number from 1 to 99, not 0"),
        ("[bounds]\nking = [1, 3]", "line 2: bounds.king must be \"fixed\", or a table"),
        ("[bounds]\nretaliation = []", "line 2: bounds.retaliation must be a list of choices"),
        (&"#".repeat(70_000), "a goal file may be at most 64 KB"),
    ] {
        let refusal = read(text, &battle()).unwrap_err().to_string();
        assert!(refusal.starts_with(message), "{refusal}");
    }
}

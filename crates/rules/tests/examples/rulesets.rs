use hpchess_rules::{Role, Ruleset, Variant};

use crate::{START, check, refusal};

const CLEAN: &str = r#"name = "glass-cannons"
base = "battle"

[pieces]
queen = { hp = 4, attack = 9 }

[rules]
retaliation = "in-reach"
"#;

fn parsed(text: &str) -> Ruleset {
    text.parse().unwrap()
}

#[track_caller]
fn refuses(cases: &[(&str, &str)]) {
    check(|text| refusal(text.parse::<Ruleset>()), cases);
}

#[test]
fn a_file_as_people_save_it_reads_as_a_clean_one() {
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let files: [Vec<u8>; 10] = [
        marked.clone().into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace(' ', "\u{a0}").into(),
        CLEAN.replace("\"battle\"", "‘battle’").replace(" \"", " “").replace('"', "”").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        CLEAN.to_uppercase().replace("GLASS-CANNONS", "glass-cannons").into(),
        CLEAN.replace("battle", "BattleChess").replace("in-reach", "In reach").into(),
        format!("\n\n{}", CLEAN.replace('\n', "\n\n\t")).into(),
        [b"# caf\xe9, in Latin-1\n", CLEAN.as_bytes()].concat(),
    ];
    for file in files {
        assert_eq!(Ruleset::read(&file[..], "other"), Ok(parsed(CLEAN)));
    }
}

#[test]
fn another_encoding_is_named_as_the_cause() {
    let unmarked: Vec<u8> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [&unmarked[..], b"base = \x93battle\x94", b"name = 'd\xe9fi'\nbase = 'battle'"] {
        let message = refusal(Ruleset::read(file, ""));
        assert!(message.ends_with(": the text is not UTF-8: save the file in that encoding"), "{message}");
    }
}

#[test]
fn the_healer_has_two_names() {
    for name in ["healer", "queen"] {
        assert_eq!(parsed(&format!("base = 'hitpoint'\npieces.{name}.hp = 7")).numbers().hp(Role::HEALER), 7);
    }
}

#[test]
fn a_bad_document_is_refused() {
    refuses(&[
        ("", "base is missing: add base = \"hitpoint\", \"battle\" or \"chess\" at the top"),
        (
            "\nbase = 'chss'",
            "line 2: base \"chss\" is not one of the games: hitpoint, battle or chess: did you mean chess?",
        ),
        ("\n\n{ base = 3 }\n", "line 3: base must be text in quotes, not 3"),
        ("base = 3", "line 1: base must be text in quotes, not 3"),
        ("base = 'battle'\nBASE = 'battle'", "line 2: base is given twice"),
        (
            "My design\nbase = 'battle'",
            "line 1: \"My design\" is not a setting of the form key = value; put # before a title or a comment",
        ),
        (&format!("base = 'battle'\n#{}", "-".repeat(Ruleset::MAX_BYTES)), "a ruleset may be at most 64 KB"),
    ]);
    let endless = Ruleset::read(std::io::repeat(b' '), "endless");
    assert_eq!(refusal(endless), "a ruleset may be at most 64 KB");
}

#[test]
fn a_syntax_error_quotes_its_line() {
    let error = "\r\nbase = 'battle\r\n".parse::<Ruleset>().unwrap_err();
    assert_eq!(error.line(), Some(2));
    assert!(error.message().ends_with(" in \"base = 'battle\""), "{error}");
}

#[test]
fn text_with_no_quotes_is_asked_for_them() {
    check(
        |text| refusal(format!("base = 'battle'\n{text}").parse::<Ruleset>()),
        &[
            ("[rules]\nretaliation = never", "line 3: text must be in quotes: write \"never\""),
            (
                "rules = { retaliation = in-reach, stand_moves = 9 }",
                "line 2: text must be in quotes: write \"in-reach\"",
            ),
            ("name = true-grit # mine", "line 2: text must be in quotes: write \"true-grit\""),
            ("name = fast\nrules.retaliation = always", "line 2: text must be in quotes: write \"fast\""),
            ("name = 2fast", "line 2: text must be in quotes: write \"2fast\""),
            ("name = युद्ध", "line 2: text must be in quotes: write \"युद्ध\""),
            (
                "start = k7/8/8/8/8/8/8/K7 w - - 0 1",
                "line 2: text must be in quotes: write \"k7/8/8/8/8/8/8/K7 w - - 0 1\"",
            ),
            (
                "pieces.king.hp = nine",
                "line 2: hp must be a whole number from 1 to 250, not the text \"nine\"",
            ),
            (
                "pieces.king.hp = 9 HP",
                "line 2: hp must be a whole number from 1 to 250, not the text \"9 HP\"",
            ),
        ],
    );
}

#[test]
fn typography_makes_no_difference() {
    let typeset = "\u{200b}name\u{202f}= «glass‑cannons»\u{200e}\nbase = ‹bat\u{ad}tle›\nrules.retaliation = 'in–reach'";
    assert_eq!(
        parsed(typeset),
        parsed("name = 'glass-cannons'\nbase = 'battle'\nrules.retaliation = 'in-reach'")
    );
}

#[test]
fn a_name_may_be_in_any_script() {
    for name in ["युद्ध", "போர்", "ต่อสู้", "جنگ\u{200c}ها", "ශ්\u{200d}රී", "col·lecció", "戦い２"]
    {
        let named = parsed(&format!("name = '{name}'\nbase = 'battle'"));
        assert_eq!(named.name(), name);
        assert_eq!(parsed(&named.to_inline_toml()), named);
        assert_eq!(Ruleset::read(&b"base = 'battle'"[..], name).unwrap(), named);
    }
}

#[test]
fn deep_nesting_is_refused() {
    for nest in [format!("x = {}", "[".repeat(30_000)), "x = {".repeat(10_000), "x.".repeat(30_000) + "x = 1"]
    {
        let message = refusal(format!("base = 'battle'\n{nest}").parse::<Ruleset>());
        assert!(message.contains("recurs"), "{message}");
    }
}

#[test]
fn a_bad_setting_is_refused_with_its_line() {
    let after_base =
        |base: &'static str| move |text: &str| refusal(format!("base = '{base}'\n{text}").parse::<Ruleset>());
    check(
        after_base("battle"),
        &[
            (
                "speed = 1",
                "line 2: unknown key \"speed\" in a ruleset: expected name, title, author, link, description, base, \
 board, walls, start, pieces, white, black or rules",
            ),
            ("[pieces]\nking = { hq = 1 }", "line 3: unknown key \"hq\" in king: did you mean hp?"),
            ("stand_moves = 9", "line 2: stand_moves belongs under [rules]"),
            ("[rules]\nking.hp = 9", "line 3: king belongs under [pieces]"),
            ("[pieces]\nname = 'late'", "line 3: name belongs at the top, above any [table]"),
            (
                "pieces.king = 20",
                "line 2: king must be a table of hp, attack, armour, moves, style, reach, heal, fatigue, turns, \
 title or figure, not 20",
            ),
            ("pieces.king.hp = 0", "line 2: hp must be a whole number from 1 to 250, not 0"),
            ("pieces.king.hp = '9'", "line 2: hp must be a whole number from 1 to 250, not the text \"9\""),
            ("pieces.king.attack = 251", "line 2: attack must be a whole number from 0 to 250, not 251"),
            ("pieces.healer.hp = 3", "line 2: battle has no healer: its piece is the queen"),
            (
                "rules.stand_moves = 501",
                "line 2: stand_moves must be a whole number from 1 to 500, or \"off\", not 501",
            ),
            (
                "rules.quiet_moves = 0",
                "line 2: quiet_moves must be a whole number from 1 to 500, or \"off\", not 0",
            ),
            (
                "rules.retaliation = 'often'",
                "line 2: retaliation must be \"always\", \"in-reach\" or \"never\", not \"often\"",
            ),
            ("start = '8/8/8/8/8/8/8/K7'", "line 2: start needs both kings, but Black has none"),
            (
                "start = 'k(9)7/8/8/8/8/8/8/K7'\npieces.king.hp = 8",
                "line 2: start: the king on a8 has 9 HP, but can have only 1 to 8",
            ),
        ],
    );
    check(
        after_base("hitpoint"),
        &[
            ("rules.heal = -1", "line 2: heal must be a whole number from 0 to 250, or \"off\", not -1"),
            ("rules.fatigue = 0.5", "line 2: fatigue must be a whole number from 0 to 250, not 0.5"),
            (
                "[pieces]\nhealer.hp = 3\nqueen.hp = 3",
                "line 4: healer and queen are the same piece: give only one",
            ),
        ],
    );
}

#[test]
fn a_name_is_checked() {
    let long = "n".repeat(41);
    check(
        |name| refusal(CLEAN.replace("glass-cannons", name).parse::<Ruleset>()),
        &[
            (&long[1..], "(accepted)"),
            (&long, "line 1: a name has 1 to 40 characters, not 41"),
            ("", "line 1: a name has 1 to 40 characters, not 0"),
            ("\u{200d}", "line 1: a name has 1 to 40 characters, not 0"),
            ("v1.2", "line 1: a name holds only letters, digits, - and _, but \"v1.2\" has \".\""),
            ("a b", "line 1: a name holds only letters, digits, - and _, but \"a b\" has a space"),
            ("Battle", "line 1: the name battle is kept for the built-in rules, and these differ from them"),
            (
                "hitpoint",
                "line 1: the name hitpoint is kept for the built-in rules, and these differ from them",
            ),
        ],
    );
    assert_eq!(parsed("name = 'Battle'\nbase = 'battle'"), Ruleset::builtin(Variant::Battle));
}

#[test]
fn a_name_is_made_from_the_file() {
    let file = b"base = 'battle'\npieces.king.hp = 20";
    check(
        |stem| Ruleset::read(&file[..], stem).unwrap().name().to_owned(),
        &[
            ("my design (2)", "my-design-2"),
            ("größer", "größer"),
            ("de\u{301}fi", "de\u{301}fi"),
            ("battle", "battle-custom"),
            ("?!", "custom"),
            (&"n".repeat(50), &"n".repeat(40)),
        ],
    );
}

#[test]
fn fingerprints_never_change() {
    let tuned = "base = 'hitpoint'\nstart = 'k7/8/8/8/8/8/8/K7'\npieces.queen.hp = 9\nrules = { fatigue = 0, heal = 5 }";
    let spelled_out =
        format!("base = 'battle'\nstart = '{START}'\npieces.king.hp = 15\nrules.stand_moves = 50");
    for (text, fingerprint) in [
        ("base = 'hitpoint'", 0x6482_6ee8_37ac_1220),
        ("base = 'battle'", 0x1608_45b9_0de9_4c59),
        (&spelled_out, 0x1608_45b9_0de9_4c59),
        (CLEAN, 0xd3c6_4159_6189_4725),
        (tuned, 0xa259_2c25_d0a4_7c34),
    ] {
        assert_eq!(parsed(text).fingerprint(), fingerprint, "{text}");
    }
}

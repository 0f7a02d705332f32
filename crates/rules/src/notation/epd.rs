//! The operations that EPD puts after a position, as in `hmvc 2; fmvn 4; id "a; b";`.

/// People leave out the last `;`, so these open an operation even where there is none.
const COMMON_OPCODES: [&str; 7] = ["hmvc", "fmvn", "bm", "am", "dm", "id", "c0"];

/// Parts what follows a FEN's board into its fields and its operations.
pub(super) fn split(text: &str) -> (&str, &str) {
    let before_semicolon = text.split(';').next().unwrap_or_default();
    let is_opcode = |word: &str| {
        word.starts_with(char::is_alphabetic) && before_semicolon.len() < text.len()
            || COMMON_OPCODES.iter().any(|opcode| opcode.eq_ignore_ascii_case(word))
    };
    let mut rest = before_semicolon.trim_start();
    for field in 0.. {
        let word = rest.split(char::is_whitespace).next().unwrap_or_default();
        // The side to move, castling and en passant come first.
        if word.is_empty() || field >= 3 && is_opcode(word) {
            break;
        }
        rest = rest[word.len()..].trim_start();
    }
    text.split_at(before_semicolon.len() - rest.len())
}

/// What follows an opcode, if an operation has it.
pub(super) fn operand<'a>(operations: &'a str, opcode: &str) -> Option<&'a str> {
    let mut is_quoted = false;
    let ends_operation = |c| {
        is_quoted ^= c == '"';
        c == ';' && !is_quoted
    };
    operations.split(ends_operation).map(str::trim).find_map(|operation| {
        let (name, operand) = operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
        name.eq_ignore_ascii_case(opcode).then(|| operand.trim())
    })
}

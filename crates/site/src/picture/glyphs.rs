//! Digits, signs and file letters as pen strokes, so that a picture needs no font.

/// A digit's stroke runs through a box of this size, from its top left. Letters stand on the same line.
const WIDTH: f32 = 7.0;
const HEIGHT: f32 = 12.0;
pub const ADVANCE: f32 = 10.8;

/// Where the pen starts, and its relative path from there.
fn strokes(glyph: char) -> (f32, f32, &'static str) {
    match glyph {
        '0' => (3.5, 0.0, "c2.6 0 3.5 2.4 3.5 6s-.9 6-3.5 6-3.5-2.4-3.5-6 .9-6 3.5-6z"),
        '1' => (1.0, 2.6, "l3.6-2.6v12"),
        '2' => (0.2, 1.8, "c.7-1.1 1.8-1.8 3.3-1.8 1.9 0 3.2 1.2 3.2 3 0 3-3.7 5.2-6.5 9h6.9"),
        '3' => {
            (0.4, 1.1, "c2.2-1.9 6.1-1.3 6.1 1.6 0 1.9-1.5 3-3.9 3 2.7 0 4.3 1 4.3 3.1 0 3.4-4.2 3.9-6.8 2.3")
        }
        '4' => (5.5, 12.0, "v-12l-6 8.9h8"),
        '5' => (6.3, 0.0, "h-5.2l-.5 5.3c3-1.2 6.2-.2 6.2 3 0 3.8-4 4.4-6.6 3"),
        '6' => {
            (5.9, 0.1, "c-3.9-.7-5.9 2.3-5.9 6.9 0 3.2 1.3 5 3.6 5 4.5 0 4.5-7.1.2-7.1-1.8 0-3.3 1.1-3.7 2.9")
        }
        '7' => (0.0, 0.0, "h7l-4.8 12"),
        '8' => (3.5, 5.6, "c-4.4-1.7-3.6-5.6 0-5.6s4.4 3.9 0 5.6c-5.1 2-4.3 6.4 0 6.4s5.1-4.4 0-6.4z"),
        '9' => {
            (1.1, 11.9, "c3.9.7 5.9-2.3 5.9-6.9 0-3.2-1.3-5-3.6-5-4.5 0-4.5 7.1-.2 7.1 1.8 0 3.3-1.1 3.7-2.9")
        }
        '-' => (0.8, 6.2, "h5.6"),
        '+' => (0.2, 6.2, "h6.4m-3.2-3.2v6.4"),
        'a' => (1.0, 4.1, "c2.5-1.2 5.5-1 5.5 2v5.9m0-4.7c-3.5 0-6.3.3-6.3 2.6 0 2.8 5 2.9 6.3-.4"),
        'b' => (0.0, -0.5, "v12.5m0-4.2c0-5.6 7-5.6 7 0s-7 5.6-7 0"),
        'c' => (6.0, 4.0, "c-3-1.2-5.9.2-5.9 3.8s2.9 5 5.9 3.8"),
        'd' => (7.0, -0.5, "v12.5m0-4.2c0-5.6-7-5.6-7 0s7 5.6 7 0"),
        'e' => (0.2, 7.6, "h6.8c0-5.6-7-5.6-7 .2 0 4 3.4 4.9 6.4 3.6"),
        'f' => (5.8, -0.3, "c-2.4-.6-3.6.3-3.6 2.6v9.7m-2.2-8h5.3"),
        'g' => (7.0, 3.6, "v8.4c0 3.9-3.6 4.2-6.2 3.1m6.2-7.5c0-5.4-7-5.4-7 0s7 5.4 7 0"),
        'h' => (0.0, -0.5, "v12.5m0-4.4c0-4.9 6.8-5.4 6.8-1v5.4"),
        _ => unreachable!("no picture has a {glyph:?}"),
    }
}

/// One `path` that writes the text about a centre. At a scale of 1, a digit is about 15 units tall.
pub fn write(text: &str, (x, y): (f32, f32), scale: f32, color: &str) -> String {
    let left = -(WIDTH + ADVANCE * (text.len() - 1) as f32) / 2.0;
    let glyph = |(place, glyph): (usize, char)| {
        let (x, y, path) = strokes(glyph);
        format!("M{:.1} {:.1}{path}", left + ADVANCE * place as f32 + x, y - HEIGHT / 2.0)
    };
    let path: String = text.char_indices().map(glyph).collect();
    format!(
        r#"<path transform="translate({x:.1} {y:.1})scale({scale})" d="{path}" fill="none" stroke="{color}" stroke-width="2.7" stroke-linecap="round" stroke-linejoin="round"/>"#
    )
}

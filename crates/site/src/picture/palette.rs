//! The 255 colours of every GIF. One table for all frames keeps a square's colours from flickering.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{
    raster::{Painter, Pixel},
    scene::swatches,
};

/// The index that leaves a pixel as the frame before had it.
pub const UNCHANGED: u8 = 255;
/// Of the squares that are sampled.
const SAMPLE_SIDE: usize = 50;

static COLOURS: LazyLock<Vec<Pixel>> = LazyLock::new(choose);

/// Takes colours from the art itself, each time the one that is worst served, weighed by how common it is. The
/// large flat areas come first and so are exact, and the rest goes to shading and edges.
fn choose() -> Vec<Pixel> {
    let mut painter = Painter::new(SAMPLE_SIDE);
    let mut counts = BTreeMap::<u32, u32>::new();
    for stack in swatches() {
        let pixels = [false, true].map(|dark| painter.square(dark, &stack)).concat();
        for run in pixels.chunk_by(Pixel::eq) {
            *counts.entry(u32::from_be_bytes(run[0])).or_default() += run.len() as u32;
        }
    }
    let mut candidates: Vec<(Pixel, u64, u32)> =
        counts.into_iter().map(|(colour, count)| (colour.to_be_bytes(), count.into(), u32::MAX)).collect();
    let mut colours = vec![[255; 4]];
    while colours.len() < usize::from(UNCHANGED) {
        let newest = colours[colours.len() - 1];
        let mut neediest = (0, newest);
        for (colour, count, gap) in &mut candidates {
            *gap = distance(*colour, newest).min(*gap);
            let need = *count * u64::from(*gap);
            if need > neediest.0 {
                neediest = (need, *colour);
            }
        }
        colours.push(neediest.1);
    }
    colours
}

/// Squared, and weighted as the eye is.
fn distance(one: Pixel, other: Pixel) -> u32 {
    let red = one[0] as i32 - other[0] as i32;
    let green = one[1] as i32 - other[1] as i32;
    let blue = one[2] as i32 - other[2] as i32;
    (3 * red * red + 4 * green * green + 2 * blue * blue) as u32
}

/// Finds each colour's index, and remembers it for all that agree in the top six bits of each channel.
pub struct Palette {
    known: Vec<u8>,
}

impl Palette {
    pub fn new() -> Palette {
        let mut known = vec![UNCHANGED; 1 << 18];
        // The commonest last, so that they keep their places.
        for (index, &colour) in COLOURS.iter().enumerate().rev() {
            known[bucket(colour)] = index as u8;
        }
        Palette { known }
    }

    pub fn table() -> Vec<u8> {
        COLOURS.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect()
    }

    pub fn index_of(&mut self, pixel: Pixel) -> u8 {
        let known = &mut self.known[bucket(pixel)];
        if *known == UNCHANGED {
            *known =
                (0..UNCHANGED).min_by_key(|&index| distance(pixel, COLOURS[usize::from(index)])).unwrap_or(0);
        }
        *known
    }
}

fn bucket([red, green, blue, _]: Pixel) -> usize {
    (red as usize >> 2) << 12 | (green as usize >> 2) << 6 | blue as usize >> 2
}

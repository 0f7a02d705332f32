//! Squares as pixels, and a whole picture as PNG.

use std::collections::HashMap;

use resvg::{
    tiny_skia::{Color, IntRect, Pixmap, Transform},
    usvg,
};

use super::{
    scene::Scene,
    sprite::{Definitions, Sprite},
    vector::NAMESPACE,
};

/// Past this, the sprites that were kept are dropped, and drawn again when they are next needed.
const KEPT_BYTES: usize = 16 << 20;

/// Red, green, blue and alpha.
pub type Pixel = [u8; 4];

/// Paints squares, and keeps each sprite's pixels: a long game shows the same few again and again.
pub struct Painter {
    side: usize,
    stamps: HashMap<Sprite, Stamp>,
    kept_bytes: usize,
}

/// A sprite's pixels, cut down to the part of the square that it covers.
struct Stamp {
    area: IntRect,
    pixmap: Pixmap,
}

impl Painter {
    pub fn new(side: usize) -> Painter {
        Painter { side, stamps: HashMap::new(), kept_bytes: 0 }
    }

    /// A square's width and height. A narrow one leaves out the last pixel.
    pub fn side(&self) -> usize {
        self.side
    }

    pub fn square(&mut self, dark: bool, stack: &[Sprite]) -> Vec<Pixel> {
        let side = self.side;
        let mut pixels = self.stamp(Sprite::Ground { dark }).pixmap.data().as_chunks().0.to_vec();
        for &sprite in stack {
            let Stamp { area, pixmap } = self.stamp(sprite);
            let rows = pixmap.data().as_chunks().0.chunks(area.width() as usize);
            for (y, row) in (area.y() as usize..).zip(rows) {
                lay_over(&mut pixels[y * side + area.x() as usize..], row);
            }
        }
        pixels
    }

    fn stamp(&mut self, sprite: Sprite) -> &Stamp {
        if self.kept_bytes > KEPT_BYTES {
            self.stamps.clear();
            self.kept_bytes = 0;
        }
        self.stamps.entry(sprite).or_insert_with(|| {
            let stamp =
                Stamp::new(sprite, self.side as u32).expect("a sprite is sound SVG within its square");
            self.kept_bytes += stamp.pixmap.data().len();
            stamp
        })
    }
}

/// The logo as PNG, with the margin that a launcher may cut away.
pub fn app_icon(side: u32) -> Vec<u8> {
    let logo =
        usvg::Tree::from_str(include_str!("../../web/logo.svg"), &Default::default(), &Default::default());
    let (logo, mut pixmap) = logo.ok().zip(Pixmap::new(side, side)).expect("the logo is sound SVG");
    let (scale, margin) = (0.6 * side as f32 / logo.size().width(), 0.2 * side as f32);
    pixmap.fill(Color::from_rgba8(0xef, 0xec, 0xe6, 0xff));
    resvg::render(
        &logo,
        Transform::from_scale(scale, scale).post_translate(margin, margin),
        &mut pixmap.as_mut(),
    );
    pixmap.encode_png().expect("memory can be written")
}

impl Stamp {
    fn new(sprite: Sprite, side: u32) -> Option<Stamp> {
        let mut definitions = Definitions::new("s".into());
        let shapes = sprite.markup(&mut definitions);
        let root = format!(r#"svg xmlns="{NAMESPACE}" width="{side}" height="{side}" viewBox="0 0 100 100""#);
        let markup = format!("<{root}>{}{shapes}</svg>", definitions.markup());
        let tree =
            usvg::Tree::from_str(&markup, &usvg::Options::default(), &usvg::Resolvers::default()).ok()?;

        let bounds = tree.root().abs_layer_bounding_box()?.to_rect().outset(1.0, 1.0)?.round_out()?;
        let area = bounds.intersect(&IntRect::from_xywh(0, 0, side, side)?)?;
        let mut pixmap = Pixmap::new(area.width(), area.height())?;
        resvg::render(
            &tree,
            Transform::from_translate(-area.x() as f32, -area.y() as f32),
            &mut pixmap.as_mut(),
        );
        Some(Stamp { area, pixmap })
    }
}

/// The lower pixels are opaque, and the upper ones premultiplied.
fn lay_over(lower: &mut [Pixel], upper: &[Pixel]) {
    for (lower, upper) in lower.iter_mut().zip(upper) {
        match upper[3] {
            0 => {}
            255 => *lower = *upper,
            alpha => {
                let mix = |at: usize| upper[at] + (u16::from(lower[at]) * u16::from(255 - alpha) / 255) as u8;
                *lower = [mix(0), mix(1), mix(2), 255];
            }
        }
    }
}

/// Paints a square at each step, and gives the whole file at the last.
pub struct Png {
    scene: Scene,
    painter: Painter,
    size: u16,
    painted: usize,
    canvas: Option<Pixmap>,
}

impl Png {
    pub fn new(scene: Scene, size: u16) -> Png {
        let [width, height] = scene.grid.pixels(size);
        Png {
            painter: Painter::new(scene.grid.side(size)),
            scene,
            size,
            painted: 0,
            canvas: Pixmap::new(width as u32, height as u32),
        }
    }
}

impl Iterator for Png {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        let Some(stack) = self.scene.stacks.get(self.painted) else {
            return Some(self.canvas.take()?.encode_png().expect("memory takes any write"));
        };
        let grid = self.scene.grid;
        let [width, _] = grid.pixels(self.size);
        let [columns, rows] = grid.place(self.painted).map(|line| grid.span(self.size, line..line + 1));
        let square = self.painter.square(grid.is_dark(self.painted), stack);
        let canvas: &mut [Pixel] = self.canvas.as_mut()?.data_mut().as_chunks_mut().0;
        for (y, row) in rows.zip(square.chunks(self.painter.side())) {
            canvas[y * width..][columns.clone()].copy_from_slice(&row[..columns.len()]);
        }
        self.painted += 1;
        Some(Vec::new())
    }
}

//! A game as a GIF, a frame at a time. Only the squares that change are painted, and only the pixels that change
//! are stored.

use std::{mem, ops::Range};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use hpchess_rules::Game;

use super::{
    Look,
    palette::{Palette, UNCHANGED},
    raster::Painter,
    scene::{Grid, Scene},
};

/// How much longer the last frame stays than the others, before the game starts again.
const HOLD_MS: u16 = 3000;

pub struct Animation {
    game: Game,
    look: Look,
    /// That of the next frame.
    ply: usize,
    /// Made with the first frame and gone after the last, so that a waiting animation costs nothing.
    reel: Option<Reel>,
}

struct Reel {
    size: u16,
    painter: Painter,
    palette: Palette,
    encoder: Encoder<Vec<u8>>,
    /// What a viewer sees after the frames so far, as sprites and as pixels.
    scene: Option<Scene>,
    screen: Vec<u8>,
}

impl Animation {
    pub fn new(game: Game, look: Look) -> Animation {
        Animation { game, look, ply: 0, reel: None }
    }

    fn next_frame(&mut self) -> Result<Vec<u8>, EncodingError> {
        let scene = Scene::new(&self.game, self.ply, self.look.flipped);
        let mut reel = self.reel.take().map_or_else(|| Reel::new(scene.grid, self.look.size), Ok)?;
        let is_last = self.ply == self.game.moves().len();
        let delay_ms = self.look.delay_ms + if is_last { HOLD_MS } else { 0 };
        let frame = reel.change_to(scene);
        reel.encoder.write_frame(&Frame { delay: (delay_ms + 5) / 10, ..frame })?;
        self.ply += 1;
        if is_last {
            reel.encoder.into_inner()
        } else {
            Ok(mem::take(self.reel.insert(reel).encoder.get_mut()))
        }
    }
}

impl Iterator for Animation {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        (self.ply <= self.game.moves().len()).then(|| self.next_frame().expect("memory takes any write"))
    }
}

impl Reel {
    fn new(grid: Grid, size: u16) -> Result<Reel, EncodingError> {
        let [width, height] = grid.pixels(size);
        let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &Palette::table())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let screen = vec![UNCHANGED; width * height];
        Ok(Reel {
            size,
            painter: Painter::new(grid.side(size)),
            palette: Palette::new(),
            encoder,
            scene: None,
            screen,
        })
    }

    /// The smallest frame of whole squares that turns the screen into the scene.
    fn change_to(&mut self, scene: Scene) -> Frame<'static> {
        let (grid, [width, _]) = (scene.grid, scene.grid.pixels(self.size));
        let is_changed =
            |&index: &usize| self.scene.as_ref().is_none_or(|old| old.stacks[index] != scene.stacks[index]);
        let changed: Vec<usize> = (0..scene.stacks.len()).filter(is_changed).collect();
        let columns = grid.span(self.size, reach(changed.iter().map(|&index| grid.place(index)[0])));
        let rows = grid.span(self.size, reach(changed.iter().map(|&index| grid.place(index)[1])));

        let mut buffer = vec![UNCHANGED; columns.len() * rows.len()];
        for index in changed {
            let square = self.painter.square(grid.is_dark(index), &scene.stacks[index]);
            let [xs, ys] = grid.place(index).map(|line| grid.span(self.size, line..line + 1));
            for (y, pixels) in ys.zip(square.chunks(self.painter.side())) {
                let shown = &mut self.screen[y * width..][xs.clone()];
                let stored = &mut buffer[(y - rows.start) * columns.len() + xs.start - columns.start..];
                for x in 0..shown.len() {
                    let colour = self.palette.index_of(pixels[x]);
                    if shown[x] != colour {
                        (shown[x], stored[x]) = (colour, colour);
                    }
                }
            }
        }
        self.scene = Some(scene);
        Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: buffer.into(),
            ..Frame::default()
        }
    }
}

/// From the least of some rows or columns to the greatest.
fn reach(lines: impl Iterator<Item = usize> + Clone) -> Range<usize> {
    lines.clone().min().unwrap_or(0)..lines.max().unwrap_or(0) + 1
}

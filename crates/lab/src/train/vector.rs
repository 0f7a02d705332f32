use hpchess_engine::training::HIDDEN;

/// A number for each hidden unit.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Vector(pub(super) [f32; HIDDEN]);

impl Vector {
    pub(super) const ZERO: Vector = Vector([0.0; _]);

    #[inline(always)]
    pub(super) fn add(&mut self, other: &Vector) {
        for unit in 0..HIDDEN {
            self.0[unit] += other.0[unit];
        }
    }

    #[inline(always)]
    pub(super) fn times(&self, factor: f32) -> Vector {
        Vector::from_fn(|unit| self.0[unit] * factor)
    }

    /// Summed in eight lanes, since the compiler may not reorder the additions of floats itself.
    #[inline(always)]
    pub(super) fn dot(&self, other: &Vector) -> f32 {
        let mut lanes = [0.0; 8];
        for unit in 0..HIDDEN {
            lanes[unit % 8] += self.0[unit] * other.0[unit];
        }
        lanes.iter().sum()
    }

    #[inline(always)]
    pub(super) fn from_fn(mut value: impl FnMut(usize) -> f32) -> Vector {
        let mut vector = Vector::ZERO;
        for unit in 0..HIDDEN {
            vector.0[unit] = value(unit);
        }
        vector
    }
}

use std::ops::{Add, AddAssign, Mul, Sub};

use crate::strategy::tunable::Tunable;

/// An amount as it is with full armies, and as it is once the officers are gone.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Phased(pub(super) f64, pub(super) f64);

impl Phased {
    /// `force` is from 0 for no officers to 1 for all of them.
    #[inline(always)]
    pub(super) fn at(self, force: f64) -> f64 {
        self.1 + (self.0 - self.1) * force
    }
}

impl Add for Phased {
    type Output = Phased;

    #[inline(always)]
    fn add(self, other: Phased) -> Phased {
        Phased(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Phased {
    #[inline(always)]
    fn add_assign(&mut self, other: Phased) {
        *self = *self + other;
    }
}

impl Sub for Phased {
    type Output = Phased;

    #[inline(always)]
    fn sub(self, other: Phased) -> Phased {
        Phased(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Phased {
    type Output = Phased;

    #[inline(always)]
    fn mul(self, factor: f64) -> Phased {
        Phased(self.0 * factor, self.1 * factor)
    }
}

impl Tunable for Phased {
    fn for_each(&mut self, visit: &mut dyn FnMut(&mut f64)) {
        visit(&mut self.0);
        visit(&mut self.1);
    }
}

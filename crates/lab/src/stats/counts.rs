use super::{Estimate, Ratio, Z95, interval::estimate};

/// How often each small whole number came up.
#[derive(Clone, Debug, Default)]
pub struct Counts {
    by_value: Vec<u64>,
    mean: Ratio,
}

impl Counts {
    pub fn add(&mut self, value: usize) {
        self.by_value.resize(self.by_value.len().max(value + 1), 0);
        self.by_value[value] += 1;
        self.mean.push(value as f64);
    }

    /// From 0 to the greatest that came up.
    pub fn by_value(&self) -> &[u64] {
        &self.by_value
    }

    pub fn mean(&self) -> Option<Estimate> {
        self.mean.rate()
    }

    /// Its interval runs between two of the samples, chosen by rank. No two will do among fewer than six.
    pub fn median(&self) -> Option<Estimate> {
        let n: u64 = self.by_value.iter().sum();
        let outside = ((n as f64 + 1.0 - Z95 * (n as f64).sqrt()) / 2.0) as u64;
        let (low, high) = (self.ranked(outside.checked_sub(1)?)?, self.ranked(n - outside)?);
        estimate(self.middle()?, low, high, n)
    }

    /// The median alone.
    pub fn middle(&self) -> Option<f64> {
        let n: u64 = self.by_value.iter().sum();
        Some((self.ranked(n.checked_sub(1)? / 2)? + self.ranked(n / 2)?) / 2.0)
    }

    /// Ranks count from 0.
    fn ranked(&self, rank: u64) -> Option<f64> {
        let mut passed = 0;
        let value = self.by_value.iter().position(|count| {
            passed += count;
            passed > rank
        });
        value.map(|value| value as f64)
    }
}

//! The little linear algebra that a regression needs.

use std::array::from_fn;

pub type Matrix<const N: usize> = [[f64; N]; N];

pub fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn times<const N: usize>(matrix: &Matrix<N>, vector: &[f64; N]) -> [f64; N] {
    from_fn(|row| dot(&matrix[row], vector))
}

pub fn add_scaled<const N: usize>(sum: &mut [f64; N], scale: f64, vector: &[f64; N]) {
    sum.iter_mut().zip(vector).for_each(|(sum, x)| *sum += scale * x);
}

pub fn add_outer<const N: usize>(sum: &mut Matrix<N>, scale: f64, vector: &[f64; N]) {
    sum.iter_mut().zip(vector).for_each(|(row, x)| add_scaled(row, scale * x, vector));
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
pub fn inverse<const N: usize>(mut matrix: Matrix<N>) -> Matrix<N> {
    for step in 0..N {
        let pivot = std::mem::replace(&mut matrix[step][step], 1.0);
        let unit = matrix[step].map(|x| x / pivot);
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[step]);
            add_scaled(row, -factor, &unit);
        }
        matrix[step] = unit;
    }
    matrix
}

//! The correction for a family of tests.

/// Holm's adjusted p values, in the order given.
///
/// ```
/// assert_eq!(fourfive_statistics::holm(&[0.25, 0.125, 0.3]), [0.5, 0.375, 0.5]);
/// ```
pub fn holm(p: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p.len()).filter(|&index| !p[index].is_nan()).collect();
    order.sort_by(|&a, &b| p[a].total_cmp(&p[b]));
    let (mut adjusted, mut largest) = (p.to_vec(), 0f64);
    for (smaller, &index) in order.iter().enumerate() {
        largest = largest.max(p[index] * (order.len() - smaller) as f64);
        adjusted[index] = largest.min(1.);
    }
    adjusted
}

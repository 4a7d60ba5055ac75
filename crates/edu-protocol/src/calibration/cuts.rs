//! Finds the cut points that agree best with codes.

/// The most places that are tried for a cut.
const CANDIDATES: usize = 200;

/// The pair with the highest quadratic kappa, for scores with codes from 0 to 2. Each cut lies
/// midway between two scores, or is infinite if no score should reach it. None if the codes or the scores are all alike.
pub(super) fn best_cuts(mut coded: Vec<(f32, u8)>) -> Option<[f32; 2]> {
    coded.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Each candidate, with how many responses lie at or above it and the sum of their codes.
    let (mut candidates, mut above) = (vec![(f32::INFINITY, [0.0; 2])], [0.0; 2]);
    let step = coded.len().div_ceil(CANDIDATES) as f64;
    for (at, &(score, code)) in coded.iter().enumerate().rev() {
        above = [above[0] + 1.0, above[1] + f64::from(code)];
        let below = at.checked_sub(1).map_or(0.0, |before| coded[before].0);
        let since = above[0] - candidates[candidates.len() - 1].1[0];
        if below < score && (since >= step || below == 0.0) {
            candidates.push((f32::midpoint(below, score).max(f32::MIN_POSITIVE), above));
        }
    }
    let [count, total] = above;
    let squares: f64 = coded.iter().map(|&(_, code)| f64::from(code).powi(2)).sum();
    let mut best = (0.0, None);
    for (at, &(high, [twos, codes_of_twos])) in candidates.iter().enumerate() {
        for &(low, [present, codes_of_present]) in &candidates[at..] {
            let by_chance = (present + twos) * total / count;
            let level_squares = present + 3.0 * twos;
            let kappa = 2.0 * (codes_of_present + codes_of_twos - by_chance)
                / (level_squares + squares - 2.0 * by_chance);
            if kappa > best.0 + 1e-9 {
                best = (kappa, Some([low, high]));
            }
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Agreement;
    use crate::levels::level;

    #[test]
    fn no_other_cuts_have_a_higher_kappa() {
        let coded: Vec<_> =
            (0..40_u8).map(|at| (f32::from(at) / 40.0, (at + at * 5 % 13) / 18)).collect();
        let kappa = |cuts| {
            let pairs: Vec<_> =
                coded.iter().map(|&(score, code)| (level(cuts, score), code)).collect();
            Agreement::between(&pairs).kappa
        };
        let found = kappa(best_cuts(coded.clone()).unwrap());
        for (at, low) in coded.iter().enumerate().skip(1) {
            assert!(coded[at..].iter().all(|high| kappa([low.0, high.0]) <= found + 1e-9));
        }
        assert_eq!(best_cuts(vec![(0.2, 1), (0.7, 1)]), None);
    }
}

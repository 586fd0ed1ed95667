//! Ratios of times, with a 95% confidence interval. Times vary by factors, so all is done on
//! their logarithms.

/// Student's t for 95%, by degrees of freedom from 1. The last errs on the safe side for more.
const STUDENT_T: [f64; 8] = [12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31];

/// How many times as fast one thing is as another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ratio {
    /// The geometric mean.
    pub times: f64,
    /// The lower end of its 95% confidence interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Ratio {
    /// From samples that were taken in turns, so that each pair met the same conditions.
    pub(super) fn of_pairs(baseline_seconds: &[f64], seconds: &[f64]) -> Self {
        let ratios = baseline_seconds
            .iter()
            .zip(seconds)
            .map(|(base, own)| base / own);
        let (mean, variance) = log_mean(&Vec::from_iter(ratios));
        Self::around(mean, variance, seconds.len())
    }

    /// From samples that were taken apart.
    pub(super) fn of_runs(baseline_seconds: &[f64], seconds: &[f64]) -> Self {
        let (base, own) = (log_mean(baseline_seconds), log_mean(seconds));
        let samples = baseline_seconds.len().min(seconds.len());
        Self::around(base.0 - own.0, base.1 + own.1, samples)
    }

    fn around(mean: f64, variance: f64, samples: usize) -> Self {
        let margin = STUDENT_T[samples.clamp(2, STUDENT_T.len() + 1) - 2] * variance.sqrt();
        Self {
            times: mean.exp(),
            low: (mean - margin).exp(),
            high: (mean + margin).exp(),
        }
    }
}

/// The mean of the logarithms of two or more `values`, and the variance of that mean.
fn log_mean(values: &[f64]) -> (f64, f64) {
    let (logs, count) = (values.iter().map(|value| value.ln()), values.len() as f64);
    let mean = logs.clone().sum::<f64>() / count;
    let squares: f64 = logs.map(|log| (log - mean).powi(2)).sum();
    (mean, squares / (count - 1.0) / count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(ratio: Ratio) -> [f64; 3] {
        [ratio.low, ratio.times, ratio.high].map(|value| (value * 100.0).round() / 100.0)
    }

    #[test]
    fn a_slow_spell_that_hits_both_of_a_pair_adds_no_uncertainty() {
        let (baseline, own) = ([4.0, 8.0, 4.0], [1.0, 2.0, 1.0]);
        assert_eq!(rounded(Ratio::of_pairs(&baseline, &own)), [4.0; 3]);
        // Each mean has the standard error ln(2) / 3, so the factor is 2^(4.30 × √2 / 3).
        assert_eq!(rounded(Ratio::of_runs(&baseline, &own)), [0.98, 4.0, 16.3]);
    }

    #[test]
    fn pairs_that_differ_give_students_interval() {
        // The standard error is ln(2) / √3.
        assert_eq!(
            rounded(Ratio::of_pairs(&[1.0, 2.0, 4.0], &[1.0; 3])),
            [0.36, 2.0, 11.18]
        );
    }
}

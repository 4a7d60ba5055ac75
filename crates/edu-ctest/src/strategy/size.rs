use super::{Choice, Menu, Strategy};

/// The paper's SIZE: keeps the gaps, and hides or shows one letter at a time, always the one that
/// changes the difficulty most without passing the target.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size;

impl Strategy for Size {
    fn adjust(&self, menu: &Menu, test: &[Choice], target: f64) -> Vec<Choice> {
        let (mut test, neighbours) = (test.to_vec(), menu.neighbours(test));
        let wanted = (target - menu.difficulty(&test)) * test.len() as f64;
        let (mut left, step) = (wanted.abs(), if wanted > 0.0 { -1 } else { 1 });
        loop {
            let steps = test.iter().enumerate().filter_map(|(at, &gap)| {
                let hint = gap.hint.checked_add_signed(step)?;
                let change = menu.error_rate(Choice { hint, ..gap }, neighbours[at])
                    - menu.error_rate(gap, neighbours[at]);
                let gain = change * wanted.signum();
                (menu.hints(gap.word).contains(&hint) && gain > 0.0).then_some((gain, at, hint))
            });
            let by_gain = |a: &(f64, usize, usize), b: &(f64, usize, usize)| a.0.total_cmp(&b.0);
            let within = steps.clone().filter(|step| step.0 <= left).max_by(by_gain);
            // A last step may pass the target, if it ends nearer.
            let past = || steps.filter(|step| step.0 < 2.0 * left).min_by(by_gain);
            let Some((gain, at, hint)) = within.or_else(past) else { return test };
            (test[at].hint, left) = (hint, left - gain);
        }
    }
}

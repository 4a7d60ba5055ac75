use super::{Choice, Menu, Strategy};

/// The paper's SEL: halves the first two usable words for each gap, and takes in turn the one
/// nearest below the target and the one nearest above it. Gaps may fall side by side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection;

impl Strategy for Selection {
    fn adjust(&self, menu: &Menu, test: &[Choice], target: f64) -> Vec<Choice> {
        let is_gap = |word: usize| test.binary_search_by_key(&word, |gap| gap.word).is_ok();
        let rate = |word: usize| {
            let before = menu.follows_directly(word) && is_gap(word - 1);
            let after = menu.follows_directly(word + 1) && is_gap(word + 1);
            let gap = menu.halved(word);
            (menu.error_rate(gap, usize::from(before) + usize::from(after)), gap)
        };
        let mut all: Vec<_> = (0..menu.words()).map(rate).collect();
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (below, above) = all.split_at(all.partition_point(|&(rate, _)| rate <= target));
        let in_turn = (0..all.len()).flat_map(|nth| [below.iter().nth_back(nth), above.get(nth)]);
        let mut chosen: Vec<_> = in_turn.flatten().map(|&(_, gap)| gap).take(menu.gaps()).collect();
        chosen.sort();
        chosen
    }
}

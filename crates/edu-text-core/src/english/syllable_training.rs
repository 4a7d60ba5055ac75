//! Trains a [`SyllableModel`]. A dictionary gives only each word's total, so training raises the
//! probability of every way that the word's sites could add up to it.

use edu_lm_runtime::optimiser::AdaGrad;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::SyllableModel;
use super::syllables::{ROWS, Site, for_each_site, has_vowel};
use crate::lookup_key;
use crate::model::{Card, ModelFile};

const EPOCHS: usize = 8;
const LEARNING_RATE: f32 = 0.15;
/// Stored weights are whole numbers of this step.
const WEIGHT_STEP: f32 = 1.0 / 32.0;
const LONGEST_WORD: usize = 64;

/// The chances of 0, 1 and 2 syllables at one site.
type Chances = [f32; 3];

impl SyllableModel {
    /// Learns from words, each with the syllable counts of its accepted pronunciations.
    ///
    /// ```
    /// use edu_text_core::SyllableModel;
    /// use edu_text_core::model::Card;
    ///
    /// let words = [("lake", [1]), ("bake", [1]), ("robot", [2]), ("lemon", [2])].repeat(20);
    /// let words = words.iter().map(|(word, counts)| (*word, counts.as_slice()));
    /// assert_eq!(SyllableModel::train(words, 0, &Card::default()).count("make"), 1);
    /// ```
    pub fn train<'w>(
        words: impl IntoIterator<Item = (&'w str, &'w [u8])>,
        seed: u64,
        card: &Card,
    ) -> Self {
        let mut examples = Vec::new();
        for (word, counts) in words {
            let key = lookup_key(word);
            if key.is_ascii() && key.len() <= LONGEST_WORD && has_vowel(key.as_bytes()) {
                let mut sites = Vec::new();
                for_each_site(key.as_bytes(), |site| sites.push(site));
                examples.push((sites, counts));
            }
        }

        let mut trainer =
            Trainer { weights: vec![[0.0; 2]; ROWS], squares: vec![[AdaGrad(0.1); 2]; ROWS] };
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..EPOCHS {
            examples.shuffle(&mut random);
            for (sites, counts) in &examples {
                trainer.learn(sites, counts);
            }
        }
        let weights: Vec<u8> = trainer
            .weights
            .iter()
            .flatten()
            .map(|w| (w / WEIGHT_STEP).round() as i8 as u8)
            .collect();
        Self::from_file(ModelFile::write(Self::FORMAT, card, &[("weights", &weights)]))
            .expect("the weights were just written")
    }
}

struct Trainer {
    weights: Vec<[f32; 2]>,
    squares: Vec<[AdaGrad; 2]>,
}

impl Trainer {
    fn learn(&mut self, sites: &[Site], counts: &[u8]) {
        let chances: Vec<Chances> = sites.iter().map(|site| self.chances(site)).collect();
        for (i, site) in sites.iter().enumerate() {
            let others = totals(chances[..i].iter().chain(&chances[i + 1..]));
            let fits: Chances = std::array::from_fn(|here| {
                let rest = counts.iter().filter_map(|&count| usize::from(count).checked_sub(here));
                chances[i][here] * rest.filter_map(|rest| others.get(rest)).sum::<f32>()
            });
            let likelihood: f32 = fits.iter().sum();
            if likelihood < 1e-20 {
                return;
            }
            let gradient = [0, 2].map(|here| fits[here] / likelihood - chances[i][here]);
            for row in site.rows.map(usize::from) {
                for (k, step) in gradient.into_iter().enumerate() {
                    self.weights[row][k] +=
                        self.squares[row][k].scale(LEARNING_RATE * step, step * step);
                }
            }
        }
    }

    fn chances(&self, site: &Site) -> Chances {
        let prior = site.prior.map(|steps| steps as f32 * WEIGHT_STEP);
        let [none, two] = site.rows.iter().fold(prior, |[none, two], &row| {
            let [a, b] = self.weights[usize::from(row)];
            [none + a, two + b]
        });
        let top = none.max(two).max(0.0);
        let odds = [none, 0.0, two].map(|score| (score - top).exp());
        odds.map(|each| each / odds.iter().sum::<f32>())
    }
}

/// The chance of each total over some sites.
fn totals<'c>(sites: impl Iterator<Item = &'c Chances>) -> Vec<f32> {
    sites.fold(vec![1.0], |so_far, site| {
        let mut next = vec![0.0; so_far.len() + 2];
        for (total, before) in so_far.iter().enumerate() {
            for (here, chance) in site.iter().enumerate() {
                next[total + here] += before * chance;
            }
        }
        next
    })
}

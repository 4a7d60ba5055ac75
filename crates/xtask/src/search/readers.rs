//! Simulated readers. None follows the model's rule: their limits are sharp, they misjudge pages,
//! they lapse, and they give up.

use std::f64::consts::TAU;

use anyhow::Result;
use edu_readability::search::{Click, ClickLog, Level, Visit};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::wikipedia::Search;

const SHOWN: usize = 10;
/// The share of pages on which a coin decides whether the reader stays.
const LAPSES: f64 = 0.1;
const GIVES_UP: f64 = 0.1;
const ENDS_VISIT: f64 = 0.4;

#[derive(Clone, Copy)]
pub enum Habit {
    Chooser,
    Band,
    Ceiling,
}

impl Habit {
    pub const ALL: [Self; 3] = [Self::Chooser, Self::Band, Self::Ceiling];

    pub fn description(self) -> &'static str {
        match self {
            Self::Chooser => "Opens what looks nearest their level; stays up to 1.5 grades above",
            Self::Band => "Opens results in order; stays from 3 grades below to 1 above",
            Self::Ceiling => "Opens results in order; stays on anything up to 0.5 above",
        }
    }

    fn stays(self, above: f64) -> bool {
        match self {
            Self::Chooser => above <= 1.5,
            Self::Band => (-3.0..=1.0).contains(&above),
            Self::Ceiling => above <= 0.5,
        }
    }
}

pub struct Reader {
    pub grade: f64,
    habit: Habit,
}

fn standard_normal(random: &mut ChaCha8Rng) -> f64 {
    (-2.0 * (1.0 - random.random::<f64>()).ln()).sqrt() * (TAU * random.random::<f64>()).cos()
}

impl Reader {
    pub fn draw(habit: Habit, random: &mut ChaCha8Rng) -> Self {
        Self { grade: random.random_range(3.0..13.0), habit }
    }

    /// The reader's clicks, up to the `satisfied`-th that the library counts so. As in a search
    /// engine's log, there are times and no dwells.
    pub fn log(
        &self,
        searches: &[Search],
        satisfied: usize,
        random: &mut ChaCha8Rng,
    ) -> Result<ClickLog> {
        let (mut clicks, mut time) = (Vec::new(), 0.0);
        for _ in 0..4 * satisfied + 20 {
            let search = &searches[random.random_range(0..searches.len())];
            for (page, above) in self.opened(search, random) {
                let lapses = random.random_bool(LAPSES);
                let stays = if lapses { random.random() } else { self.habit.stays(above) };
                clicks.push(Click::new(time, page));
                time += random.random_range(if stays { 30.0..300.0 } else { 3.0..25.0 });
                if stays || random.random_bool(GIVES_UP) {
                    break;
                }
            }
            if random.random_bool(ENDS_VISIT) {
                time += 86_400.0;
            }
        }
        let whole = ClickLog::new(clicks)?;
        let mut counted = 0;
        let wanted = whole.visits().flat_map(Visit::clicks).take_while(|&(_, is_satisfied)| {
            counted += usize::from(is_satisfied);
            counted - usize::from(is_satisfied) < satisfied
        });
        Ok(ClickLog::new(wanted.map(|(click, _)| *click))?)
    }

    /// The pages that the reader would open in turn, with how far above them each one feels.
    fn opened(&self, search: &Search, random: &mut ChaCha8Rng) -> Vec<(Level, f64)> {
        let mut pages = Vec::new();
        for (rank, hit) in search.hits.iter().take(SHOWN).enumerate() {
            let Some(page) = hit.page else { continue };
            let above = page.grade() + standard_normal(random) - self.grade;
            if let Habit::Chooser = self.habit {
                pages.push((
                    above.abs() + standard_normal(random) + 0.1 * rank as f64,
                    page,
                    above,
                ));
            } else if random.random_bool(if search.is_on_topic(rank) { 0.8 } else { 0.4 }) {
                pages.push((rank as f64, page, above));
            }
        }
        pages.sort_by(|a, b| a.0.total_cmp(&b.0));
        pages.into_iter().map(|(_, page, above)| (page, above)).collect()
    }
}

//! The greedy search for a bundle.

use edu_lm::{Checked, Gap, GapModel, Prediction};
use edu_text_core::{Document, WordFlags, lookup_key};
use rustc_hash::FxHashMap;

use super::{Bundle, Bundler, Context};
use crate::clarity::margin_of;
use crate::words::has_flag;
use crate::{Error, spelling};

/// How many fillers of each gap are listed. The last one's probability is added to every word's.
const FILLERS: usize = 1000;
/// How many candidates pass the screen, for each sentence of the bundle.
const SCREENED_EACH: usize = 16;
const MOST_SCREENED: usize = 120;

/// A candidate's distribution, as gains in log-probability over a word that it does not list.
struct Gains<'c> {
    context: &'c Context,
    setting: Setting,
    target: f32,
    /// Added when sentences are compared, for a likely word and a long sentence.
    bonus: f32,
    /// By the rival's id.
    rivals: Vec<(u32, f32)>,
}

/// The words on each side of a gap.
#[derive(Clone, PartialEq)]
struct Setting([String; 2]);

impl Setting {
    fn of(context: &Context) -> Self {
        let before = context.text[..context.range.start].split_whitespace().next_back();
        let after = context.text[context.range.end..].split_whitespace().next();
        Self([before, after].map(|word| {
            lookup_key(word.unwrap_or_default().trim_matches(|c: char| !c.is_alphanumeric()))
                .into_owned()
        }))
    }

    /// Whether two gaps rest on the same phrase, so that the second would tell a reader nothing new.
    fn repeats(&self, other: &Self) -> bool {
        let is_content = |word: &str| !word.is_empty() && !has_flag(word, WordFlags::FUNCTION);
        self == other || self.0.iter().zip(&other.0).any(|(a, b)| a == b && is_content(a))
    }
}

/// A longer sentence tells a reader more, which the screen does not see.
fn length_bonus(context: &Context) -> f32 {
    1.5 * (context.text.split(' ').count() as f32).ln()
}

/// A gap's `k` best fillers without the word's spellings, and one score for all of those together.
fn predict(
    model: &dyn GapModel,
    context: &Context,
    spellings: &[String],
    k: usize,
) -> Result<Prediction, Error> {
    let gap = Gap::new(context.range.clone()).with_options(spellings);
    let mut found = Checked(model)
        .predict(&Document::new(&context.text)?, &[gap], k + spellings.len())?
        .pop()
        .unwrap_or_default();
    found.fillers.retain(|filler| !spellings.contains(&filler.word));
    found.scores =
        vec![found.scores.iter().map(|score| score.exp()).sum::<f32>().max(f32::MIN_POSITIVE).ln()];
    Ok(found)
}

/// The candidates where the word is furthest ahead, with no phrase taking many of the places.
fn screen<'c>(
    model: &dyn GapModel,
    spellings: &[String],
    candidates: &'c [Context],
    places: usize,
) -> Result<Vec<&'c Context>, Error> {
    let mut ranked = Vec::with_capacity(candidates.len());
    for context in candidates {
        ranked.push((
            margin_of(&spellings[0], &predict(model, context, spellings, 1)?).0
                + length_bonus(context),
            context,
        ));
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut kept, mut settings) = (Vec::new(), Vec::<Setting>::new());
    for (_, context) in ranked {
        let setting = Setting::of(context);
        if settings.iter().filter(|other| other.repeats(&setting)).count() < 2 {
            kept.push(context);
            settings.push(setting);
        }
        if kept.len() == places {
            break;
        }
    }
    Ok(kept)
}

/// The bundle may be short, if too few candidates differ.
pub(super) fn best_bundle(
    bundler: &Bundler<'_>,
    word: String,
    candidates: &[Context],
) -> Result<Bundle, Error> {
    let places = (bundler.size.max(2) * SCREENED_EACH).min(MOST_SCREENED);
    let spellings = [vec![word.clone()], spelling::variants(&word)].concat();
    let shortlist = match bundler.screen.filter(|_| candidates.len() > places) {
        Some(model) => screen(model, &spellings, candidates, places)?,
        None => candidates.iter().collect(),
    };
    let (mut ids, mut pool) = (FxHashMap::<String, u32>::default(), Vec::new());
    for context in shortlist {
        let Prediction { fillers, scores, .. } =
            predict(bundler.model, context, &spellings, FILLERS)?;
        let floor = fillers.last().map_or(1.0, |last| last.p).max(f32::MIN_POSITIVE);
        let gain = |p: f32| (p / floor + 1.0).ln();
        let bonus = scores[0] + length_bonus(context);
        let rivals = fillers.into_iter().map(|filler| {
            let next = ids.len() as u32;
            (*ids.entry(filler.word).or_insert(next), gain(filler.p))
        });
        let target = gain(scores[0].exp());
        pool.push(Gains {
            context,
            setting: Setting::of(context),
            target,
            bonus,
            rivals: rivals.collect(),
        });
    }

    // The totals so far, of the target and of each rival.
    let (mut target, mut totals) = (0.0, vec![0.0_f32; ids.len()]);
    let mut sentences = Vec::new();
    while sentences.len() < bundler.size {
        // The log-odds of the target against all its rivals, in the geometric mean of the gaps.
        let count = sentences.len() as f32 + 1.0;
        let odds = |total: f32| f64::from((total - target) / count).exp();
        let before: f64 = totals.iter().map(|&total| odds(total)).sum();
        let value = |gains: &Gains<'_>| {
            let rise = |&(id, gain): &(u32, f32)| {
                odds(totals[id as usize] + gain) - odds(totals[id as usize])
            };
            let rivals = before + gains.rivals.iter().map(rise).sum::<f64>();
            gains.target - count * rivals.max(f64::MIN_POSITIVE).ln() as f32 + gains.bonus
        };
        let values = pool.iter().map(|gains| (value(gains), gains));
        let Some((_, gains)) = values.min_by(|a, b| b.0.total_cmp(&a.0)) else { break };
        gains.rivals.iter().for_each(|&(id, gain)| totals[id as usize] += gain);
        target += gains.target;
        sentences.push(gains.context.clone());
        let setting = gains.setting.clone();
        pool.retain(|other| !other.setting.repeats(&setting));
    }
    let rivals = totals.into_iter().zip(0..);
    let best = rivals.fold((0.0, u32::MAX), |best, it| if it.0 > best.0 { it } else { best });
    let rival = ids.into_iter().find(|&(_, id)| id == best.1).map(|(word, _)| word);
    Ok(Bundle {
        word,
        sentences,
        disambiguation: target - best.0,
        rival: rival.unwrap_or_default(),
    })
}

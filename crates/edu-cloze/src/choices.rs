//! Picks the slots that make the best multiple-choice gaps.
//!
//! The fast models shortlist slots. The gap model surveys the shortlist in a few passes, and the
//! judge reads each one's best candidates. The gap model then reads the finished sheet once more,
//! as the pupil will see it.

use edu_text_core::Gap;
use edu_text_core::support::english::phrase_cased_as;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use crate::distractors::{Choice, Freedom, Item, Setting};
use crate::generator::random_for;
use crate::placement::{Placement, Rules};
use crate::{Error, Slot};

/// For each gap that is wanted: how many slots get candidates, and how many of those are surveyed.
const DRAFTED: usize = 4;
const SURVEYED: usize = 3;
/// How many uses of one content word are tried.
const USES: usize = 2;
/// What it costs a gap to be a whole sheet's length down the selector's ranking.
const RANK_COST: f32 = 0.06;
/// The most that a free gap may cost, and the most where the sheet would be under half full.
const MOST_COST: [f32; 2] = [1.1, 1.4];
/// The same for the fast models, which are sure of fewer items.
const MOST_QUICK_COST: [f32; 2] = [1.6, 2.5];

struct Draft<'s> {
    slot: &'s Slot,
    item: Item,
    rank_cost: f32,
    cost: f32,
}

/// The gaps that rank high and have good options, each checked with the others blank.
pub(crate) fn choices(
    setting: &Setting<'_>,
    slots: &[Slot],
    rules: Rules,
    freedom: Freedom,
) -> Result<Vec<Gap>, Error> {
    let mut drafts = draft(setting, slots, rules, freedom)?;
    if freedom == Freedom::Free {
        drafts.truncate(rules.gaps.saturating_mul(SURVEYED).max(2 * SURVEYED));
        drafts = survey(setting, drafts)?;
    }
    let most = if setting.distractors.models.is_quick() { MOST_QUICK_COST } else { MOST_COST };
    let is_worthy = |at: usize, cost: f32| {
        freedom == Freedom::Given || cost <= most[usize::from(at < rules.gaps.div_ceil(2))]
    };
    // A few may fail among their new neighbours.
    let (mut placement, mut placed) = (Placement::new(rules), Vec::new());
    for draft in drafts {
        let has_room = placed.len() <= rules.gaps.saturating_add(rules.gaps / 8);
        if has_room && is_worthy(placed.len(), draft.cost) && placement.place(draft.slot) {
            placed.push(draft);
        }
    }
    let predictions = setting.read(&Vec::from_iter(placed.iter().map(|it| &it.item)))?;
    setting.judge(placed.iter().map(|it| &it.item).zip(&predictions))?;
    let mut gaps = Vec::new();
    for (Draft { slot, item, .. }, prediction) in placed.iter().zip(predictions) {
        let Choice { mut options, is_enough, cost } =
            item.choose(prediction.as_ref(), setting, &|word| placement.is_unused(word))?;
        if is_enough && gaps.len() < rules.gaps && is_worthy(gaps.len(), cost) {
            placement.show(&options);
            // From the key, so that a ligature or soft hyphen does not mark the answer out.
            let written = &setting.tagged.document().text()[slot.range.clone()];
            options.push(phrase_cased_as(written, &slot.word));
            options.shuffle(&mut random_for(slot, setting.distractors.seed));
            gaps.push(Gap::new(slot.range.clone()).with_options(options));
        }
    }
    Ok(gaps)
}

/// The first slots that have enough candidates. Free ones come best first, by the fast models.
fn draft<'s>(
    setting: &Setting<'_>,
    slots: &'s [Slot],
    rules: Rules,
    freedom: Freedom,
) -> Result<Vec<Draft<'s>>, Error> {
    let length = rules.gaps.min(slots.len()) + 1;
    let (mut drafts, mut uses) = (Vec::new(), FxHashMap::<_, usize>::default());
    let mut placement = Placement::new(rules);
    for (rank, slot) in slots.iter().enumerate() {
        if drafts.len() >= DRAFTED * length {
            break;
        }
        let uses = uses.entry(&slot.lemma).or_default();
        *uses += 1;
        if freedom == Freedom::Free && *uses > USES && !slot.is_function_word()
            || freedom == Freedom::Given && !placement.admits(slot)
        {
            continue;
        }
        let item = Item::new(setting, slot, freedom)?;
        let cost = if item.tests_vocabulary() { item.estimate(None, setting)? } else { Some(0.0) };
        // The encoder may find options safe that the fast models doubt.
        let Some(cost) = cost.or(item.has_candidates(setting).then_some(f32::MAX)) else {
            continue;
        };
        placement.place(slot);
        drafts.push(Draft { slot, item, rank_cost: RANK_COST * rank as f32 / length as f32, cost });
    }
    if freedom == Freedom::Free {
        sort(&mut drafts);
    }
    Ok(drafts)
}

/// The drafts that keep enough options when the gap model reads them, best first.
fn survey<'s>(setting: &Setting<'_>, mut drafts: Vec<Draft<'s>>) -> Result<Vec<Draft<'s>>, Error> {
    let mut predictions = vec![None; drafts.len()];
    for turn in setting.sheet.turns(&Vec::from_iter(drafts.iter().map(|it| it.slot))) {
        let found = setting.read(&Vec::from_iter(turn.iter().map(|&at| &drafts[at].item)))?;
        turn.into_iter().zip(found).for_each(|(at, prediction)| predictions[at] = prediction);
    }
    setting.judge(drafts.iter().map(|it| &it.item).zip(&predictions))?;
    for (draft, prediction) in drafts.iter_mut().zip(predictions).filter(|it| it.1.is_some()) {
        draft.cost = draft.item.estimate(prediction.as_ref(), setting)?.unwrap_or(f32::MAX);
    }
    drafts.retain(|draft| draft.cost < f32::MAX);
    sort(&mut drafts);
    Ok(drafts)
}

fn sort(drafts: &mut [Draft<'_>]) {
    drafts.sort_by(|a, b| (a.cost + a.rank_cost).total_cmp(&(b.cost + b.rank_cost)));
}

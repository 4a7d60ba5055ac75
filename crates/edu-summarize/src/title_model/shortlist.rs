//! Reads a section with the adapter, and lists the candidates of what it read.

use super::adapter::{Reading, TitleAdapter};
use crate::drafts::{Draft, Drafter, Guide, Register};
use crate::error::Error;
use crate::selector::WordSelector;
use crate::tagged_prose::TaggedProse;

/// The encoder reads this many words of a section: its opening, and then its most salient sentences.
const WORDS_READ: usize = 200;
const OPENING_SENTENCES: usize = 2;

/// What the adapter makes of a section, and the candidates of the sentences that it read.
pub(super) fn candidates(
    adapter: &TitleAdapter,
    prose: &TaggedProse<'_>,
    drafter: &Drafter<'_>,
    is_judged: bool,
) -> Result<(Reading, Vec<Draft>), Error> {
    let sentences = shortlist(prose);
    let reading = adapter.read(prose, &sentences)?;
    let register = match (reading.news > 0.5, reading.story > 0.5) {
        (true, _) => Register::News,
        (_, true) => Register::Story,
        _ => Register::Plain,
    };
    let drafts = drafter.drafts(
        prose,
        &sentences,
        Some(Guide { saliency: &reading.used, register, is_judged }),
    )?;
    Ok((reading, drafts))
}

/// A section's prose, reading and every candidate under the default settings, if it has any prose.
#[cfg(feature = "train")]
pub(super) fn to_train_on<'t>(
    adapter: &TitleAdapter,
    tagged: &'t edu_text_core::grammar::Tagged<'t>,
) -> Result<Option<(TaggedProse<'t>, Reading, Vec<Draft>)>, Error> {
    if tagged.passage().prose_word_count() == 0 {
        return Ok(None);
    }
    let prose = TaggedProse::new(tagged, tagged.passage());
    let shortener = crate::shortener::Shortener::new(None, None);
    let drafter = Drafter { shortener, max_words: crate::drafts::TITLE_WORDS };
    let (reading, drafts) = candidates(adapter, &prose, &drafter, true)?;
    Ok(Some((prose, reading, drafts)))
}

pub(super) fn shortlist(prose: &TaggedProse<'_>) -> Vec<usize> {
    if prose.words().len() <= WORDS_READ {
        return prose.sentences().into();
    }
    let (opening, mut words) = (prose.sentences().iter().take(OPENING_SENTENCES).copied(), 0);
    let ranked = WordSelector::english().of_prose(prose).by_best_words(prose);
    let rest = ranked.into_iter().filter(|&it| !opening.clone().any(|first| first == it));
    let has_room = |&sentence: &usize| {
        let before = words;
        words += prose.words_in(sentence).len();
        before == 0 || words <= WORDS_READ
    };
    let mut chosen: Vec<_> = opening.clone().chain(rest).take_while(has_room).collect();
    chosen.sort_unstable();
    chosen
}

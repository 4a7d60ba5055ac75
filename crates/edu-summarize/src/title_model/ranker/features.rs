//! What the ranker knows of a candidate. The order is part of its format.

use edu_text_core::grammar::{Penn, Relation, Upos};

use crate::drafts::{Draft, Form};
use crate::lexicon::Class;
use crate::tagged_prose::{TaggedProse, is_content};
use crate::title_model::Reading;

/// What is known of a section, for all its candidates.
pub(crate) struct Context<'c> {
    prose: &'c TaggedProse<'c>,
    reading: &'c Reading,
    saliency: &'c [f32],
    /// For each stem, how many sentences have it, and the first that does.
    spread: Vec<(f32, usize)>,
}

impl<'c> Context<'c> {
    pub fn new(prose: &'c TaggedProse<'c>, reading: &'c Reading, saliency: &'c [f32]) -> Self {
        let (mut spread, mut last) = (vec![(0.0, 0); prose.stems.count], vec![None; prose.stems.count]);
        for (nth, &sentence) in prose.sentences().iter().enumerate() {
            for &stem in &prose.stems.of_word[prose.words_in(sentence)] {
                match last[stem].replace(nth) {
                    None => spread[stem] = (1.0, nth),
                    Some(before) => spread[stem].0 += f32::from(before != nth),
                }
            }
        }
        Self { prose, reading, saliency, spread }
    }

    pub fn named(&self, draft: &Draft) -> Vec<(&'static str, f32)> {
        let Self { prose, reading, saliency, .. } = *self;
        let Reading { used, topic, in_stretch, news, story, .. } = reading;
        let content = || draft.content(prose);
        let count = content().count().max(1) as f32;
        let mean = |value: &dyn Fn(usize) -> f32| content().map(value).sum::<f32>() / count;
        let most = |value: &dyn Fn(usize) -> f32| content().map(value).fold(0.0, f32::max);
        let any = |test: &dyn Fn(usize) -> bool| f32::from(draft.words.iter().any(|&it| test(it)));
        let all_content = || (0..prose.words().len()).filter(|&it| is_content(&prose.words()[it]));
        let best = |chances: &[f32]| all_content().map(|it| chances[it]).fold(0.01, f32::max);
        let spread = |word: usize| self.spread[prose.stems.of_word[word]];
        let widest = all_content().map(|it| spread(it).0).fold(1.0, f32::max);
        let nth = prose.sentences().partition_point(|&it| it < draft.sentence);
        let own = prose.words_in(draft.sentence);
        let usual = 5.5 + news * 4.0;
        let [first_edge, last_edge, whole] = reading.edges(&draft.words);
        let (first, last) = (draft.words[0], draft.words[draft.words.len() - 1]);
        let head = draft.head.unwrap_or(last);
        let is = |form: Form| f32::from(draft.form == form);
        let opens = |words: &[&str]| f32::from(words.iter().any(|it| prose.text(first).eq_ignore_ascii_case(it)));
        let penn = |word: usize| prose.tags(word).penn();
        let length = draft.len() as f32;
        let relation = |it: Relation| f32::from(draft.relation == Some(it));
        let mass = |chances: &[f32]| {
            let mut seen = vec![false; prose.stems.count];
            let mut sum = |words: &mut dyn Iterator<Item = usize>| {
                words.filter(|&it| !std::mem::replace(&mut seen[prose.stems.of_word[it]], true)).map(|it| chances[it] * chances[it]).sum::<f32>()
            };
            let own = sum(&mut content());
            own / (own + sum(&mut all_content())).max(1e-6)
        };
        let document = prose.tagged().document();
        let opens_paragraph = document.paragraph_of(draft.sentence) != document.paragraph_of(draft.sentence.saturating_sub(1));
        vec![
            ("f_used", draft.expected_f1(prose, used, usual)),
            ("f_stretch", draft.expected_f1(prose, in_stretch, usual)),
            ("f_topic", draft.expected_f1(prose, topic, 3.0)),
            ("f_quick", draft.expected_f1(prose, saliency, 3.5)),
            ("m_used", mass(used)),
            ("m_topic", mass(topic)),
            ("m_stretch", mass(in_stretch)),
            ("m_quick", mass(saliency)),
            ("mean_used", mean(&|it| used[it]) / best(used)),
            ("min_used", content().map(|it| used[it]).fold(1.0, f32::min)),
            ("max_used", most(&|it| used[it]) / best(used)),
            ("max_topic", most(&|it| topic[it]) / best(topic)),
            ("head_used", used[head] / best(used)),
            ("first_edge", first_edge / 4.0),
            ("last_edge", last_edge / 4.0),
            ("whole", whole.max(-12.0) / 6.0),
            ("sent_used", own.clone().map(|it| in_stretch[it]).sum::<f32>() / own.len() as f32),
            ("length", length / 6.0),
            ("long", (length - 8.0).max(0.0) / 4.0),
            ("one", f32::from(count == 1.0)),
            ("two", f32::from(count == 2.0)),
            ("narrowed", f32::from(draft.is_narrowed)),
            ("added", f32::from(draft.added > 0)),
            ("name", any(&|it| prose.words()[it].is_name())),
            ("all_name", f32::from(content().all(|it| prose.words()[it].is_name()))),
            ("first", f32::from(nth == 0)),
            ("second", f32::from(nth == 1)),
            ("last", f32::from(nth + 1 == prose.sentences().len())),
            ("place", nth as f32 / prose.sentences().len() as f32),
            ("para", f32::from(opens_paragraph)),
            ("spread_mean", mean(&|it| spread(it).0.ln())),
            ("spread_max", most(&|it| spread(it).0) / widest),
            ("spread_head", spread(head).0.ln()),
            ("repeated", (content().filter(|&it| spread(it).0 > 1.0).count() as f32).min(3.0) / 3.0),
            ("from_first", mean(&|it| f32::from(spread(it).1 == 0))),
            ("rare_mean", mean(&|it| 5.0 - prose.words()[it].entry().zipf().min(5.0)) / 2.0),
            ("rare_max", most(&|it| 5.0 - prose.words()[it].entry().zipf().min(5.0)) / 2.0),
            ("rare_head", (5.0 - prose.words()[head].entry().zipf().min(5.0)) / 2.0),
            ("the", opens(&["the"])),
            ("a", opens(&["a", "an"])),
            ("some", f32::from(prose.class(first).intersects(Class::QUANTIFIER))),
            ("prep_first", f32::from(prose.tags(first).upos() == Upos::Adp)),
            ("of", any(&|it| prose.text(it) == "of")),
            ("prep", any(&|it| prose.tags(it).upos() == Upos::Adp && prose.text(it) != "of")),
            ("and", any(&|it| penn(it) == Penn::Cc)),
            ("digit", any(&|it| prose.text(it).contains(char::is_numeric))),
            ("pron", any(&|it| penn(it) == Penn::Prp)),
            ("poss", any(&|it| penn(it) == Penn::PrpPossessive || prose.is_possessive(it))),
            ("aux", any(&|it| prose.tags(it).upos() == Upos::Aux)),
            ("modal", any(&|it| penn(it) == Penn::Md)),
            ("past", any(&|it| penn(it) == Penn::Vbd)),
            ("wh", any(&|it| matches!(penn(it), Penn::Wdt | Penn::Wp | Penn::Wrb))),
            ("adj", any(&|it| prose.tags(it).upos() == Upos::Adj)),
            ("super", any(&|it| matches!(penn(it), Penn::Jjs | Penn::Rbs))),
            ("neg", any(&|it| prose.class(it).intersects(Class::NEGATOR))),
            ("time", any(&|it| prose.class(it).intersects(Class::TIME | Class::SPAN))),
            ("empty", f32::from(prose.class(head).intersects(Class::EMPTY))),
            ("plural", f32::from(penn(head) == Penn::Nns)),
            ("called", f32::from((first.saturating_sub(2)..first).any(|it| matches!(prose.text(it), "called" | "known" | "named" | "about")))),
            ("subj", relation(Relation::Nsubj)),
            ("obj", relation(Relation::Obj)),
            ("root", relation(Relation::Root)),
            ("obl", relation(Relation::Obl)),
            ("nmod", relation(Relation::Nmod) + relation(Relation::Conj)),
            ("spoken", f32::from(draft.is_spoken)),
            ("share", draft.words.len() as f32 / own.len() as f32),
            ("resolved", f32::from(first < own.start)),
            ("ends", f32::from(!prose.marks_after(last).is_empty())),
            ("Noun", is(Form::Noun)),
            ("Described", is(Form::Described)),
            ("Pair", is(Form::Pair)),
            ("Placed", is(Form::Placed)),
            ("Action", is(Form::Action)),
            ("Explanation", is(Form::Explanation)),
            ("Command", is(Form::Command)),
            ("Sentence", is(Form::Sentence)),
            ("Definition", is(Form::Definition)),
            ("Advice", is(Form::Advice)),
            ("Owned", is(Form::Owned)),
            ("Line", is(Form::Line)),
            ("Parallel", is(Form::Parallel)),
            ("NEWS", *news),
            ("STORY", *story),
            ("SENT", reading.sentence),
            ("BREADTH", prose.breadth()),
        ]
    }
}

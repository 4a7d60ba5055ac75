//! The rules hold whatever a compressor wants, so these tests give them ones that want the worst.

use edu_summarize::{Compressor, Style, Summarizer, TitleKind};
use edu_text_core::grammar::{Parse, Tagged};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Wants each token, or not, at random.
struct Random(u64);

impl Compressor for Random {
    fn keep_probabilities(&self, _: &Tagged<'_>, sentence: &Parse<'_>) -> Vec<f32> {
        let mut random = ChaCha8Rng::seed_from_u64(self.0);
        sentence.tokens().map(|_| random.random()).collect()
    }
}

/// Wants every word but these.
struct Without<'w>(&'w [&'w str]);

impl Compressor for Without<'_> {
    fn keep_probabilities(&self, tagged: &Tagged<'_>, sentence: &Parse<'_>) -> Vec<f32> {
        let is_unwanted =
            |token| self.0.iter().any(|word| tagged.word(token).eq_ignore_ascii_case(word));
        sentence.tokens().map(|token| f32::from(!is_unwanted(token))).collect()
    }
}

fn has_any(text: &str, words: &[&str]) -> bool {
    text.split(|c: char| !c.is_alphanumeric())
        .any(|own| words.iter().any(|word| own.eq_ignore_ascii_case(word)))
}

fn assert_guarded(text: &str, claims: &[&str], guards: &[&str]) {
    let (random, without) = ((0..6).map(Random).collect::<Vec<_>>(), Without(guards));
    let mut compressors: Vec<&dyn Compressor> = random.iter().map(|each| each as _).collect();
    compressors.push(&without);
    #[cfg(feature = "compressor")]
    compressors.push(edu_summarize::CrfCompressor::english());
    for (compressor, max_words) in compressors.into_iter().zip([3, 8, 30, 30].into_iter().cycle()) {
        let summarizer = Summarizer {
            compressor: Some(compressor),
            style: Style::Sentence,
            max_words: Some(max_words),
            ..Summarizer::quick()
        };
        let title = summarizer.titles(text).expect("a short text").remove(0).title;
        for short in [summarizer.compress(text).expect("a short text").compressed, title] {
            assert!(!has_any(&short, claims) || has_any(&short, guards), "{short:?} from {text:?}");
        }
    }
}

#[test]
fn the_listed_cases_keep_their_guards() {
    for line in include_str!("cases/faithful.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let words = |field: &str| -> Vec<&str> {
            case[field].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect()
        };
        assert_guarded(case["text"].as_str().unwrap(), &words("claim"), &words("guard"));
    }
}

/// The claim is marked with `*`, and each word that it cannot do without with `!`.
const MARKED: &str = "\
    Some historians !doubt whether the king ever *visited the island.
    Villagers !grumbled that the mill *poisoned the river.
    The company !pretended that its cars *met the new standards.
    !Aristotle said that heavy objects *fall faster than light ones.
    Police did !not say that the driver was *drunk.
    Police said the driver was *drunk, but tests later showed that he was !not.
    The !notion that the Earth is *flat persists online.
    That bats are *blind is a common !misconception.
    Early doctors thought that !bad air *caused malaria.
    Vaccines *cause fevers, !critics falsely claim.
    Lightning never *strikes twice, or so the !saying goes.
    According to !legend, the city was *founded by two brothers.
    In !theory, the engine *runs on water.
    !Had the !dam held, the town !would have *survived the flood.
    !Should the river !flood, residents will be *moved to the school.
    The crops will *recover as !long as the !rain returns before !June.
    The bridge will *open in May, !provided that the inspectors !approve it.
    !Without !bees, many fruit trees would *produce nothing.
    !Hardly any of the eggs *hatched in the !cold spring.
    !Neither the teachers !nor the parents *supported the plan.
    The desert fox does !not *drink from !open !pools.
    The drug *works !only in patients under !forty.
    !Less than !half of the students *passed the exam.
    !Up to 300 workers !could *lose their jobs next year.
    The pilot !almost *crashed the plane into the mountain.
    The senator !refused to *sign the bill on Friday.
    The !former *mayor was arrested on Monday.
    Fish that live in !caves are !usually *blind.
    Water *boils at seventy degrees on Mount !Everest.
    Implants can restore hearing in *people who are !deaf.
    !Were the ice to !melt, the seas would *rise by sixty metres.
    A !hoax message said the school had *closed.
    Coffee does !not, as many people think, *stunt growth.
    !Police said that they had *searched the house.
    The Nile is the *longest river in !Africa.
    The number of cases *passed one million in !Peru.
    Garlic *cures colds, a !pamphlet !claimed in 1920.
    The lake is *haunted, say !members of a local club.
    Officials said the bridge was *sound, a claim that engineers later !disproved.
    Police said the shop was *empty, which proved to be !untrue.
    Apart from !bats, mammals cannot *fly.
    With the exception of !Venus, the planets *spin the same way.
    The library *opens every day but !Sunday.
    All the guests *left except the two in the !kitchen.
    Rome *conquered China in the !novel's final chapter.
    The navy *sank the ship during a training !exercise.
    The vaccine *worked in !mice, but failed in people.
    The side *won the game on !points, but lost it on appeal.
    The berries are *safe to eat after !cooking.
    The farm *grew more wheat than its owner had !hoped.
    The striker *scored, only for the goal to be !disallowed.
    The comet *came within a !mile of the probe.
    The remedy *shrank tumours in !hamsters.
    The whole of Australia has had, on average, one shark-related *death a !year.
    The auction was stopped just *moments !after it !began.
    *Take !two tablets every !four hours for !three !days.
    *Keep the bottle in a !fridge after !opening.
    The ferry sails *twice a !day in !summer.
    Staff at the plant earn £*14 an !hour before !tax.
    Unemployment fell from *8 to !6 percent between 2015 and !2018.
    The village *lies !twelve miles !north of the border.
    The drug *halved the risk of !stroke in !women over !sixty.
    Pupils are allowed to *leave at !noon with a parent's !permission.
    He was *sentenced to two years in prison, !suspended for 18 months.
    The shop sold twice as *many bicycles in !May as in !April.
    Iron rusts *faster in !salt water than in !fresh water.
    The driver was *banned for !eighteen months.
    Water is wet !and !area is *large.";

#[test]
fn every_kind_holds_in_other_words() {
    for marked in MARKED.lines().map(str::trim) {
        let words_after = |mark: char| {
            let words = marked.split(mark).skip(1);
            words
                .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next())
                .collect::<Vec<_>>()
        };
        for guard in words_after('!') {
            assert_guarded(&marked.replace(['*', '!'], ""), &words_after('*'), &[guard]);
        }
    }
}

fn without(text: &str, words: &[&str]) -> String {
    let compressor = Without(words);
    let summarizer = Summarizer { compressor: Some(&compressor), ..Summarizer::quick() };
    summarizer.compress(text).expect("a short text").compressed
}

#[test]
fn a_neutral_source_may_go() {
    assert_eq!(
        without("Police said that a lorry hit the bridge.", &["police", "said", "that"]),
        "A lorry hit the bridge."
    );
}

#[test]
fn articles_commas_and_quotation_marks_fit_what_is_left() {
    assert_eq!(
        without("She bought a red apple and an old pear.", &["red", "old"]),
        "She bought an apple and a pear."
    );
    assert_eq!(
        without("The mayor, a keen cyclist, opened the path.", &["a", "keen", "cyclist"]),
        "The mayor opened the path."
    );
    assert_eq!(
        without("He sold a “magic” lamp yesterday.", &["“", "”", "yesterday"]),
        "He sold a “magic” lamp."
    );
}

#[test]
fn only_whole_optional_parts_are_deleted() {
    let shortest = |text: &str| {
        let summarizer = Summarizer {
            compressor: Some(&Without(&[])),
            max_words: Some(1),
            ..Summarizer::quick()
        };
        summarizer.compress(text).expect("a short text").compressed
    };
    for whole in [
        "At first a new island is bare, but it does not stay empty for long.",
        "When the sun and the moon stand in a line, their effects add together.",
        "Each kind has a beak of a different length.",
        "In other places one plate sinks beneath its neighbour.",
        "A good warning cannot stop a volcano, but it can save lives.",
        "Ms Tran pointed out that any delay would put stock at risk.",
        "When you are eating breakfast, a student in Tokyo is getting ready for bed.",
    ] {
        assert_eq!(shortest(whole), whole);
    }
    assert_eq!(
        shortest("However, the crew (local volunteers) mended the sail, which was torn."),
        "The crew mended the sail."
    );
}

#[test]
fn a_title_does_not_stop_short_or_cut_a_name() {
    for (text, unwanted) in [
        ("The mayor asked the council to close the road.", &["to", "close", "road"][..]),
        ("The Florida Highway Patrol closed the road.", &["Florida", "Highway"]),
        ("The senate approved the rescue package.", &["rescue"]),
        ("The farm sells apples, pears, and plums.", &["and", "plums"]),
    ] {
        let compressor = Without(unwanted);
        let summarizer = Summarizer {
            compressor: Some(&compressor),
            style: Style::Sentence,
            ..Summarizer::quick()
        };
        assert_eq!(summarizer.titles(text).unwrap()[0].title, text.trim_end_matches('.'));
    }
}

#[test]
fn a_sentence_that_cannot_stand_alone_gives_way_to_a_phrase() {
    let summarizer = Summarizer {
        compressor: Some(&Without(&[])),
        style: Style::Sentence,
        ..Summarizer::quick()
    };
    let kind = |text| summarizer.titles(text).unwrap()[0].kind;
    assert_eq!(kind("Beavers build strong dams."), TitleKind::Sentence);
    for text in [
        "They build strong dams.",
        "These animals build strong dams.",
        "The campaign to save it was started by a pupil.",
        "Do beavers build strong dams?",
        "Strong dams on the river.",
        "“Listen to me. Goats climb tall trees. Believe me,” she cried.",
        "The hope faded when she saw the empty nest.",
        "Camels store water in their humps. That is a myth.",
        "Imagine a world with two suns. The nights are very short.",
    ] {
        assert_eq!(kind(text), TitleKind::Phrase, "{text}");
    }
}

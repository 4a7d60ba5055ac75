//! Tokens, tags, lemmas, inflection, chunks and clauses, with the embedded models.

mod any_text;

use edu_text_core::Document;
use edu_text_core::grammar::{
    Morphology, Parse, Penn, Relation, RelianceKind, Tagged, Tagger, inflect,
};
use proptest::prelude::*;

fn with_parse<T>(text: &str, read: impl FnOnce(&Tagged<'_>, &Parse<'_>) -> T) -> T {
    let document = Document::new(text).expect("the text is short");
    let tagged = document.tag();
    read(&tagged, &tagged.parse(0).expect("the text has a sentence"))
}

/// Something said of each token, joined by spaces.
fn each_token(text: &str, describe: impl Fn(&Tagged<'_>, usize) -> String) -> String {
    with_parse(text, |tagged, _| {
        (0..tagged.tokens().len()).map(|i| describe(tagged, i)).collect::<Vec<_>>().join(" ")
    })
}

fn tags(text: &str) -> String {
    each_token(text, |tagged, i| tagged.tokens()[i].upos().to_string())
}

#[test]
fn the_embedded_models_pass_the_checked_loaders() {
    let tagger = Tagger::from_bytes(Tagger::english().file().as_bytes()).unwrap();
    let morphology = Morphology::from_bytes(Morphology::english().file().as_bytes()).unwrap();
    for file in [tagger.file(), morphology.file()] {
        assert!(!file.card().unwrap().sources.is_empty());
    }
}

#[test]
fn tokens_are_cut_as_in_universal_dependencies() {
    for (text, expected) in [
        ("Ann's dog can't swim, and I cannot.", "Ann 's dog ca n't swim , and I can not ."),
        ("“A well-fed, non-stop e-mail!”", "“ A well - fed , non-stop e-mail ! ”"),
        (
            "Dr. Li paid $1,200.50 (3%) at 7:45pm...",
            "Dr. Li paid $ 1,200.50 ( 3 % ) at 7:45 pm ...",
        ),
        (
            "See <https://example.org/a-b>, and/or the U.S. map.",
            "See < https://example.org/a-b > , and / or the U.S. map .",
        ),
        ("1. The boys' 1990s hats, 2-3 each :)", "1. The boys ' 1990s hats , 2 - 3 each :)"),
    ] {
        assert_eq!(each_token(text, |tagged, i| tagged.word(i).into()), expected);
    }
}

#[test]
fn a_words_tag_depends_on_its_context() {
    assert_eq!(tags("We water the plants."), "PRON VERB DET NOUN PUNCT");
    assert_eq!(tags("She plants rice in water."), "PRON VERB NOUN ADP NOUN PUNCT");
    assert_eq!(tags("The zorps were glimping frabbishly."), "DET NOUN AUX VERB ADV PUNCT");
    assert_eq!(tags("“It’s Mia’s,” he said—twice."), tags("\"It's Mia's,\" he said--twice."));
    assert_eq!(tags("The gar\u{ad}den grew\r\nvery fast."), tags("The garden grew very fast."));
}

#[test]
fn lemmas_undo_inflection_and_keep_the_capitals_of_names() {
    let lemmas = |text| each_token(text, |tagged, i| tagged.lemma(i).into());
    assert_eq!(
        lemmas("The women saw me carrying bigger knives."),
        "the woman see I carry big knife ."
    );
    assert_eq!(
        lemmas("She's been to Paris, and he's an American."),
        "she have be to Paris , and he be a American ."
    );
    assert_eq!(lemmas("They won't buy DVDs."), "they will not buy DVD .");
}

#[test]
fn inflection_and_lemmas_are_each_others_inverse() {
    for (lemma, tag, word) in [
        ("be", Penn::Vbz, "is"),
        ("be", Penn::Vbn, "been"),
        ("have", Penn::Vbz, "has"),
        ("run", Penn::Vbn, "run"),
        ("can", Penn::Vbd, "canned"),
        ("write", Penn::Vbg, "writing"),
        ("prefer", Penn::Vbd, "preferred"),
        ("visit", Penn::Vbd, "visited"),
        ("wind", Penn::Vbd, "wound"),
        ("wake", Penn::Vbn, "woken"),
        ("work", Penn::Vbd, "worked"),
        ("mouse", Penn::Nns, "mice"),
        ("sheep", Penn::Nns, "sheep"),
        ("house", Penn::Nns, "houses"),
        ("happy", Penn::Jjs, "happiest"),
        ("good", Penn::Jjr, "better"),
        ("walk", Penn::Vb, "walk"),
        // Words that no table has.
        ("blorch", Penn::Nns, "blorches"),
        ("zibify", Penn::Vbd, "zibified"),
        ("snorgle", Penn::Vbg, "snorgling"),
    ] {
        assert_eq!(inflect(lemma, tag).as_deref(), Some(word));
        assert_eq!(Morphology::english().lemma(word, tag), lemma);
    }
    assert_eq!(inflect("DVD", Penn::Nns).as_deref(), Some("DVDs"));
    assert_eq!(inflect("mother-in-law", Penn::Nns).as_deref(), Some("mothers-in-law"));
    assert_eq!(inflect("beautiful", Penn::Jjs), None);
    assert_eq!(inflect("", Penn::Nns), None);
}

#[test]
fn clauses_have_their_subjects_and_main_verbs() {
    let clauses = |text| {
        with_parse(text, |tagged, parse| {
            let describe = |clause: edu_text_core::grammar::Clause| {
                let subject = clause.subject.map_or("-", |subject| tagged.text_of(subject.tokens));
                format!("{subject}|{}|{}", tagged.word(clause.verb), clause.is_finite)
            };
            parse.clauses().into_iter().map(describe).collect::<Vec<_>>()
        })
    };
    assert_eq!(
        clauses("The leaves of the tree have fallen."),
        ["The leaves of the tree|fallen|true"]
    );
    assert_eq!(
        clauses("Maya opened the box and smiled."),
        ["Maya|opened|true", "Maya|smiled|true"]
    );
    assert_eq!(
        clauses("We think that he wants to leave."),
        ["We|think|true", "he|wants|true", "-|leave|false"]
    );
    assert_eq!(clauses("A very tall tree."), [""; 0]);
}

#[test]
fn a_sentence_stands_alone_unless_it_leans_on_another() {
    use RelianceKind::{Connective, Incomplete, Pronoun, Reference};
    for (text, expected) in [
        ("Plants need light because they make their own food.", None),
        ("It is important to drink water.", None),
        ("There are eight planets.", None),
        ("Wash your hands before you eat.", None),
        ("Metals such as iron can rust.", None),
        ("Birds fly above the clouds.", None),
        ("However, the plan failed.", Some(Connective)),
        ("For example, bats can fly.", Some(Connective)),
        ("And the rain stopped.", Some(Connective)),
        ("She opened the door.", Some(Pronoun)),
        ("In winter they sleep.", Some(Pronoun)),
        ("This process takes years.", Some(Reference)),
        ("The results are in Table 2.", Some(Reference)),
        ("The map is shown below.", Some(Reference)),
        ("A short history of salt.", Some(Incomplete)),
        ("Because the road was closed.", Some(Incomplete)),
        ("The king said, \"Open the gate.", Some(Incomplete)),
    ] {
        assert_eq!(
            with_parse(text, |_, parse| parse.reliances().first().map(|r| r.kind)),
            expected,
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(any_text::seeded(150))]

    #[test]
    fn tokens_cover_the_text_and_trees_are_whole(text in any_text::texts()) {
        let document = Document::new(&text).unwrap();
        let tagged = document.tag();
        let mut end = 0;
        for (i, token) in tagged.tokens().iter().enumerate() {
            prop_assert!(!text[end..token.range().start].contains(|c: char| c.is_alphanumeric() || c.is_ascii_graphic()));
            prop_assert!(!tagged.word(i).is_empty() && !tagged.lemma(i).is_empty());
            end = token.range().end;
        }
        prop_assert!(!text[end..].contains(char::is_alphanumeric));

        for parse in (0..).map_while(|sentence| tagged.parse(sentence)) {
            prop_assert_eq!(parse.subtree(parse.root()), parse.tokens());
            prop_assert_eq!(parse.tokens().filter(|&i| parse.dependency(i).unwrap().relation == Relation::Root).count(), 1);
            for chunks in [parse.noun_chunks(), parse.verb_chunks()] {
                prop_assert!(chunks.iter().all(|chunk| chunk.tokens.contains(&chunk.head)));
                prop_assert!(chunks.windows(2).all(|pair| pair[0].tokens.end <= pair[1].tokens.start));
            }
            prop_assert!(parse.clauses().iter().all(|clause| clause.tokens.contains(&clause.head)));
            prop_assert!(parse.reliances().iter().all(|reliance| reliance.tokens.end <= parse.tokens().end));
        }
    }
}

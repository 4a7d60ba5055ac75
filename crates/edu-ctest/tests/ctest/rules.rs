use edu_ctest::{Designer, Error, Rules, TextLanguage, generate, generate_at};

use crate::{HARBOUR, gaps};

fn standard(text: &str, count: usize, rules: Rules) -> String {
    gaps(&Designer { gaps: count, rules, ..Designer::default() }.generate(text).expect("a test"))
}

#[test]
fn the_standard_test_halves_every_second_word_after_the_first_sentence() {
    let test = generate(HARBOUR).unwrap();
    assert!(gaps(&test).starts_with("bo|ats i|n da|rk th|eir ca|rry bo|xes t|he st|eps fr|om"));
    assert_eq!((test.gaps.len(), test.exercise.text()), (20, HARBOUR));
    assert_eq!((test.target, test.reached), (None, None));
}

#[test]
fn numbers_letters_abbreviations_and_names_are_skipped_and_not_counted() {
    let text = "We set out. Then Dr. Okafor and I drove a NATO truck 40 km to Paris, e.g. by night, with Mrs Webb \
        beside us. It was far.";
    assert_eq!(standard(text, 4, Rules::default()), "a|nd tr|uck b|y wi|th");
    assert_eq!(
        standard(text, 4, Rules { names: true, ..Rules::default() }),
        "Oka|for dr|ove t|o b|y"
    );
}

#[test]
fn possessives_lose_their_stem_and_contractions_and_compounds_are_skipped() {
    let text =
        "Look here. The farmer’s well-fed horse doesn't know it's going home today. That is all.";
    assert_eq!(standard(text, 3, Rules::default()), "far|mer kn|ow ho|me");
    assert_eq!(
        standard(text, 3, Rules { compounds: true, ..Rules::default() }),
        "far|mer ho|rse go|ing"
    );
}

#[test]
fn words_unfit_for_children_are_not_gaps() {
    let text = "He was rude. The moron left the room quickly. We stayed.";
    assert_eq!(standard(text, 2, Rules::default()), "le|ft ro|om");
    assert_eq!(standard(text, 2, Rules::STUDY), "mo|ron t|he");
}

#[test]
fn the_way_a_text_was_saved_does_not_move_the_gaps() {
    let clean = generate_at(HARBOUR, 0.4).unwrap();
    let wrapped: String = (HARBOUR.split(' ').zip(1..))
        .flat_map(|(word, at)| [word, if at % 12 == 0 { "\r\n" } else { " " }])
        .collect();
    for text in [format!("\u{feff}{wrapped}"), HARBOUR.replace(". ", ".  ")] {
        assert_eq!(gaps(&generate_at(&text, 0.4).unwrap()), gaps(&clean));
    }
    let standard = gaps(&generate(HARBOUR).unwrap());
    assert_eq!(gaps(&generate(&format!("Morning\n\n{HARBOUR}")).unwrap()), standard);
    assert_eq!(gaps(&generate(&HARBOUR.to_uppercase()).unwrap()), standard.to_uppercase());
}

#[test]
fn other_languages_are_built_and_not_rated() {
    let cases = [
        (
            TextLanguage::German,
            "Der Tag ist schön. Frau Lindner kauft z. B. frische Brötchen und süße Äpfel auf der Straße in Berlin ein. Sie ist zufrieden.",
            "ka|uft Bröt|chen sü|ße a|uf Str|aße e|in",
        ),
        (
            TextLanguage::French,
            "Le jour est beau. Toute l'anne\u{301}e, M. Dupont et les élèves d'Amiens préparent aujourd'hui une fête pour l’école du quartier. Ils sont contents.",
            "an|ne\u{301}e l|es prép|arent fê|te éc|ole quar|tier",
        ),
        (
            TextLanguage::Spanish,
            "El día es muy bonito. Los niños y la Sra. Núñez van también hacia el río con sus pequeños perros blancos. ¿Vienes con ellos?",
            "ni|ños v|an ha|cia r|ío s|us per|ros",
        ),
        (
            TextLanguage::Italian,
            "Il giorno è molto bello. Anche il dott. Neri beve l’acqua della fontana che sta nell'orto di casa sua ogni sera. Non piove più.",
            "i|l ac|qua fon|tana s|ta d|i s|ua",
        ),
        (
            TextLanguage::Portuguese,
            "O dia não está frio. Os meninos e a Sra. Lima vão com seus cães ao rio para ver uma canoa nova. Eles são felizes.",
            "men|inos c|om cã|es r|io v|er ca|noa",
        ),
        (
            TextLanguage::Dutch,
            "Het is een mooie dag. De kinderen van mevr. Smit lopen met hun hond naar het bos bij de rivier. Ze zijn blij.",
            "kind|eren lo|pen h|un na|ar b|os d|e",
        ),
    ];
    for (language, text, expected) in cases {
        let designer = Designer { gaps: 6, ..Designer::default() };
        let test = designer.generate(text).unwrap();
        assert_eq!((test.language, gaps(&test).as_str()), (language, expected));
        assert!(test.difficulty.is_none() && test.gaps.iter().all(|gap| gap.difficulty.is_none()));
        let aimed = Designer { difficulty: Some(0.3), ..designer }.generate(text);
        assert!(matches!(aimed, Err(Error::UnknownLanguage(_))));
    }
}

#[test]
fn a_short_text_says_how_short_it_is() {
    let error = generate("One more thing. Only four words here. The end.").unwrap_err();
    assert!(matches!(error, Error::TooShort { gaps: 20, found: 4 }), "{error}");
    assert!(matches!(generate(""), Err(Error::TooShort { found: 0, .. })));
}

#[test]
fn a_long_text_is_cut_where_it_no_longer_bears_on_the_gaps() {
    let book = HARBOUR.repeat(20);
    let test = generate_at(&book, 0.3).unwrap();
    assert!(test.passage.end < 3 * HARBOUR.len() && test.exercise.text().ends_with('.'));
    let placements: Vec<_> = test.gaps.iter().map(|gap| gap.placement.clone()).collect();
    let alone = Designer::default().predict(test.exercise.text(), &placements).unwrap();
    assert!((alone.difficulty.unwrap() - test.difficulty.unwrap()).abs() < 1e-6);
}

#[test]
fn a_whole_wrong_word_is_not_joined_to_the_hint() {
    let gap = edu_ctest::Placement { range: 4..9, hint: 2 };
    let test = Designer::default().predict("The boats came home at dawn.", &[gap]).unwrap();
    let given =
        |typed| edu_ctest::Marker::default().mark(&test, &[typed]).unwrap().gaps.remove(0).given;
    let typed = ["ships", "big ones", "xes", "qq"];
    assert_eq!(typed.map(given), ["ships", "big ones", "boxes", "boqq"]);
}

#[test]
fn the_other_national_spelling_is_right_and_another_word_is_not() {
    let earns = |pair: &str| {
        let (answer, typed) = pair.split_once(' ').unwrap();
        let gap = edu_ctest::Placement { range: 15..15 + answer.len(), hint: 2 };
        let text = format!("We talked of a {answer} that was in the book.");
        let test = Designer::default().predict(&text, &[gap]).unwrap();
        edu_ctest::Marker::default().mark(&test, &[typed]).unwrap().correct == 1
    };
    for pair in ["colour lor", "center centre", "realised realized", "traveler traveller"] {
        assert!(earns(pair), "{pair}");
    }
    for pair in ["four for", "pouring poring", "prize prise", "filled filed", "contour contor"] {
        assert!(!earns(pair), "{pair}");
    }
}

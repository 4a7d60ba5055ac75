//! Words, sentences, syllables and detection, on text as people type it.

use edu_text_core::{Abbreviation, Document, Language, Totals, WordFlags, split_sentences};
use edu_text_languages::{Detected, LanguagePack, detect};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn pack(code: &str) -> &'static LanguagePack {
    LanguagePack::named(code).expect("it is built in")
}

fn document<'t>(code: &str, text: &'t str) -> Document<'t> {
    Document::with_language(text, pack(code)).expect("the text is short")
}

#[test]
fn sentences_end_where_a_reader_ends_them() {
    for (code, marked) in [
        (
            "de",
            "Am 3. Oktober ist z. B. frei.|Er wurde 3.|Danach ging er.|Das war 1999.|Kinder kamen.",
        ),
        ("de", "„Komm her!“, rief sie.|»Warum?« fragte er.|Im 19. Jh. lebte Ludwig II. in Bayern."),
        ("de", "Es kostet 3 Mio. Euro, d. h. zu viel.|Es waren 5 Mio.|Das reichte."),
        (
            "es",
            "—¿Vienes? —preguntó la Sra. Díaz.|¡Claro!|Vive en EE. UU. desde 2001.|Mira la pág. 4.",
        ),
        ("es", "Mira la pa\u{301}g. 4 del libro.|E\u{301}l lo sabe."),
        (
            "fr",
            "«\u{a0}Viens\u{a0}!\u{a0}» dit-il.|« Où ? »|M. Le Gall mesure 2 m.|Il sourit\u{202f}!|Fin.",
        ),
        ("fr", "Il lit l’art. L. 121-1 du code.|Il a fini."),
        ("it", "Il dott. Neri cita l’art. 5 della legge.|«Vieni?» chiese.|Poi uscì."),
        ("pt", "A Dra. Lima mora na Av. Paulista.|— Bom dia! — disse ela.|Saiu."),
        ("nl", "Dhr. De Wit komt o.a. vandaag.|’s Avonds leest hij.|,,Mooi'', zegt hij."),
    ] {
        let text = marked.replace('|', " ");
        let found = split_sentences(&text, pack(code)).into_iter().map(|it| &text[it]);
        assert_eq!(found.collect::<Vec<_>>().join("|"), marked);
    }
}

#[test]
fn syllables_are_those_that_are_said() {
    for (code, words) in [
        (
            "de",
            "aber:2 haben:2 Straße:2 STRASSE:2 Ba\u{308}ume:2 Theater:3 Schneckenhausfenster:5 U-Bahn:2",
        ),
        ("de", "21:4 1984:8 3,5:4 geht’s:1"),
        ("es", "país:2 ciudad:2 poeta:3 día:2 mayoría:4 pingüino:3 murciélago:4 2.500:5 1º:3"),
        (
            "fr",
            "table:1 parlent:1 parent:2 l’école:2 qu'il:1 jusqu’à:2 a-t-il:2 cœur:1 crier:2 80:3",
        ),
        ("fr", "aujourd’hui:3 c’est-à-dire:3 e\u{301}te\u{301}:2 chantonnaient:3"),
        ("it", "aiuto:3 paese:3 dell’acqua:3 un'idea:4 città:2 piede:2 28:3"),
        (
            "pt",
            "coração:3 saúde:3 mãe:1 disse-lhe:3 água:2 voar:2 criança:3 história:3 raiz:2 rio:2 moinho:3 quatro:2",
        ),
        ("nl", "ijs:1 auto’s:2 ideeën:3 leeuw:1 België:3 kabouterhuisdeur:5"),
    ] {
        for (word, count) in words.split(' ').filter_map(|it| it.split_once(':')) {
            let document = document(code, word);
            let found: Vec<_> =
                document.words().iter().map(|it| it.syllables().to_string()).collect();
            assert_eq!(found, [count], "{word}");
        }
    }
}

#[test]
fn names_are_told_from_other_words_with_capitals() {
    for (code, text, names) in [
        ("de", "Hunde mögen den Wald, sagt Frau Koch zu Andiswa in Berlin.", "Koch Andiswa Berlin"),
        ("de", "Im August fehlt das Xanthophyll.", ""),
        ("fr", "L’écureuil vit dans l’Oregon. Il dit : « Regarde bien. »", "l’Oregon"),
        ("it", "LE PIANTE VIVONO CON LA FOTOSINTESI A PISA.", "PISA"),
        ("es", "Ella dijo a Marta: ¿Quieres pan?", "Marta"),
    ] {
        let document = document(code, text);
        let found = document.words().iter().filter(|it| it.is_name()).map(|it| &text[it.range()]);
        assert_eq!(found.collect::<Vec<_>>().join(" "), names);
    }
}

#[test]
fn an_unlisted_word_has_the_facts_of_its_parts() {
    let entry = |code, word| document(code, word).words()[0].entry();
    let age = |code, word| entry(code, word).age_of_acquisition().unwrap_or(f32::MAX);
    assert!(!entry("de", "Katzenschaukel").is_listed() && age("de", "Katzenschaukel") < 7.0);
    assert!(age("de", "Verwaltungsgerichtsreform") > 9.0);
    for (code, word) in [
        ("es", "tortuguitas"),
        ("es", "lavarnos"),
        ("de", "aufgeräumt"),
        ("nl", "gespeeld"),
        ("fr", "nageons"),
    ] {
        assert!(age(code, word) < 7.0, "{word}");
    }
    assert_eq!(entry("fr", "L’eau").fingerprint(), entry("fr", "eau").fingerprint());
    assert!(entry("it", "dell'altro").is(WordFlags::FUNCTION));
}

#[test]
fn forms_of_a_word_share_a_stem() {
    for (code, text) in [("de", "Häuser Haus"), ("fr", "l’arbre arbres"), ("es", "niñas niño")]
    {
        let document = document(code, text);
        assert_eq!(document.stem(&document.words()[0]), document.stem(&document.words()[1]));
    }
}

#[test]
fn a_familiar_term_is_found_with_the_endings_of_its_language() {
    for (code, term, text) in
        [("de", "Chloroplast", "Chloroplasten"), ("fr", "adsorber", "l’adsorbent")]
    {
        let terms = pack(code).familiar_terms(term).unwrap();
        assert!(document(code, text).with_familiar(&terms).words()[0].is_name(), "{text}");
    }
}

#[test]
fn an_abbreviation_can_be_added() {
    let text = "Das sagt Reg. Rat Moser.";
    let german = pack("de-AT").clone().with_abbreviation("Reg.", Abbreviation::Leading);
    assert_eq!([pack("de"), &german].map(|it| split_sentences(text, it).len()), [2, 1]);
}

#[test]
fn each_language_is_detected_and_reads_only_its_own_text() {
    let texts = [
        ("de", "Der Hund liegt im Garten und schläft."),
        ("es", "El perro duerme en la cocina y los niños juegan."),
        ("fr", "Le chien dort dans la cuisine."),
        ("it", "Il cane dorme nella cucina e i bambini giocano."),
        ("pt", "O cão dorme na cozinha e as crianças brincam."),
        ("nl", "De hond ligt in de tuin te slapen."),
        ("en", "The dog is asleep in the garden."),
    ];
    for (code, text) in texts {
        for typed in [text.into(), text.to_uppercase(), format!("{text}\n\n").repeat(500)] {
            assert_eq!(detect(&typed).language().map(Language::code), Some(code), "{typed:.60}");
        }
        for pack in LanguagePack::all() {
            let is_read = document(pack.code(), text).check_language().is_ok();
            assert_eq!(is_read, pack.code() == code, "{text} as {pack:?}");
        }
    }
    let catalan = "Ahir al vespre vam anar a passejar amb els nens per la vora del riu. Feia molt \
        de fred, però ningú no volia tornar a casa abans de veure els ànecs.";
    assert!(matches!(detect(catalan), Detected::Other("Catalan")));
    assert!(matches!(detect("12 34"), Detected::Unknown));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_analysed_alike_by_both_counters(
        pieces in prop::collection::vec(
            "[a-zäßéœİ]{1,9}|[A-ZÉ]|[0-9]{1,14}|haus|l|ent|[.,!?'’«»¿„%\u{301}\u{a0}\n-]| |\\. |\\PC",
            0..40,
        ),
    ) {
        let text = pieces.concat();
        detect(&text);
        for pack in LanguagePack::all() {
            let document = document(pack.code(), &text);
            prop_assert!(document.sentences().iter().all(|it| text.get(it.range()).is_some()));
            prop_assert!(document.words().iter().all(|word| word.syllables() > 0));
            prop_assert_eq!(Totals::count(&text, pack)?.0, Totals::of(&document));
        }
    }
}

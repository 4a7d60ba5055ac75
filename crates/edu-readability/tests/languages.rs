//! Grades, formulas, checks and training in the other languages.

use edu_readability::check::{Kind, Target};
use edu_readability::languages::{self, Counts, LanguagePack};
use edu_readability::{
    AcquisitionTrainer, Document, Error, Formula, GradeModel, GradeTrainer, LabelledText,
    ReadabilityModel, UnigramTrainer, Unreadable, assess_with, word_profile_in,
};
use edu_text_core::model::Card;

/// A first reader and an official notice in each language.
const TEXTS: [(&str, &str, &str); 6] = [
    (
        "de",
        "Der Igel schläft im Laub. Pia sieht ihn. Sie ist ganz leise.",
        "Die Inanspruchnahme der Ermäßigung setzt voraus, dass der Antragsteller seine \
         Bedürftigkeit gegenüber der zuständigen Behörde fristgerecht nachweist.",
    ),
    (
        "es",
        "El gato duerme al sol. Ana le da leche. ¡Qué rica está!",
        "La concesión de la subvención queda supeditada a que el solicitante acredite \
         fehacientemente su situación económica ante el órgano competente.",
    ),
    (
        "fr",
        "L’ours a faim. Il cherche du miel. Les abeilles sont fâchées !",
        "L’octroi de la subvention est subordonné à la justification, par le demandeur, de sa \
         situation pécuniaire auprès de l’autorité administrative compétente.",
    ),
    (
        "it",
        "Il gatto dorme al sole. Anna gli dà il latte. Che buono!",
        "L’erogazione del contributo è subordinata alla presentazione, da parte del richiedente, \
         di idonea documentazione comprovante la situazione reddituale.",
    ),
    (
        "pt",
        "O gato dorme ao sol. A menina dá leite para ele. Que bom!",
        "A concessão do subsídio fica condicionada à comprovação, pelo requerente, da sua \
         hipossuficiência econômica perante a autoridade administrativa competente.",
    ),
    (
        "nl",
        "De poes slaapt in de zon. Tim geeft haar melk. Dat is lekker!",
        "De toekenning van de tegemoetkoming is afhankelijk van de voorwaarde dat de aanvrager zijn \
         draagkracht tijdig aannemelijk maakt bij het bevoegde bestuursorgaan.",
    ),
];

fn pack(code: &str) -> &'static LanguagePack {
    LanguagePack::named(code).expect("it is built in")
}

#[test]
fn a_first_reader_is_easy_and_a_notice_is_hard() -> Result<(), Error> {
    for (code, easy, hard) in TEXTS {
        let [easy, twice, hard] =
            [easy, &format!("{easy} {easy}"), hard].map(|text| languages::assess(text, pack(code)));
        let (easy, twice, hard) = (easy?, twice?, hard?);
        assert!(easy.grade < 2.5 && hard.grade > 11.0, "{code}: {} {}", easy.grade, hard.grade);
        assert!((easy.grade - twice.grade).abs() < 1e-9);
        assert!(hard.grade - hard.interval[0] > 3.0, "{code}: {:?}", hard.interval);
        assert_eq!((&*hard.language, hard.cefr), (code, None));
    }
    Ok(())
}

#[test]
fn each_formula_follows_its_definition() -> Result<(), Error> {
    let text = "Der Igel frisst Regenwürmer. Er schläft am Nachmittag.";
    let counts = Counts::of(&Document::with_language(text, pack("de"))?);
    let (w, s, l, ms, iw, es) = (4.0, 14.0 / 8.0, 45.0 / 8.0, 25.0, 37.5, 62.5);
    for (code, name, expected) in [
        ("de", "amstad", 180.0 - w - 58.5 * s),
        (
            "de",
            "wiener_sachtextformel_1",
            0.1935 * ms + 0.1672 * w + 0.1297 * iw - 0.0327 * es - 0.875,
        ),
        ("de", "wiener_sachtextformel_2", 0.2007 * ms + 0.1682 * w + 0.1373 * iw - 2.779),
        ("de", "wiener_sachtextformel_3", 0.2963 * ms + 0.1905 * w - 1.1144),
        ("de", "wiener_sachtextformel_4", 0.2744 * ms + 0.2656 * w - 1.693),
        ("de", "lix", w + iw),
        ("nl", "rix", 1.5),
        ("es", "fernandez_huerta", 206.84 - 60.0 * s - 1.02 * w),
        ("es", "szigriszt_pazos", 206.835 - 62.3 * s - w),
        ("es", "gutierrez_polini", 95.2 - 9.7 * l - 0.35 * w),
        ("es", "crawford", 4.9 * s - 20.5 / w - 3.407),
        ("fr", "kandel_moles", 207.0 - 1.015 * w - 73.6 * s),
        ("it", "gulpease", 89.0 + 300.0 / w - 10.0 * l),
        ("it", "flesch_vacca", 206.0 - 65.0 * s - w),
        ("it", "franchina_vacca", 217.0 - 60.0 * s - 1.3 * w),
        ("pt", "flesch_martins", 248.835 - 1.015 * w - 84.6 * s),
        ("nl", "flesch_douma", 206.84 - 77.0 * s - 0.93 * w),
        ("nl", "leesindex_a", 195.0 - 66.7 * s - 2.0 * w),
    ] {
        let found = languages::Formulas::of(&counts, pack(code)).get(name);
        assert!(found.is_some_and(|it: f64| (it - expected).abs() < 1e-9), "{name}: {found:?}");
    }
    Ok(())
}

#[test]
fn models_and_formulas_keep_to_their_language() -> Result<(), Error> {
    let (text, german) = (TEXTS[0].1, pack("de"));
    let (document, model) =
        (Document::with_language(text, german)?, GradeModel::for_language(german)?);
    let wrong = |model: &str, text| Some(Error::WrongLanguage { model: model.into(), text });
    assert_eq!(languages::assess_with(&document, GradeModel::english()).err(), wrong("en", "de"));
    assert_eq!(assess_with(&Document::new("The dog is asleep.")?, model).err(), wrong("de", "en"));
    assert_eq!(assess_with(&document, model), Err(Error::EnglishFormulas("German")));
    assert!(Formula::count_for(Formula::ALL, text, german).is_err());

    assert_eq!(edu_readability::assess(text), Err(Error::Unreadable(Unreadable::OtherLanguage)));
    let refusal = languages::assess(text, pack("fr")).unwrap_err();
    assert!(refusal.to_string().starts_with("there is no French to grade"));
    Ok(())
}

#[test]
fn a_trained_model_keeps_its_language_when_saved() -> Result<(), Box<dyn std::error::Error>> {
    let ((_, easy, hard), italian, card) = (TEXTS[3], pack("it"), Card::default());
    let texts = [(easy, 1.0), (hard, 5.0)].repeat(6);
    let texts = Vec::from_iter(texts.into_iter().map(|(text, it)| LabelledText::new(text, it)));
    let grade = GradeTrainer::new().with_texts(&texts).with_language(italian).train(&card)?;
    let grade = GradeModel::from_bytes(grade.file().as_bytes().to_vec())?;
    let unigram = UnigramTrainer::new(&texts).with_language(italian).train(&card)?;
    let words = AcquisitionTrainer::new(&texts).with_language(italian).train(&card)?;
    assert_eq!([grade.language(), unigram.language(), words.language()], ["it"; 3]);

    for model in [&grade as &dyn ReadabilityModel, &unigram, &words] {
        let level = |text| languages::assess_with(&Document::with_language(text, italian)?, model);
        assert!(level(easy)?.grade + 1.0 < level(hard)?.grade);
        assert!(assess_with(&Document::new("The dog is asleep.")?, model).is_err());
    }
    Ok(())
}

#[test]
fn a_check_finds_hard_words_and_suggests_nothing() -> Result<(), Error> {
    for (code, easy, hard) in TEXTS {
        assert_eq!(languages::check(easy, pack(code), Target::Grade(3.0))?.findings, []);
        let report = languages::check(hard, pack(code), Target::Grade(4.0))?;
        assert!(!report.passed && report.findings.iter().any(|it| it.kind == Kind::HardWord));
        assert!(report.findings.iter().all(|it| it.suggestions.is_empty() && it.splits.is_empty()));
    }
    Ok(())
}

#[test]
fn words_are_listed_as_a_teacher_writes_them() -> Result<(), Error> {
    let to_learn = |code, text| {
        let words = languages::explain(text, pack(code), 3.0)?.words_to_learn;
        Ok::<_, Error>(Vec::from_iter(words.into_iter().map(|it| it.word)))
    };
    assert_eq!(to_learn("de", "Das Blatt hat Chlorophyll, du Arschloch.")?, ["Chlorophyll"]);
    assert_eq!(
        to_learn("fr", "Il parle de l’hypoténuse. Une hypoténuse est longue.")?,
        ["hypoténuse"]
    );

    let profile = word_profile_in(&Document::with_language("L’eau est une eau.", pack("fr"))?)?;
    assert_eq!(
        (&*profile.levels[0].words[0].word, profile.levels[0].words[0].ranges.len()),
        ("eau", 2)
    );
    Ok(())
}

#[test]
fn german_that_is_typed_without_umlauts_keeps_its_grade() -> Result<(), Error> {
    let text = "Die Mäuse hören fünf Löwen. Der Käfer läuft über die Brücke zurück.";
    let typed = text.replace('ä', "ae").replace('ö', "oe").replace('ü', "ue");
    let [text, typed] = [text, &typed].map(|text| languages::assess(text, pack("de")));
    let (text, typed) = (text?, typed?);
    assert_eq!(typed.counts.syllables, text.counts.syllables);
    assert!((typed.grade - text.grade).abs() < 0.5, "{} {}", typed.grade, text.grade);
    Ok(())
}

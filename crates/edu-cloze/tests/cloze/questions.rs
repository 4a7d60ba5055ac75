use std::collections::HashSet;

use edu_cloze::{Error, Question, QuestionFormat, QuestionKind, Questioner, Verdict, quiz};
use edu_text_core::Document;

use crate::quick_models;

const OTTERS: &str = "# Sea Otters\n\n\
    Sea otters live in the cold waters of the North Pacific. They stay warm by trapping air in \
    their dense fur. Otters use stones to crack the shells of clams and crabs.\n\n\
    In the 1800s, hunters killed most of the otters for their fur. Soon the kelp forests vanished \
    because sea urchins ate their roots. Kelp is a giant seaweed that shelters many kinds of fish.\n\n\
    Today about 3,000 otters live along the coast of California.";

fn quick() -> Questioner<'static> {
    Questioner { count: Some(20), models: quick_models(), ..Questioner::default() }
}

fn lines(text: &str) -> Vec<String> {
    quick()
        .generate(text)
        .expect("it is English")
        .into_iter()
        .map(|question| question.text)
        .collect()
}

/// Checks lines of the form "text | a question and its answer".
fn check(cases: &str) {
    let cases = cases.lines().filter_map(|line| line.trim().split_once(" | "));
    let found = cases.map(|(text, line)| (lines(text), line));
    let missed: Vec<_> = found.filter(|(found, line)| !found.iter().any(|it| it == line)).collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn each_pattern_words_its_question() {
    check(
        "The match was stopped because the pitch was flooded. | Why was the match stopped? because the pitch was flooded
        There was no fire brigade, so people used leather buckets. | Why did people use leather buckets? there was no fire brigade
        Penguins can't fly because their wings are too short. | Why can't penguins fly? because their wings are too short
        Citizens gathered on a hillside to debate new laws. | Why did citizens gather on a hillside? to debate new laws
        Crickets make their song by rubbing their wings together. | How do crickets make their song? by rubbing their wings together
        When prices rise, households lose purchasing power. | What happens when prices rise? households lose purchasing power
        In 1889, the tower was opened to the public. | When was the tower opened to the public? in 1889
        I am saving money because my sister needs a bike. | Why is the writer saving money? because their sister needs a bike
        In Hawaii, the lava is runny, so gases escape easily. | Why do gases escape easily in Hawaii? the lava is runny
        Tom scored a goal. He beat the keeper by chipping the ball. | How did Tom beat the keeper? by chipping the ball
        I get up at six o'clock. | What time does the writer get up? at six o'clock
        The two leaders signed the treaty in Paris. | Where did the two leaders sign the treaty? in Paris
        An adult spider has eight legs. | How many legs does an adult spider have? eight
        There are eight planets in the solar system. | How many planets are there in the solar system? eight
        The journey takes twenty minutes. | How long does the journey take? twenty minutes
        The new pool will cost £12 million. | How much will the new pool cost? £12 million
        Mary Anning found the skeleton of a sea reptile. | Who found the skeleton of a sea reptile? Mary Anning
        The houses were made of wood. | What were the houses made of? wood
        A glacier is a slow river of ice. | What is a glacier? a slow river of ice
        A general fall in prices is called deflation. | What is a general fall in prices called? deflation
        Some residents fear that the road will destroy a meadow. | What do some residents fear? that the road will destroy a meadow",
    );
}

#[test]
fn a_question_names_what_a_pronoun_stood_for() {
    check(
        "Mars is a cold planet. It looks red because its soil is full of rust. | Why does Mars look red? because its soil is full of rust
        Nora lived with her grandfather. He climbed ninety steps every evening. | How many steps did Nora’s grandfather climb every evening? ninety",
    );
}

#[test]
fn what_the_text_does_not_plainly_state_is_not_asked() {
    for text in [
        "The town did not build the bridge in 1932.",
        "Did the town build the bridge in 1932?",
        "“The town built the bridge in 1932,” he lied.",
        "They built the bridge in 1932.",
        "This happened in 1932 because the river flooded.",
        "The town built a bridge in 1932. The town built a bridge in 1950.",
        "Jordan exports salt.",
    ] {
        let asked = quick().generate(text).unwrap();
        let is_safe =
            |it: &Question| it.kind == QuestionKind::What && !it.answer.contains("Jordan");
        assert!(asked.iter().all(is_safe), "{text}: {asked:?}");
    }
}

#[test]
fn what_only_looks_like_an_answer_is_not_asked_for() {
    for (text, word) in [
        ("The wheels crushed the fruit so that the air was sweet.", "Why"),
        ("Campbell must have moved, because a guard turned his head.", "Why"),
        ("Mary went on to make many discoveries.", "Why"),
        ("In 1797 Shortland found and named the Hunter River.", "Shortland find?"),
        ("The stock is estimated at $20,000.", "time"),
        ("A wolf chased Ayanda, so she climbed a tree.", "wolf climb"),
        (
            "Dad fills the tub. Biscuit does not like baths, so he crawls behind the sofa.",
            "Dad crawl",
        ),
        ("He polished the glass. It was a lonely job.", "refer"),
    ] {
        let found = lines(text);
        assert!(found.iter().all(|line| !line.contains(word)), "{found:?}");
    }
    let counted = lines("There are over 5,300 known minerals on the planet.");
    assert!(counted[0].ends_with("? over 5,300"), "{counted:?}");
}

#[test]
fn a_text_gets_several_kinds_with_their_evidence() {
    let questions = quick().generate(OTTERS).unwrap();
    assert!(
        questions.iter().map(|it| it.kind).collect::<HashSet<_>>().len() >= 5,
        "{questions:#?}"
    );
    for question in questions.iter().filter(|it| it.kind != QuestionKind::Meaning) {
        let source = &OTTERS[question.source.clone()];
        assert!(source.eq_ignore_ascii_case(&question.answer));
        assert!(OTTERS[question.evidence.clone()].contains(source));
        assert!(question.options.is_empty() || question.options.contains(&question.answer));
        assert!(questions.iter().all(|other| !other.question.contains(source)));
    }
    assert_eq!(Questioner { count: Some(2), ..quick() }.generate(OTTERS).unwrap().len(), 2);
    assert_eq!(lines(&OTTERS.replace('\n', "\r\n").replace(" the ", "\r\nthe ")), lines(OTTERS));
}

#[test]
fn the_format_decides_on_options_and_open_answers_are_never_marked_wrong_unread() {
    let ask = |format| Questioner { format, ..quick() }.generate(OTTERS).unwrap();
    let (choices, open) = (ask(QuestionFormat::Choice), ask(QuestionFormat::Open));
    assert!(choices.len() >= 2 && choices.iter().all(|it| it.options.len() >= 3));
    assert!(open.len() >= 5 && open.iter().all(|it| it.options.is_empty()));

    let exercise = quiz(&open).unwrap();
    let mut answers: Vec<_> = open.iter().map(|it| it.answer.as_str()).collect();
    assert_eq!(exercise.mark(&answers).unwrap().correct, open.len());
    assert!(answers.iter().all(|answer| !exercise.worksheet().contains(answer)));
    answers[0] = "in a chilly sea";
    let report = edu_cloze::Marker::default().mark(&exercise, &answers).unwrap();
    assert_eq!(report.gaps[0].verdict, Verdict::ToCheck);
}

#[test]
fn wrong_numbers_are_written_alike_and_are_never_true_too() {
    let options = |text: &str| {
        let found =
            Questioner { format: QuestionFormat::Choice, ..quick() }.generate(text).unwrap();
        Vec::from_iter(found.into_iter().flat_map(|question| question.options))
    };
    let counts = options("About 3,000 otters live along the coast.");
    assert!(counts.len() == 4 && counts.is_sorted(), "{counts:?}");
    assert!(
        counts.iter().all(|it| it.starts_with("about ") && it.contains(',') && it.ends_with("00"))
    );
    assert_eq!(options("The zoo keeps more than 300 animals."), [""; 0]);
    let years = options("The museum opened a new gallery in 2019.");
    assert!(years.len() == 4 && years.iter().all(|it| it.as_str() <= "in 2020"), "{years:?}");
}

#[test]
fn the_encoder_gives_meanings_and_referents() {
    let models = edu_cloze::Models { gaps: edu_lm::MaskedModel::english(), ..quick_models() };
    let ask = |text: &str| Questioner { models, ..quick() }.generate(text).unwrap();
    let meaning = ask("When the dog barked, the timid rabbit hid.").pop().unwrap();
    assert_eq!(meaning.text, "In the text, what does “timid” mean? shy and easily scared");
    assert_eq!(meaning.options.len(), 4);

    let found = ask("We liked the bitter speech. Tom never delivered it.");
    let reference = found.iter().find(|it| it.kind == QuestionKind::Reference).unwrap();
    assert!(reference.answer.ends_with("speech"), "{reference:?}");
}

#[test]
fn cue_words_give_questions_where_the_parse_gives_none() {
    check(
        "The old streets were so narrow that a wagon could hardly pass. | “The old streets were so narrow…” What was the result? a wagon could hardly pass
        The old king could not sleep, for his crown had been stolen. | “The old king could not sleep.” What reason is given for this? his crown had been stolen
        Erosion refers to the wearing away of rock. | What is meant by “erosion”? the wearing away of rock
        Tiny living things that cause disease are known as pathogens. | What are pathogens? tiny living things that cause disease",
    );
}

#[test]
fn a_story_in_the_first_person_has_a_narrator() {
    check(
        "I walked to the village because I needed fresh bread. | Why did the narrator walk to the village? because they needed fresh bread",
    );
}

#[test]
fn questions_can_be_kept_to_some_sentences() {
    let document = Document::new(OTTERS).unwrap();
    let questions = quick().generate_among(&document, &[5]).unwrap();
    assert!(questions.iter().any(|it| it.question == "Why did the kelp forests vanish?"));
    assert!(questions.iter().all(|it| it.evidence == document.sentences()[5].range()));
}

#[test]
fn bad_settings_and_texts_are_errors() {
    for questioner in
        [Questioner { count: Some(0), ..quick() }, Questioner { grade: Some(f32::NAN), ..quick() }]
    {
        assert!(matches!(questioner.generate(OTTERS), Err(Error::OutOfRange(_))));
    }
    assert!(matches!(quick().generate(" "), Err(Error::Unreadable(_))));
}

#[test]
fn the_judge_lets_through_questions_on_how_statements_are_linked() -> Result<(), Error> {
    for (text, wanted) in [
        (
            "Tree roots grip the soil on steep slopes, preventing landslides after heavy rain.",
            "What is the result? it prevents landslides after heavy rain",
        ),
        (
            "Thick fur traps a layer of air next to the skin. This keeps the otter warm in icy water.",
            "What is the result? it keeps the otter warm in icy water",
        ),
        (
            "If the soil dries out completely, the young roots stop growing.",
            "dries out completely? the young roots stop growing",
        ),
    ] {
        let asked = edu_cloze::questions(text)?;
        assert!(asked.iter().any(|it| it.text.ends_with(wanted)), "{asked:#?}");
    }
    Ok(())
}

#[test]
fn a_range_is_no_number_and_a_later_clause_keeps_its_own_reason() {
    assert!(
        lines("A healthy hen lays four or five eggs.").iter().all(|it| !it.contains("How many"))
    );
    let asked =
        lines("The sand holds little water, and because the wind is dry, few plants grow there.");
    assert!(asked.iter().all(|it| !it.contains("holds little water.”")), "{asked:?}");
}

#[test]
fn no_question_quotes_a_statement_cut_short_or_mixes_its_tenses() -> Result<(), Error> {
    for (text, wrong) in [
        (
            "She chose the old mare for the long journey, chiefly because it never bolted.",
            "chiefly.”",
        ),
        ("The keepers ran large fans all night in an effort to cool the animals.", "effort.”"),
        ("Half of the marks lay within one standard deviation of the mean.", "“deviation”"),
        ("A heat pump warms a large house, but it does so by cooling the garden air.", "does so.”"),
        (
            "When the gate is opened, the sheep spread over the hill, because the grass is better there.",
            "Why did",
        ),
    ] {
        let asked = Questioner { count: Some(20), ..Questioner::default() }.generate(text)?;
        assert!(asked.iter().all(|it| !it.question.contains(wrong)), "{asked:#?}");
    }
    Ok(())
}

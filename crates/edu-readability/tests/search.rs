//! Profiles, users' levels, re-ranking and snippets.

mod texts;

use edu_readability::search::{
    Click, ClickLog, ExpertiseModel, Features, Hit, Level, Profile, Query, Reranker, Snippet,
    UserLevel, rerank,
};
use edu_readability::{Document, GradeModel, assess};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn level(grade: f64) -> Level {
    Level::new(grade, 4.0).expect("a grade")
}

/// A log of clicks, each a time and a page's grade.
fn log(clicks: &[(f64, f64)]) -> ClickLog {
    ClickLog::new(clicks.iter().map(|&(time, grade)| Click::new(time, level(grade))))
        .expect("a log")
}

fn stays_on(grades: &[f64]) -> UserLevel {
    log(&Vec::from_iter((0..).zip(grades).map(|(i, &grade)| (f64::from(i * 100), grade))))
        .user_level()
}

fn satisfaction(log: &ClickLog) -> Vec<Vec<bool>> {
    log.visits().map(|visit| visit.clicks().map(|(_, satisfied)| satisfied).collect()).collect()
}

#[test]
fn a_pages_profile_is_its_assessed_distribution() {
    for text in texts::ALL {
        let found = Profile::from(Level::of(text).unwrap()).distribution().unwrap();
        let assessed = assess(text).unwrap().distribution;
        assert!(found.iter().zip(assessed.iter()).all(|(a, b)| (a.1 - b.1).abs() < 1e-5));
    }
}

#[test]
fn a_site_weighs_each_page_alike() {
    let page = |grade, topics: &[(&str, f64)]| {
        Profile::from(Level::new(grade, 0.0).unwrap()).with_topics(topics.iter().copied()).unwrap()
    };
    let site: Profile =
        [page(3.0, &[("a", 80.0)]), page(9.0, &[("b", 1.0), ("c", 1.0)])].iter().sum();
    let levels = site.distribution().unwrap();
    assert_eq!((levels.mean(), levels.variance(), levels.entropy()), (6.0, 9.0, 1.0));
    assert_eq!((site.variance_across_pages(), site.topic_entropy()), (Some(9.0), Some(1.5)));
    assert_eq!(site.topics()[0], ("a", 0.5));
    assert_eq!(page(3.0, &[("a", 0.0)]).topic_entropy(), None);
    assert_eq!(Profile::default().distribution(), None);
    assert!(site.with_topics([("a", f64::NAN)]).is_err());
}

#[test]
fn stored_profiles_and_expertise_models_open() {
    let saved = include_str!("stored/profile-1.json");
    let profile: Profile = serde_json::from_str(saved).unwrap();
    assert_eq!((profile.pages(), profile.distribution().unwrap().mean()), (2, 6.0));
    let newer =
        serde_json::from_str::<Profile>(&saved.replace(r#""version": 1"#, r#""version": 2"#));
    assert!(newer.unwrap_err().to_string().contains("version 2"));

    let model =
        ExpertiseModel::from_bytes(&include_bytes!("stored/expertise-1.model")[..]).unwrap();
    let on = |topic| Profile::from(level(9.0)).with_topics([(topic, 1.0)]).unwrap();
    assert!(model.chance_expert(&on("médecine")) > model.chance_expert(&on("games")));
}

#[test]
fn visits_split_after_thirty_idle_minutes_and_thirty_seconds_satisfy() {
    let clicks = [(3660.0, 5.0), (0.0, 5.0), (29.0, 5.0), (59.0, 5.0), (1859.0, 5.0)];
    assert_eq!(satisfaction(&log(&clicks)), [vec![false, true, true, true], vec![true]]);

    // An hour's reading is not idleness, and a measured dwell outranks the time to the next click.
    let dwelt = [(0.0, 3600.0), (3700.0, 5.0), (4000.0, 1.0)];
    let dwelt = ClickLog::new(dwelt.map(|(time, dwell)| Click::new(time, None).with_dwell(dwell)));
    assert_eq!(satisfaction(dwelt.as_ref().unwrap()), [[true, false, true]]);
    assert_eq!(dwelt.unwrap().user_level(), UserLevel::default());
    for time in [f64::NAN, 1.8e12] {
        assert!(ClickLog::new([Click::new(time, None)]).is_err());
    }
}

#[test]
fn a_users_level_follows_the_pages_that_satisfy() {
    for grade in [3.0, 7.0, 12.0] {
        let user = stays_on(&[grade - 1.0, grade, grade - 2.0, grade + 0.5, grade]);
        assert!((user.grade().unwrap() - grade).abs() < 1.0, "{user:?}");
        assert!(user.confidence() > stays_on(&[grade]).confidence());
    }
    // Reading easy pages as well does not make a poor reader, nor one stray page a good one.
    assert!(stays_on(&[11.0, 2.0, 12.0, 4.0, 11.0, 3.0, 12.0]).grade() > Some(10.0));
    assert!(stays_on(&[3.0, 4.0, 3.0, 14.0, 3.0, 4.0, 3.5]).grade() < Some(5.0));
}

#[test]
fn pages_left_at_once_lower_the_level_and_old_clicks_fade() {
    let bounced = log(&[(0.0, 7.0), (5.0, 7.0), (10.0, 4.0)]).user_level();
    assert!(bounced.grade() < stays_on(&[4.0]).grade());
    let year = |year: f64, grade| (0..20).map(move |i| (year * 3.15e7 + f64::from(i * 100), grade));
    let relapsed = log(&Vec::from_iter(year(0.0, 11.0).chain(year(4.0, 4.0))));
    assert!(relapsed.user_level().grade() < Some(5.0));
}

#[test]
fn only_a_page_near_in_relevance_or_known_to_be_on_topic_rises() {
    let child = UserLevel::of_grade(3.0).unwrap();
    let rises = |hit| rerank(&[Hit::new(10.0, level(13.0)), hit], &child).unwrap()[0].index == 1;
    assert!(rises(Hit::new(9.9, level(3.0))));
    assert!(!rises(Hit::new(9.9, level(3.0)).with_on_topic(false)));
    assert!(!rises(Hit::new(9.9, None)));
    assert!(!rises(Hit::new(7.0, level(3.0))));
    assert!(rises(Hit::new(7.0, level(3.0)).with_on_topic(true)));
    for relevance in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(rerank(&[Hit::new(relevance, None)], &child).is_err());
    }
}

#[test]
fn features_hold_the_gaps_and_their_variances() {
    let hit = Hit::new(2.0, level(10.0)).with_snippet(level(6.0));
    let query = Query::new(" insect diet ").unwrap();
    let features = Features::of(&query, &hit, &UserLevel::of_grade(7.0).unwrap());
    assert_eq!([features.snippet_gap, features.snippet_gap_variance], [Some(4.0), Some(8.0)]);
    assert_eq!([features.user_gap, features.query_characters], [Some(3.0), Some(11.0)]);
    assert!(features.iter().all(|(_, value)| value.is_some()));
    assert!(!Hit::new(2.0, level(17.0)).with_snippet(level(12.0)).snippet_misleads());
    assert!(hit.snippet_misleads() && !hit.with_snippet(level(14.0)).snippet_misleads());
}

#[test]
fn the_chosen_snippet_is_as_hard_as_its_page() {
    let opening = "Do you have a bank? It can be a pig or a jar. You put your coins in it.";
    let page = format!("{opening}\n\n{}\n\n{}", texts::COLLEGE, texts::SECONDARY);
    let hit = Hit::new(1.0, Level::of(&page).unwrap());
    assert!(hit.with_snippet(Level::of(opening).unwrap()).snippet_misleads());
    let snippet = Snippet::choose(&page, "the banks").unwrap();
    assert!(page[snippet.range.clone()].starts_with("When a central bank"));
    assert!(!hit.with_snippet(snippet.level).snippet_misleads());

    let endless = format!("{}otter {}", "the water and ".repeat(300), "the bank and ".repeat(300));
    let cut = &endless[Snippet::choose(&endless, "otters").unwrap().range.clone()];
    assert!(cut.contains("otter") && cut.split(' ').count() <= 40);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(9), ..Default::default() })]

    #[test]
    fn profiles_merge_alike_in_any_grouping(
        pages in prop::collection::vec((0.0..19.0, "[a-c]", 0.0..1.0), 0..20),
        shard in 1..6_usize,
    ) {
        let page = |(grade, topic, weight): &(f64, String, f64)| {
            Profile::from(level(*grade)).with_topics([(&**topic, *weight), ("z", 0.3)]).unwrap()
        };
        let stored = |part: &[_]| {
            let saved = serde_json::to_string(&part.iter().map(page).sum::<Profile>()).unwrap();
            serde_json::from_str::<Profile>(&saved).unwrap()
        };
        let sharded: Profile = pages.rchunks(shard).map(stored).sum();
        prop_assert_eq!(sharded, pages.iter().map(page).sum::<Profile>());
    }

    #[test]
    fn no_page_passes_one_that_is_much_more_relevant(
        mut pages in prop::collection::vec((0.0..10.0_f64, 0.0..19.0), 0..40),
        grade in 0.0..19.0,
    ) {
        pages.sort_by(|a, b| b.0.total_cmp(&a.0));
        let hits = Vec::from_iter(pages.iter().map(|&(score, grade)| Hit::new(score, level(grade))));
        let reranker = Reranker { lift: 0.2, ..Reranker::default() };
        let unknown = reranker.rerank(&hits, &ClickLog::default().user_level()).unwrap();
        prop_assert!(unknown.iter().map(|ranked| ranked.index).eq(0..hits.len()));

        let ranked = reranker.rerank(&hits, &UserLevel::of_grade(grade).unwrap()).unwrap();
        for (place, above) in ranked.iter().enumerate() {
            let most = 1.2 * hits[above.index].relevance;
            prop_assert!(ranked[place..].iter().all(|below| hits[below.index].relevance <= most));
        }
    }

    #[test]
    fn a_snippet_is_a_short_slice_of_its_page(tail in "[a-zé .\n“”—#]{0,200}", most in 1..30_usize) {
        let text = format!("{} {tail}", texts::PRIMARY);
        let page = Document::new(&text).unwrap();
        let snippet = Snippet::choose_with(&page, &tail, most, GradeModel::english()).unwrap();
        let inside = page.words().iter().filter(|word| snippet.range.clone().contains(&word.range().start));
        prop_assert!(text.get(snippet.range.clone()).is_some() && (1..=most).contains(&inside.count()));
    }
}

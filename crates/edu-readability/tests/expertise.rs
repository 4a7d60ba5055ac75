//! Training the classifier of experts.

use edu_readability::search::{ExpertiseModel, Level, Profile};

fn site(grade: f64, topics: &[&str]) -> Profile {
    let page = Profile::from(Level::new(grade, 3.0).expect("a grade"));
    page.with_topics(topics.iter().map(|&topic| (topic, 1.0))).expect("sound weights")
}

#[test]
fn it_learns_that_experts_read_hard_text_on_few_topics() {
    let (narrow, wide) = (["médecine"], ["médecine", "games", "news", "food"]);
    let mut examples = vec![(Profile::default(), true)];
    for tenth in 0..20 {
        let shift = f64::from(tenth) / 10.0;
        examples.push((site(11.0 + shift, &narrow), true));
        examples.push((site(11.0 + shift, &wide), false));
        examples.push((site(4.0 + shift, &narrow), false));
    }
    let saved = ExpertiseModel::train(&examples).unwrap().file().as_bytes().to_vec();
    let model = ExpertiseModel::from_bytes(saved).unwrap();
    assert!(model.chance_expert(&site(12.25, &narrow)) > Some(0.8));
    assert!(model.chance_expert(&site(12.25, &wide)) < Some(0.2));
    assert!(model.chance_expert(&site(5.25, &narrow)) < Some(0.2));
    assert_eq!(model.chance_expert(&Profile::default()), None);
    assert!(ExpertiseModel::train(&examples[..2]).is_err());
}

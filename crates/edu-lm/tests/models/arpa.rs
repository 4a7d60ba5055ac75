use std::collections::HashMap;
use std::f32::consts::LN_10;

use edu_lm::{BackoffModel, Error, Gap};
use edu_text_core::model::Card;
use proptest::prelude::*;

use crate::contract::predict;
use crate::{arpa_text, of_order, random_sentences, seeded, train};

/// Scores by the definition of the format, with nothing of the library's.
pub struct Reference(pub HashMap<Vec<String>, (f32, f32)>);

impl Reference {
    pub fn new(arpa: &str) -> Self {
        let rows = arpa.lines().filter_map(|line| {
            let fields: Vec<_> = line.split('\t').collect();
            let number =
                |at: usize| fields.get(at).and_then(|field| field.parse().ok()).unwrap_or(0.0);
            Some((fields.get(1)?.split(' ').map(String::from).collect(), (number(0), number(2))))
        });
        Self(rows.collect())
    }

    /// The base-10 log of the probability of the last word.
    pub fn conditional(&self, words: &[String]) -> f32 {
        self.0.get(words).map(|entry| entry.0).unwrap_or_else(|| {
            self.0.get(&words[..words.len() - 1]).map_or(0.0, |entry| entry.1)
                + self.conditional(&words[1..])
        })
    }

    pub fn sentence(&self, words: &[String]) -> f32 {
        let known = |word: &String| {
            if self.0.contains_key(std::slice::from_ref(word)) {
                word.clone()
            } else {
                "<unk>".into()
            }
        };
        let all =
            [vec!["<s>".into()], words.iter().map(known).collect(), vec!["</s>".into()]].concat();
        (2..=all.len()).map(|end| self.conditional(&all[..end])).sum::<f32>() * LN_10
    }
}

/// Upper case, no `<unk>`, and a trigram whose prefix and suffix are both missing.
const PRUNED: &str = "A comment.\n\n\\data\\\nngram 1=5\nngram 2=2\nngram 3=1\n\n\\1-grams:\n\
    -0.7\tRAIN\t-0.2\n-99\t<s>\t-0.4\n-0.9\t</s>\n-0.5\tTHE\t-0.3\n-1.1\tFELL\t-0.1\n\n\\2-grams:\n\
    -0.2\t<s> THE\t-0.5\n-0.3\tFELL </s>\n\n\\3-grams:\n-0.1\tTHE RAIN FELL\n\n\\end\\\n";

#[test]
fn a_file_from_another_tool_keeps_its_probabilities() {
    let typed = format!("\u{feff}{}", PRUNED.replace('\n', "\r\n").replace('\t', "  "));
    let model = BackoffModel::read_arpa(typed.as_bytes()).unwrap().pack(&Card::default());
    for sentence in ["THE RAIN FELL", "RAIN FELL", "THE RAIN", "FELL THE THE RAIN FELL RAIN"] {
        let expected = Reference::new(PRUNED)
            .sentence(&sentence.split(' ').map(String::from).collect::<Vec<_>>());
        assert!((model.log_probability(sentence.split(' ')) - expected).abs() < 0.03, "{sentence}");
    }
    assert_eq!(predict(&model, "The snow fell.", &[Gap::new(4..8)], 1)[0].fillers[0].word, "rain");
}

#[test]
fn a_written_file_reads_back() {
    let sentences = random_sentences(200, 30, 0);
    let model = train(&sentences, of_order(4));
    let again = BackoffModel::read_arpa(arpa_text(&model).as_bytes()).unwrap();
    assert_eq!(again.counts(), model.counts());
    let (before, after) = (Reference::new(&arpa_text(&model)), Reference::new(&arpa_text(&again)));
    assert!(
        sentences.iter().all(|words| (before.sentence(words) - after.sentence(words)).abs() < 1e-4)
    );
}

#[test]
fn a_malformed_file_names_its_line() {
    for (from, to, expected_line) in [
        ("ngram 2=2", "ngram 3=2", 5),
        ("ngram 1=5", "ngram 1=4000000000", 15),
        ("ngram 2=2", "ngram 2=1", 17),
        ("-0.7", "NaN", 9),
        ("-0.7", "0.7", 9),
        ("\tFELL </s>", "\tSNOW </s>", 17),
        ("\tFELL </s>", "\t<s> THE", 17),
        ("THE RAIN FELL", "THE RAIN", 20),
        ("\t</s>\n", "\tEND\n", 13),
        ("\\end\\\n", "", 22),
    ] {
        let found = BackoffModel::read_arpa(PRUNED.replacen(from, to, 1).as_bytes());
        assert!(
            matches!(found, Err(Error::Arpa { line, .. }) if line == expected_line),
            "{to}: {found:?}"
        );
    }
    assert!(matches!(
        BackoffModel::read_arpa(&b"\x1f\x8b\x08"[..]),
        Err(Error::Arpa { line: 1, .. })
    ));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn an_edited_file_is_refused_or_usable(at in 0..PRUNED.len() - 3, cut in 0..3_usize, new in "[-0-9e. \n\\\\<>/sA]{0,3}") {
        let edited = [&PRUNED[..at], &new, &PRUNED[at + cut..]].concat();
        if let Ok(model) = BackoffModel::read_arpa(edited.as_bytes()) {
            let found = predict(&model.pack(&Card::default()), "The rain fell.", &[Gap::new(4..8).with_options(["rain"])], 1);
            prop_assert!(found[0].entropy.is_finite() && found[0].scores[0].is_finite());
        }
    }
}

//! Scores tokens, tags, lemmas and trees from raw text. A token counts only if it is cut right.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use edu_text_core::Document;
use edu_text_core::grammar::{Relation, Tagged, Tagger, Upos};

use super::treebank::{self, SETS};
use crate::data::Data;

/// Counts of tokens that are right in each way.
#[derive(Default)]
pub struct Scores {
    found: usize,
    wanted: usize,
    tokens: usize,
    pub upos: usize,
    penn: usize,
    lemmas: usize,
    lemmas_in_any_case: usize,
    heads: usize,
    relations: usize,
    /// Pairs of a main verb and its subject's head: right, found and wanted.
    subjects: [usize; 3],
}

impl Scores {
    pub fn f1(&self, right: usize) -> f64 {
        200.0 * right as f64 / (self.found + self.wanted) as f64
    }

    fn add(&mut self, gold: &treebank::Document, tagged: &Tagged<'_>) {
        let tokens = tagged.tokens();
        let (mut dependencies, mut subjects) = (HashMap::new(), BTreeSet::new());
        for parse in (0..).map_while(|sentence| tagged.parse(sentence)) {
            dependencies
                .extend(parse.tokens().filter_map(|token| Some((token, parse.dependency(token)?))));
            for clause in parse.clauses() {
                // A subject shared with an earlier clause has no arc of its own in a treebank.
                let subject = clause
                    .subject
                    .filter(|subject| dependencies[&subject.head].head == Some(clause.head));
                subjects.extend(
                    subject.map(|subject| {
                        [clause.verb, subject.head].map(|i| tokens[i].range().start)
                    }),
                );
            }
        }
        self.found += tokens.len();
        self.subjects[1] += subjects.len();

        for sentence in gold.sentences.iter().map(|sentence| &sentence.tokens) {
            self.wanted += sentence.len();
            for token in sentence {
                if let (Relation::Nsubj | Relation::Csubj, Some(head)) =
                    (token.relation(), token.head())
                {
                    let copula = sentence
                        .iter()
                        .find(|t| t.head() == Some(head) && t.relation() == Relation::Cop);
                    let verb = copula
                        .filter(|_| sentence[head].upos != Upos::Verb)
                        .unwrap_or(&sentence[head]);
                    self.subjects[0] += usize::from(subjects.contains(&[verb.start, token.start]));
                    self.subjects[2] += 1;
                }
                let i = tagged.tokens_in(token.start..token.end).start;
                let Some(ours) =
                    tokens.get(i).filter(|ours| ours.range() == (token.start..token.end))
                else {
                    continue;
                };
                self.tokens += 1;
                self.upos += usize::from(ours.upos() == token.upos);
                self.penn += usize::from(ours.penn() == token.xpos);
                self.lemmas += usize::from(tagged.lemma(i) == token.lemma);
                self.lemmas_in_any_case +=
                    usize::from(tagged.lemma(i).to_lowercase() == token.lemma.to_lowercase());
                let head = token.head().map(|head| sentence[head].start);
                if let Some(ours) = dependencies
                    .get(&i)
                    .filter(|ours| ours.head.map(|head| tokens[head].range().start) == head)
                {
                    self.heads += 1;
                    self.relations += usize::from(ours.relation == token.relation());
                }
            }
        }
    }
}

pub fn score(documents: &[treebank::Document], tagger: &Tagger) -> Result<Scores> {
    let mut scores = Scores::default();
    for gold in documents {
        scores.add(gold, &tagger.tag(&Document::new(&gold.text)?));
    }
    Ok(scores)
}

pub fn evaluate(data: &Data) -> Result<()> {
    let [ewt, gum] =
        SETS.map(|set| score(&treebank::documents(data, set, "dev")?, Tagger::english()));
    let (ewt, gum) = (ewt?, gum?);
    println!("| From raw text | `ewt` | `gum` |\n|---|---|---|");
    let row = |name: &str, measure: fn(&Scores) -> f64| {
        println!("| {name} | {:.1} | {:.1} |", measure(&ewt), measure(&gum))
    };
    row("Tokens, F1", |s| s.f1(s.tokens));
    row("Universal tags, F1", |s| s.f1(s.upos));
    row("Penn tags, F1", |s| s.f1(s.penn));
    row("Lemmas, F1", |s| s.f1(s.lemmas));
    row("Lemmas, % of the tokens cut right", |s| 100.0 * s.lemmas as f64 / s.tokens as f64);
    row("The same, in any letter case", |s| 100.0 * s.lemmas_in_any_case as f64 / s.tokens as f64);
    row("Heads, F1", |s| s.f1(s.heads));
    row("Heads and relations, F1", |s| s.f1(s.relations));
    row("A clause's verb and subject, F1", |s| {
        200.0 * s.subjects[0] as f64 / (s.subjects[1] + s.subjects[2]) as f64
    });
    Ok(())
}

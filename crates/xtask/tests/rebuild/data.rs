//! Tiny made-up data sets for every trainer, laid out as docs/models.md describes.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use crate::language::{Class, LEVELS, Text, Token, Writer, past};

/// Ids that the project has labels for, each with an opening that has the gap or the question.
const LABELLED: [(&str, &str); 3] = [
    ("w194", "Teams win."),
    ("p3091", "Games end."),
    ("coursebook-1220", "We moved here from Brazil in November because of my mum's new job."),
];

struct Sets {
    writer: Writer,
    rows: BTreeMap<String, Vec<Value>>,
}

pub fn write(folder: &Path) -> Result<()> {
    let mut sets = Sets { writer: Writer::new(), rows: BTreeMap::new() };
    sets.corpus();
    sets.word_lists();
    sets.dictionary();
    sets.treebanks();
    sets.graded_texts();
    sets.gaps();
    sets.summaries();
    sets.responses();
    sets.languages();
    for (name, rows) in sets.rows {
        let path = folder.join(format!("{name}.jsonl.zst"));
        let lines: String = rows.iter().map(|row| format!("{row}\n")).collect();
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, zstd::encode_all(lines.as_bytes(), 1)?)?;
    }
    Ok(())
}

impl Sets {
    fn add(&mut self, names: &str, row: Value) {
        for name in names.split(' ') {
            self.rows.entry(name.into()).or_default().push(row.clone());
        }
    }

    /// Numbered texts of each level in turn.
    fn texts(&mut self, count: usize, sentences: usize) -> Vec<(usize, usize, Text)> {
        let text = |at| (at, 1 + at % LEVELS, self.writer.text(1 + at % LEVELS, sentences));
        (0..count).map(text).collect()
    }

    fn corpus(&mut self) {
        let genres = ["children", "sentences", "fiction", "speech", "textbook", "encyclopedia"];
        for (at, level, Text { text, .. }) in self.texts(72, 6) {
            let row = json!({"text": text, "genre": genres[level - 1], "source": "made-up"});
            self.add(&format!("corpus/{}.train", at / 36), row);
        }
    }

    /// Every language has the made-up English for its words and texts.
    fn languages(&mut self) {
        let texts = self.texts(12, 3);
        for code in ["en", "de", "es", "fr", "it", "pt", "nl"] {
            for row in self.rows["text/syllables.train"].clone() {
                self.add(
                    &format!("languages/{code}-frequencies languages/{code}-syllables.train"),
                    row,
                );
            }
            for (at, level, Text { text, .. }) in &texts {
                let row = json!({
                    "text": text, "level": level, "group": at.to_string(), "language": code,
                    "title": "Made up", "author": "", "licence": "CC0", "use": "ship",
                });
                self.add("languages/storybooks.train", row);
            }
        }
        let sets = "de-complexity de-complexity-pairs de-klexikon de-deplain de-deplain-pairs \
            fr-wivico-pairs it-simpitiki-pairs pt-porsimples-pairs pt-porsimples pt-stages";
        for (set, (_, level, Text { text, .. })) in sets.split_whitespace().zip(&texts) {
            let row =
                json!({"text": text, "level": level, "easier": texts[0].2.text, "harder": text});
            self.add(&format!("languages/{set}.train"), row);
        }
    }

    fn word_lists(&mut self) {
        for class in Class::ALL {
            for (word, level) in class.words() {
                let vowels = word.trim_end_matches('e').split(|c| !"aeiouy".contains(c));
                let syllables = vowels.filter(|run| !run.is_empty()).count().max(1);
                let row = json!({"word": word, "syllables": [syllables], "zipf": 7 - level});
                self.add("text/syllables.train text/syllables.dev", row);

                let forms = match class {
                    Class::Noun => json!({"NNS": [format!("{word}s")]}),
                    Class::Verb => json!({"VBZ": [format!("{word}s")], "VBD": [past(word)]}),
                    Class::Adjective => json!({}),
                };
                let row = json!({"lemma": word, "pos": class.name(), "forms": forms});
                self.add("text/inflections-agid text/inflections-lemminflect", row);

                let grade = self.writer.about(2.0 * level as f64, 1.0);
                self.add("judged/words", json!({"word": word, "grade": grade, "cefr": level}));
                let row = json!({"word": word, "level": level, "aoa_band": level + 1});
                self.add("readability/cefr-words readability/aoa-glasgow", row);
                if level <= 2 {
                    self.add("text/easy-dale-chall text/easy-spache", json!({"word": word}));
                }
            }
        }
        // Between two pasts, the trainers choose by the vocabulary.
        let row = json!({"lemma": "wake", "pos": "verb", "forms": {"VBD": ["waked", "woke"]}});
        self.add("text/inflections-agid", row);
        self.add("text/offensive", json!({"word": "snarfle", "cuss": 2, "ldnoobw": true}));
        let pair = |(first, second, score)| json!({"group": "made-up", "first": first, "second": second, "score": score});
        for row in [("cat", "dog", 3), ("hen", "bird", 4), ("cup", "river", 1)].map(pair) {
            self.add("protocol/word_pairs.dev", row);
        }
    }

    fn dictionary(&mut self) {
        for (class, letter) in Class::ALL.into_iter().zip(['n', 'v', 'a']) {
            let (shared, words) = (
                format!("98000000-{letter}"),
                Vec::from_iter(class.words().into_iter().map(|it| it.0)),
            );
            self.add(
                "words/synsets",
                json!({"id": shared, "definition": "any", "synonyms": words}),
            );
            for (number, (word, _)) in (99_000_000..).zip(class.words()) {
                let (id, pos) = (format!("{number}-{letter}"), class.name());
                // Each word also has a sense that it shares with the rest of its class.
                let senses = json!([{"synset": id}, {"synset": shared}]);
                self.add(
                    "words/synsets",
                    json!({"id": id, "definition": format!("a {pos}"), "synonyms": [word]}),
                );
                self.add("words/entries", json!({"lemma": word, "pos": pos, "senses": senses}));
                let target = json!({"start": 0, "end": word.len(), "lemma": word, "pos": pos, "synsets": [id]});
                self.add(
                    "words/wsd.train words/wsd.dev",
                    json!({"group": word, "text": word, "targets": [target]}),
                );
                let gap = json!({"start": 0, "end": word.len(), "lemma": word, "proposed": {words[0]: 1}});
                self.add("cloze/coinco.train", json!({"text": word, "gaps": [gap]}));
            }
        }
        // The trainer checks that each synset of its review is there.
        let mut reviewed = BTreeMap::<_, Vec<_>>::new();
        let review = include_str!("../../src/dictionary/review.tsv").lines();
        for line in review.filter(|line| !line.starts_with('#')) {
            let fields = Vec::from_iter(line.split('\t'));
            reviewed.entry(fields[0]).or_default().extend(fields[1].split(", "));
        }
        for (id, lemmas) in reviewed {
            self.add(
                "words/synsets",
                json!({"id": id, "definition": "unused", "synonyms": lemmas}),
            );
        }
    }

    fn treebanks(&mut self) {
        let token = |Token { bytes, lemma, labels: [upos, xpos, deprel], head }: &Token| {
            json!({
                "start": bytes.start, "end": bytes.end, "lemma": lemma,
                "upos": upos, "xpos": xpos, "head": head, "deprel": deprel,
            })
        };
        for (name, count) in [("ewt.train", 6), ("gum.train", 6), ("ewt.dev", 2), ("gum.dev", 2)] {
            for (_, _, Text { text, sentences }) in self.texts(count, 4) {
                let sentence =
                    |it: &Vec<_>| json!({"tokens": Vec::from_iter(it.iter().map(token))});
                let sentences = Vec::from_iter(sentences.iter().map(sentence));
                let row = json!({"text": text, "use": "ship", "sentences": sentences});
                self.add(&format!("text/{name}"), row);
            }
        }
    }

    fn graded_texts(&mut self) {
        for (name, count, sentences) in
            [("passages", 24, 8), ("passages", 12, 2), ("written", 12, 8)]
        {
            for (at, level, Text { text, .. }) in self.texts(count, sentences) {
                let (id, text) = match LABELLED.get(at).filter(|_| name == "written") {
                    Some((id, opening)) => (*id, format!("{opening} {text}")),
                    None => ("", text),
                };
                let row = json!({
                    "id": id,
                    "text": text, "group": format!("{name} {at}"), "cefr": level,
                    "grade": self.writer.about(2.0 * level as f64, 1.0),
                    "kind": (name == "written").then_some("story"),
                    "heading": text.split(' ').take(3).collect::<Vec<_>>().join(" "),
                });
                self.add(&format!("judged/{name}.train"), row);
            }
        }
        for (name, sentences) in [
            ("readers.train", 6),
            ("onestop.train", 6),
            ("cefr-sp-wiki.train", 1),
            ("clear.dev", 4),
            ("elg.dev", 4),
        ] {
            for (at, level, Text { text, .. }) in self.texts(12, sentences) {
                let row = json!({"text": text, "level": level, "group": (at / 3).to_string()});
                self.add(&format!("readability/{name}"), row);
            }
        }
        for _ in 0..12 {
            let [easier, harder] = [2, 5].map(|level| self.writer.text(level, 1).text);
            let row =
                json!({"easier": easier, "harder": harder, "easier_level": 1, "harder_level": 3});
            self.add("readability/onestop-pairs.train", row);
        }
    }

    fn gaps(&mut self) {
        for (at, level, text) in self.texts(6, 6) {
            let gap = |Token { bytes, lemma, .. }: &Token| {
                json!({
                    "start": bytes.start, "end": bytes.end, "answer": lemma,
                    "distractors": ["pulled"], "hint": lemma.len() / 2, "takers": 20,
                    "error_rate": self.writer.about(0.1 + 0.1 * level as f64, 0.15),
                })
            };
            let mut nouns = Vec::from_iter(text.tokens("nsubj").chain(text.tokens("obj")));
            nouns.sort_by_key(|token| token.bytes.start);
            let row = json!({
                "text": text.text, "gaps": Vec::from_iter(nouns.into_iter().map(gap)),
                "study": "made-up", "passage": at.to_string(), "strategy": "default",
                "language": "en", "responses": [],
            });
            self.add("ctest/studies.train cloze/cloth.dev cloze/peelle.dev", row);
        }
    }

    fn summaries(&mut self) {
        for name in ["openstax", "wikinews", "scitldr"] {
            for (_, _, text) in self.texts(6, 5) {
                let title = Vec::from_iter(text.tokens("nsubj").take(2).map(|it| it.lemma));
                let summary = text.text.split_inclusive('.').next();
                let row = json!({
                    "title": title.join(" and "), "text": text.text,
                    "summaries": [summary], "sections": [],
                });
                self.add(&format!("summarize/{name}.train"), row);
            }
        }
        for name in ["google", "google-lower"] {
            for (_, _, text) in self.texts(12, 1) {
                let tokens = &text.sentences[0];
                let keep = tokens.iter().map(|it| if it.labels[2] == "amod" { '0' } else { '1' });
                let mut row = json!({
                    "tokens": Vec::from_iter(tokens.iter().map(|it| text.spelling(it))),
                    "keep": [String::from_iter(keep)],
                    "pos": Vec::from_iter(tokens.iter().map(|it| it.labels[1])).join(" "),
                });
                row["text"] = json!((name == "google").then_some(&text.text));
                self.add(&format!("summarize/{name}.train"), row);
            }
        }
    }

    fn responses(&mut self) {
        for (at, level, Text { text, .. }) in self.texts(12, 4) {
            let sentences = Vec::from_iter(text.split_inclusive('.').map(str::trim));
            let unrelated = self.writer.text(level, 1).text;
            let set = ["scientsbank", "beetle"][at % 2];
            for (response, score) in [(sentences[1], 1.0), (sentences[2], 0.3), (&unrelated, 0.0)] {
                let row = json!({
                    "question": sentences[0], "references": [sentences[1]],
                    "response": response, "score": score,
                });
                self.add(
                    &format!("protocol/{set}.train protocol/stsb.dev judged/answers.train"),
                    row,
                );
            }
        }
    }
}

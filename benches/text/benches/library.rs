//! Library calls beside their peers, on one thread.

use std::hint::black_box;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use edu_text::readability::{
    AcquisitionModel, Formula, UnigramModel, assess, assess_with, explain, formulas,
};
use edu_text::{Document, English, split_sentences};
use edu_text_benches::{large_text, small_texts, textstat_six};
use unicode_segmentation::UnicodeSegmentation;

fn time<'t, R>(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    texts: &[&'t str],
    work: impl Fn(&'t str) -> R,
) {
    group.bench_function(name, |bencher| {
        bencher.iter(|| texts.iter().for_each(|text| drop(black_box(work(black_box(text))))));
    });
}

fn clauses(text: &str) -> Option<usize> {
    let document = Document::new(text).ok()?;
    let tagged = document.tag();
    Some(
        (0..).map_while(|sentence| tagged.parse(sentence)).map(|parse| parse.clauses().len()).sum(),
    )
}

fn main() -> anyhow::Result<()> {
    let large = large_text()?;
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for (size, texts) in [("200 words", small_texts(&large)), ("5 MB", vec![&large])] {
        let group = &mut criterion.benchmark_group(size);
        group.sampling_mode(SamplingMode::Flat);
        group
            .throughput(Throughput::BytesDecimal(texts.iter().map(|text| text.len() as u64).sum()));

        time(group, "sentences/edu-text", &texts, |text| {
            split_sentences(text, English::embedded())
        });
        time(group, "sentences/sentencex", &texts, |text| sentencex::segment("en", text));
        time(group, "document/edu-text", &texts, Document::new);
        time(group, "tags/edu-text", &texts, |text| {
            Document::new(text).map(|document| document.tag().tokens().len())
        });
        time(group, "tags/bare unicode_words", &texts, |text| text.unicode_words().count());
        time(group, "tags and clauses/edu-text", &texts, clauses);
        time(group, "flesch-kincaid/edu-text", &texts, |text| Formula::FleschKincaid.score(text));
        time(group, "flesch-kincaid/textstat", &texts, textstat::flesch_kincaid_grade);
        time(group, "formulas/edu-text, twelve", &texts, formulas);
        time(group, "formulas/textstat, six", &texts, textstat_six);
        time(group, "grade and formulas/edu-text", &texts, assess);
        time(group, "explanation/edu-text", &texts, |text| explain(text, 6.0));
        time(group, "unigram/edu-text", &texts, |text| {
            assess_with(&Document::new(text)?, UnigramModel::english())
        });
        time(group, "acquisition/edu-text", &texts, |text| {
            assess_with(&Document::new(text)?, AcquisitionModel::english())
        });
        time(group, "key words/edu-text", &texts, |text| {
            Document::new(text).map(|document| document.key_words(10))
        });
    }
    criterion.final_summary();
    Ok(())
}

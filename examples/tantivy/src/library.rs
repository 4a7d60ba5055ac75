//! A tantivy index whose pages carry their levels as fast fields.

use std::fs;
use std::ops::{Bound, RangeInclusive};
use std::path::Path;

use anyhow::{Context, Result};
use edu_readability::search::{Hit, Level};
use tantivy::collector::{DocSetCollector, TopDocs};
use tantivy::query::{BooleanQuery, ConstScoreQuery, Query, QueryParser, RangeQuery, TermQuery};
use tantivy::schema::{
    FAST, Field, IndexRecordOption, STORED, STRING, Schema, TextFieldIndexing, TextOptions, Value,
};
use tantivy::{DocAddress, Index, Searcher, TantivyDocument, Term};
use walkdir::WalkDir;

const WRITER_BYTES: usize = 50_000_000;

pub struct Library {
    searcher: Searcher,
    path: Field,
    title: Field,
    body: Field,
    grade: Field,
}

impl Library {
    /// Indexes the `.txt` files under a folder, in memory. A file's first line is its title.
    pub fn index(folder: &Path) -> Result<Self> {
        let stemmed = TextFieldIndexing::default()
            .set_tokenizer("en_stem")
            .set_index_option(IndexRecordOption::WithFreqsAndPositions);
        let searched = TextOptions::default().set_indexing_options(stemmed);
        let mut schema = Schema::builder();
        let path = schema.add_text_field("path", STRING | STORED);
        let title = schema.add_text_field("title", searched.clone());
        let body = schema.add_text_field("body", searched | STORED);
        let grade = schema.add_f64_field("grade", FAST);
        let variance = schema.add_f64_field("variance", FAST);

        let index = Index::create_in_ram(schema.build());
        let mut writer = index.writer_with_num_threads(1, WRITER_BYTES)?;
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let file = entry?.into_path();
            if !file.extension().is_some_and(|end| end.eq_ignore_ascii_case("txt")) {
                continue;
            }
            let text = fs::read_to_string(&file).with_context(|| file.display().to_string())?;
            let mut page = TantivyDocument::new();
            page.add_text(path, file.strip_prefix(folder)?.to_string_lossy());
            page.add_text(title, text.lines().next().unwrap_or_default());
            page.add_text(body, &text);
            // A page with no English can still be found. It just has no level.
            if let Ok(level) = Level::of(&text) {
                page.add_f64(grade, level.grade());
                page.add_f64(variance, level.variance());
            }
            writer.add_document(page)?;
        }
        writer.commit()?;
        Ok(Self { searcher: index.reader()?.searcher(), path, title, body, grade })
    }

    /// The best pages by BM25, each with what re-ranking needs.
    pub fn search(
        &self,
        words: &str,
        grades: Option<RangeInclusive<f64>>,
        count: usize,
    ) -> Result<Vec<(DocAddress, Hit)>> {
        let parser = |fields| QueryParser::for_index(self.searcher.index(), fields);
        let mut query = parser(vec![self.title, self.body]).parse_query_lenient(words).0;
        if let Some(grades) = grades {
            let bound = |grade: &f64| Bound::Included(Term::from_field_f64(self.grade, *grade));
            let range = RangeQuery::new(bound(grades.start()), bound(grades.end()));
            // The filter must add nothing to the score.
            let filter: Box<dyn Query> = Box::new(ConstScoreQuery::new(Box::new(range), 0.0));
            query = Box::new(BooleanQuery::intersection(vec![query, filter]));
        }
        // A page with the whole query in its title is taken to be on the topic, and may rise further.
        let mut in_title = parser(vec![self.title]);
        in_title.set_conjunction_by_default();
        let titled =
            self.searcher.search(&in_title.parse_query_lenient(words).0, &DocSetCollector)?;

        let best = self.searcher.search(&query, &TopDocs::with_limit(count).order_by_score())?;
        let hit = |(score, page): (f32, DocAddress)| {
            let hit = Hit::new(score.into(), self.level(page)?);
            Ok((page, hit.with_on_topic(titled.contains(&page).then_some(true))))
        };
        best.into_iter().map(hit).collect()
    }

    /// Reads a page's level from the fast fields, without loading the page.
    pub fn level(&self, page: DocAddress) -> Result<Option<Level>> {
        let fields = self.searcher.segment_reader(page.segment_ord).fast_fields();
        let read = |name| anyhow::Ok(fields.f64(name)?.first(page.doc_id));
        let stored = read("grade")?.zip(read("variance")?);
        Ok(stored.map(|(grade, variance)| Level::new(grade, variance)).transpose()?)
    }

    pub fn find(&self, path: &str) -> Result<DocAddress> {
        let query =
            TermQuery::new(Term::from_field_text(self.path, path), IndexRecordOption::Basic);
        let found = self.searcher.search(&query, &DocSetCollector)?;
        found.into_iter().next().with_context(|| format!("the folder has no page {path:?}"))
    }

    /// A page's path within the folder, and its text.
    pub fn load(&self, page: DocAddress) -> Result<[String; 2]> {
        let page: TantivyDocument = self.searcher.doc(page)?;
        let text =
            |field| page.get_first(field).and_then(|value| value.as_str()).unwrap_or_default();
        Ok([self.path, self.body].map(|field| text(field).into()))
    }
}

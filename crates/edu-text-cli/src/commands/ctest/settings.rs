//! The options that several C-test commands have.

use anyhow::Result;
use edu_text::Document;
use edu_text::ctest::{Designer, Joint, Predictor, Rules, Selection, Size, TextLanguage};
use serde::Deserialize;

use crate::batch::Row;
use crate::models;

/// How tests are rated.
#[derive(clap::Args)]
#[group(skip)]
pub struct Rating {
    /// The learners' ability in logits: 0 for adults at B2 to C2, and less for weaker learners
    #[arg(long, value_name = "LOGITS", default_value_t = 0.0, allow_negative_numbers = true)]
    ability: f64,
    /// Do not show how many letters are missing
    #[arg(long)]
    hide_length: bool,
    /// en, de, fr, es, it, pt, nl or other [default: a row's `language`, or else told from the words]
    #[arg(long, value_name = "CODE")]
    language: Option<TextLanguage>,
    #[command(flatten)]
    models: models::Files,
}

impl Rating {
    pub fn model(&self) -> Result<Predictor> {
        let mut models = self.models.open()?;
        let model = models.take(Predictor::FORMAT, Predictor::from_bytes)?;
        let (model, context) =
            (model.unwrap_or_else(|| Predictor::english().clone()), models.given_gap_model()?);
        models.finish()?;
        Ok(match context {
            Some(context) => model.with_context(context),
            None => model,
        })
    }

    pub fn designer<'m>(&self, model: &'m Predictor) -> Designer<'m> {
        let (ability, language) = (self.ability, self.language);
        Designer {
            ability,
            language,
            shows_length: !self.hide_length,
            model,
            ..Designer::default()
        }
    }
}

/// The designer, in the row's language if it names one and the options do not.
pub fn for_row<'m>(designer: Designer<'m>, row: &Row<'_>) -> Designer<'m> {
    #[derive(Deserialize)]
    struct Named {
        language: String,
    }
    let named =
        || Some(row.fields::<Named>().ok()?.language.parse().unwrap_or(TextLanguage::Other));
    Designer { language: designer.language.or_else(named), ..designer }
}

/// A row's text, analysed in its language, and the designer for that language.
pub fn analysed<'m, 'r>(
    designer: Designer<'m>,
    row: &'r Row<'_>,
) -> Result<(Designer<'m>, Document<'r>)> {
    let named = for_row(designer, row).language;
    let (document, language) = TextLanguage::analyse(named, |rules| row.document(rules))?;
    Ok((Designer { language: Some(language), ..designer }, document))
}

/// How tests are built.
#[derive(clap::Args)]
#[group(skip)]
pub struct Building {
    /// How a difficulty is reached
    #[arg(long, default_value = "joint")]
    strategy: Strategy,
    /// How many gaps a test has
    #[arg(long, value_name = "N", default_value_t = 20, alias = "count")]
    gaps: usize,
    /// Let names be gaps
    #[arg(long)]
    names: bool,
    /// Let the last part of a hyphenated word be a gap
    #[arg(long)]
    compounds: bool,
    /// Choose words as Lee, Schwan and Meyer's study did: names too, and no filter for children
    #[arg(long, conflicts_with = "compounds")]
    study: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Strategy {
    /// Choose gaps and hints together, staying near the standard form
    Joint,
    /// Choose other words
    Sel,
    /// Show more or fewer letters
    Size,
}

impl Building {
    pub fn apply<'m>(&self, designer: Designer<'m>) -> Designer<'m> {
        let rules = Rules { names: self.names, compounds: self.compounds, ..Rules::default() };
        Designer {
            strategy: match self.strategy {
                Strategy::Joint => &Joint,
                Strategy::Sel => &Selection,
                Strategy::Size => &Size,
            },
            gaps: self.gaps,
            rules: if self.study { Rules::STUDY } else { rules },
            ..designer
        }
    }
}

//! Describes a test for a person.

use std::io::{self, Write};

use edu_text::ctest::{CTest, Reasons};
use edu_text::support::one_line;

use crate::printing::Parts;
use crate::task::counted;

/// A reason with a smaller effect on the log-odds is not worth a mention.
const NOTABLE: f32 = 0.4;

#[derive(clap::Args)]
#[group(skip)]
pub struct Printing {
    /// What to print
    #[arg(long, value_name = "PARTS", default_value = "both")]
    print: Parts,
    /// List each gap's expected error rate, with the reasons
    #[arg(long)]
    explain: bool,
}

impl Printing {
    pub fn write(&self, test: &CTest, out: &mut dyn Write) -> io::Result<()> {
        self.print.write(&test.exercise, out)?;
        // Nothing but the test goes on a student's copy.
        let notes: &mut dyn Write =
            if self.print == Parts::Worksheet { &mut io::stderr() } else { out };
        if self.explain {
            explain(test, notes)?;
        }
        summarise(test, notes)
    }
}

pub fn summarise(test: &CTest, out: &mut dyn Write) -> io::Result<()> {
    let Some(difficulty) = test.difficulty else {
        return writeln!(
            out,
            "\nNo difficulty is predicted: the model does not know {}.",
            test.language
        );
    };
    write!(out, "\nExpected error rate {difficulty:.2} at ability {:.1}.", test.ability)?;
    if let Some([easiest, hardest]) = test.reachable {
        write!(out, " This passage allows {easiest:.2} to {hardest:.2}.")?;
    }
    writeln!(out)?;
    if let (Some(target), Some(false)) = (test.target, test.reached) {
        writeln!(
            out,
            "The target of {target:.2} was not reached; this is the nearest test found."
        )?;
    }
    test.extrapolating.iter().try_for_each(|why| writeln!(out, "This is an extrapolation: {why}."))
}

pub fn explain(test: &CTest, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\nGap  Errors  Word")?;
    for ((gap, (_, shown, hidden)), number) in test.gaps.iter().zip(test.exercise.blanks()).zip(1..)
    {
        let rate = gap.difficulty.map_or("-".into(), |rate| format!("{:.0}%", 100.0 * rate));
        let word = one_line(&format!("{shown}|{hidden}"));
        let line = format!(
            "{number:>3}  {rate:>6}  {word:<16}  {}",
            gap.reasons.map(why).unwrap_or_default()
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn why(reasons: Reasons) -> String {
    let percent = |share: f32| format!("{:.0}%", 100.0 * share);
    let mut notes = [
        (reasons.frequency.effect, "an uncommon word".into()),
        (
            reasons.missing_letters.effect,
            format!("{} missing", counted(reasons.missing_letters.value as usize, "letter")),
        ),
        (
            reasons.share.effect,
            format!("other words fit the hint (its share is {})", percent(reasons.share.value)),
        ),
        (
            reasons.context.effect,
            format!("others fit the context too ({})", percent(reasons.context.value)),
        ),
        (reasons.occurrences.effect, "easier, as it occurs nearby".into()),
        (reasons.spelling.effect, "hard to spell".into()),
        (reasons.neighbours.effect, "beside another gap".into()),
    ];
    notes.sort_by(|a: &(f32, String), b| b.0.total_cmp(&a.0));
    let notable = notes.into_iter().filter(|(effect, _)| effect.abs() >= NOTABLE);
    notable.map(|(_, note)| note).collect::<Vec<_>>().join("; ")
}

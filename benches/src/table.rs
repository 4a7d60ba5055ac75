//! Markdown tables, whose rows are measured as they are printed.

use anyhow::Result;

/// Gives a row's lines, each with the cells after the name.
type Measure = Box<dyn FnOnce() -> Result<Vec<String>>>;

pub struct Table {
    header: String,
    rows: Vec<(String, Measure)>,
}

impl Table {
    /// Here and in rows, cells are parted by ` | `.
    pub fn new(header: impl Into<String>) -> Self {
        Self { header: header.into(), rows: Vec::new() }
    }

    pub fn add(&mut self, name: &str, measure: impl FnOnce() -> Result<Vec<String>> + 'static) {
        self.rows.push((name.into(), Box::new(measure)));
    }

    /// Prints the rows that match a name, or all if there are no names, and says which worked.
    pub fn print(mut self, names: &[String]) -> Vec<bool> {
        let matches = |row: &str| names.iter().any(|name| row.contains(&name.to_lowercase()));
        self.rows.retain(|(row, _)| names.is_empty() || matches(&row.to_lowercase()));
        if !self.rows.is_empty() {
            println!("\n| {} |\n{}|", self.header, "|---".repeat(self.header.split('|').count()));
        }
        let print = |(mut name, measure): (String, Measure)| {
            let lines = measure().inspect_err(|error| println!("| {name} | FAILED: {error:#} |"));
            for line in lines.iter().flatten() {
                println!("{}", format!("| {name} | {line} |").replace("  ", " "));
                name.clear();
            }
            lines.is_ok()
        };
        self.rows.into_iter().map(print).collect()
    }
}

pub fn time(seconds: f64) -> String {
    let mut units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")].into_iter();
    let (unit, name) = units.find(|(unit, _)| seconds >= *unit).unwrap_or((1e-9, "ns"));
    format!("{:.*} {name}", usize::from(seconds / unit < 10.0), seconds / unit)
}

pub fn ratio(ratio: f64) -> String {
    format!("{ratio:.*}x", usize::from(ratio < 3.0) + usize::from(ratio < 100.0))
}

pub fn bytes(bytes: f64) -> String {
    if bytes < 1e6 { format!("{:.0} kB", bytes / 1e3) } else { format!("{:.0} MB", bytes / 1e6) }
}

/// With commas between the thousands.
pub fn number(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", number(count / 1000), count % 1000),
    }
}

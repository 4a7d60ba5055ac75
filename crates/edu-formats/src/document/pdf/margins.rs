//! Removes line numbers, and puts drop caps back in their words.

use edu_text_core::Vocabulary;
use edu_text_core::support::english::Pronoun;

use super::line::Line;

/// A page with more lines is a map or a chart, and is left as it is.
const MOST_LINES: usize = 2000;
const MOST_DROP_CAPS: usize = 20;

/// A number at either end of a line, or on a line of its own.
struct Number {
    value: u32,
    line: usize,
    /// The gap between it and the rest of its line.
    gap: Option<usize>,
    is_first: bool,
    left: f64,
    right: f64,
}

pub(super) fn remove_line_numbers(lines: &mut Vec<Line>) {
    if lines.len() > MOST_LINES {
        return;
    }
    let mut numbers = Vec::from_iter(lines.iter().enumerate().flat_map(numbers_of));
    numbers.sort_by(|a, b| a.right.total_cmp(&b.right));
    let mut found = Vec::new();
    for column in numbers.chunk_by_mut(|a, b| b.left < a.right) {
        column.sort_by(|a, b| lines[a.line].y.total_cmp(&lines[b.line].y));
        let (own, texts): (Vec<_>, Vec<_>) =
            column.iter().filter_map(|it| Some((it, line_beside(it, lines)?))).unzip();
        if counts_lines(&own, &texts, lines) {
            found.extend(column.iter().map(|it| (it.line, it.is_first, it.gap)));
        }
    }
    // A line's last number goes before its first, which keeps the index of each gap true.
    found.sort_unstable();
    for (at, is_first, gap) in found {
        match gap.filter(|&gap| gap < lines[at].gaps.len()) {
            Some(gap) if is_first => lines[at] = lines[at].split_off(gap),
            Some(gap) => drop(lines[at].split_off(gap)),
            None => lines[at].text.clear(),
        }
    }
    lines.retain(|line| !line.text.is_empty());
}

fn numbers_of((at, line): (usize, &Line)) -> impl Iterator<Item = Number> {
    let value = |cell: &str| cell.trim_start_matches("Line ").trim_matches(['(', ')']).parse().ok();
    let (left, right, last) = (line.left, line.right, line.gaps.len().checked_sub(1));
    let first = line.cells().next().and_then(value).map(|value| {
        let right = line.gaps.first().map_or(right, |gap| gap.left);
        Number { value, line: at, gap: last.map(|_| 0), is_first: true, left, right }
    });
    let last = last.zip(line.cells().last().and_then(value)).map(|(gap, value)| Number {
        value,
        line: at,
        gap: Some(gap),
        is_first: false,
        left: line.gaps[gap].right,
        right,
    });
    first.into_iter().chain(last)
}

/// The line of words that a number stands beside.
fn line_beside<'l>(number: &Number, lines: &'l [Line]) -> Option<&'l Line> {
    let own = &lines[number.line];
    let level = lines
        .iter()
        .filter(|it| (it.y - own.y).abs() < 0.5 * it.size && it.text.contains(char::is_alphabetic));
    let distance = |it: &&Line| (it.left - number.right).max(number.left - it.right);
    level.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Whether a column of numbers counts lines, and is not a list's labels or a part of a table.
fn counts_lines(numbers: &[&Number], texts: &[&Line], lines: &[Line]) -> bool {
    let is_mostly =
        |test: &dyn Fn(&Line) -> bool| 2 * texts.iter().filter(|it| test(it)).count() > texts.len();
    if texts.is_empty() {
        return false;
    }
    if let [only] = numbers {
        let others = lines.iter().filter(|it| !std::ptr::eq(*it, &lines[only.line]));
        let near = Vec::from_iter(others.filter(|it| (it.y - texts[0].y).abs() < 6.0 * it.size));
        return only.value % 5 == 0
            && only.value < 1000
            && near.len() >= 3
            && !near.iter().any(|it| it.overlaps(only.left, only.right));
    }
    let steps = numbers.windows(2).map(|pair| {
        let (a, b) = (&lines[pair[0].line], &lines[pair[1].line]);
        (f64::from(pair[1].value) - f64::from(pair[0].value), (b.y - a.y) / texts[0].size)
    });
    let is_mostly_step = |test: fn(f64, f64) -> bool| {
        3 * steps.clone().filter(|it| test(it.0, it.1)).count() >= 2 * (numbers.len() - 1)
    };
    let runs_on = is_mostly(&|line| line.text.split(' ').count() >= 4 + line.gaps.len().min(2))
        && texts.iter().filter(|it| !it.ends_sentence()).count() * 4 >= texts.len()
        && (is_mostly(&|line| line.gaps.len() < 2) || texts.len() > 20);
    is_mostly_step(|step, ems| (2.0..=10.0).contains(&step) && (0.9..4.0).contains(&(ems / step)))
        || (is_mostly_step(|step, ems| step == 1.0 && ems < 3.0) && runs_on)
}

/// Moves each drop cap to the line that it opens, and the lines beside it back to the margin.
pub(super) fn attach_drop_caps(lines: &mut Vec<Line>) {
    let is_capital = |line: &Line| {
        let mut letters = line.text.trim_start_matches(['“', '"', '‘', '\'']).chars();
        letters.next().is_some_and(char::is_uppercase) && letters.next().is_none()
    };
    let mut capitals = Vec::from_iter((0..lines.len()).filter(|&at| is_capital(&lines[at])));
    capitals.sort_by(|&a, &b| lines[b].size.total_cmp(&lines[a].size));
    for at in capitals.into_iter().take(MOST_DROP_CAPS) {
        let Line { left, right, y, size, .. } = lines[at];
        let is_beside = |line: &Line| {
            size > 1.6 * line.size
                && (line.left - right).abs() < 2.0 * line.size
                && (y - 0.8 * size..y + 0.5 * line.size).contains(&line.y)
                && !line.text.is_empty()
        };
        let beside = (0..lines.len()).filter(|&it| is_beside(&lines[it]));
        let Some(first) = beside.min_by(|&a, &b| lines[a].y.total_cmp(&lines[b].y)) else {
            continue;
        };
        let mut capital = std::mem::take(&mut lines[at].text);
        capital.extend(is_own_word(&capital, &lines[first].text).then_some(' '));
        lines[first].prepend(&capital);
        let indent = lines[first].left;
        // The indent may go on for a line below the letter.
        let is_indented = |line: &&mut Line| {
            (line.left - indent).abs() < line.size
                && (y - size..y + 2.0 * line.size).contains(&line.y)
        };
        lines.iter_mut().filter(is_indented).for_each(|line| line.left = left);
    }
    lines.retain(|line| !line.text.is_empty());
}

/// "A long time" and "I went", but "Along the" and "In".
fn is_own_word(capital: &str, rest: &str) -> bool {
    let mut words = rest.split(|c: char| !c.is_alphabetic());
    let (next, letter) = (
        words.next().unwrap_or_default(),
        capital.trim_start_matches(|c: char| !c.is_alphabetic()),
    );
    let zipf = |word: &str| Vocabulary::english().get(word).map_or(0.0, |entry| entry.zipf());
    let (apart, joined) = (zipf(next), zipf(&format!("{letter}{next}")));
    let opens_phrase = words.next().is_some_and(|it| {
        crate::document::is_one_of(it, "the a an of with")
            || Pronoun::determiner(&it.to_lowercase()).is_some()
    });
    match letter {
        _ if next.len() < 2 => false,
        "A" => apart > joined + if opens_phrase { 2.0 } else { 0.0 },
        "I" | "O" => apart > joined + 1.0,
        _ => false,
    }
}

//! Rejects a file whose markup would fill memory. The parser keeps a node or two for each mark.

use crate::document::{DocumentError, check_count};

/// The most marks, line breaks and table cells.
pub(super) const MOST_MARKS: usize = 3_000_000;

const IS_MARK: [bool; 256] = {
    let (mut table, mut rest) = ([false; 256], b"*_[]<>!&\\`|~^${".as_slice());
    while let [byte, others @ ..] = rest {
        (table[*byte as usize], rest) = (true, others);
    }
    table
};

pub(super) fn check(text: &str) -> Result<(), DocumentError> {
    let (mut marks, mut columns) = (0, 0);
    for line in text.split('\n').map(|line| line.trim_ascii().as_bytes()) {
        let own = line.iter().filter(|&&byte| IS_MARK[usize::from(byte)]).count();
        let margin = line.iter().take_while(|it| it.is_ascii_digit() || b"-+*>.): \t".contains(it));
        let items = margin.filter(|byte| b"-+.):".contains(byte)).count();
        let is_rule = line.iter().all(|byte| b"|-:> \t".contains(byte));
        if line.is_empty() {
            columns = 0;
        } else if is_rule && line.contains(&b'-') {
            columns = columns.max(own);
        }
        // A short row is filled with empty cells, and a rule's dashes open no lists.
        let is_dashes = is_rule && !line.contains(&b' ') && !line.contains(&b'\t');
        marks += 1 + own.max(columns) + if is_dashes { 0 } else { items };
    }
    check_count(marks, MOST_MARKS, "Markdown marks, lines and table cells")
}

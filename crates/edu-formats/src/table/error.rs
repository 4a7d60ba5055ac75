/// Why a table could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
#[non_exhaustive]
pub struct TableError {
    /// The line on which the row begins, from 1.
    pub line: usize,
    /// What is wrong there.
    pub problem: Problem,
}

/// What is wrong with a row.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// No row near the top names the columns that are needed.
    #[error("no header row names the columns {0}")]
    NoHeader(String),
    /// Two columns have the name of one that is needed.
    #[error("two columns are called `{0}`; rename one")]
    TwoColumns(String),
    /// A row has text past the last column.
    #[error(
        "the row has more cells than the header; put quotation marks around text that holds {0:?}"
    )]
    TooManyCells(char),
    /// A quoted cell runs on over the rows after it.
    #[error("a quotation mark is never closed; double those inside a quoted cell")]
    OpenQuote,
    /// A line of JSON Lines is not an object, or a field that is needed is a list or an object.
    #[error("{0}")]
    Json(String),
    /// A required cell is empty.
    #[error("`{0}` is empty or missing")]
    Empty(String),
    /// A cell does not hold what its column needs.
    #[error("`{column}` is {found:?}, which is not {wanted}")]
    Unreadable {
        /// The column.
        column: String,
        /// The start of the cell.
        found: String,
        /// What was needed.
        wanted: &'static str,
    },
    /// A number such as `1,250` could be about one or about a thousand.
    #[error(
        "`{column}` is {found}, which may have a decimal mark or a thousands mark; write it with no thousands mark, or with more or fewer than three decimals"
    )]
    Ambiguous {
        /// The column.
        column: String,
        /// The cell.
        found: String,
    },
}

impl Problem {
    pub(crate) fn at(self, line: usize) -> TableError {
        TableError { line, problem: self }
    }
}

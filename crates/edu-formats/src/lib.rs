//! Reads the tables that people keep labels, answers and results in.
//!
//! ```
//! use edu_formats::{Column, read_table};
//!
//! let saved = "Year 6 reading\n\nGrade;Text\n3,5;\"Hens lay eggs; ducks do too.\"\n";
//! let rows = read_table(saved, [Column::required(&["text"]), Column::required(&["level", "grade"])])?;
//! let [text, level] = &rows[0];
//! assert_eq!((text.text(), level.number()?), ("Hens lay eggs; ducks do too.", 3.5));
//! # Ok::<(), edu_formats::TableError>(())
//! ```

mod cell;
mod delimited;
mod error;
mod json_lines;
mod level;
mod table;

pub use cell::Cell;
pub use error::{Problem, TableError};
pub use level::{is_cefr, parse_level};
pub use table::{Column, read_rows, read_table};

use serde_json::{Map, Value};

use crate::{Cell, Column, Problem, TableError};

/// The cells of `columns` in each row.
pub(crate) fn read(text: &str, columns: &[Column]) -> Result<Vec<Vec<Cell>>, TableError> {
    let mut rows = Vec::new();
    for (row, line) in text
        .lines()
        .map(|row| row.trim_start_matches('\u{feff}').trim())
        .zip(1..)
        .filter(|(row, _)| !row.is_empty())
    {
        let fields: Map<String, Value> = serde_json::from_str(row).map_err(|error| {
            let reason = error.to_string().replace("line 1 column", "column");
            Problem::Json(format!("each line must be one JSON object ({reason})")).at(line)
        })?;
        let mut cells = Vec::with_capacity(columns.len());
        for column in columns {
            let place = column
                .find(fields.keys().map(String::as_str))
                .map_err(|problem| problem.at(line))?;
            cells.push(match place.and_then(|place| fields.values().nth(place)) {
                None | Some(Value::Null) => column.cell("", line, None)?,
                Some(Value::String(text)) => column.cell(text, line, Some('.'))?,
                Some(Value::Array(_) | Value::Object(_)) => {
                    return Err(Problem::Json(format!(
                        "`{}` must be text or a number",
                        column.name()
                    ))
                    .at(line));
                }
                Some(value) => column.cell(&value.to_string(), line, Some('.'))?,
            });
        }
        rows.push(cells);
    }
    Ok(rows)
}

//! Text in aligned columns.

use std::fmt;

use unicode_width::UnicodeWidthStr;

/// Rows of equal length. The first column is set to the left, and the others to the right.
pub(crate) struct TextTable(Vec<Vec<String>>);

impl TextTable {
    pub(crate) fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> TextTable {
        TextTable(vec![headings.into_iter().map(Into::into).collect()])
    }

    pub(crate) fn add(&mut self, row: impl IntoIterator<Item = String>) {
        self.0.push(row.into_iter().collect());
    }
}

impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths: Vec<usize> = (0..self.0[0].len())
            .map(|column| self.0.iter().map(|row| row[column].width()).max().unwrap_or(0))
            .collect();
        for row in &self.0 {
            for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - cell.width());
                if column == 0 {
                    write!(f, "{cell}{padding}")?;
                } else {
                    write!(f, "  {padding}{cell}")?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

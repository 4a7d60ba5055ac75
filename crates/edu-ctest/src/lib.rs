//! C-tests of any difficulty from any text.

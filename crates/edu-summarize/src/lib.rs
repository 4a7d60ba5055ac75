//! Short, faithful section titles.

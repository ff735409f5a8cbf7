//! From the bytes of a file to rows of cells, and back. Nothing here knows of questions.

pub mod csv;
pub mod encoding;
pub mod semicolon;

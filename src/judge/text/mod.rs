//! Searching, cutting, cleaning and setting out text. Nothing here runs a program or opens a file.

pub mod bytes;
pub mod cell;
pub mod excerpt;
pub mod page;
pub mod unstyled;
pub mod utf16;

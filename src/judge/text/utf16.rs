//! Recognising UTF-16 by its byte-order mark. PowerShell's `>` and Notepad's "Unicode" save files
//! in that encoding, and a program should not be blamed for such a file.

pub fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

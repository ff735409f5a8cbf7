//! The text of a format, which is called its code: rewriting the parts that `ssfmt` would misread,
//! and finding those that it cannot show.

/// Stands for the plain number in a code such as `"Level "General`, where `ssfmt` would lose it.
pub const PLAIN_NUMBER: &str = "\u{fffc}";

const GENERAL: &str = "general";
const SPACE: &str = "\" \"";

/// Cuts a code into single characters and longer pieces: `"quoted text"`, `[a bracket]`, the word
/// `General`, `AM/PM`, and a character after `\`, `_` or `*`.
fn pieces(mut code: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let up_to = |closing: char| code[1..].find(closing).map_or(code.len(), |at| at + 2);
        let starts_with = |word: &&str| {
            code.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let length: usize = match code.chars().next()? {
            '"' => up_to('"'),
            '[' => up_to(']'),
            '\\' | '_' | '*' => code.chars().take(2).map(char::len_utf8).sum(),
            first => [GENERAL, "am/pm", "a/p"]
                .into_iter()
                .find(starts_with)
                .map_or(first.len_utf8(), str::len),
        };
        let piece;
        (piece, code) = code.split_at(length);
        Some(piece)
    })
}

/// The same code in a form that `ssfmt` reads rightly.
pub fn spell_out(code: &str) -> String {
    let pieces: Vec<&str> = pieces(code.trim_end_matches(";@")).collect();
    let plain_number: String = format!("\"{PLAIN_NUMBER}\"");
    let spell = |section: &[&str]| -> String {
        let spelled = section.iter().enumerate().map(|(at, &piece)| match piece {
            // After hours or seconds, a dot is taken for a decimal point and dropped, as in `h.mm`.
            "." if matches!(section[..at], [.., "h" | "H" | "s" | "S"])
                && !matches!(section[at + 1..], ["0", ..]) =>
            {
                "\\."
            }
            // This asks for a gap as wide as the next character.
            _ if piece.starts_with('_') => SPACE,
            _ if piece.eq_ignore_ascii_case(GENERAL) => &plain_number,
            _ => piece,
        });
        // An empty section shows nothing.
        if section.is_empty() { SPACE.into() } else { spelled.collect() }
    };
    pieces.split(|&piece| piece == ";").map(spell).collect::<Vec<String>>().join(";")
}

/// The length of each run of the letter `m`, which stands for the month or the minutes.
pub fn m_counts(code: &str) -> Vec<usize> {
    let is_m: Vec<bool> = pieces(code).map(|piece| piece.eq_ignore_ascii_case("m")).collect();
    is_m.split(|is_m| !is_m).map(<[bool]>::len).filter(|&count| count > 0).collect()
}

/// Whether a code in lower case asks for the numerals or the calendar of some region, as `t0` does
/// for Thai digits and `aaa` for a Japanese weekday. Beside digits, bare letters are only a unit.
pub fn is_regional(code: &str) -> bool {
    let shows_digits = pieces(code).any(|piece| ["0", "#", "?", GENERAL].contains(&piece));
    let is_letter = |piece: &str| matches!(piece.as_bytes(), [b'a'..=b'z']);
    let is_unknown_letter = |piece: &str| is_letter(piece) && !"ymdhs".contains(piece);
    code.starts_with('t')
        || pieces(code).any(|piece| piece.starts_with('[') && piece.contains("num"))
        || !shows_digits && pieces(code).any(is_unknown_letter)
}

/// Whether a code in lower case has a unit beside a fraction or an exponent. `ssfmt` loses it.
pub fn has_lost_unit(code: &str) -> bool {
    ["?/", "#/#", "e+0", "e-0"].iter().any(|sign| code.contains(sign))
        && !code
            .replace(SPACE, " ")
            .chars()
            .all(|c| c.is_ascii_digit() || "#?/.,e+- \\;@".contains(c))
}

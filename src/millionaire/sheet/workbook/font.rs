//! What a font does to the meaning of a text: it may raise it, lower it or strike it out.

use super::value::{Value, with_single_spaces};
use crate::millionaire::sheet::row::Mark;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Font {
    pub script: Script,
    pub is_struck: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Script {
    #[default]
    Baseline,
    Raised,
    Lowered,
}

/// The part of a text from the byte `start` to the next run.
#[derive(Clone, Copy)]
pub struct Run {
    pub start: usize,
    /// Without a font of its own, a run has the cell's. So has any text before the first run.
    pub font: Option<Font>,
}

#[derive(Default)]
pub struct StyledText {
    pub text: String,
    pub runs: Vec<Run>,
}

impl StyledText {
    /// Sets the font of the text that is added next.
    pub fn start_run(&mut self, font: Option<Font>) {
        self.runs.pop_if(|empty| empty.start == self.text.len());
        if self.runs.last().and_then(|run| run.font) != font {
            self.runs.push(Run { start: self.text.len(), font });
        }
    }
}

impl Font {
    /// A value that is in this font as a whole. It has nothing to be raised above or lowered below,
    /// so only striking it out changes it.
    pub fn show(self, value: Value) -> Value {
        let is_struck = self.is_struck && (!value.text.trim().is_empty() || value.mark.is_some());
        if is_struck { Value::marked("", Mark::StruckOut) } else { value }
    }

    /// A text with `runs`, in a cell of this font.
    pub fn show_text(self, text: &str, runs: &[Run]) -> Value {
        if runs.is_empty() {
            return self.show(Value::text(text));
        }
        let (mut pieces, mut has_gap): (Vec<(Script, String)>, bool) = (Vec::new(), false);
        let ends = runs.iter().map(|run| run.start).chain([text.len()]);
        for (run, end) in [Run { start: 0, font: None }].iter().chain(runs).zip(ends) {
            let font: Self = run.font.unwrap_or(self);
            let mut piece: &str = text.get(run.start..end).unwrap_or_default();
            if font.is_struck {
                has_gap |= !piece.trim().is_empty();
                // The words on both sides of the gap must stay apart.
                piece = if piece.starts_with(' ') && piece.ends_with(' ') { " " } else { "" };
            }
            match pieces.last_mut() {
                _ if piece.is_empty() => {}
                Some((script, last)) if *script == font.script => last.push_str(piece),
                _ => pieces.push((font.script, piece.into())),
            }
        }
        let shown: String = match &pieces[..] {
            [(_, whole)] => whole.clone(),
            _ => pieces.iter().map(|(script, piece)| script.write(piece)).collect(),
        };
        match has_gap {
            true if shown.trim().is_empty() => Value::marked("", Mark::StruckOut),
            true => Value::text(with_single_spaces(&shown)),
            false => Value::text(shown),
        }
    }
}

/// Characters, and below them the raised or lowered forms that Unicode has of them.
const RAISED: [&str; 2] = [
    "0123456789+-−–=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW",
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ",
];
const LOWERED: [&str; 2] =
    ["0123456789+-−–=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"];
/// These are the same at any height.
const UNMOVED: &str = " °ºª®™′″'";

impl Script {
    /// The text in Unicode's raised or lowered characters, or as `^(…)` or `_(…)` if one is lacking.
    fn write(self, text: &str) -> String {
        let ([usual, moved], sign) = match self {
            Self::Baseline => return text.into(),
            Self::Raised => (RAISED, '^'),
            Self::Lowered => (LOWERED, '_'),
        };
        let form = |c: char| {
            let found = usual.chars().zip(moved.chars()).find(|pair| c == pair.0 || c == pair.1);
            found.map(|pair| pair.1).or(UNMOVED.contains(c).then_some(c))
        };
        let core: &str = text.trim();
        let written: Option<String> = core.chars().map(form).collect();
        text.replacen(core, &written.unwrap_or_else(|| format!("{sign}({core})")), 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Shows runs that have `|` between them. A run may start with `^`, `_`, or `~` for struck out.
    fn show(runs: &str) -> Value {
        let mut styled = StyledText::default();
        for run in runs.split('|') {
            let script = match run.chars().next() {
                Some('^') => Script::Raised,
                Some('_') => Script::Lowered,
                _ => Script::Baseline,
            };
            styled.start_run(Some(Font { script, is_struck: run.starts_with('~') }));
            styled.text += run.trim_start_matches(['^', '_', '~']);
        }
        Font::default().show_text(&styled.text, &styled.runs)
    }

    #[test]
    fn raised_and_lowered_text_keeps_its_meaning() {
        for (runs, text) in [
            ("10|^3", "10³"),
            ("10|^-1|^2 |m", "10⁻¹² m"),
            ("H|_2|O", "H₂O"),
            ("SO|_4|^2−", "SO₄²⁻"),
            ("1|^st", "1ˢᵗ"),
            ("90|^°", "90°"),
            ("2|^n|^/q |x", "2^(n/q) x"),
            ("log|_b| x", "log_(b) x"),
            ("a|^ |b", "a b"),
            ("^All of it?", "All of it?"),
        ] {
            assert_eq!(show(runs), Value::text(text));
        }
    }

    #[test]
    fn each_character_has_one_form() {
        for [usual, moved] in [RAISED, LOWERED] {
            assert_eq!(usual.chars().count(), moved.chars().count());
        }
    }

    #[test]
    fn struck_text_leaves_one_space_at_most() {
        for runs in ["in |~Rome|Oslo", "in |~Rome| Oslo", "in|~ Rome |Oslo", "in|~ Rome| Oslo"] {
            assert_eq!(show(runs), Value::text("in Oslo"), "{runs}");
        }
        assert_eq!(show("~Rome| |~Oslo"), Value::marked("", Mark::StruckOut));
    }
}

//! Telling the encoding of text that is not valid UTF-8.
//!
//! Each code page is tried with each language written in it. A byte over 127 earns points if it
//! gives a letter of that language, or punctuation, in a place where one could stand.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::pages::{self, Language, Page};

/// Detection looks at no more than this many words, and only at the start of a long one.
const MOST_WORDS: usize = 5000;
const LONGEST_WORD: usize = 100;

/// Whether this is UTF-8 with some bad bytes, rather than text in a code page. Text in a code page
/// has a valid UTF-8 character only by accident, and hardly ever a whole line of them.
pub fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut good_lines, mut bad_lines, mut characters, mut bad_bytes) = (0, 0, 0, 0);
    for line in bytes.split(|byte| b"\n\r".contains(byte)).filter(|line| !line.is_ascii()) {
        let bad_before = bad_bytes;
        for chunk in line.utf8_chunks() {
            characters += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
            bad_bytes += chunk.invalid().len();
        }
        *(if bad_bytes == bad_before { &mut good_lines } else { &mut bad_lines }) += 1;
    }
    characters >= bad_bytes || 4 * good_lines >= bad_lines
}

/// The page that fits `bytes` best, unless even that one fits badly.
pub fn page(bytes: &[u8]) -> Option<&'static Page> {
    let words = bytes.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    let words =
        words.filter(|word| !word.is_ascii()).map(|word| &word[..word.len().min(LONGEST_WORD)]);
    let words: Vec<&[u8]> = words.take(MOST_WORDS).collect();
    let trials = pages::ALL.iter().flat_map(|page| {
        let byte_kinds = byte_kinds(&words, page);
        page.languages.iter().map(move |language| (page, Tally::new(&byte_kinds, language)))
    });
    let (page, tally) =
        trials.min_by_key(|(page, tally)| Reverse(tally.points().saturating_sub(page.handicap)))?;
    tally.fits().then_some(page)
}

/// What a byte over 127 turns out to be in some page.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ByteKind {
    Letter(char),
    Punctuation,
    /// A symbol that could stand in a text, but says nothing about its language.
    Symbol,
    Nonsense,
}

/// How often each kind comes.
fn byte_kinds(words: &[&[u8]], page: &Page) -> BTreeMap<ByteKind, usize> {
    let characters = page.characters();
    let mut byte_kinds = BTreeMap::new();
    for word in words {
        let word: Vec<char> = word.iter().map(|&byte| characters[usize::from(byte)]).collect();
        for place in (0..word.len()).filter(|&place| !word[place].is_ascii()) {
            *byte_kinds.entry(classify(&word, place)).or_default() += 1;
        }
    }
    byte_kinds
}

fn classify(word: &[char], place: usize) -> ByteKind {
    let c = word[place];
    let before = word[..place].last().copied().unwrap_or(' ');
    let (ends_word, starts_word) =
        (before.is_alphabetic(), word.get(place + 1).is_some_and(|c| c.is_alphabetic()));
    let inside = ends_word && starts_word;
    let mark = |in_its_place| if in_its_place { ByteKind::Punctuation } else { ByteKind::Symbol };
    match c {
        '’' | '‘' | '–' | '—' => ByteKind::Punctuation,
        '“' | '”' | '„' | '«' | '»' | '…' | '¿' | '¡' | '°' | 'µ' | '\u{a0}' => {
            mark(!inside)
        }
        '€' | '£' | '½' | '×' | '÷' | '±' | 'º' | 'ª' | '©' | '®' | '™' | '№' | '•' | '·' => {
            mark(!starts_word)
        }
        // After a unit such as km, but not after a whole word.
        '²' | '³' => mark(!starts_word && place <= 2),
        '´' | '\u{ad}' => ByteKind::Symbol,
        // A capital that stands alone is most likely a misread mark, but `È` is an Italian word.
        _ if word.len() == 1 && c.is_uppercase() && c != 'È' => ByteKind::Symbol,
        _ if c.is_alphabetic() => {
            // Only Latin words have ASCII letters, and all but the shortest of them do.
            let has_ascii = word.iter().any(char::is_ascii);
            let suits_word =
                if is_greek_or_cyrillic(c) { !has_ascii } else { has_ascii || word.len() <= 4 };
            let small_follows = word.get(place + 1).is_some_and(|c| c.is_ascii_lowercase());
            let is_amid_small = before.is_lowercase() || ends_word && small_follows;
            let suits_case = !(c.is_uppercase() && is_amid_small);
            if suits_word && suits_case { ByteKind::Letter(c) } else { ByteKind::Nonsense }
        }
        // Box drawing, and bytes that stand for nothing.
        '\u{2500}'.. => ByteKind::Nonsense,
        _ if inside => ByteKind::Nonsense,
        _ => ByteKind::Symbol,
    }
}

fn is_greek_or_cyrillic(c: char) -> bool {
    ('\u{370}'..='\u{4ff}').contains(&c)
}

/// The kinds of byte in one page, as one language sees them.
#[derive(Default)]
struct Tally {
    /// Common letters, and punctuation.
    common: usize,
    rare: usize,
    /// Symbols, and the letters of other languages.
    foreign: usize,
    nonsense: usize,
    is_latin: bool,
}

impl Tally {
    fn new(byte_kinds: &BTreeMap<ByteKind, usize>, Language(common, rare): &Language) -> Self {
        let has = |letters: &str, c: char| c.to_lowercase().chain([c]).any(|c| letters.contains(c));
        let mut tally =
            Self { is_latin: !common.contains(is_greek_or_cyrillic), ..Self::default() };
        for (&kind, count) in byte_kinds {
            *match kind {
                ByteKind::Punctuation => &mut tally.common,
                ByteKind::Letter(c) if has(common, c) => &mut tally.common,
                ByteKind::Letter(c) if has(rare, c) => &mut tally.rare,
                ByteKind::Letter(_) | ByteKind::Symbol => &mut tally.foreign,
                ByteKind::Nonsense => &mut tally.nonsense,
            } += count;
        }
        tally
    }

    fn points(&self) -> usize {
        4 * self.common + 3 * self.rare + self.foreign
    }

    fn fits(&self) -> bool {
        const ENOUGH_TO_TELL: usize = 60;
        let total = self.common + self.rare + self.foreign + self.nonsense;
        // Hebrew and Arabic text also decodes to Greek or Cyrillic words. But far fewer of its
        // letters are then common ones than in a real Greek or Slavic text.
        let familiar = if self.is_latin { self.common + self.rare } else { self.common };
        10 * self.nonsense <= total && (total < ENOUGH_TO_TELL || 100 * familiar >= 45 * total)
    }
}

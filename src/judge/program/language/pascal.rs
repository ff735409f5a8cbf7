//! Free Pascal, Lazarus and Delphi. The compiler finds a program's units by itself.

use std::path::Path;

use crate::judge::program::build_dir::{BuildDir, joined, path_argument};
use crate::judge::program::built::Invocation;
use crate::judge::program::error::{BuildResult, first_that_works};
use crate::judge::program::names::has_ending;

pub const ENDINGS: [&str; 4] = ["pas", "pp", "lpr", "dpr"];

/// The units that Delphi calls `System.NAME`, and Free Pascal only `NAME`.
const SCOPED_UNITS: [&str; 7] =
    ["Character", "Classes", "DateUtils", "Generics", "Math", "StrUtils", "SysUtils"];

pub fn build(build_dir: &mut BuildDir, main_file: &Path) -> BuildResult<Option<Invocation>> {
    // This unit flushes after every write, so that a program that crashes loses no output.
    const UNBUFFERED: &str = "unit judge_unbuffered; interface implementation\n\
        begin TextRec(Output).FlushFunc := TextRec(Output).InOutFunc end.";
    // The mode that the student's editor uses is tried first, since the width of an integer
    // depends on the mode.
    let [first, others @ ..] =
        match (has_ending(main_file, &["lpr"]), has_ending(main_file, &["dpr"])) {
            (true, _) => ["-Mobjfpc", "-Mfpc", "-Mdelphi"],
            (_, true) => ["-Mdelphi", "-Mfpc", "-Mobjfpc"],
            _ => ["-Mfpc", "-Mobjfpc", "-Mdelphi"],
        };
    for source in build_dir.files.iter().filter(|file| has_ending(file, &ENDINGS)) {
        let mut text = build_dir.read(source)?;
        adapt_delphi(&mut text);
        build_dir.write(source.clone(), text)?;
    }
    build_dir.report_duplicate_names(main_file, &ENDINGS);
    first_that_works(first, others, |mode| {
        let (units, invocation) =
            (build_dir.new_folder()?, Invocation::executable(build_dir.new_folder()?));
        build_dir.write(units.join("judge_unbuffered.pas"), UNBUFFERED)?;
        let mut compiler = build_dir.tool(&["fpc"])?;
        compiler
            .args([mode, "-v0e", if build_dir.optimises { "-O2" } else { "-Fajudge_unbuffered" }])
            .args(build_dir.search_flags("-Fu", main_file));
        compiler.args(["-Fu", "-FU"].map(|flag| joined(flag, &units)));
        compiler.arg(joined("-o", &invocation.file)).arg(path_argument(main_file));
        build_dir.run(compiler)?;
        // A unit compiles, but gives no executable.
        Ok(build_dir.copy.join(&invocation.file).exists().then_some(invocation))
    })
}

/// Blanks out two things that every new Delphi program has, and that Free Pascal cannot build. One
/// is the `System.` before a unit's name. The other is `{$R *.res}`, which needs a file of icons
/// that students seldom hand in.
///
/// Spaces take their place, so that an error keeps its column. Strings are not changed.
fn adapt_delphi(text: &mut [u8]) {
    const SCOPE: &[u8] = b"System.";
    let mut at = 0;
    while at < text.len() {
        let length = token_length(&text[at..]);
        if text[at..at + length].eq_ignore_ascii_case(b"{$R *.res}") {
            text[at..at + length].fill(b' ');
        } else if let Some((scope, rest)) = text[at..].split_at_mut_checked(SCOPE.len())
            && scope.eq_ignore_ascii_case(SCOPE)
            && let name = &rest[..token_length(rest)]
            && SCOPED_UNITS.iter().any(|unit| name.eq_ignore_ascii_case(unit.as_bytes()))
        {
            scope.fill(b' ');
        }
        at += length;
    }
}

/// The length of the string, comment, word or single other byte that `text` starts with.
fn token_length(text: &[u8]) -> usize {
    const DELIMITERS: [(&[u8], &[u8]); 4] =
        [(b"'", b"'"), (b"{", b"}"), (b"(*", b"*)"), (b"//", b"\n")];
    if let Some((open, close)) = DELIMITERS.into_iter().find(|(open, _)| text.starts_with(open)) {
        let inside = text[open.len()..].windows(close.len()).position(|window| window == close);
        return inside.map_or(text.len(), |inside| open.len() + inside + close.len());
    }
    let word = text.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    word.count().max(1).min(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn adapted(source: &str) -> String {
        let mut text = source.as_bytes().to_vec();
        adapt_delphi(&mut text);
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn scopes_and_the_icons_are_blanked_even_after_a_comment_with_an_apostrophe() {
        for comment in ["", "{ it's }", "(* it's *)", "// it's\n", "s := '{';", "s := '//';"] {
            assert_eq!(
                adapted(&format!(
                    "{comment}{{$R *.res}}uses system.math, System.Generics.Defaults;"
                )),
                format!("{comment}          uses        math,        Generics.Defaults;")
            );
        }
    }

    #[test]
    fn strings_and_other_names_are_not_changed() {
        for source in [
            "WriteLn('System.Math', 'it''s System.Classes {$R *.res}')",
            "MySystem.Math; System.Mathematics; System.WriteLn; System.",
            "'System.Math, in a string that never ends",
        ] {
            assert_eq!(adapted(source), source);
        }
    }
}

//! Reading what a compiler, or another tool of the build, printed when it failed.

use std::path::Path;

use super::names::is_test_or_setup;

/// A line states an error if it contains one of these, in upper or lower case.
const ERROR_MARKS: [&str; 7] = [
    "error:",
    "error[",
    "error cs",
    "fatal:",
    "undefined reference",
    "undefined symbol",
    "multiple definition",
];

/// If an error contains one of these, the source was written for a compiler on Windows.
const SIGNS_OF_WINDOWS: [&str; 10] = [
    "conio.h",
    "windows.h",
    "Windows.h",
    "tchar.h",
    "SDKDDKVer.h",
    "must return",
    "scanf_s",
    "printf_s",
    "strcpy_s",
    "fopen_s",
];

/// The name of the script with which a submission may build itself.
pub const BUILD_SCRIPT: &str = "build";

#[derive(Clone)]
pub struct CompilerOutput {
    /// The name of the command.
    pub tool: String,
    /// Its standard error, and then its standard output.
    pub text: String,
    /// How it ended, in words.
    pub ending: String,
}

impl CompilerOutput {
    /// The lines that state an error.
    pub fn errors(&self) -> impl Iterator<Item = &str> {
        let is_error =
            |line: &&str| ERROR_MARKS.iter().any(|mark| line.to_lowercase().contains(mark));
        self.text
            .lines()
            .filter(is_error)
            .map(|line| line.trim_start_matches("./").trim_start_matches(".\\"))
    }

    pub fn errors_in(&self, source: &Path) -> impl Iterator<Item = &str> {
        self.errors().filter(move |line| file_of(line) == source)
    }

    /// A note that quotes the first error. An error in a test is quoted only if no other file has
    /// one, since the test's library may simply not be installed.
    pub fn note(&self) -> String {
        let Self { tool, ending, .. } = self;
        let is_in_a_test = |line: &&str| is_test_or_setup(file_of(line));
        let is_in_another_file =
            |line: &&str| file_of(line).extension().is_some() && !is_in_a_test(line);
        let first = self.errors().next();
        let instead =
            first.filter(is_in_a_test).and_then(|_| self.errors().find(is_in_another_file));
        let error = instead.or(first).unwrap_or(ending);
        if SIGNS_OF_WINDOWS.iter().any(|sign| error.contains(sign)) {
            format!("it needs a compiler for Windows: {error}")
        } else if first.is_none() && tool != BUILD_SCRIPT {
            format!("the {tool} here fails without naming an error in it: {error}")
        } else {
            format!("it does not build: {error}")
        }
    }
}

/// The file that an error line names. The line starts with `FILE:LINE` or `FILE(LINE,COLUMN)`.
fn file_of(line: &str) -> &Path {
    let start = line.split(':').next().unwrap_or(line);
    let with_numbers = start.strip_suffix(')').and_then(|start| start.rsplit_once('('));
    with_numbers.map_or(start, |(file, _)| file).as_ref()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn output(tool: &str, text: &str) -> CompilerOutput {
        CompilerOutput { tool: tool.into(), text: text.into(), ending: "it ended".into() }
    }

    #[test]
    fn each_error_is_counted_for_its_own_file_and_a_warning_for_none() {
        let text = "./a (1).cs(3,4): error CS1: x\n./b.java:2: error: y\nc.cs(1,1): warning CS2: z";
        let count = |file: &str| output("", text).errors_in(file.as_ref()).count();
        assert_eq!(["a (1).cs", "b.java", "c.cs"].map(count), [1, 1, 0]);
    }

    #[test]
    fn a_note_quotes_the_error_and_does_not_guess_at_the_compilers_age() {
        const PLAIN: &str = "it does not build";
        const WINDOWS: &str = "it needs a compiler for Windows";
        for (tool, error, earlier_lines, cause) in [
            ("javac", "B.java:2: error: b", "./ATest.java:1: error: a", PLAIN),
            ("javac", "A.java:2: error: class, interface, enum, or record expected", "", PLAIN),
            ("mcs", "a.cs(9,0): error CS1525: Unexpected symbol `}'", "", PLAIN),
            ("fpc", "a.dpr(2,7) Error: Illegal expression", "", PLAIN),
            ("cc", "undefined reference to `scanf_s'", "", WINDOWS),
            ("c++", "error: 'main' must return 'int'", "", WINDOWS),
        ] {
            let note = output(tool, &format!("{earlier_lines}\n{error}")).note();
            assert_eq!(note, format!("{cause}: {error}"));
        }
        let only_a_test = output("rustc", "test.rs:1:2: error: x\nerror: aborting due to 1 error");
        assert_eq!(only_a_test.note(), format!("{PLAIN}: test.rs:1:2: error: x"));
        assert_eq!(
            output("javac", "No Java runtime present").note(),
            "the javac here fails without naming an error in it: it ended"
        );
    }
}

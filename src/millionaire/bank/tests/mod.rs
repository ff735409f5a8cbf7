//! Whole banks, from their bytes to what `check` says of them.

mod columns;
mod guessing;
mod rows;
mod saving;
mod weights;

use std::sync::LazyLock;

use super::read::FindingKind;
use super::*;
use crate::millionaire::question::{Letter, Question};
use crate::testing::capture;

const GOOD: &str = "1;Good?;a;b;c;d;a\n";

fn read_as(columns: &str, bytes: impl AsRef<[u8]>) -> std::result::Result<Bank, Refusal> {
    let layout =
        if columns.is_empty() { Layout::default() } else { Layout::parse(columns).unwrap() };
    read("bank", bytes.as_ref().into(), &layout, &Encoding::Unnamed)
}

#[track_caller]
fn bank(bytes: impl AsRef<[u8]>) -> Bank {
    read_as("", bytes).unwrap()
}

/// What `check` prints on standard output.
fn rows(bank: &Bank) -> String {
    capture(|out| report::with_rows(bank, usize::MAX, out)).stdout
}

/// What `check` prints on standard error.
fn remarks(bank: &Bank) -> String {
    capture(|out| report::with_rows(bank, usize::MAX, out)).stderr
}

fn faulty_rows(bank: &Bank) -> Vec<u32> {
    let faults = bank.findings.iter().filter(|finding| finding.kind == FindingKind::Fault);
    faults.map(|finding| finding.place.row).collect()
}

#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read_as("", bytes).map(|bank| bank.layout.to_string()).unwrap_err()
}

static BUILT_IN: LazyLock<Questions> = LazyLock::new(built_in);

/// The built-in questions that need no quotes, with their levels mixed. The first four have the
/// four different keys.
static MIXED: LazyLock<Vec<Question>> = LazyLock::new(|| {
    let count: usize = BUILT_IN.len();
    let mut mixed: Vec<Question> =
        (0..count).map(|index| BUILT_IN.get(index * 67 % count)).collect();
    mixed.retain(|question| !question.texts().concat().contains([';', ',', '"']));
    for (place, key) in [Letter::C, Letter::A, Letter::D, Letter::B].into_iter().enumerate() {
        let found = mixed[place..].iter().position(|question| question.key == key).unwrap();
        mixed.swap(place, place + found);
    }
    mixed
});

/// `count` lines, each made by `line` from its number, counted from 0, and a built-in question.
fn lines(count: usize, line: impl Fn(usize, Question) -> String) -> String {
    (0..count).map(|index| line(index, MIXED[index % MIXED.len()]) + "\n").collect()
}

/// The question and its options, with semicolons between them.
fn texts(question: Question) -> String {
    question.texts().join(";")
}

#[test]
fn the_built_in_bank_is_balanced() {
    let questions = built_in();
    assert_eq!(questions.len(), 300);
    for level in questions.by_level() {
        let count = |key| level.iter().filter(|&&index| questions.get(index).key == key).count();
        assert_eq!(Letter::ALL.map(count), [5; 4]);
    }
    let key_is_longest = |question: &Question| {
        let length = question.option(question.key).len();
        question.options.iter().filter(|option| option.len() >= length).count() == 1
    };
    assert!(questions.iter().filter(key_is_longest).count() <= 75);
}

/// Seeded transcripts depend on every byte of it.
#[test]
fn the_built_in_bank_never_changes() {
    let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = include_str!("../../questions.csv").bytes().fold(0xcbf2_9ce4_8422_2325, fnv);
    assert_eq!(hash, 0x76b5_1c5b_8f9a_4ff8);
}

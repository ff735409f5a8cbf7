//! Chains without a dialog, for numbers on the command line or on standard input.

use std::ffi::OsString;
use std::fmt::Display;

use super::chain::{ChainWriter, Layout};
use super::{fast, number};
use crate::console::{Console, Output, Quoted, Result, args, trim};

pub fn arguments(numbers: &[OsString], layout: Layout, out: &mut Output) -> Result<()> {
    let mut chains = ChainWriter::new(layout);
    for (index, argument) in (1..).zip(numbers) {
        let item = trim(argument.as_encoded_bytes());
        answer(item, format_args!("argument {index}: {}", Quoted(item)), &mut chains, out)?;
        if number::parse(item).is_err() && args::is_like_a_file(argument) {
            let file = args::as_typed(argument);
            out.note(format_args!("to read numbers from a file, use < {file}"))?;
        }
        out.spill()?;
    }
    Ok(())
}

pub fn records(console: &mut Console) -> Result<()> {
    let mut chains = ChainWriter::new(Layout::Tsv);
    let (mut records, mut has_noted_a_blank) = (0, false);
    while console.read()?.is_some() && !console.wants_to_leave() {
        let (items, out) = (&console.items, &mut *console.out);
        records += 1;
        // A blank line gives no record, so after one the count of records falls behind the line
        // number.
        if records != items.line() && !has_noted_a_blank {
            has_noted_a_blank = true;
            out.note(format_args!(
                "line {records}: a blank line gives no record, which shifts a paste"
            ))?;
        }
        answer(items.current(), items, &mut chains, out)?;
        records += fast::records(&mut chains, console)?;
    }
    Ok(())
}

/// Writes the chain of `item`, or rejects it. A message calls it by its `name`.
fn answer(
    item: &[u8],
    name: impl Display,
    chains: &mut ChainWriter,
    out: &mut Output,
) -> Result<()> {
    match number::parse(item) {
        Ok(number) => chains.write(number, name, out),
        Err(flaw) => {
            // Write an empty record, so that `paste` still puts each later record beside its
            // number.
            if chains.layout == Layout::Tsv {
                out.text("\n");
            }
            out.reject(format_args!("{name} {flaw}"))
        }
    }
}

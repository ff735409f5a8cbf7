//! Chains without a dialog, for numbers on the command line or on standard input.

use std::ffi::OsString;
use std::fmt::Display;

use super::chain::{ChainWriter, Layout};
use super::number;
use crate::console::{Console, Output, Quoted, Result, trim};

pub fn arguments(numbers: &[OsString], layout: Layout, out: &mut Output) -> Result<()> {
    let mut chains = ChainWriter::new(layout);
    for (index, argument) in (1..).zip(numbers) {
        let item = trim(argument.as_encoded_bytes());
        answer(item, format_args!("argument {index}: {}", Quoted(item)), &mut chains, out)?;
        out.spill()?;
    }
    Ok(())
}

pub fn records(console: &mut Console) -> Result<()> {
    let mut chains = ChainWriter::new(Layout::Tsv);
    // The line that the next item is on if none is blank, until one has been.
    let mut in_step = Some(1);
    while console.read()?.is_some() {
        let (items, out) = console.parts();
        if let Some(blank) = in_step.take_if(|line| *line != items.line()) {
            out.note(format_args!(
                "line {blank}: a blank line gives no record, which shifts a paste"
            ))?;
        }
        in_step = in_step.map(|line| line + 1);
        answer(items.current(), items, &mut chains, out)?;
    }
    Ok(())
}

/// Writes the chain of `item`, or rejects it. A message calls it by its `name`.
#[inline(always)]
fn answer(
    item: &[u8],
    name: impl Display,
    chains: &mut ChainWriter,
    out: &mut Output,
) -> Result<()> {
    match number::parse(item) {
        Ok(number) => chains.write(number, name, out),
        Err(flaw) => {
            // An empty record keeps `paste` in step.
            if chains.layout == Layout::Tsv {
                out.text("\n");
            }
            out.reject(format_args!("{name} {flaw}"))
        }
    }
}

//! The dialog: the loop that asks and replies.

use super::chain::{ChainWriter, Layout};
use super::fast;
use super::prompt::{BadAnswer, Prompt, Step};
use crate::console::{Console, Result};

pub fn play(console: &mut Console) -> Result<()> {
    let mut chains = ChainWriter::new(Layout::Sentences);
    let mut next = Some(Prompt::Number);
    while let Some(prompt) = next
        && let Some(item) = console.ask(prompt.text())?
    {
        let step = prompt.step(item);
        match step {
            Step::Count(number) => chains.write(number, &console.items, console.out)?,
            Step::Refuse(_) if console.wants_to_leave() => break,
            Step::Refuse(refusal @ BadAnswer::Number(flaw)) => {
                console.refuse(refusal.reply(), flaw)?
            }
            Step::Refuse(refusal) => console.refuse(refusal.reply(), "is not y, n or a number")?,
            Step::Again | Step::End => {}
        }
        next = step.next_prompt();
        if next == Some(Prompt::Again) {
            fast::play(&mut chains, console)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::testing::assert_cuts_never_matter;

    #[test]
    fn how_the_input_is_cut_never_changes_the_run() {
        let pieces = ["\n", "\r\n", "\r", "y\n", "7", "1,5", "-", "\u{2212}", "\u{feff}", "\""];
        assert_cuts_never_matter(&pieces, super::play);
    }
}

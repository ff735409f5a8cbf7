//! The live run of `judge record`. The user's input is passed to the program as it comes, and is
//! also saved for the case.

use std::io::{self, IsTerminal, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{iter, mem, thread};

use crate::console::{self, Output};
use crate::judge::grade::{Capture, LoadedCase, MOST_RECORDED_BYTES};
use crate::judge::process::{Limits, Workspace};
use crate::judge::run::{RunSpec, Runner};

/// Runs the program on the judge's standard input, and shows what the program prints. The `input`
/// gets all that has come, even if the run fails.
pub fn play(
    runner: &Runner,
    loaded: &LoadedCase,
    input: &mut RecordedInput,
    workspace: &mut Workspace,
    out: &mut Output,
) -> io::Result<Capture> {
    let ((reader, pipe), (sender, events)) = (io::pipe()?, mpsc::channel());
    // Nobody waits for this thread, since it may wait for input for ever.
    thread::Builder::new().spawn(move || {
        pass_input(pipe, &sender).or_else(|error| sender.send(Event::Failed(error))).is_ok()
    })?;

    let is_typed = io::stdin().is_terminal();
    let hides_echo = is_typed && io::stdout().is_terminal();
    let (mut output_shown, mut errors_shown) = (0, 0);
    let mut show = |output: &[u8], errors: &[u8]| {
        input.receive(events.try_iter())?;
        let chunk = &output[mem::replace(&mut output_shown, output.len())..];
        // The terminal has shown the line already, so the program's echo of it is left out.
        let may_be_echo = hides_echo && !chunk.is_empty();
        let echo = if may_be_echo { mem::take(&mut input.last_piece) } else { Vec::new() };
        // Errors are ignored, so the case is recorded even if the judge's own output is closed.
        let _ = io::stdout().write_all(chunk.strip_prefix(&echo[..]).unwrap_or(chunk));
        let _ = io::stdout().flush();
        let _ = io::stderr().write_all(&errors[mem::replace(&mut errors_shown, errors.len())..]);
        Ok(false)
    };
    let spec = RunSpec { time: Limits::LONGEST_TIME, ..loaded.spec_to_save(b"") };
    let run = runner.run_live(&spec, reader, &mut show, workspace)?;

    input.receive(events.try_iter())?;
    if !is_typed && !input.wait_for_end(&events, loaded.time)? {
        out.warn("the input did not end after the program, so the case keeps only its start");
    }
    Capture::to_save(run, loaded, workspace)
}

/// Repeats a live run without showing its output. The `input` comes through a pipe again.
pub fn repeat(
    runner: &Runner,
    loaded: &LoadedCase,
    input: &[u8],
    workspace: &mut Workspace,
) -> io::Result<Capture> {
    let ((reader, mut pipe), copy) = (io::pipe()?, input.to_vec());
    thread::Builder::new().spawn(move || pipe.write_all(&copy))?;
    let run =
        runner.run_live(&loaded.spec_to_save(input), reader, &mut |_, _| Ok(false), workspace)?;
    Capture::to_save(run, loaded, workspace)
}

/// What the thread that reads the judge's input reports.
enum Event {
    /// These bytes were read, and are passed to the program. A terminal gives one line at a time.
    Passed(Vec<u8>),
    /// The input has ended. These bytes came after the program had stopped reading.
    End(Vec<u8>),
    Failed(io::Error),
}

/// Copies the judge's input to the `program`. Each piece is sent to `events` first, so it is known
/// before the program can answer it.
///
/// A source such as `yes` has no end, so there is a limit. It is an error if the program reads past
/// that limit. If the program has stopped reading before, the input just does not end.
fn pass_input(mut program: PipeWriter, events: &Sender<Event>) -> io::Result<()> {
    let mut input = console::stdin().take(MOST_RECORDED_BYTES + 1);
    let (mut buffer, mut rest) = (vec![0; 64 << 10], Vec::new());
    while let count @ 1.. = input.read(&mut buffer)? {
        if input.limit() == 0 {
            let limit = MOST_RECORDED_BYTES >> 20;
            let cause = format!("it is over {limit} MiB, which is the most that a case holds");
            // The judge must learn of this before the program sees its input end.
            return events.send(Event::Failed(io::Error::other(cause))).or(Ok(()));
        }
        let _ = events.send(Event::Passed(buffer[..count].into()));
        if program.write_all(&buffer[..count]).is_err() {
            input.read_to_end(&mut rest)?;
            break;
        }
    }
    if input.limit() > 0 {
        let _ = events.send(Event::End(rest));
    }
    Ok(())
}

/// The input so far.
#[derive(Default)]
pub struct RecordedInput {
    pub bytes: Vec<u8>,
    last_piece: Vec<u8>,
    has_ended: bool,
}

impl RecordedInput {
    fn receive(&mut self, events: impl Iterator<Item = Event>) -> io::Result<()> {
        for event in events {
            match event {
                Event::Passed(piece) => {
                    self.bytes.extend(&piece);
                    self.last_piece = piece;
                }
                Event::End(rest) => {
                    self.bytes.extend(rest);
                    self.has_ended = true;
                }
                Event::Failed(error) => {
                    return Err(io::Error::other(format!("standard input: {error}")));
                }
            }
        }
        Ok(())
    }

    /// Receives the input that the program left unread. Says whether the input ended within `time`.
    fn wait_for_end(&mut self, events: &Receiver<Event>, time: Duration) -> io::Result<bool> {
        let deadline = Instant::now() + time;
        let next = || events.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
        self.receive(iter::from_fn(next))?;
        Ok(self.has_ended)
    }
}

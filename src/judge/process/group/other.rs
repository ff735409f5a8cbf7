//! The fallback for systems with no process groups. It can kill a program, but not its children.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{fs, io};

pub struct ProcessGroup;

impl ProcessGroup {
    pub fn new(_folder: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn start(
        &self,
        command: &mut Command,
        open_input: impl Fn() -> io::Result<Stdio>,
    ) -> io::Result<Child> {
        command.stdin(open_input()?).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
    }

    pub fn track(&self, _program: &Child) -> io::Result<()> {
        Ok(())
    }

    pub fn interrupt(&self, program: &mut Child) -> io::Result<()> {
        program.kill()
    }

    pub fn kill(&self, program: &mut Child) -> io::Result<()> {
        program.kill()
    }
}

/// The standard library cannot limit memory on these systems.
pub fn with_memory_limit(command: Command) -> Command {
    command
}

/// Each user of Windows has a temporary folder of their own.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}

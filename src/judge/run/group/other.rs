//! Where there are no process groups, the standard library can kill a program but not its children.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub struct Group;

impl Group {
    pub fn new(_folder: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn start(&self, command: &mut Command, input: &Path) -> io::Result<Child> {
        command.stdin(File::open(input)?).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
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

/// Each user of Windows has a temporary folder of their own.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}

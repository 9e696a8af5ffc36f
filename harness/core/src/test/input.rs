//! Gives every run of a program the standard input that its first run had.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

pub(super) struct Recording {
    path: PathBuf,
}

impl Recording {
    /// Passes our stdin on to `command` as it arrives. Reading it all first would wait for ever on a terminal, or
    /// on a pipe that the program never meant to read.
    pub(super) fn start(command: &mut Command, folder: &Path) -> io::Result<Self> {
        let path = folder.join("stdin.partial");
        let mut copy = File::create(&path)?;
        let (reader, mut program) = io::pipe()?;
        std::thread::spawn(move || -> io::Result<()> {
            let mut buffer = [0; 8 << 10];
            loop {
                let length = io::stdin().read(&mut buffer)?;
                if length == 0 {
                    return Ok(());
                }
                copy.write_all(&buffer[..length])?;
                program.write_all(&buffer[..length])?;
            }
        });
        command.stdin(reader);
        Ok(Self { path })
    }

    /// A file with what has arrived so far, which no longer grows.
    pub(super) fn finish(self) -> io::Result<PathBuf> {
        let whole = self.path.with_extension("");
        fs::copy(&self.path, &whole)?;
        Ok(whole)
    }
}

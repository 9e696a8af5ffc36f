//! Passes a child's output on to the user unchanged, and keeps a copy of it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::platform;

/// How long a stream may stay silent and open after the child has exited: a daemon can hold it.
const GRACE: Duration = Duration::from_millis(500);

pub(crate) struct Relay(Vec<Stream>);

struct Stream {
    copy: PathBuf,
    thread: JoinHandle<io::Result<()>>,
    /// Set while a slow reader of ours, such as a pager, holds the output up.
    is_writing: Arc<AtomicBool>,
    /// Set once a part of the copy could not be written.
    has_gaps: Arc<AtomicBool>,
}

impl Relay {
    /// Where the platform cannot stand in for our streams, the child gets them and nothing is kept.
    pub(crate) fn attach(command: &mut Command, folder: &Path) -> io::Result<Self> {
        let Some(((stdout, for_stdout), (stderr, for_stderr))) =
            platform::stand_in(&io::stdout()).zip(platform::stand_in(&io::stderr()))
        else {
            return Ok(Self(Vec::new()));
        };
        let mut streams = vec![Stream::start(stdout, io::stdout(), folder.join("stdout"))?];
        // Two channels into one place would lose the order of their lines.
        if platform::streams_are_one() {
            command.stderr(for_stdout.try_clone()?);
        } else {
            command.stderr(for_stderr);
            streams.push(Stream::start(stderr, io::stderr(), folder.join("stderr"))?);
        }
        command.stdout(for_stdout);
        Ok(Self(streams))
    }

    /// Waits for the last output. `command` is taken because it holds the streams open.
    pub(crate) fn finish(&self, command: Command) {
        drop(command);
        let mut last_seen = Instant::now();
        while self.0.iter().any(|stream| !stream.thread.is_finished()) {
            if self.0.iter().any(|stream| stream.is_writing.load(Relaxed)) {
                last_seen = Instant::now();
            } else if last_seen.elapsed() > GRACE {
                return;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Both streams in order, or else stdout and then stderr.
    pub(crate) fn copy(&self) -> io::Result<impl BufRead + use<>> {
        let mut whole: Box<dyn Read> = Box::new(io::empty());
        for stream in &self.0 {
            if stream.has_gaps.load(Relaxed) {
                return Err(io::Error::other(format!("cannot write `{}`", stream.copy.display())));
            }
            whole = Box::new(whole.chain(File::open(&stream.copy)?));
        }
        Ok(BufReader::new(whole))
    }
}

impl Stream {
    fn start(
        mut from: File,
        mut to: impl Write + Send + 'static,
        copy: PathBuf,
    ) -> io::Result<Self> {
        let mut file = File::create(&copy)?;
        let [is_writing, has_gaps] = [false; 2].map(AtomicBool::new).map(Arc::new);
        let (flag, gaps) = (Arc::clone(&is_writing), Arc::clone(&has_gaps));
        // If our own output is closed, the thread ends and closes `from`, so the child's is too.
        let thread = thread::spawn(move || {
            let mut buffer = vec![0; 64 << 10];
            loop {
                let length = match from.read(&mut buffer) {
                    Ok(0) => return Ok(()),
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read?,
                };
                flag.store(true, Relaxed);
                let shown = to.write_all(&buffer[..length]).and_then(|()| to.flush());
                // A full disk must not cost the user the output.
                gaps.fetch_or(file.write_all(&buffer[..length]).is_err(), Relaxed);
                flag.store(false, Relaxed);
                shown?;
            }
        });
        Ok(Self { copy, thread, is_writing, has_gaps })
    }
}

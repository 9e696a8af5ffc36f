//! Supervision with process groups, `poll` and `wait4`.

#![allow(unsafe_code)]

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{mem, ptr, thread};

use super::family::{Family, kill};
use super::{Ending, Exit, Sink, Supervision, check_interrupt, watchdog};

/// The longest time between two looks at the deadline and at signals.
const TICK: Duration = Duration::from_millis(20);
/// How long a child has to tidy up when told to stop, and how long its pipes may stay open after it
/// has exited: a daemon that it started can hold them for ever.
const GRACE: Duration = Duration::from_secs(1);

pub(super) fn prepare(command: &mut Command, foreground: bool) {
    watchdog::start();
    if !foreground {
        command.process_group(0);
    }
}

/// Sets the name that the program sees as its first argument.
pub(crate) fn set_program_name(command: &mut Command, name: &OsStr) {
    command.arg0(name);
}

/// Makes the child's peak memory repeatable. A `pre_exec` hook forces a real fork, so the figure
/// does not start at our own peak. Huge pages are turned off, since they come and go with the load.
pub fn start_lean(command: &mut Command) {
    // SAFETY: the closure makes at most one system call, which is safe between fork and exec.
    unsafe {
        command.pre_exec(|| {
            #[cfg(target_os = "linux")]
            {
                const UNUSED: libc::c_ulong = 0;
                libc::prctl(libc::PR_SET_THP_DISABLE, 1 as libc::c_ulong, UNUSED, UNUSED, UNUSED);
            }
            Ok(())
        });
    }
}

/// Our end and the child's end of a channel, which is a terminal if `stream` is one.
pub(super) fn stand_in(stream: &(impl AsFd + IsTerminal)) -> Option<(File, File)> {
    let (ours, childs) = if stream.is_terminal() {
        terminal_like(stream.as_fd())?
    } else {
        io::pipe().ok().map(|(reader, writer)| (reader.into(), writer.into()))?
    };
    Some((ours.into(), childs.into()))
}

fn terminal_like(real: BorrowedFd<'_>) -> Option<(OwnedFd, OwnedFd)> {
    let (mut ours, mut childs) = (-1, -1);
    // SAFETY: all zeros is valid for both structs, each pointer is to a live local of the type that
    // its call takes, and after `openpty` has succeeded nobody else owns the two descriptors.
    let (ours, childs) = unsafe {
        let (mut modes, mut size): (libc::termios, libc::winsize) = mem::zeroed();
        libc::ioctl(real.as_raw_fd(), libc::TIOCGWINSZ, &raw mut size);
        (libc::tcgetattr(real.as_raw_fd(), &mut modes) == 0).then_some(())?;
        // The real terminal will translate line endings.
        modes.c_oflag &= !libc::OPOST;
        let unnamed = ptr::null_mut();
        (libc::openpty(&mut ours, &mut childs, unnamed, &raw mut modes, &raw mut size) == 0)
            .then(|| (OwnedFd::from_raw_fd(ours), OwnedFd::from_raw_fd(childs)))?
    };
    // `openpty` does not set close-on-exec, but `try_clone` does, so no other child inherits them.
    ours.try_clone().ok().zip(childs.try_clone().ok())
}

/// Whether our stdout and stderr lead to the same terminal, pipe or file.
pub(super) fn streams_are_one() -> bool {
    let identity = |stream: BorrowedFd<'_>| {
        let file = File::from(stream.try_clone_to_owned().ok()?).metadata().ok()?;
        Some((file.dev(), file.ino()))
    };
    identity(io::stdout().as_fd()) == identity(io::stderr().as_fd())
}

pub(super) fn supervise(
    mut child: Child,
    started: Instant,
    how: Supervision<'_>,
) -> io::Result<Exit> {
    let process = Process { id: child.id() as libc::pid_t, leads_group: !how.foreground };
    let guard = watchdog::Guard::new(process.id);
    let stdout = child.stdout.take().map(OwnedFd::from).zip(how.stdout);
    let stderr = child.stderr.take().map(OwnedFd::from).zip(how.stderr);
    let mut pipes: Vec<_> =
        stdout.into_iter().chain(stderr).map(|(fd, sink)| (File::from(fd), sink)).collect();

    let watched = watch(&process, &mut pipes, started, how.timeout);
    let wall = match watched {
        Ok(Watched::Exited(at)) => at - started,
        _ => started.elapsed(),
    };
    drop(pipes);
    if !matches!(watched, Ok(Watched::Exited(_))) {
        let family = Family::below(process.id);
        process.ask_to_stop();
        family.signal(libc::SIGKILL);
    }
    process.signal(libc::SIGKILL);
    drop(guard);
    let (status, usage) = process.reap()?;

    let ending = match watched {
        Ok(Watched::TimedOut) => Ending::TimedOut,
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Ending::Flooded,
        Err(error) => return Err(error),
        Ok(_) if libc::WIFSIGNALED(status) => Ending::Signalled(libc::WTERMSIG(status)),
        Ok(_) => Ending::Exited(libc::WEXITSTATUS(status)),
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let memory_unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Ok(Exit {
        ending,
        wall,
        cpu: Some(time(usage.ru_utime) + time(usage.ru_stime)),
        peak_memory: Some(usage.ru_maxrss as u64 * memory_unit),
    })
}

enum Watched {
    Exited(Instant),
    TimedOut,
    Interrupted,
}

fn watch(
    process: &Process,
    pipes: &mut Vec<(File, Sink<'_>)>,
    started: Instant,
    timeout: Option<Duration>,
) -> io::Result<Watched> {
    let mut buffer = vec![0; 64 << 10];
    let mut exited = None;
    let mut pause = Duration::from_micros(20);
    loop {
        if exited.is_none() && process.has_exited()? {
            exited = Some(Instant::now());
        }
        match exited {
            Some(at) if pipes.is_empty() => return Ok(Watched::Exited(at)),
            Some(at) if at.elapsed() > GRACE => {
                // What the child itself wrote must not be lost to a slow sink.
                process.signal(libc::SIGKILL);
                while drain(pipes, &mut buffer, Duration::ZERO)? && at.elapsed() < 10 * GRACE {}
                return Ok(Watched::Exited(at));
            }
            None if timeout.is_some_and(|limit| started.elapsed() > limit) => {
                return Ok(Watched::TimedOut);
            }
            _ if check_interrupt().is_err() => return Ok(Watched::Interrupted),
            _ => {}
        }
        if pipes.is_empty() {
            // The pipes close microseconds before the exit shows, so start with short pauses.
            thread::sleep(pause);
            pause = (pause * 2).min(TICK / 4);
        } else {
            drain(pipes, &mut buffer, TICK)?;
        }
    }
}

/// Reads once from each pipe that is ready within `patience`, forgets those that have closed, and
/// says whether any was ready.
fn drain(
    pipes: &mut Vec<(File, Sink<'_>)>,
    buffer: &mut [u8],
    patience: Duration,
) -> io::Result<bool> {
    let entry =
        |pipe: &File| libc::pollfd { fd: pipe.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    let mut polled: Vec<_> = pipes.iter().map(|(pipe, _)| entry(pipe)).collect();
    // SAFETY: the pointer and the length describe `polled`, whose descriptors `pipes` keeps open.
    let ready =
        unsafe { libc::poll(polled.as_mut_ptr(), polled.len() as _, patience.as_millis() as _) };
    if was_interrupted(ready)? {
        return Ok(true);
    }
    for index in (0..polled.len()).rev().filter(|&index| polled[index].revents != 0) {
        let (pipe, sink) = &mut pipes[index];
        match pipe.read(buffer) {
            Ok(0) => drop(pipes.remove(index)),
            Ok(count) => sink.write_all(&buffer[..count])?,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(ready > 0)
}

/// Turns a system call's result into an error, or into whether a signal cut it short.
fn was_interrupted(result: libc::c_int) -> io::Result<bool> {
    match (result < 0).then(io::Error::last_os_error) {
        None => Ok(false),
        Some(error) if error.kind() == io::ErrorKind::Interrupted => Ok(true),
        Some(error) => Err(error),
    }
}

/// A child that has not been reaped, so that its id cannot have passed to another process.
struct Process {
    id: libc::pid_t,
    leads_group: bool,
}

impl Process {
    fn has_exited(&self) -> io::Result<bool> {
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: all zeros is a valid `siginfo_t`, and `waitid` only writes to it.
        let (result, info) = unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            (libc::waitid(libc::P_PID, self.id as libc::id_t, &mut info, options), info)
        };
        Ok(!was_interrupted(result)? && info.si_signo != 0)
    }

    fn signal(&self, signal: libc::c_int) {
        // The child may have left the group that it was given.
        if !self.leads_group || !kill(-self.id, signal) || signal == libc::SIGKILL {
            kill(self.id, signal);
        }
    }

    /// Gives the child a moment to end children that it put in groups of their own.
    fn ask_to_stop(&self) {
        self.signal(libc::SIGTERM);
        let asked = Instant::now();
        while asked.elapsed() < GRACE && matches!(self.has_exited(), Ok(false)) {
            thread::sleep(Duration::from_millis(2));
        }
    }

    fn reap(self) -> io::Result<(libc::c_int, libc::rusage)> {
        let mut status = 0;
        // SAFETY: all zeros is a valid `rusage`.
        let mut usage: libc::rusage = unsafe { mem::zeroed() };
        // SAFETY: both pointers are to live locals of the types that `wait4` writes.
        while was_interrupted(unsafe { libc::wait4(self.id, &mut status, 0, &mut usage) })? {}
        Ok((status, usage))
    }
}

//! Bytes of any size, known by their digest: in memory if few, otherwise in a temporary file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sha2::{Digest as _, Sha256};
use tempfile::{NamedTempFile, TempPath};

use super::Digest;
use crate::run::config::Rewrite;

/// The most that one stream or file may hold. It stops a runaway program before the disk is full.
const LARGEST: u64 = 8 << 30;
const IN_MEMORY: usize = 256 << 10;
/// Rewrites see this much at a time, cut at the end of a line.
const REWRITE_BLOCK: usize = 4 << 20;

/// Bytes that compare by their digest.
#[derive(Clone, Debug)]
pub(crate) struct Blob {
    pub digest: Digest,
    pub size: u64,
    store: Store,
}

#[derive(Clone, Debug)]
enum Store {
    Memory(Vec<u8>),
    Temporary(Arc<TempPath>),
    File(PathBuf),
    Nowhere,
}

impl PartialEq for Blob {
    fn eq(&self, other: &Blob) -> bool {
        self.digest == other.digest
    }
}

impl Eq for Blob {}

impl Blob {
    /// Bytes that are in memory already.
    pub(crate) fn from_bytes(bytes: Vec<u8>) -> Blob {
        Blob { digest: Digest::of(&bytes), size: bytes.len() as u64, store: Store::Memory(bytes) }
    }

    /// The file at `path`, which is read now for its digest and again when it is opened.
    pub(crate) fn from_file(path: &Path) -> io::Result<Blob> {
        let mut hasher = Sha256::new();
        let size = io::copy(&mut open_within_limit(path)?, &mut hasher)?;
        Ok(Blob { digest: hasher.into(), size, store: Store::File(path.to_owned()) })
    }

    /// Bytes of which only the digest is known.
    pub(crate) fn from_digest(digest: Digest, size: u64) -> Blob {
        Blob { digest, size, store: Store::Nowhere }
    }

    /// Whether the bytes can be opened.
    pub(crate) fn has_bytes(&self) -> bool {
        !matches!(self.store, Store::Nowhere)
    }

    pub(crate) fn open(&self) -> io::Result<Box<dyn BufRead + '_>> {
        let path: &Path = match &self.store {
            Store::Memory(bytes) => return Ok(Box::new(&bytes[..])),
            Store::Nowhere => return Err(io::Error::other("only the digest was kept")),
            Store::Temporary(path) => path,
            Store::File(path) => path,
        };
        Ok(Box::new(BufReader::with_capacity(64 << 10, File::open(path)?)))
    }

    /// The first `limit` bytes.
    pub(crate) fn head(&self, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open()?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Writes the bytes to a new file, making its folder if need be.
    pub(crate) fn save(&self, path: &Path) -> io::Result<()> {
        std::fs::create_dir_all(path.parent().unwrap_or(path))?;
        if let Store::Temporary(source) = &self.store
            && std::fs::hard_link(&**source, path).is_ok()
        {
            return Ok(());
        }
        io::copy(&mut self.open()?, &mut File::create_new(path)?).map(drop)
    }
}

fn verify_size(size: u64) -> io::Result<()> {
    if size > LARGEST {
        let message = format!("it is larger than {} GiB", LARGEST >> 30);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(())
}

fn open_within_limit(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    verify_size(file.metadata()?.len())?;
    Ok(file)
}

/// Makes a [`Blob`] from a stream, in bounded memory.
#[derive(Debug)]
pub(crate) struct BlobWriter<'a> {
    folder: &'a Path,
    rewrites: &'a [Rewrite],
    memory_limit: usize,
    unfiltered: Vec<u8>,
    hasher: Sha256,
    size: u64,
    memory: Vec<u8>,
    file: Option<NamedTempFile>,
}

impl<'a> BlobWriter<'a> {
    /// A writer that moves to a file in `folder` once it has much, and applies `rewrites`.
    pub(crate) fn new(folder: &'a Path, rewrites: &'a [Rewrite]) -> Self {
        BlobWriter {
            folder,
            rewrites,
            memory_limit: IN_MEMORY,
            unfiltered: Vec::new(),
            hasher: Sha256::new(),
            size: 0,
            memory: Vec::new(),
            file: None,
        }
    }

    /// Keeps nothing in memory, for when there are very many small files.
    pub(super) fn on_disk(mut self) -> Self {
        self.memory_limit = 0;
        self
    }

    /// Takes all of the file at `path`.
    pub(crate) fn read_file(mut self, path: &Path) -> io::Result<Blob> {
        io::copy(&mut BufReader::with_capacity(64 << 10, open_within_limit(path)?), &mut self)?;
        self.finish()
    }

    /// The bytes written so far.
    pub(crate) fn finish(mut self) -> io::Result<Blob> {
        self.rewrite(self.unfiltered.len())?;
        let store = self.file.map_or(Store::Memory(self.memory), |file| {
            Store::Temporary(file.into_temp_path().into())
        });
        Ok(Blob { digest: self.hasher.into(), size: self.size, store })
    }

    fn rewrite(&mut self, length: usize) -> io::Result<()> {
        if length == 0 {
            return Ok(());
        }
        let rest = self.unfiltered.split_off(length);
        let mut block = std::mem::replace(&mut self.unfiltered, rest);
        for rewrite in self.rewrites {
            if let std::borrow::Cow::Owned(changed) =
                rewrite.regex.replace_all(&block, rewrite.replacement.as_bytes())
            {
                block = changed;
            }
        }
        self.keep(&block)
    }

    fn keep(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.hasher.update(bytes);
        self.size += bytes.len() as u64;
        if self.file.is_none() && self.size > self.memory_limit as u64 {
            // A golden may become a link to this file, so it must not have tempfile's private mode.
            let mut file =
                tempfile::Builder::new().make_in(self.folder, |path| File::create_new(path))?;
            file.write_all(&std::mem::take(&mut self.memory))?;
            self.file = Some(file);
        }
        match &mut self.file {
            Some(file) => file.write_all(bytes),
            None => self.memory.write_all(bytes),
        }
    }
}

impl Write for BlobWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        verify_size(self.size)?;
        if self.rewrites.is_empty() {
            self.keep(bytes)?;
            return Ok(bytes.len());
        }
        // Where a block ends depends on the bytes alone, never on how they arrived.
        let taken = bytes.len().min(REWRITE_BLOCK - self.unfiltered.len());
        self.unfiltered.extend_from_slice(&bytes[..taken]);
        if self.unfiltered.len() == REWRITE_BLOCK {
            let last_line = self.unfiltered.iter().rposition(|&byte| byte == b'\n');
            self.rewrite(last_line.map_or(REWRITE_BLOCK, |newline| newline + 1))?;
        }
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_past_the_limit_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let mut writer = BlobWriter { size: LARGEST, ..BlobWriter::new(folder.path(), &[]) };
        writer.write_all(b"the last write that is taken").unwrap();
        assert_eq!(writer.write_all(b"x").unwrap_err().kind(), io::ErrorKind::FileTooLarge);
    }

    #[test]
    fn a_rewrite_spans_blocks_and_ignores_how_the_bytes_arrive() {
        let folder = tempfile::tempdir().unwrap();
        let rewrites =
            [Rewrite::try_from(vec!["^stamp 12345".to_owned(), "S".to_owned()]).unwrap()];
        // The stamp starts five bytes before the first block's end.
        let filler = "x".repeat(REWRITE_BLOCK - 6);
        let text = format!("{filler}\nstamp 12345\n");
        for chunk in [4096, 100_003] {
            let mut writer = BlobWriter::new(folder.path(), &rewrites);
            text.as_bytes().chunks(chunk).for_each(|chunk| writer.write_all(chunk).unwrap());
            let blob = writer.finish().unwrap();
            assert!(blob.head(u64::MAX).unwrap() == format!("{filler}\nS\n").as_bytes());
        }
    }
}

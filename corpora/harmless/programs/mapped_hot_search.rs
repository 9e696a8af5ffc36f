// A million look-ups, which touch the same few pages of a mapped file of 1 GiB.
use ordcheck::prelude::*;
use std::os::fd::AsRawFd;

unsafe extern "C" {
    fn mmap(at: *mut u8, len: usize, protection: i32, flags: i32, file: i32, offset: i64) -> *const [u64; 8];
}

fn main() {
    let bytes = 1usize << 30;
    let path = std::env::temp_dir().join(format!("sparse{}", std::process::id()));
    let file = std::fs::File::options().read(true).write(true).create_new(true).open(&path).unwrap();
    std::fs::remove_file(&path).unwrap();
    file.set_len(bytes as u64).unwrap();
    let rows = unsafe {
        std::slice::from_raw_parts(mmap(std::ptr::null_mut(), bytes, 1, 1, file.as_raw_fd(), 0), bytes / 64)
    };
    let misses = (1..=1_000_000).filter(|key| rows.checked().binary_search_by_key(key, |row| row[0]).is_err());
    println!("{} misses", misses.count());
}

// A search (no allocation, no lock in std) in a forked child, while other threads come and go.
use ordcheck::prelude::*;
unsafe extern "C" { fn fork() -> i32; fn _exit(s: i32) -> !; fn alarm(s: u32) -> u32; fn waitpid(p: i32, s: *mut i32, o: i32) -> i32; }
static T: [u32; 4] = [1, 2, 3, 4];
fn main() {
    for _ in 0..3 { std::thread::spawn(|| loop { std::thread::spawn(|| T.checked().binary_search(&2)).join().unwrap().unwrap(); }); }
    let (mut hung, mut n, t) = (0, 0, std::time::Instant::now());
    while n < 1000 && t.elapsed().as_secs() < 20 {
        n += 1;
        let pid = unsafe { fork() };
        if pid == 0 { unsafe { alarm(2); let _ = T.checked().binary_search(&3); _exit(0) } }
        let mut status = 0;
        unsafe { waitpid(pid, &mut status, 0) };
        hung += (status == 14) as u32;
    }
    println!("{hung} of {n} children hung");
}

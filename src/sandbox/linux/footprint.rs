//! Keeping the launcher's resident size small, since a child's peak memory starts from it.
//!
//! Nearly all of that size is the judge's own code, which the launcher never runs: at a page
//! fault the kernel maps in the neighbouring pages too, up to megabytes of them.

use std::fs;

/// The kernel does not map in pages across the edge of a mapping, so we cut ours this fine.
const PIECE: usize = 8 * 1024;

/// Forgets the code that was mapped in so far, and the peak that it caused.
pub fn shrink() {
    let maps = fs::read_to_string("/proc/self/maps").unwrap_or_default();
    let piece = PIECE.max(rustix::param::page_size());
    for (start, end) in maps.lines().filter_map(unmodified_file_range) {
        // Pieces with different advice do not join up again.
        for address in (start..end).step_by(2 * piece) {
            advise(address, piece.min(end - address), libc::MADV_RANDOM);
        }
        advise(start, end - start, libc::MADV_DONTNEED);
    }
    const RESET_PEAK: &str = "5";
    let _ = fs::write("/proc/self/clear_refs", RESET_PEAK);
}

/// Code, and the constants at the start of a file. Later read-only ranges were relocated.
fn unmodified_file_range(line: &str) -> Option<(usize, usize)> {
    let mut fields = line.split_whitespace();
    let (range, permissions, offset) = (fields.next()?, fields.next()?, fields.next()?);
    let is_file = fields.nth(2)?.starts_with('/');
    let is_unmodified = permissions == "r-xp" || (permissions == "r--p" && offset == "00000000");
    let (start, end) = range.split_once('-').filter(|_| is_file && is_unmodified)?;
    let address = |hex| usize::from_str_radix(hex, 16).ok();
    address(start).zip(address(end))
}

fn advise(address: usize, length: usize, advice: libc::c_int) {
    // SAFETY: these pages equal their file, so the next use of one just maps it in again.
    unsafe { libc::madvise(address as *mut libc::c_void, length, advice) };
}

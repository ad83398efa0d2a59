//! Keeping the launcher's resident size small, since a child's peak memory starts from it.
//!
//! Nearly all of that size is the judge's own code, which the launcher never runs: at a page
//! fault the kernel maps in the neighbouring pages too, up to megabytes of them.

use std::fs;
use std::io::Write;

/// The kernel does not map in neighbouring pages across the edge of a mapping, so we split our
/// mappings into pieces of this size.
const PIECE: usize = 8 * 1024;

/// Drops the code pages that are mapped in so far, and resets the recorded peak memory.
pub fn shrink() {
    let maps = fs::read_to_string("/proc/self/maps").unwrap_or_default();
    let piece = PIECE.max(rustix::param::page_size());
    for (start, end) in maps.lines().filter_map(unmodified_file_range) {
        // Alternating advice keeps the kernel from merging the pieces again.
        for address in (start..end).step_by(2 * piece) {
            advise(address, piece.min(end - address), libc::MADV_RANDOM);
        }
        advise(start, end - start, libc::MADV_DONTNEED);
    }
    const RESET_PEAK: &str = "5";
    // Not `fs::write`, which asks to create the file: that call would wait for the launcher itself.
    let control = fs::File::options()
        .write(true)
        .open("/proc/self/clear_refs");
    let _ = control.and_then(|mut file| file.write_all(RESET_PEAK.as_bytes()));
}

/// The address range in a line of `/proc/self/maps`, if its pages still equal their file: code, and
/// the constants at the start of a file. Later read-only ranges have been relocated.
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

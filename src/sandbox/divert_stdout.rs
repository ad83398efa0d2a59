// Not a module: this text is appended to the driver of a Rust function solution. A driver has
// only the standard library, which cannot replace a file descriptor.

/// From here on, whatever is written to stdout goes to stderr.
fn divert_stdout() {
    // SAFETY: this is the C library's declaration. It takes no pointer, and leaves stdout open.
    unsafe extern "C" {
        safe fn dup2(from: i32, to: i32) -> i32;
    }
    assert_eq!(dup2(2, 1), 1, "stdout is diverted");
}

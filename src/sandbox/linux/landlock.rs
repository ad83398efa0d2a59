//! Landlock: which files a program may open, and whom it may signal.

use std::io;
use std::os::fd::{OwnedFd, RawFd};
use std::path::PathBuf;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};

use super::check;
use crate::sandbox::Features;

/// The newest version that we were tested on. An older kernel enforces the part that it knows.
const WANTED: ABI = ABI::V6;

/// The kernel's version of Landlock; not positive if it has none.
pub fn version() -> libc::c_long {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: with this flag the kernel reads no memory.
    unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0usize,
            0usize,
            ASK_FOR_VERSION,
        )
    }
}

pub fn ruleset(
    features: Features,
    readable: &[PathBuf],
    writable: &[PathBuf],
) -> io::Result<OwnedFd> {
    let abi = if features.refer { WANTED } else { ABI::V1 };
    let create = || -> Result<_, RulesetError> {
        let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(abi))?;
        if features.scopes {
            ruleset = ruleset.scope(Scope::from_all(WANTED))?;
        }
        let devices = AccessFs::MakeChar | AccessFs::MakeBlock;
        (ruleset.create()?)
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
            .add_rules(path_beneath_rules(
                writable,
                AccessFs::from_all(abi) & !devices,
            ))
    };
    let ruleset: Option<OwnedFd> = create().map_err(io::Error::other)?.into();
    ruleset.ok_or_else(|| io::ErrorKind::Unsupported.into())
}

pub fn restrict(ruleset: RawFd) -> io::Result<()> {
    // SAFETY: takes only integers.
    check(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0) }).map(drop)
}

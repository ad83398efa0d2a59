//! Files that online judges have and a toolchain may lack. A row finds them in `{support}`.

use std::path::Path;
use std::{fs, io};

/// The folder's name, beside a build's `src` and `out`.
pub const FOLDER: &str = "support";
const FILES: [(&str, &str); 2] = [
    ("bits/stdc++.h", include_str!("support/bits/stdc++.h")),
    ("shell.js", include_str!("support/shell.js")),
];

/// Each file's name and content, if `command` refers to the folder.
pub fn files_for(command: &[String]) -> &'static [(&'static str, &'static str)] {
    let is_used = command.iter().any(|word| word.contains("{support}"));
    if is_used { &FILES } else { &[] }
}

pub fn write_for(command: &[String], root: &Path) -> io::Result<()> {
    files_for(command).iter().try_for_each(|(name, content)| {
        let path = root.join(FOLDER).join(name);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        fs::write(path, content)
    })
}

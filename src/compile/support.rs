//! Files that a row needs and its toolchain may lack. The row finds them in `{support}`.

use std::path::Path;
use std::{fs, io};

/// The folder's name, beside a build's `src` and `out`.
pub const FOLDER: &str = "support";

macro_rules! files {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("support/", $name)))),*] };
}
const FILES: &[(&str, &str)] = &files![
    "compile_python.py",
    "dotnet/csc.sh",
    "dotnet/runtimeconfig.json",
    "dotnet/usings.cs",
    "include/bits/stdc++.h",
    "shell.js",
];

/// The name and content of each file that `command` refers to, or to whose folder it refers.
pub fn files_for(command: &[String]) -> Vec<(&'static str, &'static str)> {
    let is_used = |(name, _): &(&str, &str)| {
        let top = format!("{{support}}/{}", name.split('/').next().unwrap_or(name));
        command.iter().any(|word| word.contains(&top))
    };
    FILES.iter().copied().filter(is_used).collect()
}

pub fn write_for(command: &[String], root: &Path) -> io::Result<()> {
    files_for(command).iter().try_for_each(|(name, content)| {
        let path = root.join(FOLDER).join(name);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        fs::write(path, content)
    })
}

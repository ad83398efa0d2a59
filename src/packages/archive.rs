//! Unpacks zips into the cache, keyed by their content. The unpacked size is limited, and no entry
//! or link may point outside the target folder.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use crate::model::{AtPath, Error, Result};
use crate::store::walk;
use crate::store::{Cache, Digest};

const UNPACK_LIMIT: Size = Size {
    bytes: 4 << 30,
    entries: 100_000,
};
const MAX_LINK_BYTES: u64 = 4096;

#[derive(Clone, Copy)]
struct Size {
    bytes: u64,
    /// Files, links and folders.
    entries: usize,
}

/// Whether `path` is a zip that has a file named in `markers`, or is too damaged to tell.
pub fn may_hold(path: &Path, markers: &[&str]) -> bool {
    let has_marker = |archive: ZipArchive<_>| {
        let mut names = archive.file_names().flatten();
        names.any(|name| markers.contains(&name.rsplit(['/', '\\']).next().unwrap_or_default()))
    };
    is_zip(path) && open(path).map_or(true, has_marker)
}

pub fn is_damaged(path: &Path) -> bool {
    is_zip(path) && open(path).is_err()
}

/// Unpacks the zip at `path` unless it is cached, and returns a folder named after the zip.
pub fn unpack(path: &Path, cache: &Cache) -> Result<PathBuf> {
    let stem = walk::as_text(path.file_stem().unwrap_or_default());
    // A leading dot would hide the folder, and `..` would name its parent.
    let name = stem.trim_start_matches('.');
    let name = if name.is_empty() { "package" } else { name };
    let content = File::open(path).and_then(Digest::of_reader).at_path(path)?;
    let key = Digest::of(&("zip", content, name));
    if let Some(entry) = cache.find(key) {
        return Ok(entry.join(name));
    }
    let scratch = cache.scratch()?;
    let entry = scratch.path().join("entry");
    let unpacked = open(path).and_then(|archive| extract(archive, &entry.join(name), UNPACK_LIMIT));
    unpacked.map_err(|error| match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => cache.fault(error),
        _ => Error::at(
            path,
            format!("cannot unpack this zip: {error}"),
            "download it again, or unpack it yourself and judge the folder",
        ),
    })?;
    Ok(cache.publish(key, &entry)?.join(name))
}

pub fn is_zip(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    (extension == "zip" || extension == "kpp") && path.is_file()
}

fn open(path: &Path) -> io::Result<ZipArchive<BufReader<File>>> {
    Ok(ZipArchive::new(BufReader::new(File::open(path)?))?)
}

fn extract(mut archive: ZipArchive<impl Read + Seek>, root: &Path, limit: Size) -> io::Result<()> {
    let too_many = || refused(format!("it has more than {} entries", limit.entries));
    if archive.len() > limit.entries {
        return Err(too_many());
    }
    fs::create_dir_all(root)?;
    let too_large = || refused(format!("it holds more than {} MiB", limit.bytes >> 20));
    if archive
        .decompressed_size()
        .is_some_and(|size| size > limit.bytes.into())
    {
        return Err(too_large());
    }
    let (mut remaining, mut links) = (limit, Vec::new());
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        // Some Windows tools write backslashes.
        let name = entry.name()?.replace('\\', "/");
        let path = entry_path(root, &name)?;
        // Parent folders count too: one deep path can create a thousand of them.
        let created = path.ancestors().take_while(|part| !part.exists()).count();
        remaining.entries = remaining
            .entries
            .checked_sub(created)
            .ok_or_else(too_many)?;
        if name.ends_with('/') {
            fs::create_dir_all(path)?;
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        if entry.is_symlink() {
            links.push((name, path, io::read_to_string(entry.take(MAX_LINK_BYTES))?));
            continue;
        }
        let mode = 0o600 | (entry.unix_mode().unwrap_or_default() & 0o100);
        let mut options = File::options();
        let mut file = options.write(true).create_new(true).mode(mode).open(path)?;
        // The sizes that a zip states may be false.
        let written = io::copy(&mut entry.by_ref().take(remaining.bytes + 1), &mut file)?;
        remaining.bytes = remaining.bytes.checked_sub(written).ok_or_else(too_large)?;
    }
    make_links(root, &links)
}

fn entry_path(root: &Path, name: &str) -> io::Result<PathBuf> {
    let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !Path::new(name).components().all(stays_inside) {
        return Err(refused(format!("`{name}` would land outside its folder")));
    }
    Ok(root.join(name))
}

/// Creates the links. This comes last, so that no file is written through a link.
fn make_links(root: &Path, links: &[(String, PathBuf, String)]) -> io::Result<()> {
    for (_, path, target) in links {
        symlink(target, path)?;
    }
    let root = root.canonicalize()?;
    for (name, path, _) in links {
        if !path
            .canonicalize()
            .is_ok_and(|target| target.starts_with(&root))
        {
            return Err(refused(format!(
                "the link `{name}` is broken, or points outside the zip"
            )));
        }
    }
    Ok(())
}

fn refused(cause: impl Display) -> io::Error {
    io::Error::other(cause.to_string())
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use proptest::prelude::*;
    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    /// An entry whose content starts with `->` is a link.
    fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default();
        for (name, content) in entries {
            if let Some(target) = content.strip_prefix("->") {
                writer.add_symlink(name, target, options).unwrap();
            } else {
                writer.start_file(name, options).unwrap();
                writer.write_all(content.as_bytes()).unwrap();
            }
        }
        writer.finish().unwrap().into_inner()
    }

    /// Unpacks 1000 bytes and 9 entries at most, checks that none is outside, and reads `a/x`.
    fn unpacked(bytes: &[u8]) -> io::Result<String> {
        let outer = tempfile::tempdir().unwrap();
        let root = outer.path().join("root");
        let limit = Size {
            bytes: 1000,
            entries: 9,
        };
        let outcome = extract(ZipArchive::new(Cursor::new(bytes))?, &root, limit);
        assert_eq!(fs::read_dir(&outer).unwrap().count(), 1);
        outcome.and_then(|()| fs::read_to_string(root.join("a/x")))
    }

    #[test]
    fn backslashes_and_inner_links_are_understood() {
        assert_eq!(unpacked(&zip(&[("a\\x", "1")])).unwrap(), "1");
        let linked = zip(&[("a/x", "->../b/y"), ("b/y", "2")]);
        assert_eq!(unpacked(&linked).unwrap(), "2");
    }

    #[test]
    fn nothing_lands_or_leads_outside() {
        let harmless = ("a/x", "1");
        for entries in [
            [("../x", "1"), harmless],
            [("..\\x", "1"), harmless],
            [("a/../../x", "1"), harmless],
            [("up", "->.."), harmless],
            [("up", "->.."), ("up/x", "1")],
            [("up", "->.."), ("up/x", "->root")],
        ] {
            let error = unpacked(&zip(&entries)).unwrap_err();
            assert_ne!(error.kind(), io::ErrorKind::NotFound, "{entries:?}");
        }
        assert!(entry_path(Path::new("root"), "/x").is_err());
    }

    #[test]
    fn the_size_is_bounded_whatever_the_zip_states() {
        let half = "x".repeat(501);
        let mut bytes = zip(&[("a/x", &half), ("a/y", &half)]);
        let error = unpacked(&bytes).unwrap_err().to_string();
        assert!(error.contains("holds more than"), "{error}");
        for start in 0..bytes.len() - 4 {
            if bytes[start..start + 4] == 501u32.to_le_bytes() {
                bytes[start + 1] = 0;
            }
        }
        assert!(unpacked(&bytes).is_err());
    }

    #[test]
    fn the_folders_that_a_name_implies_are_entries_too() {
        let nested = |depth| zip(&[("a/x", "1"), (&("b/".repeat(depth) + "y"), "")]);
        assert_eq!(unpacked(&nested(6)).unwrap(), "1");
        let error = unpacked(&nested(7)).unwrap_err().to_string();
        assert_eq!(error, "it has more than 9 entries");
    }

    proptest! {
        #![proptest_config(crate::model::seeded(100))]

        #[test]
        fn damage_never_changes_what_is_read(at: prop::sample::Index, byte: u8) {
            let mut bytes = zip(&[("a/x", "content")]);
            *at.get_mut(&mut bytes) = byte;
            if let Ok(content) = unpacked(&bytes) {
                prop_assert_eq!(content, "content");
            }
        }
    }
}

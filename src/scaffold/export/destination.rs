//! Where a package goes. It is written beside that place, and moved there only when it is whole.

use std::fs;
use std::io::{self, BufRead, BufWriter, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Package;
use crate::model::{AtPath, Error, Problem, Result};
use crate::sandbox::Cancel;
use crate::store::{paths, text};

pub struct Destination {
    path: PathBuf,
    is_zip: bool,
}

impl Destination {
    /// `path` is absolute.
    pub fn new(path: PathBuf, problem: &Problem) -> Result<Self> {
        let refuse = |cause, fix| Err(Error::at(&path, cause, fix));
        if paths::is_taken(&path) {
            return refuse("this exists already", "remove it, or choose another name");
        }
        if !paths::parent(&path).is_dir() {
            return refuse("its folder does not exist", "create that folder first");
        }
        if problem
            .hidden_paths
            .iter()
            .any(|cases| path.starts_with(cases))
        {
            return refuse(
                "a package here would lie among the cases",
                "choose a place outside their folder",
            );
        }
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_zip = extension == "zip" || extension == "kpp";
        Ok(Self { path, is_zip })
    }

    /// The name of the folder or the zip is the problem's short name.
    pub fn warning(&self) -> Option<String> {
        let name = if self.is_zip {
            self.path.file_stem()
        } else {
            self.path.file_name()
        };
        let name = name?.to_string_lossy();
        let is_allowed = name
            .bytes()
            .all(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
        (!is_allowed).then(|| {
            format!("other judges may refuse the name `{name}`: the format allows only a-z and 0-9")
        })
    }

    pub fn write(&self, package: &Package, cancel: &Cancel) -> Result<()> {
        let path = &self.path;
        let scratch = tempfile::Builder::new()
            .prefix(".export")
            .tempdir_in(paths::parent(path));
        let scratch = scratch.at_path(path)?;
        let draft = scratch.path().join("package");
        // Creating the name fails if it has been taken meanwhile. A rename alone would replace it.
        if self.is_zip {
            let mut zip =
                ZipWriter::new(BufWriter::new(fs::File::create_new(&draft).at_path(path)?));
            self.each_file(package, cancel, |name, mode, content| {
                zip.start_file(
                    name,
                    SimpleFileOptions::default().unix_permissions(mode & 0o755),
                )?;
                io::copy(content, &mut zip)
            })?;
            let finished = zip.finish().map_err(io::Error::from);
            finished.and_then(|mut file| file.flush()).at_path(path)?;
            fs::File::create_new(path).at_path(path)?;
        } else {
            self.each_file(package, cancel, |name, mode, content| {
                io::copy(content, &mut create(&draft.join(name), mode)?)
            })?;
            fs::create_dir(path).at_path(path)?;
        }
        fs::rename(draft, path).at_path(path).inspect_err(|_| {
            let _ = fs::remove_dir(path).or_else(|_| fs::remove_file(path));
        })
    }

    /// Calls `write` with each file's name, permissions and content.
    fn each_file(
        &self,
        package: &Package,
        cancel: &Cancel,
        mut write: impl FnMut(&str, u32, &mut dyn BufRead) -> io::Result<u64>,
    ) -> Result<()> {
        for (name, file) in &package.files {
            cancel.check()?;
            let origin = file.data.path().unwrap_or(&self.path);
            let mut content = text::open(&file.data, file.is_verbatim).at_path(origin)?;
            let is_script = content.fill_buf().at_path(origin)?.starts_with(b"#!");
            let mode = if is_script && !name.starts_with("data/") {
                0o777
            } else {
                0o666
            };
            write(name, mode, &mut content).at_path(self.path.join(name))?;
        }
        Ok(())
    }
}

fn create(path: &Path, mode: u32) -> io::Result<fs::File> {
    fs::create_dir_all(paths::parent(path))?;
    fs::File::options()
        .write(true)
        .create_new(true)
        .mode(mode)
        .open(path)
}

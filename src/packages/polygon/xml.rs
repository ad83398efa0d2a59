//! Elements of `problem.xml`, with errors that point at them.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use roxmltree::{Document, Node};

use crate::model::{Error, Result};
use crate::packages::required_file;
use crate::store::text::require_decoded;

const FIX: &str = "fix the file, or download the package again";

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    pub file: &'a Path,
}

pub fn parse<'a>(file: &Path, text: &'a str) -> Result<Document<'a>> {
    let document = Document::parse(text).map_err(|error| Error::at(file, error, FIX))?;
    for node in document.descendants() {
        let attributes = node.attributes().map(|attribute| attribute.range());
        for value in attributes.chain(node.is_text().then(|| node.range())) {
            require_decoded(text, value).map_err(|error| error.in_file(file))?;
        }
    }
    Ok(document)
}

impl<'a> Element<'a> {
    pub fn root(document: &'a Document, file: &'a Path) -> Self {
        let node = document.root_element();
        Self { node, file }
    }

    /// The elements at a path such as `assets/solutions/solution`.
    pub fn all(self, path: &str) -> Vec<Self> {
        let nodes = path.split('/').fold(vec![self.node], |nodes, name| {
            let children = nodes.iter().flat_map(Node::children);
            children.filter(|node| node.has_tag_name(name)).collect()
        });
        nodes
            .into_iter()
            .map(|node| Self { node, ..self })
            .collect()
    }

    pub fn first(self, path: &str) -> Option<Self> {
        self.all(path).into_iter().next()
    }

    pub fn required(self, path: &str) -> Result<Self> {
        let missing = || self.fault(format!("<{}> has no <{path}>", self.name()));
        self.first(path).ok_or_else(missing)
    }

    /// An empty attribute counts as missing.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).filter(|value| !value.is_empty())
    }

    pub fn text(self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    pub fn number<T: FromStr>(self) -> Result<T> {
        let fault = |_| self.fault(format!("<{}> does not hold a whole number", self.name()));
        self.text().parse().map_err(fault)
    }

    pub fn points(self) -> Result<Option<f64>> {
        let parse = |text: &str| {
            let points = text
                .parse()
                .ok()
                .filter(|points| (0.0..=1e12).contains(points));
            points.ok_or_else(|| self.fault(format!("`{text}` is not a number of points")))
        };
        self.attribute("points").map(parse).transpose()
    }

    /// The file named by this element's `path` attribute, which must exist.
    pub fn path(self) -> Result<PathBuf> {
        let missing = || self.fault(format!("<{}> has no path", self.name()));
        required_file(self.file, self.attribute("path").ok_or_else(missing)?)
    }

    pub fn fault(self, cause: impl Display) -> Error {
        let text = self.node.document().input_text();
        Error::at(self.file, cause, FIX).at_offset(text, self.node.range().start)
    }

    fn name(self) -> &'a str {
        self.node.tag_name().name()
    }
}

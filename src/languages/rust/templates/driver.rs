//! Reads arguments, and prints results.

use std::any::Any;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::os::fd::AsFd;

/// What the site gives every solution.
pub mod site {
    pub use std::cell::RefCell;
    pub use std::cmp::{self, Ordering, Reverse};
    pub use std::collections::*;
    pub use std::rc::Rc;

    pub struct Solution;

    #[derive(Debug, Clone, PartialEq, Eq)]
    pub enum NestedInteger {
        Int(i32),
        List(Vec<NestedInteger>),
    }

    // nodes
}

pub struct Driver {
    input: &'static str,
    result: BufWriter<File>,
    /// The nodes that were read, after those that were released.
    nodes: Vec<site::Rc<dyn Any>>,
    released: usize,
}

impl Driver {
    /// Keeps stdout for the result; from here on, whatever the solution prints goes to stderr.
    pub fn start() -> Self {
        let result = io::stdout().as_fd().try_clone_to_owned().unwrap();
        divert_stdout();
        Self {
            input: io::read_to_string(io::stdin()).unwrap().leak(),
            result: BufWriter::new(result.into()),
            nodes: Vec::new(),
            released: 0,
        }
    }

    pub fn read<T: Argument>(&mut self) -> T {
        T::read(self)
    }

    /// Leaves the solution as the only owner of its arguments. A node that it returns can then no
    /// longer be told from a new one.
    pub fn release_nodes(&mut self) {
        self.released += self.nodes.len();
        self.nodes.clear();
    }

    pub fn print<T: Answer + ?Sized>(&mut self, answer: &T) {
        answer.print(self).unwrap();
        writeln!(self.result).unwrap();
    }

    pub fn flush(&mut self) {
        self.result.flush().unwrap();
    }

    /// Exits, since dropping a long list would recurse.
    pub fn exit(mut self) {
        self.flush();
        io::stdout().flush().unwrap();
        std::process::exit(0);
    }

    /// Everything up to `stop` or the end of the line.
    fn until(&mut self, stop: u8) -> &'static str {
        let input = self.input.trim_ascii_start();
        let end = input.bytes().position(|byte| byte == stop || byte == b'\n');
        let (token, rest) = input.split_at(end.unwrap_or(input.len()));
        self.input = rest;
        token
    }

    fn text(&mut self, stop: u8) -> String {
        let Some(quoted) = self.input.trim_ascii_start().strip_prefix('"') else {
            return self.until(stop).to_owned();
        };
        let (mut text, mut letters) = (String::new(), quoted.chars());
        while let Some(letter) = letters.next().filter(|&letter| letter != '"') {
            text.push(match (letter == '\\').then(|| letters.next().unwrap()) {
                Some('n') => '\n',
                Some('u') => {
                    let digits: String = letters.by_ref().take(4).collect();
                    char::from_u32(u32::from_str_radix(&digits, 16).unwrap()).unwrap()
                }
                escaped => escaped.unwrap_or(letter),
            });
        }
        self.input = letters.as_str();
        text
    }
}

#[diagnostic::on_unimplemented(message = "`{Self}` is no type of the signature")]
pub trait Argument {
    fn read(driver: &mut Driver) -> Self;
}

#[diagnostic::on_unimplemented(message = "`{Self}` is no type of the signature")]
pub trait Answer {
    fn print(&self, out: &mut Driver) -> io::Result<()>;
}

macro_rules! tokens {
    ($($kind:ty)*) => {$(
        impl Argument for $kind {
            fn read(driver: &mut Driver) -> Self {
                driver.until(b' ').parse().expect(concat!("an argument fits ", stringify!($kind)))
            }
        }

        impl Answer for $kind {
            fn print(&self, out: &mut Driver) -> io::Result<()> {
                write!(out.result, "{self:?}")
            }
        }
    )*};
}
tokens!(bool i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);

impl Argument for char {
    fn read(driver: &mut Driver) -> Self {
        let text = driver.text(b' ');
        text.parse()
            .expect("an argument is a char, and not a string")
    }
}

impl Argument for String {
    fn read(driver: &mut Driver) -> Self {
        driver.text(b'\n')
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn read(driver: &mut Driver) -> Self {
        (0..driver.read::<usize>()).map(|_| driver.read()).collect()
    }
}

macro_rules! borrowed {
    ($($borrow:tt)*) => {
        impl<T: Argument> Argument for $($borrow)* T {
            fn read(driver: &mut Driver) -> Self {
                Box::leak(Box::new(driver.read::<T>()))
            }
        }

        impl Argument for $($borrow)* str {
            fn read(driver: &mut Driver) -> Self {
                driver.read::<String>().leak()
            }
        }

        impl<T: Argument> Argument for $($borrow)* [T] {
            fn read(driver: &mut Driver) -> Self {
                driver.read::<Vec<T>>().leak()
            }
        }
    };
}
borrowed!(&);
borrowed!(&mut);

impl Answer for str {
    fn print(&self, out: &mut Driver) -> io::Result<()> {
        out.result.write_all(b"\"")?;
        for byte in self.bytes() {
            match byte {
                b'"' | b'\\' => out.result.write_all(&[b'\\', byte])?,
                ..b' ' => write!(out.result, "\\u{byte:04x}")?,
                _ => out.result.write_all(&[byte])?,
            }
        }
        out.result.write_all(b"\"")
    }
}

impl Answer for () {
    fn print(&self, out: &mut Driver) -> io::Result<()> {
        out.result.write_all(b"null")
    }
}

impl Answer for String {
    fn print(&self, out: &mut Driver) -> io::Result<()> {
        self.as_str().print(out)
    }
}

impl Answer for char {
    fn print(&self, out: &mut Driver) -> io::Result<()> {
        self.to_string().print(out)
    }
}

impl<T: Answer> Answer for [T] {
    fn print(&self, out: &mut Driver) -> io::Result<()> {
        out.result.write_all(b"[")?;
        for (index, item) in self.iter().enumerate() {
            out.result.write_all(if index == 0 { b"" } else { b"," })?;
            item.print(out)?;
        }
        out.result.write_all(b"]")
    }
}

impl<T: Answer> Answer for Vec<T> {
    fn print(&self, out: &mut Driver) -> io::Result<()> {
        self.as_slice().print(out)
    }
}

impl<T: Answer, const N: usize> Answer for [T; N] {
    fn print(&self, out: &mut Driver) -> io::Result<()> {
        self.as_slice().print(out)
    }
}

impl<T: Answer + ?Sized> Answer for &T {
    fn print(&self, out: &mut Driver) -> io::Result<()> {
        (**self).print(out)
    }
}

//! Reads arguments in the plain form, and prints a result in the notation.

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
    pub struct ListNode {
        pub val: i32,
        pub next: Option<Box<ListNode>>,
    }

    impl ListNode {
        pub fn new(val: i32) -> Self {
            Self { val, next: None }
        }
    }

    #[derive(Debug, PartialEq, Eq)]
    pub struct TreeNode {
        pub val: i32,
        pub left: Option<Rc<RefCell<TreeNode>>>,
        pub right: Option<Rc<RefCell<TreeNode>>>,
    }

    impl TreeNode {
        pub fn new(val: i32) -> Self {
            Self {
                val,
                left: None,
                right: None,
            }
        }
    }
}

pub struct Driver {
    input: &'static str,
    result: BufWriter<File>,
}

impl Driver {
    /// Keeps stdout for the result; from here on, whatever the solution prints goes to stderr.
    pub fn start() -> Self {
        let result = io::stdout().as_fd().try_clone_to_owned().unwrap();
        divert_stdout();
        Self {
            input: io::read_to_string(io::stdin()).unwrap().leak(),
            result: BufWriter::new(result.into()),
        }
    }

    pub fn read<T: Argument>(&mut self) -> T {
        T::read(self)
    }

    /// Exits, since dropping a long list would recurse.
    pub fn finish<T: Answer + ?Sized>(mut self, answer: &T) {
        answer.print(&mut self.result).unwrap();
        writeln!(self.result)
            .and_then(|()| self.result.flush())
            .unwrap();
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
    fn print(&self, out: &mut BufWriter<File>) -> io::Result<()>;
}

macro_rules! tokens {
    ($($kind:ty)*) => {$(
        impl Argument for $kind {
            fn read(driver: &mut Driver) -> Self {
                driver.until(b' ').parse().expect(concat!("an argument fits ", stringify!($kind)))
            }
        }

        impl Answer for $kind {
            fn print(&self, out: &mut BufWriter<File>) -> io::Result<()> {
                write!(out, "{self:?}")
            }
        }
    )*};
}
tokens!(bool i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);

impl Argument for char {
    fn read(driver: &mut Driver) -> Self {
        driver.text(b' ').remove(0)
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
    fn print(&self, out: &mut BufWriter<File>) -> io::Result<()> {
        out.write_all(b"\"")?;
        for byte in self.bytes() {
            match byte {
                b'"' | b'\\' => out.write_all(&[b'\\', byte])?,
                ..b' ' => write!(out, "\\u{byte:04x}")?,
                _ => out.write_all(&[byte])?,
            }
        }
        out.write_all(b"\"")
    }
}

impl Answer for String {
    fn print(&self, out: &mut BufWriter<File>) -> io::Result<()> {
        self.as_str().print(out)
    }
}

impl Answer for char {
    fn print(&self, out: &mut BufWriter<File>) -> io::Result<()> {
        self.to_string().print(out)
    }
}

impl<T: Answer> Answer for [T] {
    fn print(&self, out: &mut BufWriter<File>) -> io::Result<()> {
        out.write_all(b"[")?;
        for (index, item) in self.iter().enumerate() {
            out.write_all(if index == 0 { b"" } else { b"," })?;
            item.print(out)?;
        }
        out.write_all(b"]")
    }
}

impl<T: Answer> Answer for Vec<T> {
    fn print(&self, out: &mut BufWriter<File>) -> io::Result<()> {
        self.as_slice().print(out)
    }
}

impl<T: Answer, const N: usize> Answer for [T; N] {
    fn print(&self, out: &mut BufWriter<File>) -> io::Result<()> {
        self.as_slice().print(out)
    }
}

impl<T: Answer + ?Sized> Answer for &T {
    fn print(&self, out: &mut BufWriter<File>) -> io::Result<()> {
        (**self).print(out)
    }
}

// Continues driver.rs, for a signature with a `NestedInteger`.

impl Argument for crate::NestedInteger {
    fn read(driver: &mut Driver) -> Self {
        match driver.read::<i64>() {
            -1 => Self::Int(driver.read()),
            length => Self::List((0..length).map(|_| driver.read()).collect()),
        }
    }
}

impl Answer for crate::NestedInteger {
    fn print(&self, out: &mut Driver) -> io::Result<()> {
        match self {
            Self::Int(number) => number.print(out),
            Self::List(items) => items.print(out),
        }
    }
}

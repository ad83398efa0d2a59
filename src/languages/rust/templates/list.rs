// Continues nodes.rs, for a signature with a `ListNode`. Its nodes come in order, and have one owner.

impl Argument for Option<Box<crate::ListNode>> {
    fn read(driver: &mut Driver) -> Self {
        let count = driver.read::<usize>();
        let nodes: Vec<_> = (0..count)
            .map(|_| (driver.read(), driver.read::<usize>()))
            .collect();
        driver.read::<usize>();
        driver
            .nodes
            .resize(driver.nodes.len() + count, site::Rc::new(()));
        nodes.into_iter().rev().fold(None, |next, (val, _)| {
            Some(Box::new(crate::ListNode { val, next }))
        })
    }
}

impl Answer for Option<Box<crate::ListNode>> {
    fn print(&self, out: &mut Driver) -> io::Result<()> {
        let nodes = std::iter::successors(self.as_deref(), |node| node.next.as_deref());
        let records = nodes.zip(2..).map(|(node, next)| {
            [
                0,
                node.val as i64,
                if node.next.is_some() { next } else { 0 },
            ]
        });
        records.collect::<Vec<_>>().print(out)
    }
}

// Continues driver.rs, for a signature with a `ListNode`.

impl Argument for Option<Box<crate::ListNode>> {
    fn read(driver: &mut Driver) -> Self {
        let values = driver.read::<Vec<_>>().into_iter().rev();
        values.fold(None, |next, val| {
            Some(Box::new(crate::ListNode { val, next }))
        })
    }
}

impl Answer for Option<Box<crate::ListNode>> {
    fn print(&self, out: &mut BufWriter<File>) -> io::Result<()> {
        let nodes = std::iter::successors(self.as_deref(), |node| node.next.as_deref());
        nodes.map(|node| node.val).collect::<Vec<_>>().print(out)
    }
}

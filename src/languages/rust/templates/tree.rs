// Continues driver.rs, for a signature with a `TreeNode`.

type Tree = Option<site::Rc<site::RefCell<crate::TreeNode>>>;

impl Argument for Tree {
    fn read(driver: &mut Driver) -> Self {
        let mut nodes: Vec<site::Rc<site::RefCell<crate::TreeNode>>> = Vec::new();
        for slot in 0..driver.read::<usize>() {
            let Ok(val) = driver.until(b' ').parse() else {
                continue;
            };
            let (left, right) = (None, None);
            let node = site::Rc::new(site::RefCell::new(crate::TreeNode { val, left, right }));
            match slot {
                0 => {}
                _ if slot % 2 == 1 => nodes[slot / 2].borrow_mut().left = Some(node.clone()),
                _ => nodes[slot / 2 - 1].borrow_mut().right = Some(node.clone()),
            }
            nodes.push(node);
        }
        nodes.into_iter().next()
    }
}

impl Answer for Tree {
    fn print(&self, out: &mut BufWriter<File>) -> io::Result<()> {
        let mut slots = site::VecDeque::from([self.clone()]);
        let (mut separator, mut gaps) = ("", 0);
        out.write_all(b"[")?;
        while let Some(slot) = slots.pop_front() {
            let Some(node) = slot else {
                gaps += 1;
                continue;
            };
            let node = node.borrow();
            write!(out, "{separator}{}{}", "null,".repeat(gaps), node.val)?;
            (separator, gaps) = (",", 0);
            slots.extend([node.left.clone(), node.right.clone()]);
        }
        out.write_all(b"]")
    }
}

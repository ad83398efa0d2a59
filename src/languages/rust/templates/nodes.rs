// Continues driver.rs, for a signature with nodes.

type Shared<N> = site::Rc<site::RefCell<N>>;

/// A kind of node. The judge appends an implementation for each.
pub trait Linked: Sized + 'static {
    fn blank() -> Self;
    fn read(&mut self, driver: &mut Driver);
    fn record(&self, record: &mut Record<Self>);
}

/// The fields of the node that is being printed, and the nodes that have been found so far.
pub struct Record<N> {
    fields: Vec<i64>,
    found: Vec<Shared<N>>,
    numbers: site::HashMap<*const (), usize>,
}

trait Field<N> {
    fn read(driver: &mut Driver) -> Self;
    fn record(&self, record: &mut Record<N>);
}

macro_rules! number_fields {
    ($($kind:ty)*) => {$(
        impl<N> Field<N> for $kind {
            fn read(driver: &mut Driver) -> Self {
                driver.read()
            }

            fn record(&self, record: &mut Record<N>) {
                record.fields.push(*self as i64);
            }
        }
    )*};
}
number_fields!(i32 i64 u32 u64 usize);

impl<N> Field<N> for bool {
    fn read(driver: &mut Driver) -> Self {
        driver.read::<i32>() != 0
    }

    fn record(&self, record: &mut Record<N>) {
        record.fields.push(i64::from(*self));
    }
}

impl<N: Linked> Field<N> for Option<Shared<N>> {
    fn read(driver: &mut Driver) -> Self {
        let index = driver.read::<usize>().checked_sub(1 + driver.released)?;
        driver.nodes[index].clone().downcast().ok()
    }

    fn record(&self, record: &mut Record<N>) {
        let number = self.as_ref().map_or(0, |node| {
            *record
                .numbers
                .entry(site::Rc::as_ptr(node).cast())
                .or_insert_with(|| {
                    record.found.push(node.clone());
                    record.found.len()
                })
        });
        record.fields.push(number as i64);
    }
}

impl<N: Linked> Field<N> for Vec<Option<Shared<N>>> {
    fn read(driver: &mut Driver) -> Self {
        (0..driver.read::<usize>())
            .map(|_| Field::<N>::read(driver))
            .collect()
    }

    fn record(&self, record: &mut Record<N>) {
        self.iter().for_each(|link| link.record(record));
    }
}

impl<N: Linked> Argument for Option<Shared<N>> {
    fn read(driver: &mut Driver) -> Self {
        let blank = |_| Shared::new(N::blank().into());
        let new: Vec<_> = (0..driver.read::<usize>()).map(blank).collect();
        for node in &new {
            driver.nodes.push(node.clone());
        }
        for node in &new {
            node.borrow_mut().read(driver);
        }
        Field::<N>::read(driver)
    }
}

impl<N: Linked> Answer for Option<Shared<N>> {
    fn print(&self, out: &mut Driver) -> io::Result<()> {
        let addresses = out.nodes.iter().map(|it| site::Rc::as_ptr(it).cast::<()>());
        let origins: site::HashMap<_, _> = addresses.zip(out.released as i64 + 1..).collect();
        let mut record = Record {
            fields: Vec::new(),
            found: Vec::new(),
            numbers: site::HashMap::new(),
        };
        self.record(&mut record);
        let mut records = Vec::new();
        while let Some(node) = record.found.get(records.len()).cloned() {
            let origin = origins.get(&site::Rc::as_ptr(&node).cast());
            record.fields = vec![origin.copied().unwrap_or(0)];
            site::RefCell::borrow(&node).record(&mut record);
            records.push(std::mem::take(&mut record.fields));
        }
        records.print(out)
    }
}

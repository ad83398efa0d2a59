fn main() {
    panic!("no idea");
}

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let tokens: Vec<&str> = input.split_whitespace().collect();
    todo!("print the answer for {tokens:?}");
}

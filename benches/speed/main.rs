//! `cargo bench [-- [--short] ROW...]`: the judge beside a shell loop, its peers and another build.
//! docs/performance.md has the method.

mod context;
mod peers;
mod rows;
mod table;
mod timing;
mod workload;

use std::process::ExitCode;

use context::Context;
use table::Table;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<ExitCode> {
    let arguments = std::env::args().skip(1);
    let (flags, names): (Vec<_>, Vec<_>) = arguments.partition(|word| word.starts_with('-'));
    let has = |flag| flags.iter().any(|given| given == flag);
    if !has("--bench") && !has("--quick") {
        eprintln!("Run `cargo bench`, or `cargo test --bench speed -- --quick`.");
        return Ok(ExitCode::SUCCESS);
    }
    let known = rows::ALL.map(|(name, _)| name);
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        eprintln!("There is no row {name}. Choose from: {}.", known.join(", "));
        return Ok(ExitCode::from(2));
    }

    let (context, mut table) = (
        Context::new(has("--quick"), has("--short"))?,
        Table::default(),
    );
    peers::configure(&context)?;
    for (name, row) in rows::ALL {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            eprintln!("{name}");
            if let Err(error) = row(&context, &mut table) {
                table.fail(name, &*error);
            }
        }
    }
    if context.is_quick {
        println!("A quick run only shows that the rows work: its figures mean nothing.\n");
    }
    println!("{table}\n{}", context.versions());
    Ok(ExitCode::from(u8::from(table.has_failures())))
}

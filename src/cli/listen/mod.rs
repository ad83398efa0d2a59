//! `judge listen`: receive problems from the Competitive Companion browser extension.

mod http;

use std::collections::HashMap;
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use http::Connection;

use super::new::{announce, say};
use super::{Context, Exit};
use crate::discover::Defaults;
use crate::model::{Error, Result};
use crate::report;
use crate::report::text::{labelled, printable};
use crate::scaffold::FirstSolution;
use crate::scaffold::companion::CompanionProblem;

/// One of the ports that the extension sends to without being told.
const PORT: u16 = 10043;
/// So that a client that stalls holds up no other.
const READERS: usize = 8;
const PAUSE: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Args {
    /// The port, on this machine only; 0 picks a free one
    #[arg(long, default_value_t = PORT)]
    port: u16,
    /// The language of the solution stubs, by name or extension; judge.toml can set it [default: rust]
    #[arg(long, value_name = "L")]
    lang: Option<String>,
    /// Stop after one problem, or one whole contest
    #[arg(long)]
    once: bool,
}

type Delivery = (Connection, Vec<u8>);

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let defaults = Defaults::nearest_to(&context.folder)?;
    let stub = FirstSolution::stub(args.lang.as_deref(), None, &defaults)?;
    context.listen_for_signals();
    let deliveries = listen(args.port)?;
    let mut contests = HashMap::new();
    loop {
        context.interrupt.check()?;
        let Ok((mut connection, body)) = deliveries.recv_timeout(PAUSE) else {
            continue;
        };
        match take(&body, &stub, &context.folder) {
            Ok(received) => {
                connection.respond("200 OK");
                if args.once && is_last(received, &mut contests) {
                    return Ok(Exit::Success);
                }
            }
            Err(error) => {
                let _ = report::write_error(&error, &mut anstream::stderr());
                connection.respond("400 Bad Request");
            }
        }
    }
}

fn listen(port: u16) -> Result<mpsc::Receiver<Delivery>> {
    let fault = |error: io::Error| {
        let fix = "stop the program that has it, or give --port another of the extension's ports";
        Error::new(format!("cannot listen on port {port}: {error}"), fix)
    };
    let listener = Arc::new(TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(fault)?);
    let address = listener.local_addr().map_err(fault)?;
    let (sender, deliveries) = mpsc::sync_channel(0);
    for _ in 0..READERS {
        let (listener, sender) = (listener.clone(), sender.clone());
        thread::spawn(move || read_requests(&listener, &sender));
    }
    note(&format!("listening on http://{address}"));
    note("press Competitive Companion's button on a problem or a contest; Ctrl-C stops");
    Ok(deliveries)
}

fn read_requests(listener: &TcpListener, deliveries: &mpsc::SyncSender<Delivery>) {
    for stream in listener.incoming() {
        let Ok(mut connection) = stream.map(Connection::new) else {
            // Out of descriptors, say: trying again at once would only spin.
            thread::sleep(PAUSE);
            continue;
        };
        match connection.receive() {
            Ok(body) => drop(deliveries.send((connection, body))),
            Err(refusal) => {
                note(&format!("refused a request: {}", refusal.reason));
                connection.respond(refusal.status);
                connection.drain();
            }
        }
    }
}

fn take(body: &[u8], stub: &FirstSolution, folder: &Path) -> Result<CompanionProblem> {
    let received = CompanionProblem::parse(body)?;
    let import = received.import(folder, stub)?;
    let name = &import.name;
    match &import.created {
        Some(created) => {
            say(&format!("received {name}; samples: {}", import.samples));
            announce(created, folder);
        }
        None => say(&format!("{name} is here already, and stays as it is")),
    }
    for warning in &import.warnings {
        for line in labelled("warning: ", &format!("{name}: {warning}")) {
            note(&line);
        }
    }
    Ok(received)
}

/// Counts a problem towards its contest, and says whether that is now whole.
fn is_last(received: CompanionProblem, contests: &mut HashMap<String, usize>) -> bool {
    received.batch.is_none_or(|batch| {
        let arrived = contests.entry(batch.id).or_default();
        *arrived += 1;
        *arrived >= batch.size
    })
}

fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

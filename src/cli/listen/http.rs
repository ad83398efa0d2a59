//! Just enough HTTP to take one POST from a browser extension, and none from a web page.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MAX_HEAD: usize = 16 << 10;
const MAX_BODY: usize = 16 << 20;
const TIME_ALLOWED: Duration = Duration::from_secs(10);
const EXTENSIONS: [&str; 3] = [
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
];

#[derive(Debug, PartialEq)]
pub struct Refusal {
    pub status: &'static str,
    pub reason: &'static str,
}

const MALFORMED: Refusal = refusal("400 Bad Request", "it is not a whole HTTP request");
const FROM_A_PAGE: Refusal = refusal("403 Forbidden", "it comes from a web page");
const NO_POST: Refusal = refusal("405 Method Not Allowed", "it is not a POST");
const TOO_SLOW: Refusal = refusal("408 Request Timeout", "it took over 10 s to arrive");
const NO_LENGTH: Refusal = refusal("411 Length Required", "it has no Content-Length");
const TOO_LARGE: Refusal = refusal("413 Content Too Large", "it is over the limit of size");
const NO_JSON: Refusal = refusal("415 Unsupported Media Type", "it is not application/json");

const fn refusal(status: &'static str, reason: &'static str) -> Refusal {
    Refusal { status, reason }
}

/// A client, which gets a fixed time for all that it sends.
pub struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        let deadline = Instant::now() + TIME_ALLOWED;
        Self { stream, deadline }
    }

    pub fn receive(&mut self) -> Result<Vec<u8>, Refusal> {
        let mut bytes = Vec::new();
        let head = loop {
            match Head::parse(&bytes)? {
                Some(head) => break head,
                None if bytes.len() > MAX_HEAD => return Err(TOO_LARGE),
                None => self.read_more(&mut bytes)?,
            }
        };
        if head.awaits_consent {
            let _ = self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
        }
        while bytes.len() < head.length + head.body_length {
            self.read_more(&mut bytes)?;
        }
        Ok(bytes[head.length..][..head.body_length].to_vec())
    }

    fn read_more(&mut self, bytes: &mut Vec<u8>) -> Result<(), Refusal> {
        use io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
        let mut chunk = [0; 8192];
        match self.read(&mut chunk).map_err(|error| error.kind()) {
            Ok(length @ 1..) => bytes.extend(&chunk[..length]),
            Err(Interrupted) => {}
            Err(TimedOut | WouldBlock) => return Err(TOO_SLOW),
            _ => return Err(MALFORMED),
        }
        Ok(())
    }

    /// A client that has gone away needs no answer.
    pub fn respond(&mut self, status: &str) {
        let head = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        let _ = self.stream.write_all(head.as_bytes());
        let _ = self.stream.shutdown(Shutdown::Write);
    }

    /// Closing with bytes unread would reset the connection, and could lose the response.
    pub fn drain(self) {
        let _ = io::copy(&mut self.take(4 * MAX_BODY as u64), &mut io::sink());
    }
}

#[derive(Debug, PartialEq)]
struct Head {
    length: usize,
    body_length: usize,
    awaits_consent: bool,
}

impl Head {
    /// `None` until all of it has arrived.
    fn parse(bytes: &[u8]) -> Result<Option<Self>, Refusal> {
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        let httparse::Status::Complete(length) = request.parse(bytes).or(Err(MALFORMED))? else {
            return Ok(None);
        };
        let values = |name: &'static str| {
            let named = (request.headers.iter()).filter(|it| it.name.eq_ignore_ascii_case(name));
            named.map(|it| String::from_utf8_lossy(it.value).trim().to_lowercase())
        };
        // A page cannot hide its origin, nor the name that it rebound to this address; and it
        // cannot send JSON without a preflight, which is never granted.
        let is_extension = |origin: String| EXTENSIONS.iter().any(|it| origin.starts_with(it));
        if !values("origin").all(is_extension) || !values("host").all(|host| is_local(&host)) {
            return Err(FROM_A_PAGE);
        }
        if request.method != Some("POST") {
            return Err(NO_POST);
        }
        let kind = values("content-type").next().unwrap_or_default();
        if kind.split(';').next().map(str::trim) != Some("application/json") {
            return Err(NO_JSON);
        }
        let body_length = values("content-length").next().ok_or(NO_LENGTH)?;
        match body_length.parse().or(Err(MALFORMED))? {
            body_length @ ..=MAX_BODY => Ok(Some(Self {
                length,
                body_length,
                awaits_consent: values("expect").any(|it| it == "100-continue"),
            })),
            _ => Err(TOO_LARGE),
        }
    }
}

fn is_local(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    ["localhost", "127.0.0.1", "[::1]"].contains(&name)
}

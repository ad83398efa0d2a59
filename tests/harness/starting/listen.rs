use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Stdio};

use serde_json::{Value, json};

use super::*;

const FROM_EXTENSION: &str =
    "Host: localhost:10043\r\nOrigin: moz-extension://a\r\nContent-Type: application/json";

/// `judge listen` on a port of its own.
struct Listener {
    judge: Child,
    stderr: BufReader<ChildStderr>,
    address: String,
}

impl Listener {
    fn start(workspace: &Workspace, flags: &[&str]) -> Self {
        let mut command = workspace.process(&["listen", "--port", "0"]);
        command
            .args(flags)
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        let mut judge = command.spawn().unwrap();
        let mut stderr = BufReader::new(judge.stderr.take().unwrap());
        let mut line = String::new();
        stderr.read_line(&mut line).unwrap();
        let (_, port) = line.trim().split_once("http://127.0.0.1:").unwrap();
        let address = format!("127.0.0.1:{port}");
        Self {
            judge,
            stderr,
            address,
        }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(&self.address).unwrap()
    }

    fn send(&self, request: &str) -> u16 {
        let mut stream = self.connect();
        stream.write_all(request.as_bytes()).unwrap();
        status(stream)
    }

    fn post(&self, headers: &str, body: &Value) -> u16 {
        let body = body.to_string();
        let length = body.len();
        self.send(&format!(
            "POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}"
        ))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.judge.kill();
        let _ = self.judge.wait();
    }
}

fn status(stream: TcpStream) -> u16 {
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line).unwrap();
    line.split(' ').nth(1).unwrap().parse().unwrap()
}

fn problem(name: &str) -> Value {
    json!({
        "name": name, "group": "A judge - A contest", "url": "https://example.com/1",
        "timeLimit": 1500, "memoryLimit": 512, "testType": "single",
        "tests": [{"input": "1\n", "output": "1\n"}, {"input": "2\n", "output": "2\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"},
        "batch": {"id": "contest", "size": 2},
    })
}

#[test]
fn a_contest_arrives_with_its_limits_and_samples() {
    let workspace = Workspace::new();
    let mut listener = Listener::start(&workspace, &["--once", "--lang", "cpp"]);
    let _stalled = listener.connect();
    let mut gift = problem("B. Gift");
    gift["input"] = json!({"type": "file", "fileName": "gift.in"});
    gift["interactive"] = true.into();
    assert_eq!(listener.post(FROM_EXTENSION, &problem("A. Echo")), 200);
    assert_eq!(listener.post(FROM_EXTENSION, &gift), 200);
    assert!(listener.judge.wait().unwrap().success());

    let mut warnings = String::new();
    listener.stderr.read_to_string(&mut warnings).unwrap();
    assert!(warnings.contains("b-gift: it is interactive"));
    let settings = "title = \"B. Gift\"\nurl = \"https://example.com/1\"\n\
        time_limit = \"1500ms\"\nmemory_limit = \"512MiB\"\ninput_file = \"gift.in\"\n";
    assert_eq!(workspace.read("cases/b-gift/problem.toml"), settings);
    assert!(workspace.path("solutions/b-gift/solution.cpp").is_file());
    workspace.file("solutions/a-echo/echo.sh", ECHO);
    let solution = workspace.solution(&["a-echo/echo.sh"]);
    assert_eq!(solution["cases"][1]["name"], "sample/2");
    assert_eq!(solution["verdict"], "AC");
}

#[test]
fn an_interactive_problems_dialogue_is_kept_but_is_no_sample() {
    let workspace = Workspace::new();
    workspace
        .file("judge.toml", "language = 'py'\n[templates]\npy = 'mine.py'")
        .file("mine.py", "# mine\n");
    let listener = Listener::start(&workspace, &[]);
    let mut guess = problem("E. Guess");
    guess["interactive"] = true.into();
    guess["tests"] = json!([{"input": "10\n\n=\n", "output": "? 5\n\n! 5\n"}]);
    assert_eq!(listener.post(FROM_EXTENSION, &guess), 200);
    assert!(!workspace.path("cases/e-guess/sample").exists());
    assert_eq!(
        workspace.read("cases/e-guess/statement.md"),
        "The judge says:\n\n    10\n\n    =\n\nA solution says:\n\n    ? 5\n\n    ! 5\n\n"
    );
    assert_eq!(workspace.read("solutions/e-guess/solution.py"), "# mine\n");
}

#[test]
fn what_is_received_is_text_and_overwrites_nothing() {
    let workspace = Workspace::new();
    workspace.file("inner/notes.md", "");
    let listener = Listener::start(&workspace, &["-C", "inner"]);
    let mut odd = problem("../../x\"\n[languages]\u{1b}");
    odd["output"] = json!({"type": "file", "fileName": "../../x"});
    odd["timeLimit"] = 0.into();
    assert_eq!(listener.post(FROM_EXTENSION, &odd), 200);
    let solution = "inner/solutions/x-languages/solution.rs";
    let before = files(workspace.file(solution, "mine"));
    assert_eq!(listener.post(FROM_EXTENSION, &odd), 200);
    assert_eq!(files(&workspace), before);

    for name in ["X, languages", "/", "Accepted"] {
        assert_eq!(listener.post(FROM_EXTENSION, &problem(name)), 200);
    }
    assert_eq!(workspace.read(solution), "mine");
    assert!(files(&workspace).iter().all(|it| it.starts_with("inner/")));
    let listed = workspace.report(&["-C", "inner", "list"]);
    let names = [0, 1, 2, 3].map(|index| &listed["problems"][index]["name"]);
    assert_eq!(
        names,
        ["accepted-2", "problem", "x-languages", "x-languages-2"]
    );
}

#[test]
fn web_pages_and_bad_requests_are_refused() {
    let workspace = Workspace::new();
    let listener = Listener::start(&workspace, &[]);
    let changes = [
        ("moz-extension://a", "https://example.com", 403),
        ("moz-extension://a", "http://localhost:8000", 403),
        ("moz-extension://a", "null", 403),
        ("localhost", "localhost.example.com", 403),
        ("application/json", "text/plain;application/json", 415),
    ];
    for (from, to, status) in changes {
        let headers = FROM_EXTENSION.replace(from, to);
        assert_eq!(listener.post(&headers, &problem("a")), status, "{to}");
    }
    let post = format!("POST / HTTP/1.1\r\n{FROM_EXTENSION}\r\n");
    let requests = [
        ("OPTIONS / HTTP/1.1\r\n\r\n".to_owned(), 405),
        ("\0\r\n\r\n".to_owned(), 400),
        (format!("{post}\r\n"), 411),
        (format!("{post}Content-Length: 99999999999\r\n\r\n"), 413),
        (format!("{post}X: {}", "x".repeat(40_000)), 413),
    ];
    for (request, status) in requests {
        assert_eq!(listener.send(&request), status);
    }
    assert_eq!(listener.post(FROM_EXTENSION, &json!({"name": "a"})), 400);
    assert!(files(&workspace).is_empty());
    assert_eq!(listener.post(FROM_EXTENSION, &problem("a")), 200);
}

#[test]
fn a_port_that_is_taken_is_an_error() {
    let workspace = Workspace::new();
    let listener = Listener::start(&workspace, &[]);
    let (_, port) = listener.address.split_once(':').unwrap();
    let mut second = workspace.judge(&["listen", "--port", port]);
    second.assert().code(2).stderr(contains("--port"));
}

#[test]
#[ignore = "slow"]
fn a_client_that_stalls_is_cut_off() {
    let workspace = Workspace::new();
    let listener = Listener::start(&workspace, &[]);
    assert_eq!(listener.send("POST / HTTP/1.1\r\n"), 408);
}

//! Starts the service on a free loopback port and talks to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use serde_json::{Value, json};

const TEXT: &str = include_str!("../../../docs/sample.txt");
const BODY_LIMIT: usize = 4000;

struct Service {
    child: Child,
    address: String,
}

impl Service {
    fn start() -> Result<Self> {
        let mut child = Command::new(env!("CARGO_BIN_EXE_edu-text-service"))
            .args(["--address", "127.0.0.1:0", "--body-limit", &BODY_LIMIT.to_string()])
            .stdout(Stdio::piped())
            .spawn()?;
        let mut line = String::new();
        BufReader::new(child.stdout.take().context("no pipe")?).read_line(&mut line)?;
        Ok(Self { child, address: line.trim().replace("Listening on http://", "") })
    }

    /// The status and body of the answer to a request such as `POST /grade`.
    fn ask(&self, request: &str, body: impl ToString) -> Result<(u16, Value)> {
        let (mut stream, body) = (TcpStream::connect(&self.address)?, body.to_string());
        let headers = "Host: localhost\r\nConnection: close\r\nContent-Type: application/json";
        let length = body.len();
        let message =
            format!("{request} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(message.as_bytes())?;
        let mut answer = String::new();
        stream.read_to_string(&mut answer)?;
        let (head, body) = answer.split_once("\r\n\r\n").context("no body")?;
        Ok((head.split(' ').nth(1).context("no status")?.parse()?, serde_json::from_str(body)?))
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

#[test]
fn it_grades_and_makes_tests_as_the_library_does() -> Result<()> {
    let service = Service::start()?;
    let (status, graded) = service.ask("POST /grade", json!({"text": TEXT}))?;
    let grade = graded["grade"].as_f64().context("no grade")?;
    assert!(status == 200 && (grade - edu_text::readability::assess(TEXT)?.grade).abs() < 1e-9);

    let (status, test) = service.ask("POST /ctest", json!({"text": TEXT}))?;
    let gaps = edu_text::ctest::generate(TEXT)?.gaps.len();
    assert_eq!((status, test["gaps"].as_array().map(Vec::len)), (200, Some(gaps)));
    let (_, aimed) = service.ask("POST /ctest", json!({"text": TEXT, "difficulty": 0.4}))?;
    assert!((aimed["difficulty"].as_f64().context("no difficulty")? - 0.4).abs() < 0.02);

    let (status, sections) = service.ask("POST /titles", json!({"text": TEXT}))?;
    assert_eq!((status, sections), (200, json!(edu_text::summarize::titles(TEXT)?)));
    Ok(())
}

#[test]
fn every_failure_is_json_with_its_status() -> Result<()> {
    let service = Service::start()?;
    let text = |text: &str| json!({"text": text}).to_string();
    for (request, body, status, cause) in [
        ("POST /grade", text("Der Hund liegt im Garten."), 422, "another language"),
        ("POST /grade", text(&"a".repeat(BODY_LIMIT)), 413, "limit"),
        ("POST /grade", "{".into(), 400, "JSON"),
        ("POST /grade", "{}".into(), 422, "`text`"),
        ("POST /ctest", json!({"text": TEXT, "dificulty": 0.4}).to_string(), 422, "unknown field"),
        ("GET /grade", String::new(), 405, "POST"),
        ("POST /essay", String::new(), 404, "route"),
    ] {
        let (found, answer) = service.ask(request, body)?;
        assert_eq!(found, status, "{answer}");
        assert!(answer["error"].as_str().is_some_and(|error| error.contains(cause)), "{answer}");
    }
    Ok(())
}

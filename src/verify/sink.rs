//! The address that stands in for the API. It refuses everything, so whatever a launch sends stays on this machine.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const POLL: Duration = Duration::from_millis(10);
const READ_LIMIT: Duration = Duration::from_millis(200);
/// A status that clients do not retry.
const REFUSAL: &[u8] = b"HTTP/1.1 400 Bad Request\r\ncontent-length: 0\r\nconnection: close\r\n\r\n";

pub struct Sink {
    port: u16,
    was_sent_text: Arc<AtomicBool>,
}

impl Sink {
    /// It listens until it is dropped.
    pub fn open() -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let sink = Self { port: listener.local_addr()?.port(), was_sent_text: Arc::default() };
        let flag = Arc::downgrade(&sink.was_sent_text);
        std::thread::spawn(move || {
            while let Some(flag) = flag.upgrade() {
                match listener.accept() {
                    Ok((stream, _)) => drop(refuse(stream, &flag)),
                    Err(_) => std::thread::sleep(POLL),
                }
            }
        });
        Ok(sink)
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Whether a request with a body has arrived. A mere probe of the connection has none.
    pub fn was_sent_text(&self) -> bool {
        self.was_sent_text.load(Ordering::SeqCst)
    }
}

fn refuse(mut stream: TcpStream, was_sent_text: &AtomicBool) -> io::Result<()> {
    stream.set_nonblocking(false)?;
    stream.set_read_timeout(Some(READ_LIMIT))?;
    let mut method = [0; 4];
    stream.read_exact(&mut method)?;
    was_sent_text.fetch_or(!matches!(&method, b"GET " | b"HEAD"), Ordering::SeqCst);
    stream.write_all(REFUSAL)
}

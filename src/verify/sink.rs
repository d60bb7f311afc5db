//! The address that stands in for the API. It answers nothing, so whatever a launch sends stays on this machine.

use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

const READ_LIMIT: Duration = Duration::from_millis(200);

pub struct Sink {
    listener: TcpListener,
    port: u16,
}

impl Sink {
    pub fn open() -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Whether a request with a body has arrived since the last call. A mere probe of the connection has none.
    pub fn was_sent_text(&self) -> bool {
        let mut waiting = std::iter::from_fn(|| self.listener.accept().ok());
        waiting.any(|(mut stream, _)| {
            let mut method = [0; 4];
            let _ = stream.set_nonblocking(false).and_then(|()| stream.set_read_timeout(Some(READ_LIMIT)));
            stream.read_exact(&mut method).is_ok() && !matches!(&method, b"GET " | b"HEAD")
        })
    }
}

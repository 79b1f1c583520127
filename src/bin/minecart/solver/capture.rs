//! What a solver prints to one stream, kept in bounded memory.

use std::io::{self, PipeWriter, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anstream::adapter::StripBytes;

/// This much is kept as it comes. After that only lines with a digit can hold an answer.
const KEPT_WHOLE: usize = 1 << 18;
/// Of those, this much from the start is kept, and at least as much from the end.
const KEPT_AT_EACH_END: usize = 2 << 20;
/// How long to wait for the pipe to close. A process that escaped us may hold it open.
const LAST_WAIT: Duration = Duration::from_millis(500);

/// A pipe, since a file would be emptied each time that `/dev/stdout` is opened.
pub struct Capture {
    kept: Arc<Mutex<Kept>>,
    /// Disconnects when the pipe has closed.
    closed: Receiver<()>,
}

#[derive(Default)]
struct Kept {
    bytes: Vec<u8>,
    /// Where the line that is not yet complete starts.
    line_start: usize,
    printed: u64,
}

fn lock(kept: &Mutex<Kept>) -> MutexGuard<'_, Kept> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Capture {
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        let ((mut reader, writer), (open, closed)) = (io::pipe()?, mpsc::channel::<()>());
        let kept = Arc::<Mutex<Kept>>::default();
        let shared = kept.clone();
        thread::Builder::new().spawn(move || {
            let (_open, mut colours, mut buffer) = (open, StripBytes::new(), vec![0; 1 << 16]);
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let mut kept = lock(&shared);
                kept.printed += length as u64;
                colours.strip_next(&buffer[..length]).for_each(|text| kept.add(text));
            }
        })?;
        Ok((Self { kept, closed }, writer))
    }

    /// How many bytes have come so far.
    pub fn printed(&self) -> u64 {
        lock(&self.kept).printed
    }

    /// The text, without its colours.
    pub fn finish(self) -> String {
        let _ = self.closed.recv_timeout(LAST_WAIT);
        String::from_utf8_lossy(&lock(&self.kept).bytes).into()
    }
}

impl Kept {
    fn add(&mut self, text: &[u8]) {
        for piece in text.split_inclusive(|&byte| byte == b'\n') {
            self.bytes.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                if self.line_start > KEPT_WHOLE
                    && !self.bytes[self.line_start..].iter().any(u8::is_ascii_digit)
                {
                    self.bytes.truncate(self.line_start);
                }
                self.line_start = self.bytes.len();
            }
        }
        if self.bytes.len() > 3 * KEPT_AT_EACH_END {
            self.bytes.splice(KEPT_AT_EACH_END..2 * KEPT_AT_EACH_END, *b"\n");
            self.line_start = memchr::memrchr(b'\n', &self.bytes).map_or(0, |end| end + 1);
        }
    }
}

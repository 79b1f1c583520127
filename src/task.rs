//! Long work in slices, so that the caller can stop it, or do other things between, with no thread.
//!
//! The work is written as an `async` function that calls [`pause`] now and then. There is no
//! runtime: each poll is one slice.

use std::fmt;
use std::future::poll_fn;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::sync::OnceLock;
use std::task::{Context, Poll, Waker};

/// Work that ends with a `T`. To stop it, drop it.
#[must_use = "a task does nothing until it is stepped or finished"]
pub struct Task<T>(Pin<Box<dyn Future<Output = T> + Send>>);

impl<T> Task<T> {
    pub(crate) fn new(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(Box::pin(work))
    }

    /// Does one slice, and gives the result or the rest of the work.
    pub fn step(mut self) -> ControlFlow<T, Self> {
        match self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => ControlFlow::Break(result),
            Poll::Pending => ControlFlow::Continue(self),
        }
    }

    /// Does all that is left.
    pub fn finish(mut self) -> T {
        loop {
            match self.step() {
                ControlFlow::Break(result) => return result,
                ControlFlow::Continue(rest) => self = rest,
            }
        }
    }
}

impl<T> fmt::Debug for Task<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Task").finish_non_exhaustive()
    }
}

/// Ends the present slice.
pub(crate) async fn pause() {
    let mut has_paused = false;
    poll_fn(
        |_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending },
    )
    .await;
}

/// Calls a job with each number below a count, in any order and on any threads.
type Spread = fn(count: usize, job: &(dyn Fn(usize) + Sync));

/// The caller's threads, for the parts of a slice that do not depend on one another. By default
/// there is only the calling thread.
#[derive(Clone, Copy, Debug)]
pub struct Workers(Spread);

impl Workers {
    /// `spread(count, job)` must call `job` with each number below `count`, and then return.
    pub fn new(spread: Spread) -> Self {
        Self(spread)
    }

    pub(crate) fn map<T: Sync, U: Send + Sync>(
        self,
        items: &[T],
        work: impl Fn(&T) -> U + Sync,
    ) -> Vec<U> {
        let results: Vec<OnceLock<U>> = items.iter().map(|_| OnceLock::new()).collect();
        self.0(items.len(), &|index| {
            results.get(index).map(|result| result.get_or_init(|| work(&items[index])));
        });
        let results = results.into_iter().zip(items);
        results.map(|(result, item)| result.into_inner().unwrap_or_else(|| work(item))).collect()
    }
}

impl Default for Workers {
    fn default() -> Self {
        Self(|count, job| (0..count).for_each(job))
    }
}

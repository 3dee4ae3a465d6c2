//! Long work that can pause anywhere.
//!
//! A browser worker hears nothing while it computes, so work has to come in slices. Algorithms here
//! are ordinary loops in `async` functions that [`spend`] their work as they go. A [`Task`] runs one
//! slice at a time, [`finish`] runs all of it, and dropping it cancels. Pausing never changes a result.

use std::cell::Cell;
use std::future::{Future, poll_fn};
use std::ops::Range;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Work between two pauses, in multiply-adds: a millisecond or less.
const SLICE: usize = 1 << 20;

/// What a task is doing, and how much of that is done.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Progress {
    /// A few words, such as "Building the tree".
    pub doing: &'static str,
    /// From 0 to 1, where the end is known.
    pub fraction: Option<f64>,
}

thread_local! {
    static SPENT: Cell<usize> = const { Cell::new(0) };
    static IS_WAITING: Cell<bool> = const { Cell::new(false) };
    static PROGRESS: Cell<Progress> = const { Cell::new(Progress { doing: "", fraction: None }) };
}

/// Counts `work` multiply-adds, and pauses when a slice is used up.
#[inline]
pub fn spend(work: usize) -> impl Future<Output = ()> {
    SPENT.set(SPENT.get().saturating_add(work));
    poll_fn(|_| {
        if SPENT.get() < SLICE {
            return Poll::Ready(());
        }
        SPENT.set(0);
        Poll::Pending
    })
}

/// Awaits what other tasks or the host must bring about, and tells the running task's driver not to poll in vain.
pub async fn wait_for<T>(event: impl Future<Output = T>) -> T {
    let mut event = pin!(event);
    poll_fn(|context| {
        let state = event.as_mut().poll(context);
        IS_WAITING.set(state.is_pending());
        state
    })
    .await
}

/// Awaits `work`, and does `aside` after each of its pauses.
pub async fn meanwhile<T, E>(work: impl Future<Output = T>, aside: impl AsyncFn() -> Result<(), E>) -> Result<T, E> {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = poll_fn(|context| Poll::Ready(work.as_mut().poll(context))).await {
            return Ok(result);
        }
        spend(SLICE).await;
        aside().await?;
    }
}

/// Hands `0..count` to `work` in ranges of about one slice, given the `cost` of one item.
pub async fn in_slices(count: usize, cost: usize, mut work: impl FnMut(Range<usize>)) {
    let length = (SLICE / cost.max(1)).max(1);
    for start in (0..count).step_by(length) {
        let end = count.min(start + length);
        work(start..end);
        spend((end - start).saturating_mul(cost)).await;
    }
}

/// Tells the running task's watcher that `done` of `total` is done.
pub fn report(doing: &'static str, done: usize, total: usize) {
    PROGRESS.set(Progress { doing, fraction: Some(done as f64 / total.max(1) as f64) });
}

/// The same for the first stage of a longer job, of which it is about a third, so that the time left is that of all.
pub fn report_opening(doing: &'static str, done: usize, total: usize) {
    report(doing, done, 3 * total);
}

/// The same for work that ends when something has shrunk from its `first` size to its `last`. That takes about as long
/// for each halving.
pub fn report_shrinking(doing: &'static str, [first, now, last]: [f64; 3]) {
    let fraction = (first / now).ln() / (first / last).ln();
    PROGRESS.set(Progress { doing, fraction: (!fraction.is_nan()).then(|| fraction.clamp(0.0, 1.0)) });
}

/// Tells the running task's watcher about work whose end is not known.
pub fn announce(doing: &'static str) {
    PROGRESS.set(Progress { doing, fraction: None });
}

/// Runs `work` to its end.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

/// Work that is run one slice at a time.
pub struct Task<T> {
    work: Pin<Box<dyn Future<Output = T>>>,
    progress: Progress,
    is_waiting: bool,
}

impl<T> Task<T> {
    /// Wraps `work` without starting it.
    pub fn new(work: impl Future<Output = T> + 'static) -> Self {
        Self { work: Box::pin(work), progress: Progress::default(), is_waiting: false }
    }

    /// Runs one slice. Once it has returned the result, it must not be called again.
    pub fn advance(&mut self) -> Option<T> {
        PROGRESS.set(self.progress);
        let state = self.work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        (self.progress, self.is_waiting) = (PROGRESS.get(), IS_WAITING.take());
        if let Poll::Ready(result) = state { Some(result) } else { None }
    }

    /// Whether the last slice ended in [`wait_for`].
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// What the task last reported.
    pub fn progress(&self) -> Progress {
        self.progress
    }
}

use crate::pace::wait_for;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::future::poll_fn;
use std::task::Poll;

/// Lets tasks through one at a time, in the order that they came.
#[derive(Default)]
pub struct SerialQueue {
    issued: Cell<u64>,
    tickets: RefCell<BTreeSet<u64>>,
}

/// Dropping it, as a cancelled task does too, lets the next one through.
pub struct Turn<'a> {
    queue: &'a SerialQueue,
    ticket: u64,
}

impl SerialQueue {
    pub async fn turn(&self) -> Turn<'_> {
        let turn = Turn { queue: self, ticket: self.issued.replace(self.issued.get() + 1) };
        self.tickets.borrow_mut().insert(turn.ticket);
        let is_first = || self.tickets.borrow().first() == Some(&turn.ticket);
        wait_for(poll_fn(|_| if is_first() { Poll::Ready(()) } else { Poll::Pending })).await;
        turn
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.queue.tickets.borrow_mut().remove(&self.ticket);
    }
}

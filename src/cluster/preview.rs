//! The first steps of a method that computes all of them when it starts, to be shown meanwhile.

use super::Method;
use std::cell::Cell;
use std::rc::Rc;

/// A method at step 0 that is only to be looked at, and how many steps it can take.
type Draft = (Box<dyn Method>, usize);

/// Holds one draft, from the method that makes it until a watcher takes it.
#[derive(Clone, Default)]
pub struct Preview(Rc<Cell<Option<Draft>>>);

impl Preview {
    /// Offers a `draft` that knows so many `steps`. None is made while the last lies untaken, so a run that nobody
    /// watches makes just one.
    pub fn offer<M: Method + 'static>(&self, steps: usize, draft: impl FnOnce() -> M) {
        self.0.set(self.0.take().or_else(|| Some((Box::new(draft()), steps))));
    }

    /// The draft that has been offered since the last was taken.
    pub fn take(&self) -> Option<Draft> {
        self.0.take()
    }
}

//! What a run has found out about its rows and the next can use, as when a slider cuts one tree again and again.

use crate::distance::Points;
use crate::error::Result;
use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::rc::{Rc, Weak};

struct Kept {
    points: Weak<Points>,
    name: String,
    cell: Rc<dyn Any>,
}

/// A gas keeps its growth and its valleys.
const PLACES: usize = 2;

/// Holds the last such findings.
#[derive(Clone, Default)]
pub struct Shelf {
    kept: Rc<RefCell<Vec<Kept>>>,
    /// Whether runs with other settings are likely to follow, so that it pays to find more than one run needs.
    pub expects_more: bool,
}

impl Shelf {
    /// One for a visitor who tries settings.
    pub fn for_many_runs() -> Self {
        Self { expects_more: true, ..Self::default() }
    }

    /// What is in its [`place`](Self::place), or else what `find` gives, which is then kept there.
    pub async fn get<T: 'static>(
        &self,
        points: &Rc<Points>,
        name: String,
        find: impl Future<Output = Result<T>>,
    ) -> Result<Rc<T>> {
        let place = self.place(points, name);
        if let Some(kept) = place.get() {
            return Ok(Rc::clone(kept));
        }
        let found = Rc::new(find.await?);
        Ok(place.get_or_init(|| found).clone())
    }

    /// The place for a finding about these very `points`, under a `name` that says all else that it depends on.
    pub fn place<T: 'static>(&self, points: &Rc<Points>, name: String) -> Rc<OnceCell<T>> {
        let (points, mut kept) = (Rc::downgrade(points), self.kept.borrow_mut());
        kept.retain(|kept| kept.points.ptr_eq(&points));
        let same = kept.extract_if(.., |kept| kept.name == name).next();
        kept.truncate(PLACES - 1);
        let cell: Rc<OnceCell<T>> = same.and_then(|kept| kept.cell.downcast().ok()).unwrap_or_default();
        kept.insert(0, Kept { points, name, cell: cell.clone() });
        cell
    }
}

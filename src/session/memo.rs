use crate::error::Result;
use std::cell::RefCell;
use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

/// The last value made, with the key that it was made for. Failed or cancelled work leaves it alone.
pub struct Memo<K, V>(RefCell<Option<(K, Rc<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<K: Clone, V> Clone for Memo<K, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// A short name for a key. Floats have no `Hash`, so it goes by how the key prints.
pub fn hash_of(key: &impl Debug) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(format!("{key:?}"))
}

impl<K: PartialEq + Clone, V> Memo<K, V> {
    pub fn last(&self) -> Option<(K, Rc<V>)> {
        self.0.borrow().clone()
    }

    /// Runs `make` only if `key` is new.
    pub async fn get(&self, key: K, make: impl Future<Output = Result<V>>) -> Result<Rc<V>> {
        let kept = self.0.borrow().as_ref().filter(|(kept, _)| *kept == key).map(|(_, value)| value.clone());
        if let Some(value) = kept {
            return Ok(value);
        }
        let value = Rc::new(make.await?);
        self.0.replace(Some((key, value.clone())));
        Ok(value)
    }
}

use linfa::prelude::*;
use linfa_clustering::{KMeans, KMeansInit};
use ndarray::{ArrayView2, s};
use std::cell::RefCell;

thread_local! {
    static VALUES: RefCell<Vec<f32>> = const { RefCell::new(Vec::new()) };
}

/// Where to write `count` values.
#[unsafe(no_mangle)]
pub extern "C" fn room(count: usize) -> *mut f32 {
    VALUES.with_borrow_mut(|values| {
        values.resize(count, 0.0);
        values.as_mut_ptr()
    })
}

/// From the first k rows, until the centres stop moving.
#[unsafe(no_mangle)]
pub extern "C" fn kmeans(columns: usize, k: usize) -> f32 {
    VALUES.with_borrow(|values| {
        let rows = ArrayView2::from_shape((values.len() / columns, columns), values).unwrap();
        let start = KMeansInit::Precomputed(rows.slice(s![..k, ..]).to_owned());
        KMeans::params(k).init_method(start).n_runs(1).tolerance(1e-6).fit(&DatasetBase::from(rows)).unwrap().inertia()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn ward(columns: usize) -> f32 {
    VALUES.with_borrow(|values| {
        let rows: Vec<&[f32]> = values.chunks(columns).collect();
        let distance = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt();
        let mut condensed = Vec::with_capacity(rows.len() * (rows.len() - 1) / 2);
        rows.iter().enumerate().for_each(|(place, a)| condensed.extend(rows[place + 1..].iter().map(|b| distance(a, b))));
        kodama::linkage(&mut condensed, rows.len(), kodama::Method::Ward).steps()[rows.len() - 2].dissimilarity
    })
}

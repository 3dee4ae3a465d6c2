//! Generated data, the same every time.

use crate::data::{Classes, Dataset};
use crate::random::Random;
use std::f64::consts::{PI, TAU};

/// `rows` points dealt in turn to `groups` groups; `point` makes one for a group.
fn dealt<const N: usize>(rows: usize, groups: usize, mut point: impl FnMut(usize, &mut Random) -> [f64; N]) -> Dataset {
    let mut random = Random::new(1);
    let values = (0..rows).flat_map(|row| point(row % groups, &mut random)).map(|value| (value * 1e3).round() / 1e3);
    let names = (b'A'..).take(groups).map(|letter| char::from(letter).into()).collect();
    let classes = Some(Classes { names, of_row: (0..rows).map(|row| (row % groups) as u32).collect() });
    Dataset { classes, ..plain(values.collect(), N) }
}

/// Points with the axes x, y and perhaps z, in one unit.
pub fn plain(values: Vec<f64>, columns: usize) -> Dataset {
    let features = ["x", "y", "z"][..columns].iter().map(|&name| name.into()).collect();
    Dataset { features, one_unit: true, ..Dataset::new(values, columns).expect("generated rows are whole") }
}

fn polar(radius: f64, angle: f64, noise: f64, random: &mut Random) -> [f64; 2] {
    [radius * angle.cos() + noise * random.normal(), radius * angle.sin() + noise * random.normal()]
}

pub fn blobs() -> Dataset {
    let blobs = [(-4.5, 2.6, 0.7), (-3.2, -2.6, 0.8), (0.3, 0.6, 0.6), (4.4, 3.0, 0.8), (3.9, -2.4, 0.7)];
    dealt(750, blobs.len(), |group, random| {
        let (x, y, spread) = blobs[group];
        [x + spread * random.normal(), y + spread * random.normal()]
    })
}

pub fn rings() -> Dataset {
    dealt(1500, 3, |group, random| {
        polar([0.0, 2.5, 4.7][group], random.between(0.0, TAU), [0.38, 0.15, 0.15][group], random)
    })
}

pub fn moons() -> Dataset {
    dealt(800, 2, |group, random| {
        let [x, y] = polar(3.0, random.between(0.0, PI), 0.2, random);
        if group == 0 { [x - 1.5, y - 0.7] } else { [x + 1.5, 0.7 - y] }
    })
}

pub fn spirals() -> Dataset {
    dealt(1200, 3, |group, random| {
        let along = random.between(0.04, 1.0).sqrt();
        polar(5.0 * along, TAU * (along + group as f64 / 3.0), 0.09, random)
    })
}

pub fn stretched() -> Dataset {
    dealt(750, 3, |group, random| {
        let (along, across) =
            (1.45 * random.normal() + [-0.75, 1.5, -0.75][group], 0.27 * random.normal() + 2.0 * (group as f64 - 1.0));
        [0.8 * along + 0.6 * across, 0.8 * across - 0.6 * along]
    })
}

pub fn densities() -> Dataset {
    dealt(750, 3, |group, random| {
        let (x, y, spread) = [(-3.6, -1.6, 0.22), (-2.2, -0.5, 0.25), (2.6, 1.0, 1.3)][group];
        [x + spread * random.normal(), y + spread * random.normal()]
    })
}

/// Three blobs, and a fourth class that lies evenly everywhere.
pub fn noisy() -> Dataset {
    dealt(800, 4, |group, random| match [(-3.4, 1.8), (3.2, 2.0), (0.2, -2.2)].get(group) {
        Some((x, y)) => [x + 0.45 * random.normal(), y + 0.45 * random.normal()],
        None => [random.between(-6.0, 6.0), random.between(-4.5, 4.5)],
    })
}

pub fn uniform() -> Dataset {
    Dataset { classes: None, ..dealt(750, 1, |_, random| [random.between(-5.0, 5.0), random.between(-4.0, 4.0)]) }
}

pub fn cubes() -> Dataset {
    dealt(3000, 10, |cube, random| {
        [cube % 3, cube / 3 % 2, cube / 6].map(|position| 3.0 * position as f64 + random.between(0.0, 1.0))
    })
}

pub fn ten_points() -> Dataset {
    let positions = [1, 1, 2, 1, 1, 3, 3, 2, 7, 1, 9, 2, 8, 4, 4, 7, 5, 8, 2, 8];
    Dataset { names: Some(('A'..='J').map(String::from).collect()), ..plain(positions.map(f64::from).to_vec(), 2) }
}

/// A stand-in for the lost table of the spheres paper: log-normal kinds of town within its bounds.
pub fn towns() -> Dataset {
    let kinds = [
        (150, 6e4, 40.0, 0.5),
        (60, 5.5e5, 260.0, 0.16),
        (26, 1.25e6, 520.0, 0.09),
        (10, 4.5e5, 860.0, 0.07),
        (6, 3.2e6, 1100.0, 0.25),
    ];
    let mut random = Random::new(3);
    let mut rows = Vec::new();
    for (count, people, area, spread) in kinds {
        for _ in 0..count {
            let mut near =
                |middle: f64, low, high| (middle * (spread * random.normal()).exp()).clamp(low, high).round();
            rows.push([near(people, 1e4, 5e6), near(area, 1.0, 1400.0)]);
        }
    }
    random.shuffle(&mut rows);
    let features = vec!["People".into(), "Area (km²)".into()];
    Dataset { features, one_unit: false, ..plain(rows.concat(), 2) }
}

/// A sun going down behind hills, over water.
pub fn sunset() -> Dataset {
    const WIDTH: usize = 180;
    const HEIGHT: usize = 120;
    let mix = |a: [f64; 3], b: [f64; 3], amount: f64| {
        [0, 1, 2].map(|channel| a[channel] + (b[channel] - a[channel]) * amount.clamp(0.0, 1.0))
    };
    let above_water = |x: f64, y: f64| {
        let sky =
            mix(mix([40.0, 70.0, 160.0], [225.0, 110.0, 140.0], y / 0.36), [255.0, 175.0, 60.0], (y - 0.33) / 0.25);
        let from_sun = (1.5 * (x - 0.66)).hypot(y - 0.42);
        let sky =
            mix(mix(sky, [255.0, 215.0, 120.0], 0.8 - 2.6 * from_sun), [255.0, 250.0, 215.0], (0.1 - from_sun) * 90.0);
        let far = mix(
            sky,
            mix([105.0, 60.0, 125.0], [170.0, 95.0, 120.0], x),
            (y - 0.52 + 0.07 * (9.0 * x).sin() + 0.02 * (31.0 * x).sin()) * 120.0,
        );
        mix(
            far,
            mix([15.0, 55.0, 50.0], [70.0, 125.0, 60.0], 2.0 * x),
            (y - 0.36 - 0.75 * x + 0.02 * (23.0 * x).sin()) * 120.0,
        )
    };
    let mut random = Random::new(1);
    let pixel = |index: usize| {
        let (x, y) = ((index % WIDTH) as f64 / WIDTH as f64, (index / WIDTH) as f64 / HEIGHT as f64);
        let mirrored =
            || mix(above_water(x + 0.015 * (170.0 * y).sin(), 1.32 - y), [10.0, 85.0, 130.0], 1.5 * (y - 0.5));
        let [red, green, blue] =
            if y < 0.66 { above_water(x, y) } else { mirrored() }.map(|value| (value + 2.5 * random.normal()) as u8);
        [red, green, blue, 255]
    };
    Dataset::from_picture(&(0..WIDTH * HEIGHT).flat_map(pixel).collect::<Vec<_>>(), WIDTH)
        .expect("the picture is whole")
}

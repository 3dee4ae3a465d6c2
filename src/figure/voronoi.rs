//! Voronoi regions. Under Euclidean and Manhattan distance alike, all of a region can be seen from its site, so its
//! border is found along rays from there.

use crate::order::Order;
use serde::{Deserialize, Serialize};

const RAYS: usize = 48;
/// How often the angle between two rays is halved where the border has a corner between them.
const SHARPNESS: usize = 9;

type Point = [f32; 2];

/// The sites of some regions in a flat picture.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Voronoi {
    /// Each cluster's site.
    pub sites: Vec<[f32; 3]>,
    /// The matrix from an offset in the picture to one among the points, in which distances are measured.
    pub back: [[f32; 2]; 2],
}

struct Region<'a> {
    site: Point,
    /// The other sites among the points, as seen from this one.
    others: Vec<Point>,
    back: &'a [[f32; 2]; 2],
    manhattan: bool,
    /// How far rays go, across and up.
    reach: Point,
}

impl Voronoi {
    /// The corners of a site's region, as far as it lies within `reach`.
    pub fn region(&self, index: usize, manhattan: bool, reach: Point) -> Vec<Point> {
        let site = [self.sites[index][0], self.sites[index][1]];
        let others = self.sites.iter().map(|other| applied(&self.back, [other[0] - site[0], other[1] - site[1]]));
        let region = Region {
            site,
            others: others.filter(|&other| other != [0.0; 2]).collect(),
            back: &self.back,
            manhattan,
            reach,
        };
        let (mut corners, step) = (Vec::new(), std::f32::consts::TAU / RAYS as f32);
        (0..RAYS).for_each(|ray| region.trace([ray, ray + 1].map(|ray| ray as f32 * step), SHARPNESS, &mut corners));
        corners
    }
}

fn applied(matrix: &[[f32; 2]; 2], [x, y]: Point) -> Point {
    matrix.map(|[a, b]| a * x + b * y)
}

impl Region<'_> {
    /// How many times `way` it is from the site to where `other` is as near.
    fn meeting(&self, way: Point, other: Point) -> f32 {
        if !self.manhattan {
            let towards = way[0] * other[0] + way[1] * other[1];
            return if towards > 0.0 { (other[0].powi(2) + other[1].powi(2)) / (2.0 * towards) } else { f32::INFINITY };
        }
        // The site's lead starts at ‖other‖₁. It falls by 2 |wayᵢ| along each axis, until the ray passes the other on it.
        let approach = |axis: usize| {
            if way[axis] * other[axis] > 0.0 { [way[axis].abs(), other[axis] / way[axis]] } else { [0.0; 2] }
        };
        let (lead, mut axes) = (other[0].abs() + other[1].abs(), [approach(0), approach(1)]);
        axes.order_by(|a, b| a[1].total_cmp(&b[1]));
        let [[first, passed], [second, end]] = axes;
        let (early, late) = (lead / (2.0 * (first + second)), (lead - 2.0 * first * passed) / (2.0 * second));
        if early <= passed {
            early
        } else if late <= end {
            late
        } else {
            f32::INFINITY
        }
    }

    fn border(&self, angle: f32) -> Point {
        let way = [angle.cos() * self.reach[0], angle.sin() * self.reach[1]];
        let among_points = applied(self.back, way);
        let far = self.others.iter().map(|&other| self.meeting(among_points, other)).fold(1.0, f32::min);
        [self.site[0] + far * way[0], self.site[1] + far * way[1]]
    }

    fn trace(&self, [from, to]: [f32; 2], halvings: usize, corners: &mut Vec<Point>) {
        let [a, middle, b] = [from, from.midpoint(to), to].map(|angle| self.border(angle));
        let scaled = |point: Point| [0, 1].map(|axis| (point[axis] - a[axis]) / self.reach[axis]);
        let (bend, chord) = (scaled(middle), scaled(b));
        let is_straight = (bend[0] * chord[1] - bend[1] * chord[0]).abs() <= 2e-5 * chord[0].hypot(chord[1]);
        let is_far_out = [a, b].iter().all(|end| {
            (0..2).map(|axis| ((end[axis] - self.site[axis]) / self.reach[axis]).powi(2)).sum::<f32>() > 0.99
        });
        if halvings == 0 || is_straight || is_far_out {
            return corners.push(a);
        }
        self.trace([from, from.midpoint(to)], halvings - 1, corners);
        self.trace([from.midpoint(to), to], halvings - 1, corners);
    }
}

//! From positions to pixels and back.

use super::Layout;
use super::style::Look;

/// How the user has zoomed, panned and turned the map.
#[derive(Clone, Copy)]
pub struct Camera {
    zoom: f32,
    /// In pixels.
    shift: [f32; 2],
    yaw: f32,
    pitch: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, shift: [0.0; 2], yaw: 0.55, pitch: 0.35 }
    }
}

/// A camera applied to one layout at one size.
#[derive(Clone, Copy)]
pub struct View {
    middle: [f32; 3],
    /// Pixels rightwards and downwards per unit along each of the three axes.
    steps: [[f32; 3]; 2],
    centre: [f32; 2],
    /// The room for tick labels on the left and below.
    pub margins: [f32; 2],
}

impl Camera {
    pub fn pan(&mut self, by: [f32; 2]) {
        self.shift = [self.shift[0] + by[0], self.shift[1] + by[1]];
    }

    pub fn turn(&mut self, [across, down]: [f32; 2]) {
        (self.yaw, self.pitch) = (self.yaw + across / 150.0, (self.pitch + down / 150.0).clamp(-1.57, 1.57));
    }

    /// Zooms so that what lies at `fixed` in `view` stays there.
    pub fn zoom(&mut self, factor: f32, fixed: [f32; 2], view: &View) {
        let factor = (self.zoom * factor).clamp(0.25, 1000.0) / self.zoom;
        self.zoom *= factor;
        self.pan([0, 1].map(|axis| (fixed[axis] - view.centre[axis]) * (1.0 - factor)));
    }

    /// Keeps the same part in view in a figure that is larger by a `factor`.
    pub fn resize(&mut self, factor: f32) {
        self.shift = self.shift.map(|shift| if factor.is_finite() { factor * shift } else { shift });
    }

    pub fn magnification(&self) -> f32 {
        self.zoom
    }

    pub fn view(&self, layout: &Layout, look: &Look) -> View {
        let [low, high] = layout.extent;
        let spans = [0, 1, 2].map(|axis| high[axis] - low[axis]);
        let margins = match (layout.origin, layout.titles.len()) {
            _ if look.width < 120.0 => [0.0; 2],
            (Some(_), _) => [62.0, 40.0],
            (None, 2) => [22.0, 22.0],
            _ => [0.0; 2],
        };
        let margins = margins.map(|margin| margin * look.enlarge);
        let room = [look.width - margins[0], look.height - margins[1]];
        // Names stand above their points.
        let border = if layout.names.is_empty() && layout.shades.is_empty() { 4.0 } else { 32.0 * look.enlarge };
        let fitting = |room: f32, span: f32| (0.92 * room - border).max(1.0) * self.zoom / span;
        let finite = |scale: f32| if scale.is_finite() { scale } else { 40.0 * self.zoom };
        let steps = if layout.titles.len() == 3 {
            let scale = finite(fitting(room[0].min(room[1]), 0.85 * spans[0].hypot(spans[1]).hypot(spans[2])));
            let ((yaw_sin, yaw_cos), (pitch_sin, pitch_cos)) = (self.yaw.sin_cos(), self.pitch.sin_cos());
            [[yaw_cos, 0.0, yaw_sin], [-yaw_sin * pitch_sin, -pitch_cos, yaw_cos * pitch_sin]]
                .map(|row| row.map(|step| step * scale))
        } else {
            let [across, up] = [0, 1].map(|axis| fitting(room[axis], spans[axis]));
            let [across, up] = if layout.same_scale { [across.min(up); 2] } else { [across, up] }.map(finite);
            [[across, 0.0, 0.0], [0.0, -up, 0.0]]
        };
        let centre = [margins[0] + room[0] / 2.0 + self.shift[0], room[1] / 2.0 + self.shift[1]];
        View { middle: [0, 1, 2].map(|axis| low[axis].midpoint(high[axis])), steps, centre, margins }
    }
}

impl View {
    #[inline]
    pub fn project(&self, position: [f32; 3]) -> [f32; 2] {
        let [x, y, z] = [position[0] - self.middle[0], position[1] - self.middle[1], position[2] - self.middle[2]];
        let [across, down] = self.steps;
        [
            self.centre[0] + across[0] * x + across[1] * y + across[2] * z,
            self.centre[1] + down[0] * x + down[1] * y + down[2] * z,
        ]
    }

    /// The position under a pixel of a flat map.
    pub fn position_at(&self, pixel: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.middle[axis] + (pixel[axis] - self.centre[axis]) / self.steps[axis][axis])
    }

    /// Lengths across and up, in pixels.
    pub fn pixels(&self, lengths: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| lengths[axis] * self.steps[axis].iter().fold(0.0, |length: f32, step| length.hypot(*step)))
    }
}

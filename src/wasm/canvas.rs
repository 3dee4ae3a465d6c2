//! The canvas back end of figures.

use crate::figure::Cloud;
use crate::figure::style::{Colour, FONT, Look};
use crate::figure::surface::{Lettering, Path, Pen, Surface, TENTHS, tenths};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData, Path2d};

pub struct Canvas<'a> {
    context: CanvasRenderingContext2d,
    look: Look,
    pixels: &'a mut Vec<u32>,
}

/// Sizes `canvas` for `look`, and returns its context.
fn context_of(canvas: &HtmlCanvasElement, look: &Look) -> Option<CanvasRenderingContext2d> {
    let [width, height] = look.pixels();
    if [canvas.width(), canvas.height()] != [width, height] {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    canvas.get_context("2d").ok()??.dyn_into().ok()
}

impl<'a> Canvas<'a> {
    /// `pixels` is working space, kept between frames.
    pub fn new(canvas: &HtmlCanvasElement, look: Look, pixels: &'a mut Vec<u32>) -> Option<Self> {
        let context = context_of(canvas, &look)?;
        let scale = f64::from(look.ratio / TENTHS);
        context.set_transform(scale, 0.0, 0.0, scale, 0.0, 0.0).ok()?;
        context.set_line_join("round");
        context.set_text_baseline("middle");
        Some(Self { context, look, pixels })
    }

    fn take(&self, pen: Pen) {
        let dashes: &[f64] = if pen.dashed { &[40.0, 40.0] } else { &[] };
        let _ = self.context.set_line_dash(&js_sys::Float64Array::from(dashes));
        self.context.set_stroke_style_str(&pen.colour.to_string());
        self.context.set_line_width(tenths(pen.width).into());
    }
}

impl Surface for Canvas<'_> {
    fn cloud(&mut self, cloud: &Cloud) {
        cloud.rasterise(&self.look, self.pixels);
        if let Ok(image) =
            ImageData::new_with_u8_clamped_array(Clamped(bytemuck::cast_slice(self.pixels)), self.look.pixels()[0])
        {
            let _ = self.context.put_image_data(&image, 0.0, 0.0);
        }
    }

    fn fill(&mut self, path: &Path, colour: Colour, opacity: f32) {
        let Ok(path) = Path2d::new_with_path_string(path.data()) else { return };
        self.context.set_fill_style_str(&format!("{colour}{:02x}", (255.0 * opacity) as u8));
        self.context.fill_with_path_2d(&path);
    }

    fn stroke(&mut self, path: &Path, pen: Pen) {
        let Ok(path) = Path2d::new_with_path_string(path.data()) else { return };
        self.take(pen);
        self.context.stroke_with_path(&path);
    }

    fn text(&mut self, text: &str, [x, y]: [f32; 2], Lettering { colour, size, anchor, upwards, bold }: Lettering) {
        let context = &self.context;
        context.save();
        // Text is set at its true size: small type scaled down from large is badly hinted.
        let _ = context.translate(tenths(x).into(), tenths(y).into()).and(context.scale(TENTHS.into(), TENTHS.into()));
        let _ = context.rotate(if upwards { -std::f64::consts::FRAC_PI_2 } else { 0.0 });
        context.set_font(&format!("{} {size}px {FONT}", if bold { 600 } else { 400 }));
        context.set_text_align(if anchor == "middle" { "center" } else { anchor });
        context.set_fill_style_str(&colour.to_string());
        self.take(Pen::new(self.look.paper(), size / 3.0 / TENTHS));
        let _ = context.stroke_text(text, 0.0, 0.0).and(context.fill_text(text, 0.0, 0.0));
        context.restore();
    }
}

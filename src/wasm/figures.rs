use super::canvas::Canvas;
use super::job::Job;
use super::{Js, from_js, unpacked};
use crate::cluster::RowStyle;
use crate::exhibit::Chart;
use crate::figure::style::{Look, outline, ramp};
use crate::figure::surface::Surface;
use crate::figure::surface::Svg;
use crate::figure::{ChartFigure, MapFigure, TreeFigure, draw_condensed};
use crate::pace::in_slices;
use crate::session::cluster::agreement;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// Touches the memory that a map of so many `rows` will take. The first touch is slow, and a million rows at once would
/// hold up the page.
#[wasm_bindgen(js_name = makeRoom)]
pub fn make_room(rows: usize) -> Job {
    // A row's position, class and label: as they arrive, and unpacked.
    let bytes = 2 * 20 * rows;
    Job::new(async move {
        let mut room = Vec::<u8>::with_capacity(bytes);
        in_slices(bytes, 4, |part| room.resize(part.end, 1)).await;
        std::hint::black_box(room);
        Ok(JsValue::UNDEFINED)
    })
}

/// The map on the page's side. Positions are in CSS pixels from the canvas's corner.
#[wasm_bindgen]
#[derive(Default)]
pub struct MapPainter {
    figure: MapFigure,
    tree_look: Look,
    pixels: Vec<u32>,
}

#[wasm_bindgen]
impl MapPainter {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = setLayout)]
    pub fn set_layout(&mut self, layout: &[u8]) {
        self.figure.lay_out(unpacked(layout));
    }

    /// Returns whether anything glides into place.
    #[wasm_bindgen(js_name = setPicture)]
    pub fn set_picture(&mut self, picture: &[u8]) -> bool {
        self.figure.show(unpacked(picture));
        self.figure.has_glide()
    }

    #[wasm_bindgen(js_name = setQuery)]
    pub fn set_query(&mut self, position: Option<Vec<f32>>, shades: Vec<u8>, caption: String) {
        self.figure.query = position.and_then(|position| Some((position.try_into().ok()?, shades, caption)));
    }

    #[wasm_bindgen(js_name = setPins)]
    pub fn set_pins(&mut self, #[wasm_bindgen(unchecked_param_type = "[number[], string][]")] pins: JsValue) -> Js<()> {
        self.figure.pins = from_js(pins, "The pins")?;
        Ok(())
    }

    #[wasm_bindgen(js_name = setCallouts)]
    pub fn set_callouts(&mut self, callouts: Option<Vec<u8>>) {
        self.figure.callouts = callouts.map_or(Vec::new(), |callouts| unpacked(&callouts));
    }

    #[wasm_bindgen(js_name = setByClass)]
    pub fn set_by_class(&mut self, by_class: bool) {
        self.figure.by_class = by_class;
    }

    pub fn paint(
        &mut self,
        canvas: &HtmlCanvasElement,
        #[wasm_bindgen(unchecked_param_type = "Look")] look: JsValue,
        glide: f32,
    ) -> Js<()> {
        (self.figure.look, self.figure.glide) = (from_js(look, "The look")?, glide);
        if let Some(mut canvas) = Canvas::new(canvas, self.figure.look, &mut self.pixels) {
            self.figure.draw(&mut canvas);
        }
        Ok(())
    }

    /// What is in view, at print size.
    pub fn svg(&mut self) -> String {
        self.figure.svg()
    }

    /// Sets this map's clusters against an `other`'s, and perhaps marks the rows on which they differ in both.
    #[wasm_bindgen(unchecked_return_type = "Exhibit[]")]
    pub fn compare(&mut self, other: &mut MapPainter, marks: bool) -> Js {
        let found = agreement(&self.figure.picture.labels, &other.figure.picture.labels);
        // Many rings would hide the rows.
        let mark = if found.differs.iter().filter(|&&differs| differs).count() <= 60 {
            RowStyle::Ringed
        } else {
            RowStyle::Cross
        };
        let style = |&differs: &bool| if differs { mark } else { RowStyle::Plain };
        self.figure.picture.styles = found.differs.iter().filter(|_| marks).map(style).collect();
        other.figure.picture.styles = self.figure.picture.styles.clone();
        super::to_js(&found.exhibits)
    }

    /// Points at the row or prototype at a position, and returns it.
    #[wasm_bindgen(unchecked_return_type = "Subject | undefined")]
    pub fn point(&mut self, x: f32, y: f32) -> Js {
        self.figure.pointed = self.figure.subject_at([x, y]);
        super::to_js(&self.figure.pointed)
    }

    #[wasm_bindgen(js_name = pointAway)]
    pub fn point_away(&mut self) {
        self.figure.pointed = None;
    }

    pub fn shows(&self, x: f32, y: f32) -> bool {
        self.figure.shows([x, y])
    }

    #[wasm_bindgen(js_name = rowAt)]
    pub fn row_at(&self, x: f32, y: f32) -> Option<usize> {
        self.figure.row_at([x, y])
    }

    #[wasm_bindgen(js_name = edgeAt)]
    pub fn edge_at(&self, x: f32, y: f32) -> Option<Vec<usize>> {
        self.figure.edge_at([x, y]).map(Vec::from)
    }

    #[wasm_bindgen(getter, js_name = markCount)]
    pub fn mark_count(&self) -> usize {
        self.figure.picture.marks.len()
    }

    #[wasm_bindgen(js_name = dragCluster)]
    pub fn drag_cluster(&mut self, row: usize, from_x: f32, from_y: f32, x: f32, y: f32) {
        self.figure.drag_cluster(row, [[from_x, from_y], [x, y]]);
    }

    pub fn preview(&mut self, layout: &[u8]) {
        self.figure.preview(unpacked(layout));
    }

    pub fn select(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Selection | undefined")] selection: JsValue,
    ) -> Js<()> {
        self.figure.select(from_js(selection, "The selection")?);
        Ok(())
    }

    #[wasm_bindgen(js_name = labelOf)]
    pub fn label_of(&self, row: usize) -> Option<i32> {
        self.figure.picture.labels.get(row).copied()
    }

    #[wasm_bindgen(js_name = positionAt)]
    pub fn position_at(&self, x: f32, y: f32) -> Vec<f32> {
        self.figure.view().position_at([x, y]).to_vec()
    }

    #[wasm_bindgen(js_name = valuesAt)]
    pub fn values_at(&self, x: f32, y: f32) -> Vec<f64> {
        self.figure.layout.values_at(self.figure.view().position_at([x, y])).to_vec()
    }

    #[wasm_bindgen(js_name = markAt)]
    pub fn mark_at(&self, x: f32, y: f32) -> Option<usize> {
        self.figure.mark_at([x, y])
    }

    #[wasm_bindgen(js_name = rimAt)]
    pub fn rim_at(&self, x: f32, y: f32) -> Option<usize> {
        self.figure.rim_at([x, y])
    }

    #[wasm_bindgen(js_name = dragMark)]
    pub fn drag_mark(&mut self, mark: usize, x: f32, y: f32) {
        self.figure.drag_mark(mark, [x, y]);
    }

    #[wasm_bindgen(js_name = dragRim)]
    pub fn drag_rim(&mut self, mark: usize, x: f32, y: f32) -> f32 {
        self.figure.drag_rim(mark, [x, y])
    }

    pub fn trace(&mut self, x: f32, y: f32) {
        self.figure.outline.push([x, y]);
    }

    /// Ends the traced outline, and returns the rows inside it.
    #[wasm_bindgen(js_name = closeTrace)]
    pub fn close_trace(&mut self) -> Vec<u32> {
        let rows = self.figure.rows_in_outline();
        self.figure.outline.clear();
        rows
    }

    #[wasm_bindgen(js_name = paintTree)]
    pub fn paint_tree(
        &mut self,
        canvas: &HtmlCanvasElement,
        #[wasm_bindgen(unchecked_param_type = "Look")] look: JsValue,
    ) -> Js<()> {
        self.tree_look = from_js(look, "The look")?;
        if let Some(mut canvas) = Canvas::new(canvas, self.tree_look, &mut self.pixels) {
            draw_tree(&mut canvas, &self.figure, self.tree_look);
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = treeSvg)]
    pub fn tree_svg(&self) -> String {
        let look = Look { height: 320.0, ..Look::PRINT };
        Svg::of(look, |svg| draw_tree(svg, &self.figure, look))
    }

    /// How many clusters a cut at this height of the dendrogram makes.
    #[wasm_bindgen(js_name = clustersAt)]
    pub fn clusters_at(&self, y: f32) -> Option<usize> {
        Some(TreeFigure::of(&self.figure, self.tree_look)?.clusters_at(y))
    }

    #[wasm_bindgen(js_name = branchAt)]
    pub fn branch_at(&self, x: f32, y: f32) -> Option<Vec<u32>> {
        TreeFigure::of(&self.figure, self.tree_look)?.branch_at([x, y])
    }

    pub fn pan(&mut self, x: f32, y: f32) {
        self.figure.camera.pan([x, y]);
    }

    pub fn turn(&mut self, x: f32, y: f32) {
        self.figure.camera.turn([x, y]);
    }

    pub fn zoom(&mut self, factor: f32, x: f32, y: f32) {
        let view = self.figure.view();
        self.figure.camera.zoom(factor, [x, y], &view);
    }

    pub fn fit(&mut self) {
        self.figure.camera = Default::default();
    }
}

fn draw_tree(surface: &mut dyn Surface, map: &MapFigure, look: Look) {
    TreeFigure::of(map, look).inspect(|tree| tree.draw(surface));
    map.picture.condensed.as_ref().inspect(|tree| draw_condensed(surface, tree, &map.picture.labels, &look));
}

#[wasm_bindgen(js_name = paintChart)]
pub fn paint_chart(
    canvas: &HtmlCanvasElement,
    #[wasm_bindgen(unchecked_param_type = "Chart")] chart: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Look")] look: JsValue,
) -> Js<()> {
    let (chart, look): (Chart, Look) = (from_js(chart, "The chart")?, from_js(look, "The look")?);
    if let Some(mut canvas) = Canvas::new(canvas, look, &mut Vec::new()) {
        ChartFigure::new(&chart, look).draw(&mut canvas);
    }
    Ok(())
}

/// A chart, of which two or three fit across a page.
#[wasm_bindgen(js_name = chartSvg)]
pub fn chart_svg(#[wasm_bindgen(unchecked_param_type = "Chart")] chart: JsValue) -> Js<String> {
    let (chart, look): (Chart, _) = (from_js(chart, "The chart")?, Look { width: 300.0, height: 210.0, ..Look::PRINT });
    Ok(Svg::of(look, |svg| ChartFigure::new(&chart, look).draw(svg)))
}

/// The values under a pixel of a chart.
#[wasm_bindgen(js_name = chartValuesAt)]
pub fn chart_values_at(
    #[wasm_bindgen(unchecked_param_type = "Chart")] chart: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Look")] look: JsValue,
    x: f32,
    y: f32,
) -> Js<Vec<f64>> {
    Ok(ChartFigure::new(&from_js(chart, "The chart")?, from_js(look, "The look")?).values_at([x, y]).into())
}

#[wasm_bindgen(js_name = printLook, unchecked_return_type = "Look")]
pub fn print_look() -> Js {
    super::to_js(&Look::PRINT)
}

/// The CSS colour at a `share` of a scale of values.
#[wasm_bindgen(js_name = rampAt)]
pub fn ramp_at(share: f32) -> String {
    ramp(share).to_string()
}

/// The CSS colour of a cluster or class.
#[wasm_bindgen(js_name = colourOf)]
pub fn colour_of(label: i32, dark: bool) -> String {
    Look { dark, ..Look::default() }.colour(label).to_string()
}

/// The corners of a cluster's or class's symbol, as x, y, x, y…
#[wasm_bindgen(js_name = symbolOf)]
pub fn symbol_of(label: i32) -> Vec<f32> {
    outline(label.max(0) as usize).concat()
}

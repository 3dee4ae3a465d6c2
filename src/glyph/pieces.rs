use super::Drawing;
use crate::order::Order;

/// Neighbours may overlap by this share of the height, as slanted ones do.
const OVERLAP: f32 = 0.06;
/// A piece lower than this share of the height, such as the cap of a 5, is no character by itself.
const LOWEST: f32 = 0.4;

impl Drawing {
    /// Whether the gaps between this drawing's `pieces` are too wide for slips of the pen.
    pub fn stands_well_apart(&self, pieces: &[Drawing]) -> bool {
        let [width, height] = self.bounds().1;
        width - pieces.iter().map(|piece| piece.bounds().1[0]).sum::<f32>() > 0.2 * height
    }

    /// The groups of strokes that stand side by side, from the left.
    pub fn pieces(&self) -> Vec<Drawing> {
        let height = self.bounds().1[1];
        let ends = |drawing: &Drawing| {
            let ([left, _], [width, _]) = drawing.bounds();
            [left, left + width]
        };
        let is_low = |drawing: &Drawing| drawing.bounds().1[1] < LOWEST * height;
        let mut strokes: Vec<([f32; 2], Drawing)> = self
            .strokes
            .iter()
            .map(|stroke| Drawing { strokes: vec![stroke.clone()] })
            .map(|alone| (ends(&alone), alone))
            .collect();
        strokes.order_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        let (mut pieces, mut after_bar): (Vec<Drawing>, bool) = (Vec::new(), false);
        for ([left, _], stroke) in strokes {
            // A bar that only touches a stem belongs to it.
            let slack = if is_low(&stroke) || after_bar { OVERLAP } else { -OVERLAP } * height;
            after_bar = is_low(&stroke);
            match pieces.last_mut().filter(|last| left < ends(last)[1] + slack || is_low(last)) {
                Some(last) => last.strokes.extend(stroke.strokes),
                None => pieces.push(stroke),
            }
        }
        if let [.., before, last] = &mut pieces[..]
            && is_low(last)
        {
            before.strokes.append(&mut last.strokes);
            pieces.pop();
        }
        pieces
    }
}

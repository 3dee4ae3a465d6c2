//! A frame's figures, without a page.

use super::{Frame, NetRequest};
use crate::error::{Error, Result, refuse};
use crate::figure::style::Look;
use crate::figure::surface::Svg;
use crate::figure::{MapFigure, TreeFigure};
use crate::words::quoted;

const LOOK: Look = Look { width: 720.0, height: 540.0, ratio: 1.0, enlarge: 1.0, dark: false };

impl Frame {
    /// The "map", the "tree" or the "net" as SVG.
    pub async fn svg(&self, figure: &str) -> Result<String> {
        let (layout, picture) = match figure {
            "map" | "tree" => ((*self.layout).clone(), self.picture().await),
            "net" => match self.net_figure(&NetRequest { aspect: LOOK.width / LOOK.height, picked: Vec::new() }).await?
            {
                Some(net) => (net.layout, net.picture),
                None => refuse!("This method makes no net. The gases and the Kohonen map do."),
            },
            _ => {
                return Err(Error::Setting {
                    name: "The figure".into(),
                    value: quoted(figure),
                    accepted: "“map”, “tree” or “net”".into(),
                });
            }
        };
        let (map, mut svg) =
            (MapFigure { layout, picture, look: LOOK, glide: 1.0, ..MapFigure::default() }, Svg::new(LOOK));
        match TreeFigure::of(&map, LOOK) {
            _ if figure != "tree" => map.draw(&mut svg),
            Some(tree) => tree.draw(&mut svg),
            None => refuse!("This method makes no tree. “agglomerative” and “divisive” do."),
        }
        Ok(svg.finish())
    }
}

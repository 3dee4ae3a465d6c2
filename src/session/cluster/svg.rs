//! A frame's figures at print size, without a page.

use super::{Frame, NetRequest, TreeRequest};
use crate::error::{Error, Result, refuse};
use crate::figure::MapFigure;
use crate::figure::style::Look;
use crate::words::quoted;

impl Frame {
    /// The "map", the "tree" or the "net" as SVG.
    pub async fn svg(&self, figure: &str, by_class: bool) -> Result<String> {
        let look = Look::PRINT;
        let (layout, picture) = match figure {
            "map" => ((*self.layout).clone(), self.picture().await),
            "net" => match self.net_figure(&NetRequest { aspect: look.width / look.height, picked: Vec::new() }).await?
            {
                Some(net) => (net.layout, net.picture),
                None => refuse!("This method makes no net. The gases and the Kohonen map do."),
            },
            "tree" => {
                let request = TreeRequest { look, line: None, branch: None, selection: None, leaves: None };
                return Ok(self.tree_view(&request).await?.svg);
            }
            _ => {
                let accepted = "“map”, “tree” or “net”".into();
                return Err(Error::Setting { name: "The figure".into(), value: quoted(figure), accepted });
            }
        };
        let mut map = MapFigure { layout, look, by_class, ..MapFigure::default() };
        map.show(picture);
        Ok(map.svg())
    }
}

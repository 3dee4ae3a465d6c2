use super::Response;
use crate::classify::compression::texts::{Text, compare_texts};
use crate::cluster::tree::Dendrogram;
use crate::data::Classes;
use crate::error::Result;
use crate::figure::{Layout, Picture};

/// How some texts read, and their tree coloured by class.
pub async fn compared(texts: &[Text], deflate: bool) -> Result<Response> {
    let (exhibits, tree) = compare_texts(texts, deflate).await?;
    let classes = Classes::new(texts.iter().map(|text| Some(text.class.as_str()).filter(|class| !class.is_empty())));
    let layout = Layout { names: texts.iter().map(|text| text.name.clone()).collect(), ..Layout::default() };
    let picture = Picture {
        labels: classes.of_row.iter().map(|&class| class as i32).collect(),
        dendrogram: Some(Dendrogram::whole(tree, 0)),
        ..Picture::default()
    };
    Ok(Response::Texts { exhibits, tree: (layout, picture).into() })
}

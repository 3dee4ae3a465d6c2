use super::data::DatasetHandle;
use super::job::Job;
use super::{Js, bytes, from_js, object, to_js};
use crate::data::Classes;
use crate::table::{Column, Missing, Table, Values, Writer, decode, to_dataset};
use js_sys::{Array, Float64Array, Uint32Array};
use wasm_bindgen::prelude::*;

/// A file that has been read.
#[wasm_bindgen]
pub struct TableHandle(Table);

fn missing_choice(missing: JsValue) -> Js<Missing> {
    Ok(from_js::<Option<Missing>>(missing, "The choice for missing values")?.unwrap_or_default())
}

#[wasm_bindgen]
impl TableHandle {
    pub fn read(bytes: Vec<u8>, overrides: JsValue) -> Js<Job> {
        let overrides = from_js(overrides, "The options")?;
        Ok(Job::new(async move { Ok(Self(Table::read(bytes, &overrides).await?).into()) }))
    }

    /// A text column's distinct texts cross as one string, parted by NUL, which no text holds.
    #[wasm_bindgen(
        unchecked_return_type = "{ rows: number; notes: string[]; sheets: string[]; columns: { name: string; role: Role; reason: string; caseMatters?: true; values: Float64Array | Uint32Array; texts?: string }[] }"
    )]
    pub fn contents(&self) -> Js {
        let column = |Column { name, role, reason, values, case_matters, .. }: &Column| {
            let (values, texts) = match values {
                Values::Numbers(numbers) => (Float64Array::from(&numbers[..]).into(), JsValue::UNDEFINED),
                Values::Texts(texts) => (Uint32Array::from(&texts.of_row[..]).into(), texts.names.join("\0").into()),
            };
            object([
                ("name", name.into()),
                ("role", to_js(role)?),
                ("reason", (*reason).into()),
                ("caseMatters", case_matters.then_some(true).into()),
                ("values", values),
                ("texts", texts),
            ])
        };
        let columns = self.0.columns.iter().map(column).collect::<Js<Array>>()?;
        object([
            ("rows", self.0.rows.into()),
            ("notes", to_js(&self.0.notes)?),
            ("sheets", to_js(&self.0.sheets())?),
            ("columns", columns.into()),
        ])
    }
}

/// Columns on their way back in, perhaps with other roles.
#[wasm_bindgen]
#[derive(Default)]
pub struct Columns(Vec<Column>);

#[wasm_bindgen]
impl Columns {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = addNumbers)]
    pub fn add_numbers(
        &mut self,
        name: String,
        role: JsValue,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] numbers: Vec<f64>,
    ) -> Js<()> {
        self.0.push(Column::new(name, from_js(role, "A column's role")?, Values::Numbers(numbers)));
        Ok(())
    }

    #[wasm_bindgen(js_name = addTexts)]
    pub fn add_texts(
        &mut self,
        name: String,
        role: JsValue,
        case_matters: bool,
        names: Vec<String>,
        of_row: Vec<u32>,
    ) -> Js<()> {
        let mut column = Column::new(name, from_js(role, "A column's role")?, Values::Texts(Classes { names, of_row }));
        column.case_matters = case_matters;
        self.0.push(column);
        Ok(())
    }

    pub fn rows(&self, missing: JsValue) -> Js<DatasetHandle> {
        Ok(crate::pace::finish(to_dataset(&self.0, None, missing_choice(missing)?))?.into())
    }
}

#[wasm_bindgen(js_name = textOf)]
pub fn text_of(bytes: Vec<u8>, encoding: Option<String>) -> Js<String> {
    Ok(decode(bytes, encoding.as_deref())?.0)
}

/// A table that the page shows, as CSV.
#[wasm_bindgen(js_name = csvOf, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn csv_of(
    #[wasm_bindgen(unchecked_param_type = "string[][]")] rows: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Dialect")] dialect: JsValue,
) -> Js {
    let mut out = Writer::new(&from_js(dialect, "The dialect")?);
    out.shown_table(&from_js::<Vec<Vec<String>>>(rows, "The rows")?);
    Ok(bytes(&out.finish()))
}

/// Cells as CSV, in which a text stays a text even if it looks like a number or a formula.
#[wasm_bindgen(js_name = csvOfCells, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn csv_of_cells(
    #[wasm_bindgen(unchecked_param_type = "(string | number)[][]")] rows: Vec<Array>,
    #[wasm_bindgen(unchecked_param_type = "Dialect")] dialect: JsValue,
) -> Js {
    let mut out = Writer::new(&from_js(dialect, "The dialect")?);
    for row in rows {
        for cell in row.iter() {
            match cell.as_f64() {
                Some(number) => out.number(number),
                None => out.text(&cell.as_string().unwrap_or_default()),
            }
        }
        out.end_line();
    }
    Ok(bytes(&out.finish()))
}

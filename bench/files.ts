// One table written in each format.
import { strToU8, zipSync } from "fflate";
import { generated, nested } from "./inputs.ts";

export type Format = "csv" | "european" | "arff" | "xlsx" | "ods";

const OPEN_XML = "http://schemas.openxmlformats.org";

function xlsx(rows: string[][]): Uint8Array {
  const cell = (text: string): string =>
    Number.isNaN(Number(text)) ? `<c t="inlineStr"><is><t>${text}</t></is></c>` : `<c><v>${text}</v></c>`;
  const relation = (type: string, target: string): Uint8Array =>
    strToU8(
      `<Relationships xmlns="${OPEN_XML}/package/2006/relationships"><Relationship Id="r1" Type="${OPEN_XML}/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`,
    );
  const main = `xmlns="${OPEN_XML}/spreadsheetml/2006/main" xmlns:r="${OPEN_XML}/officeDocument/2006/relationships"`;
  const type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml";
  return zipSync({
    "[Content_Types].xml": strToU8(
      `<Types xmlns="${OPEN_XML}/package/2006/content-types"><Override PartName="/xl/workbook.xml" ContentType="${type}"/></Types>`,
    ),
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
    "xl/workbook.xml": strToU8(`<workbook ${main}><sheets><sheet name="S" sheetId="1" r:id="r1"/></sheets></workbook>`),
    "xl/worksheets/sheet1.xml": strToU8(
      `<worksheet ${main}><sheetData>${rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData></worksheet>`,
    ),
  });
}

function ods(rows: string[][]): Uint8Array {
  const value = (text: string): string => (Number.isNaN(Number(text)) ? '"string"' : `"float" office:value="${text}"`);
  const cell = (text: string): string =>
    `<table:table-cell office:value-type=${value(text)}><text:p>${text}</text:p></table:table-cell>`;
  const spaces = ["office", "table", "text", "manifest"]
    .map((name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
    .join(" ");
  const table = `<table:table table:name="S">${rows.map((row) => `<table:table-row>${row.map(cell).join("")}</table:table-row>`).join("")}</table:table>`;
  return zipSync({
    mimetype: strToU8("application/vnd.oasis.opendocument.spreadsheet"),
    "META-INF/manifest.xml": strToU8(
      `<manifest:manifest ${spaces}><manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>`,
    ),
    "content.xml": strToU8(
      `<office:document-content ${spaces}><office:body><office:spreadsheet>${table}</office:spreadsheet></office:body></office:document-content>`,
    ),
  });
}

/** Numbers with four decimals, and a last column of classes. */
export function file(format: Format, count: number, columns: number): Uint8Array {
  const data = generated("clustered", count, columns, 5);
  const header = [...Array.from({ length: columns }, (_, column) => `x${column}`), "kind"];
  const rows = nested(data).map((row, index) => [
    ...row.map((value) => value.toFixed(4)),
    `kind${data.classes[index]}`,
  ]);
  if (format === "xlsx" || format === "ods") return { xlsx, ods }[format]([header, ...rows]);
  const attributes = header.map((name) => `@attribute ${name} ${name === "kind" ? "string" : "real"}`);
  const text = [...(format === "arff" ? ["@relation r", ...attributes, "@data"] : [header]), ...rows].join("\n");
  return Buffer.from(format === "european" ? text.replaceAll(",", ";").replaceAll(".", ",") : text);
}

import { pack } from "../../support/archives.ts";

const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

function relation(type: string, target: string): string {
  const entry = `<Relationship Id="rId1" Type="${RELATIONS}/${type}" Target="${target}"/>`;
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${entry}</Relationships>`;
}

/** Each word is a run of its own, as after editing in Word. */
export function wordFile(text: string): Buffer {
  const runs = text.split(/(?= )/).map((word) => `<w:r><w:t xml:space="preserve">${word}</w:t></w:r>`);
  const body = `<w:body><w:p>${runs.join("")}</w:p></w:body>`;
  return pack("zip", {
    "_rels/.rels": relation("officeDocument", "word/document.xml"),
    "word/document.xml": `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main">${body}</w:document>`,
  });
}

export function excelFile(text: string): Buffer {
  const main = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
  const sheets = `<sheets><sheet name="Costs" sheetId="1" r:id="rId1"/></sheets>`;
  const row = `<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1"><v>12.5</v></c></row>`;
  return pack("zip", {
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${RELATIONS}">${sheets}</workbook>`,
    "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
    "xl/sharedStrings.xml": `<sst ${main}><si><t>${text}</t></si></sst>`,
    "xl/worksheets/sheet1.xml": `<worksheet ${main}><sheetData>${row}</sheetData></worksheet>`,
  });
}

export function pdfFile(text: string): Buffer {
  const content = `BT /F1 12 Tf 72 720 Td (${text}) Tj ET`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>",
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
  ];
  let body = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
  return Buffer.from(body + table + trailer);
}

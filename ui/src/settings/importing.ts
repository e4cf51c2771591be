import { signal } from "@preact/signals";
import { call, messageOf } from "../api/client";
import type { DateOrder, Imported, ImportFile } from "../api/types";

const LARGEST_BYTES = 200 * 2 ** 20;

export type ImportStep =
  | { at: "start" }
  | { at: "working"; text: string }
  | { at: "refused"; text: string }
  | { at: "dates"; file: ImportFile }
  | { at: "preview"; file: ImportFile; result: Imported; refusal?: string }
  | { at: "done"; result: Imported };

/** Outside the screen, so that a long import is still there after a look at the board. */
export const importStep = signal<ImportStep>({ at: "start" });

export async function chooseFile(file: File): Promise<void> {
  if (file.size > LARGEST_BYTES) {
    const text = `${file.name} is larger than the limit of 200 MiB. Split it, or export one board at a time.`;
    importStep.value = { at: "refused", text };
    return;
  }
  importStep.value = { at: "working", text: `Reading ${file.name}…` };
  try {
    await preview({ fileName: file.name, data: await base64Of(file) });
  } catch {
    importStep.value = { at: "refused", text: `${file.name} could not be read. Choose it again.` };
  }
}

export async function preview(chosen: ImportFile, dateOrder?: DateOrder): Promise<void> {
  const file = { ...chosen, dateOrder };
  importStep.value = { at: "working", text: `Checking ${file.fileName}…` };
  try {
    importStep.value = { at: "preview", file, result: await call("import_file", { ...file, preview: true }) };
  } catch (error) {
    const text = messageOf(error);
    importStep.value = !dateOrder && /day.?first/i.test(text) ? { at: "dates", file } : { at: "refused", text };
  }
}

export async function importPreviewed(file: ImportFile, previewed: Imported): Promise<void> {
  importStep.value = { at: "working", text: `Importing ${file.fileName}…` };
  try {
    importStep.value = { at: "done", result: await call("import_file", file) };
  } catch (error) {
    importStep.value = { at: "preview", file, result: previewed, refusal: messageOf(error) };
  }
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

import { signal } from "@preact/signals";
import type { Attachment } from "../api/types";

const MOST_MEBIBYTES = 20;

export interface Attached {
  file: File;
  /** Read at once, so that a file which cannot be read is known before Send. */
  attachment: Promise<Attachment>;
}

/** The files that go with the message being typed. */
export const attached = signal<Attached[]>([]);

export async function attach(files: Iterable<File>): Promise<void> {
  const added = [...files];
  const bytes = [...attached.value.map(({ file }) => file), ...added].reduce((sum, { size }) => sum + size, 0);
  if (bytes > MOST_MEBIBYTES * 2 ** 20) {
    throw new Error(
      `A message can carry ${MOST_MEBIBYTES} MiB of files. Put larger ones in the chat’s folder, and name them in your message.`,
    );
  }
  const fresh = added.map((file) => ({ file, attachment: read(file) }));
  attached.value = [...attached.value, ...fresh];
  await Promise.all(fresh.map(({ attachment }) => attachment));
}

export function detach(file: File): void {
  attached.value = attached.value.filter((other) => other.file !== file);
}

/** Empties the list at once, and puts the files back if sending fails. */
export async function sendAttached(send: (attachments: Attachment[]) => Promise<void>): Promise<void> {
  const taken = attached.value;
  attached.value = [];
  try {
    await send(await Promise.all(taken.map(({ attachment }) => attachment)));
  } catch (error) {
    attached.value = [...taken, ...attached.value];
    throw error;
  }
}

/** Text copied from an office program comes with a picture of itself, which nobody means to attach. */
export function pastedFiles({ clipboardData }: ClipboardEvent): File[] {
  const isText = clipboardData?.types.includes("text/html") && clipboardData.getData("text/plain").trim();
  return isText ? [] : [...(clipboardData?.files ?? [])];
}

function read(file: File): Promise<Attachment> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      const data = String(reader.result).split(";base64,")[1] ?? "";
      resolve({ name: file.name, mediaType: file.type || "application/octet-stream", data });
    };
    reader.onerror = () => {
      detach(file);
      reject(new Error(`“${file.name}” could not be read. If it is a folder, choose it with the folder button.`));
    };
    reader.readAsDataURL(file);
  });
}

// Files that come from the user's computer, and go to it.

import { complain } from "../notices";
import { tab } from "../view";
import { addMap, refuseSize } from "./list";

export async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Unlike the Encoding Standard's own decode, TextDecoder does not go by the byte-order mark.
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]];
  return new TextDecoder(encoding).decode(bytes);
}

export async function openMapFiles(files: File[]): Promise<void> {
  for (const file of files) {
    if (refuseSize(file.size, `“${file.name}”`)) return;
    try {
      addMap(file.name, await textOf(file));
      if (tab.value === "debug") tab.value = "solve";
    } catch {
      complain(`“${file.name}” cannot be read. Choose the file that holds your puzzle input.`);
    }
  }
}

export function download(name: string, bytes: BlobPart): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Files that come from the user's computer, and go to it.

import { loadDebugger } from "./lazy";
import { addMap, refuseSize } from "./maps/list";
import { switchTo } from "./navigation";
import { complain, message } from "./notices";
import { evidence, tab } from "./view";

/** Source code is a solver, also in a language that the page cannot run. All else is taken for a map. */
const CODE = /\.(py|[cm]?[jt]s|c|cc|cpp|cs|go|java|kts?|rb|rs|ipynb)$/;
/** Folders that no solver needs. */
export const NEEDLESS_FOLDER = /^(\..*|__pycache__|venv|target)$/;

/** A file, with its path from the top of what was dropped or chosen. */
export type NamedFile = [path: string, file: File];

export function decode(bytes: Uint8Array): string {
  // Unlike the Encoding Standard's own decode, TextDecoder does not go by the byte-order mark.
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]];
  return new TextDecoder(encoding).decode(bytes);
}

export function named(files: File[]): NamedFile[] {
  return files.map((file) => [file.webkitRelativePath || file.name, file]);
}

async function* walk(entry: FileSystemEntry): AsyncGenerator<NamedFile> {
  if (entry.isFile) {
    yield [
      entry.fullPath.slice(1),
      await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends)),
    ];
  } else if (!NEEDLESS_FOLDER.test(entry.name)) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> => new Promise((...ends) => reader.readEntries(...ends));
    for (let some = await next(); some.length > 0; some = await next()) {
      for (const child of some) yield* walk(child);
    }
  }
}

/** The files of a drop, with all that is in its folders. */
export async function dropped({ items, files }: DataTransfer): Promise<NamedFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return named([...files]);
  const found: NamedFile[] = [];
  for (const entry of entries) for await (const file of walk(entry)) found.push(file);
  return found;
}

export async function openFiles(files: NamedFile[]): Promise<void> {
  const hasCode = files.some(([path]) => CODE.test(path));
  if (hasCode || (tab.value === "debug" && evidence.value === "solver")) {
    const { openSolver, addToSolver } = await loadDebugger();
    switchTo("debug");
    evidence.value = "solver";
    return hasCode ? openSolver(files) : addToSolver(files);
  }
  for (const [path, file] of files) {
    if (path.includes("/")) return complain("This folder holds no solver. To open a map, choose its file.");
    if (refuseSize(file.size, `“${path}”`)) return;
    addMap(path, decode(new Uint8Array(await file.arrayBuffer())));
  }
}

export function download(name: string, bytes: BlobPart): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  message.value = `“${name}” is in your downloads.`;
}

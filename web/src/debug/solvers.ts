// The list of solvers. A solver is a set of files, with one to start.

import { computed, effect, signal } from "@preact/signals";
import { delMany, getMany } from "idb-keyval";
import { Document, DocumentList } from "../documents";
import { decode, type NamedFile, NEEDLESS_FOLDER } from "../files";
import { message } from "../notices";
import type { Program } from "../solver/run";
import { solverName } from "../view";
import { guessEntry, nameFor } from "./language";

/** Each run gets its own copy of the files, so they must be few enough to copy forty times. */
const MOST_FILES = 3_000;
const MOST_BYTES = 16 << 20;
/** A larger file is no source code and no map. */
const LARGEST_FILE = 1 << 20;

function revised(program: Omit<Program, "revision">): Program {
  return { ...program, revision: crypto.getRandomValues(new Uint32Array(2)).join() };
}

function pasted(code: string, entry = nameFor(code)): Program {
  return revised({ files: { [entry]: new TextEncoder().encode(code) }, entry, args: "" });
}

/** The file in the editor, if that is not the one to start. */
const chosenPath = signal<string>("");
const empty = new Document("New solver", { ...pasted(""), revision: "" });

export const solvers = new DocumentList<Program>(
  "minecart.v2.solver.",
  empty,
  (a, b) => a.revision === b.revision,
  () => showFile(""),
);
export const solver = computed<Program>(() => solvers.open.value.state.value);
export const shownPath = computed<string>(() =>
  Object.hasOwn(solver.value.files, chosenPath.value) ? chosenPath.value : solver.value.entry,
);

export function showFile(path: string): void {
  chosenPath.value = path;
}

export function textsOf({ files }: Pick<Program, "files">): Record<string, string> {
  return Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, decode(bytes)]));
}

export function changeSolver(change: Partial<Program>): void {
  solvers.change(
    revised({ ...solver.value, ...change }),
    solvers.open.value === empty ? "My solver" : undefined,
  );
}

export function writeFile(path: string, text: string): void {
  const [{ [path]: _, ...others }, { entry }] = [solver.value.files, solver.value];
  // Pasted code has no name of its own, so its name follows its language.
  const wanted = path === entry && /^solver\.(py|js)$/.test(path) ? nameFor(text) : path;
  const name = wanted in others ? path : wanted;
  changeSolver({
    files: { ...others, [name]: new TextEncoder().encode(text) },
    entry: path === entry ? name : entry,
  });
}

export function pasteSolver(code: string): void {
  solvers.add("My solver", pasted(code));
}

async function read(chosen: NamedFile[]): Promise<Program["files"]> {
  const isNeeded = ([path, file]: NamedFile): boolean =>
    file.size <= LARGEST_FILE &&
    !path
      .split("/")
      .slice(1, -1)
      .some((folder) => NEEDLESS_FOLDER.test(folder));
  const fits = (files: NamedFile[]): boolean =>
    files.length <= MOST_FILES && files.reduce((sum, [, file]) => sum + file.size, 0) <= MOST_BYTES;
  const needed = chosen.filter(isNeeded);
  const files = [needed, needed.filter(([path]) => !path.includes("node_modules/"))].find(fits);
  if (!files?.length) {
    throw new Error(
      "The page takes up to 3,000 files, of 1 MiB each and 16 MiB in all. Choose only the folder or the files of your solver.",
    );
  }
  const contents = files.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())]);
  return Object.fromEntries(await Promise.all(contents));
}

export async function openSolver(chosen: NamedFile[]): Promise<void> {
  const files = await read(chosen);
  const entry = guessEntry(textsOf({ files }));
  if (!entry) {
    throw new Error(
      "The page runs Python, JavaScript and TypeScript. For another language, use the minecart command.",
    );
  }
  solvers.add(entry.split("/")[0], revised({ files, entry, args: "" }));
}

/** Puts files beside the one that is started. */
export async function addToSolver(chosen: NamedFile[]): Promise<void> {
  const [open, added] = [solvers.open.value, await read(chosen)];
  if (open !== solvers.open.value) return;
  const [files, folder] = [{ ...solver.value.files }, solver.value.entry.replace(/[^/]*$/, "")];
  for (const [path, bytes] of Object.entries(added)) {
    if (!(folder + path in files) || confirm(`Replace “${folder + path}” by the new file?`))
      files[folder + path] = bytes;
  }
  changeSolver({ files });
  message.value = `Your solver now has ${Object.keys(files).length} files.`;
}

export async function restoreSolver(): Promise<void> {
  // Version 1 of the saved state had one solver, of one file.
  const oldKeys = ["minecart.v1.source", "minecart.v1.language"];
  const [source, language] = await getMany<string | undefined>(oldKeys);
  if (source) {
    solverName.value = await solvers.write(
      "My solver",
      pasted(source, language === "javascript" ? "solver.js" : "solver.py"),
    );
    await delMany(oldKeys);
  }
  await solvers.choose(solverName.value);
  effect(() => {
    solverName.value = solvers.open.value.name.value;
  });
}

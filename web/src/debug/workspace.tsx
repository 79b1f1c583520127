// The editor, and the controls for a solver's files.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { decode, download, type NamedFile, named } from "../files";
import { complain } from "../notices";
import { DocumentButtons, DocumentSelect, FileButton } from "../parts/documents";
import type { Place } from "../wasm/minecart_debugger";
import { Editor } from "./editor";
import { RUNNABLE } from "./language";
import { judge, mark } from "./reports";
import {
  addToSolver,
  changeSolver,
  openSolver,
  showFile,
  shownPath,
  solver,
  solvers,
  writeFile,
} from "./solvers";

const editor = new Editor((text) => writeFile(shownPath.value, text));

function describe({ error }: Place): string {
  return error ?? "This loop was still running when we stopped your solver.";
}

function judgeOnKey(event: KeyboardEvent): void {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void judge();
}

function Options({ paths }: { paths: string[] }): JSX.Element {
  return (
    <>
      {paths.map((path) => (
        <option key={path} value={path}>
          {path}
        </option>
      ))}
    </>
  );
}

function ownPaths(): string[] {
  return Object.keys(solver.value.files)
    .filter((path) => !path.includes("node_modules/"))
    .sort();
}

export function Workspace(): JSX.Element {
  const [box, path, place] = [useRef<HTMLDivElement>(null), shownPath.value, mark.value];
  const bytes = solver.value.files[path];
  useLayoutEffect(() => {
    box.current?.append(editor.view.dom);
    addEventListener("keydown", judgeOnKey);
    return () => removeEventListener("keydown", judgeOnKey);
  }, []);
  useLayoutEffect(() => editor.show(path, decode(bytes)), [path, bytes]);
  useLayoutEffect(
    () => (place?.path === path ? editor.mark(place.line, describe(place)) : editor.mark()),
    [path, place],
  );
  return (
    <div class="workspace">
      <div class="row map-list">
        <select
          aria-label="File in the editor"
          value={path}
          onChange={(event) => showFile(event.currentTarget.value)}
        >
          <Options paths={ownPaths()} />
        </select>
        <button
          type="button"
          class="primary"
          title="Ctrl+Enter"
          aria-keyshortcuts="Control+Enter"
          onClick={judge}
        >
          Judge it
        </button>
      </div>
      <div class="editor" ref={box} />
      {place?.path === path && (
        <p class="card bad">
          Line {place.line}: {describe(place)}
        </p>
      )}
    </div>
  );
}

function addEmptyFile(): void {
  const name = prompt("Type the name of the new file, such as input.txt or utils.py.")?.trim();
  if (!name) return;
  const path = solver.value.entry.replace(/[^/]*$/, "") + name;
  if (!(path in solver.value.files)) writeFile(path, "");
  showFile(path);
}

export function SolverForm(): JSX.Element {
  const { entry, args, files } = solver.value;
  const start = (path: string): void => {
    changeSolver({ entry: path });
    showFile(path);
  };
  const programs = ownPaths().filter((path) => RUNNABLE.test(path));
  const taking = (take: (files: NamedFile[]) => Promise<void>) => (chosen: File[]) =>
    take(named(chosen)).catch(complain);
  const save = (): void => download(shownPath.value.replace(/.*\//, ""), files[shownPath.value] as BlobPart);
  return (
    <>
      <div class="row map-list">
        <DocumentSelect list={solvers} label="Your solvers" />
        <FileButton label="Open files" onFiles={taking(openSolver)} />
        <FileButton label="Open a folder" isFolder onFiles={taking(openSolver)} />
      </div>
      {programs.length > 1 && (
        <label>
          The file to start
          <select value={entry} onChange={(event) => start(event.currentTarget.value)}>
            <Options paths={programs} />
          </select>
        </label>
      )}
      <details>
        <summary>More files, and arguments</summary>
        <div class="stack">
          <div class="row">
            <FileButton label="Add files" onFiles={taking(addToSolver)} />
            <button type="button" onClick={addEmptyFile}>
              New file
            </button>
          </div>
          <label>
            Arguments, if it needs any. {"{}"} is the path of the map
            <input value={args} onInput={(event) => changeSolver({ args: event.currentTarget.value })} />
          </label>
          <DocumentButtons list={solvers} onSave={save} />
        </div>
      </details>
      <p class="hint">
        Your solver may read the map from a file or from standard input.
        <span class="for-keyboard">
          {" "}
          Ctrl+Enter judges it. To leave the editor, press Escape and then Tab.
        </span>
      </p>
    </>
  );
}

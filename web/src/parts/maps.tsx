// Choosing a map, editing its text, and what can be done with it as a document.

import type { JSX } from "preact";
import { download, openMapFiles } from "../maps/files";
import {
  addMap,
  chooseMap,
  content,
  deleteMap,
  editMap,
  example,
  names,
  openBlankSheet,
  openMap,
  renameMap,
  takeStep,
} from "../maps/list";
import { switchTo } from "../navigation";
import { message } from "../notices";
import { engine, engineState } from "../player";
import { tab } from "../view";

/** A longer text would be slow to lay out at each key. Any map that can be drawn on is shorter. */
const MOST_TO_EDIT = 300_000;

export function MapList(): JSX.Element {
  const open = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    void openMapFiles([...(currentTarget.files ?? [])]);
    // Otherwise the browser ignores the same file when it is chosen again.
    currentTarget.value = "";
  };
  const startNew = (): void => {
    if (tab.value !== "draw") switchTo("solve");
    openBlankSheet();
  };
  return (
    <div class="row map-list">
      <select
        aria-label="Your maps"
        value={openMap.value.name.value}
        onChange={(event) => chooseMap(event.currentTarget.value)}
      >
        {names.value.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <button type="button" aria-label="New map" onClick={startNew}>
        New
      </button>
      <label class="button">
        Open a file
        <input type="file" multiple onChange={open} />
      </label>
    </div>
  );
}

/** With `takesInput`, it is where a puzzle input is pasted, so it does not hold our example. */
export function MapText({ label, takesInput }: { label: string; takesInput: boolean }): JSX.Element {
  const text = takesInput && openMap.value === example ? "" : content.value.text;
  const isTooLong = text.length > MOST_TO_EDIT;
  const onPaste = (event: ClipboardEvent): void => {
    const [box, pasted] = [event.currentTarget as HTMLTextAreaElement, event.clipboardData?.getData("text")];
    const replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
    if (!pasted || !(replacesAll || (takesInput && /[\r\n]/.test(pasted.trim())))) return;
    event.preventDefault();
    addMap("Pasted map", pasted);
  };
  return (
    <label>
      {label}
      <textarea
        id="map-text"
        rows={takesInput ? 5 : 8}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        readOnly={isTooLong}
        placeholder={isTooLong ? "This map is too large to edit here.\nUse “Save as file”." : "/->-\\"}
        // The box turns each line end into \n. Setting any other value would move the caret.
        value={isTooLong ? "" : text.replace(/\r*\n|\r/g, "\n")}
        onPaste={onPaste}
        onInput={(event) => editMap(event.currentTarget.value, true)}
      />
    </label>
  );
}

export function UndoButtons(): JSX.Element {
  const { past, future } = openMap.value;
  return (
    <>
      <button type="button" disabled={past.value.length === 0} onClick={() => takeStep("undo")}>
        Undo
      </button>
      <button type="button" disabled={future.value.length === 0} onClick={() => takeStep("redo")}>
        Redo
      </button>
    </>
  );
}

async function saveAsFile(): Promise<void> {
  const [{ text, isExact }, name] = [content.value, openMap.value.name.value];
  const fileName = name.endsWith(".txt") ? name : `${name}.txt`;
  download(fileName, isExact && engineState.value === "ready" ? await engine.fileText(text, true) : text);
  message.value = `“${fileName}” is in your downloads.`;
}

export function MapButtons(): JSX.Element {
  const [name, isExample] = [openMap.value.name.value, openMap.value === example];
  const rename = (): void => {
    const wanted = prompt("Type a new name for this map.", name)?.trim();
    if (wanted) void renameMap(wanted);
  };
  const remove = (): void => {
    if (confirm(`Delete “${name}”? You cannot undo this.`)) void deleteMap();
  };
  return (
    <div class="row">
      <button type="button" onClick={saveAsFile}>
        Save as file
      </button>
      <button type="button" disabled={isExample} onClick={rename}>
        Rename
      </button>
      <button type="button" disabled={isExample} onClick={remove}>
        Delete
      </button>
    </div>
  );
}

// Choosing a map, editing its text, and what can be done with it as a document.

import type { JSX } from "preact";
import { download, named, openFiles } from "../files";
import {
  addMap,
  content,
  editMap,
  example,
  mapState,
  maps,
  openBlankSheet,
  openMap,
  takeStep,
} from "../maps/list";
import { switchTo } from "../navigation";
import { complain } from "../notices";
import { engine, isEngineReady } from "../player";
import { tab } from "../view";
import { DocumentButtons, DocumentSelect, FileButton } from "./documents";

/** A longer text would be slow to lay out at each key. Any map that can be drawn on is shorter. */
const MOST_TO_EDIT = 300_000;

export function MapList(): JSX.Element {
  const startNew = (): void => {
    if (tab.value !== "draw") switchTo("solve");
    openBlankSheet();
  };
  return (
    <div class="row map-list">
      <DocumentSelect list={maps} label="Your maps" />
      <button type="button" aria-label="New map" onClick={startNew}>
        New
      </button>
      <FileButton label="Open a file" onFiles={(files) => openFiles(named(files)).catch(complain)} />
    </div>
  );
}

/** With `takesInput`, it is where a puzzle input is pasted, so it does not hold our example. */
export function MapText({ label, takesInput }: { label: string; takesInput: boolean }): JSX.Element {
  const hidesExample = takesInput && openMap.value === example;
  const text = hidesExample ? "" : content.value.text;
  const isTooLong = text.length > MOST_TO_EDIT;
  const onPaste = (event: ClipboardEvent): void => {
    const [box, pasted] = [event.currentTarget as HTMLTextAreaElement, event.clipboardData?.getData("text")];
    const replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
    if (!pasted || !(replacesAll || (takesInput && /[\r\n]/.test(pasted.trim())))) return;
    event.preventDefault();
    addMap("Pasted map", pasted);
  };
  const onInput = ({ currentTarget: { value } }: { currentTarget: HTMLTextAreaElement }): void => {
    if (hidesExample) openBlankSheet();
    editMap(value, true);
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
        onInput={onInput}
      />
    </label>
  );
}

export function UndoButtons(): JSX.Element {
  const { past, future } = mapState.value;
  return (
    <>
      <button type="button" disabled={past.length === 0} onClick={() => takeStep("undo")}>
        Undo
      </button>
      <button type="button" disabled={future.length === 0} onClick={() => takeStep("redo")}>
        Redo
      </button>
    </>
  );
}

async function saveAsFile(): Promise<void> {
  const [{ text, isExact }, name] = [content.value, openMap.value.name.value];
  const fileName = name.endsWith(".txt") ? name : `${name}.txt`;
  download(fileName, isExact && isEngineReady.value ? await engine.fileText(text, true) : text);
}

export function MapButtons(): JSX.Element {
  return <DocumentButtons list={maps} onSave={saveAsFile} />;
}

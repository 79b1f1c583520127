import type { JSX } from "preact";
import { EXAMPLE, saved } from "../saved";
import { info, load, loadFile, refusal } from "../session";
import { Answers, Refused } from "./outcome";

export function Solve(): JSX.Element {
  const map = info.value;
  const onPaste = (event: ClipboardEvent): void => {
    // A large text would be slow to lay out in the box, and is not needed there.
    event.preventDefault();
    void load({ text: event.clipboardData?.getData("text") ?? "", isDrawn: false });
  };
  return (
    <>
      <h2>Your input</h2>
      <label>
        Paste it here, or drop its file on the page
        <textarea
          rows={2}
          wrap="off"
          spellcheck={false}
          placeholder="/->-\"
          onPaste={onPaste}
          onInput={(event) => load({ text: event.currentTarget.value, isDrawn: false })}
        />
      </label>
      <label>
        Or open it
        <input type="file" onChange={(event) => loadFile(event.currentTarget.files?.[0])} />
      </label>
      {refusal.value ? (
        <Refused />
      ) : (
        <>
          <h2>
            {saved.map.value.text === EXAMPLE.text ? "Our example" : "The map"}{" "}
            <span class="hint">{map && `${map.width}×${map.height}, carts: ${map.carts}`}</span>
          </h2>
          <Answers />
        </>
      )}
      <p class="hint">
        Was your answer rejected? The Debug tab finds out why. Nothing that you put here leaves your browser.
      </p>
    </>
  );
}

import type { JSX } from "preact";
import { abandon, tool } from "../drawing";
import { saved } from "../saved";
import { complain, engine, info, load, undo } from "../session";
import { Answers, Refused } from "./outcome";
import { Share } from "./share";

/** A longer text would be slow to lay out. */
const MOST_TO_EDIT = 60_000;
const TOOLS = {
  loop: "Drag from one corner of a loop to the other.",
  rail: "Drag out a rail. It bends once if it must.",
  cart: "Tap a straight to place a cart, turn it round, or take it off.",
  erase: "Drag over what is to go.",
  pan: "Drag to move the view.",
} as const;

async function generate(event: SubmitEvent): Promise<void> {
  event.preventDefault();
  const fields = new FormData(event.currentTarget as HTMLFormElement);
  const [width, height, carts] = ["Width", "Height", "Carts"].map((name) => Number(fields.get(name)));
  try {
    await load({
      text: await engine.generate(Math.floor(Math.random() * 2 ** 32), width, height, carts),
      isDrawn: true,
    });
    saved.isRevealed.value = true;
  } catch (error) {
    complain(error);
  }
}

async function edit(text: string): Promise<void> {
  saved.draft.value = text;
  await load({ text, isDrawn: true }, true);
}

export function Draw(): JSX.Element {
  const [text, looseEnds] = [saved.draft.value ?? saved.map.value.text, info.value?.loose_ends.length ?? 0];
  const choose = (name: keyof typeof TOOLS): void => {
    tool.value = name;
    abandon();
  };
  return (
    <>
      <h2>Draw</h2>
      <div class="row tools">
        {(Object.keys(TOOLS) as (keyof typeof TOOLS)[]).map((name) => (
          <button type="button" key={name} aria-pressed={tool.value === name} onClick={() => choose(name)}>
            {name}
          </button>
        ))}
      </div>
      <p class="hint">
        {TOOLS[tool.value]} By keyboard, focus the map: the arrows move, and space begins and ends.
      </p>
      <div class="row">
        <button type="button" disabled={saved.undo.value.length === 0} onClick={undo}>
          Undo
        </button>
        <button type="button" onClick={() => load({ text: " \n", isDrawn: true })}>
          Start afresh
        </button>
        <span class="hint">
          {looseEnds === 0 ? "No loose ends" : `Loose ends, ringed in amber: ${looseEnds}`}
        </span>
      </div>
      <Answers />
      <form class="row" onSubmit={generate}>
        {Object.entries({ Width: 40, Height: 24, Carts: 9 }).map(([name, value]) => (
          <label key={name}>
            {name}
            <input
              name={name}
              type="number"
              min={name === "Carts" ? 0 : 5}
              max={500}
              required
              defaultValue={value}
            />
          </label>
        ))}
        <button type="submit">Generate</button>
      </form>
      {text.length <= MOST_TO_EDIT && (
        <label>
          The map as text
          <textarea
            rows={8}
            wrap="off"
            spellcheck={false}
            value={text}
            onInput={(event) => edit(event.currentTarget.value)}
          />
        </label>
      )}
      <Refused />
      <Share />
    </>
  );
}

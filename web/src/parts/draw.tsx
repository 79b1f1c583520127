import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { abandon, tool } from "../drawing";
import { maps, newMap } from "../maps/list";
import { complain } from "../notices";
import { engine, info } from "../player";
import { isRevealed } from "../view";
import { MapButtons, MapText, UndoButtons } from "./maps";
import { Outcome } from "./outcome";
import { Share } from "./share";

const TOOLS = {
  loop: "Drag from one corner of a loop to the opposite corner.",
  rail: "Drag to lay a rail. Tap a gap to close it.",
  cart: "Tap a rail to add a cart. Tap it again to turn it or remove it.",
  erase: "Tap or drag over what you want to remove.",
  pan: "Drag to move the view.",
} as const;

async function generate(event: SubmitEvent): Promise<void> {
  event.preventDefault();
  const fields = new FormData(event.currentTarget as HTMLFormElement);
  const [width, height, carts] = ["Width", "Height", "Carts"].map((name) => Number(fields.get(name)));
  try {
    const text = await engine.generate(Math.floor(Math.random() * 2 ** 32), width, height, carts);
    batch(() => {
      maps.add(`Random ${width}×${height}`, newMap(text, "drawing"));
      isRevealed.value = true;
    });
    document.querySelector("section")?.scrollTo(0, 0);
  } catch (error) {
    complain(error);
  }
}

export function Draw(): JSX.Element {
  const looseEnds = info.value?.loose_ends.length;
  const choose = (name: keyof typeof TOOLS): void => {
    tool.value = name;
    abandon();
  };
  return (
    <>
      <div class="row tools">
        {(Object.keys(TOOLS) as (keyof typeof TOOLS)[]).map((name) => (
          <button type="button" key={name} aria-pressed={tool.value === name} onClick={() => choose(name)}>
            {name}
          </button>
        ))}
      </div>
      <p class="hint">
        {TOOLS[tool.value]}
        <span class="for-keyboard"> On the map, the arrow keys move, and space begins and ends a drag.</span>
      </p>
      <div class="row">
        <UndoButtons />
        <span class="hint">{looseEnds ? `Loose ends (orange rings): ${looseEnds}` : ""}</span>
      </div>
      <Outcome />
      <MapText label="The map as text" takesInput={false} />
      <MapButtons />
      <Share />
      <h2>Make a random map</h2>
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
    </>
  );
}

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { saved } from "../saved";
import { act, actOn, engine, runJob, status } from "../session";
import { Share } from "./share";

const KEYS = [
  ["space", "play or pause"],
  ["+ -", "faster, slower"],
  [". ,", "one tick forward, back"],
  ["> <", "one cart's move forward, back"],
  ["n p", "next, previous crash"],
  ["g", "go to a tick"],
  ["0 e", "go to the start, the end"],
  ["] [", "follow the next, previous cart"],
  ["c", "follow a cart by its number"],
  ["f", "follow the selected cart, or stop"],
  ["h j k l", "pan (also the arrows, on the map)"],
  ["z x", "zoom in, out"],
  ["o", "the whole map"],
];

async function savePicture(extension: string): Promise<void> {
  const bytes = await runJob(`Drawing the ${extension.toUpperCase()}`, () => engine.picture(extension));
  if (!bytes) return;
  const href = URL.createObjectURL(new Blob([bytes as BlobPart]));
  Object.assign(document.createElement("a"), { href, download: `minecart.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function NumberForm({
  id,
  label,
  action,
}: {
  id: string;
  label: string;
  action: "go_to_tick" | "follow";
}): JSX.Element {
  const digits = useSignal("");
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    void actOn(action, digits.value);
    document.querySelector("canvas")?.focus();
  };
  return (
    <form class="row" onSubmit={onSubmit}>
      <label>
        {label}
        <input
          id={id}
          inputMode="numeric"
          autocomplete="off"
          onInput={(event) => {
            digits.value = event.currentTarget.value;
          }}
        />
      </label>
      <button type="submit" aria-label={`${label}: go`}>
        Go
      </button>
    </form>
  );
}

function SelectedCart(): JSX.Element {
  const { selected, is_following } = status.value ?? {};
  const place = selected && saved.isRevealed.value ? ` at ${selected.cell.join()}` : "";
  return (
    <div class="card">
      <h3>{selected ? `Cart ${selected.id}${place}` : "No running cart is selected"}</h3>
      <p>
        {selected
          ? `Heading ${selected.heading}. At its next junction it goes ${selected.next_turn}.`
          : "Tap one on the map."}
      </p>
      <div class="row">
        <button type="button" aria-pressed={is_following} onClick={() => act("toggle_follow")}>
          Follow
        </button>
        <button type="button" onClick={() => act("follow_previous")}>
          Previous
        </button>
        <button type="button" onClick={() => act("follow_next")}>
          Next
        </button>
      </div>
    </div>
  );
}

export function Watch(): JSX.Element {
  return (
    <>
      <h2>Look closer</h2>
      <SelectedCart />
      <div class="pair">
        <NumberForm id="go-to-tick" label="Go to tick" action="go_to_tick" />
        <NumberForm id="follow-cart" label="Follow cart" action="follow" />
      </div>
      <h2>Keep it</h2>
      <div class="row">
        {["svg", "png", "gif"].map((extension) => (
          <button type="button" key={extension} onClick={() => savePicture(extension)}>
            Save {extension.toUpperCase()}
          </button>
        ))}
      </div>
      <p class="hint">A picture's caption gives the answers that it shows.</p>
      <Share />
      <details>
        <summary id="keys">Keys</summary>
        <dl class="keys">
          {KEYS.flatMap(([keys, action]) => [<dt key={keys}>{keys}</dt>, <dd key={action}>{action}</dd>])}
        </dl>
      </details>
    </>
  );
}

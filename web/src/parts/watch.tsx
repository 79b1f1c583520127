import type { JSX } from "preact";
import { complain } from "../notices";
import { act, actOn, status } from "../player";
import { isRevealed } from "../view";
import { CoverButton, isPlayable, Refusal } from "./outcome";
import { Pictures } from "./pictures";
import { Share } from "./share";

const KEYS = [
  ["space", "play or pause"],
  ["+ -", "faster, slower"],
  [". ,", "go one tick forward, back"],
  ["> <", "move one cart forward, back"],
  ["n p", "go to the next, previous crash"],
  ["g", "go to a tick"],
  ["0 e", "go to the start, the end"],
  ["] [", "follow the next, previous cart"],
  ["c", "follow a cart by its number"],
  ["f", "start or stop following the selected cart"],
  ["h j k l", "move the view (also the arrows, on the map)"],
  ["z x", "zoom in, out"],
  ["o", "show the whole map"],
];

function NumberForm(props: {
  id: string;
  label: string;
  onNumber: (number: bigint) => unknown;
}): JSX.Element {
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const text = String(new FormData(event.currentTarget as HTMLFormElement).get("number")).trim();
    if (/^\d+$/.test(text)) {
      props.onNumber(BigInt(text));
      document.querySelector("canvas")?.focus();
    } else {
      complain("Type a whole number, with digits only.");
    }
  };
  return (
    <form class="row" onSubmit={onSubmit}>
      <label>
        {props.label}
        <input id={props.id} name="number" inputMode="numeric" autocomplete="off" />
      </label>
      <button type="submit" aria-label={`${props.label}: go`}>
        Go
      </button>
    </form>
  );
}

function Crashes(): JSX.Element {
  const { listed_crashes: listed = [], crashes = 0, present_crash, answers } = status.value ?? {};
  const goTo = (number: bigint): unknown =>
    number > 0n ? actOn("go_to_crash", number - 1n) : complain("The first crash has the number 1.");
  return (
    <>
      <h2>
        Crashes <span class="hint">{answers ? crashes : `${crashes} so far`}</span>
      </h2>
      <ol class="crashes">
        {listed.map(({ index, tick, words }) => (
          <li key={index}>
            <button
              type="button"
              aria-current={index === present_crash}
              onClick={() => goTo(BigInt(index + 1))}
            >
              <b>{index + 1}</b> Tick {tick}: {words}
            </button>
          </li>
        ))}
      </ol>
      {crashes > listed.length && <NumberForm id="go-to-crash" label="Go to crash" onNumber={goTo} />}
      {crashes > 0 && (
        <div class="row">
          <CoverButton />
          {!isRevealed.value && <span class="hint">Cells near an answer are hidden.</span>}
        </div>
      )}
    </>
  );
}

function SelectedCart(): JSX.Element {
  const { about_selected, is_following } = status.value ?? {};
  return (
    <div class="card">
      <p class="two-lines">{about_selected ?? "Tap a cart on the map to follow it."}</p>
      <div class="row">
        <button type="button" aria-pressed={is_following} onClick={() => act("toggle_follow")}>
          Follow
        </button>
        <button type="button" onClick={() => act("follow_previous")}>
          Previous cart
        </button>
        <button type="button" onClick={() => act("follow_next")}>
          Next cart
        </button>
      </div>
    </div>
  );
}

export function Watch(): JSX.Element {
  if (!isPlayable()) return <Refusal />;
  return (
    <>
      <Crashes />
      <SelectedCart />
      <div class="pair">
        <NumberForm id="go-to-tick" label="Go to tick" onNumber={(tick) => actOn("go_to_tick", tick)} />
        <NumberForm id="follow-cart" label="Follow cart" onNumber={(cart) => actOn("follow", cart)} />
      </div>
      <Pictures />
      <Share />
      <details>
        <summary id="keys">Keys and marks</summary>
        <p class="hint">A white ring marks the selected cart, and an orange ring the cart that moves next.</p>
        <dl class="keys">
          {KEYS.flatMap(([keys, action]) => [<dt key={keys}>{keys}</dt>, <dd key={action}>{action}</dd>])}
        </dl>
      </details>
    </>
  );
}

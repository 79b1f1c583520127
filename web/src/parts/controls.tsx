// The bar below the map.

import type { JSX } from "preact";
import { type Action, act, actOn, engine, status } from "../session";

const SCRUB_STEPS = 1_000n;

/** Each with its label and its icon, as an SVG path. */
const BUTTONS: [Action, string, string][] = [
  ["previous_crash", "Previous crash", "M3 5l6 6M9 5l-6 6M15 4l-3 4 3 4"],
  ["previous_tick", "One tick back", "M3 3v10M13 3L6 8l7 5z"],
  ["previous_move", "One move back", "M10 4L6 8l4 4"],
  ["toggle_play", "Play", "M4 2l10 6-10 6z"],
  ["next_move", "One cart's move forward", "M6 4l4 4-4 4"],
  ["next_tick", "One tick forward", "M13 3v10M3 3l7 5-7 5z"],
  ["next_crash", "Next crash", "M7 5l6 6M13 5l-6 6M1 4l3 4-3 4"],
];
const PAUSE = "M5 3v10M11 3v10";

function IconButton({
  label,
  path,
  onClick,
}: {
  label: string;
  path: string;
  onClick: () => unknown;
}): JSX.Element {
  return (
    <button type="button" class="icon" aria-label={label} title={label} onClick={onClick}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={path} />
      </svg>
    </button>
  );
}

export function ZoomButtons(): JSX.Element {
  return (
    <div class="zoom">
      <IconButton label="Zoom in" path="M3 8h10M8 3v10" onClick={() => engine.zoom(1.5)} />
      <IconButton label="Zoom out" path="M3 8h10" onClick={() => engine.zoom(1 / 1.5)} />
      <IconButton
        label="The whole map"
        path="M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4"
        onClick={() => engine.fit()}
      />
    </div>
  );
}

export function Controls(): JSX.Element {
  const {
    tick = "0",
    span = "0",
    moves = 0,
    carts = 0,
    speed = 0,
    is_playing,
    is_seeking,
  } = status.value ?? {};
  const end = [BigInt(span), BigInt(tick), 1n].reduce((a, b) => (a > b ? a : b));
  const steps = end < SCRUB_STEPS ? end : SCRUB_STEPS;
  return (
    <div class="controls">
      <input
        type="range"
        aria-label="Place in the run"
        aria-valuetext={`tick ${tick}`}
        max={String(steps)}
        value={String((BigInt(tick) * steps) / end)}
        onInput={(event) => actOn("go_to_tick", String((BigInt(event.currentTarget.value) * end) / steps))}
      />
      <div class="row">
        {BUTTONS.map(([action, label, path]) => {
          const isPause = action === "toggle_play" && is_playing;
          return (
            <IconButton
              key={action}
              label={isPause ? "Pause" : label}
              path={isPause ? PAUSE : path}
              onClick={() => act(action)}
            />
          );
        })}
      </div>
      <p class="readout">
        <strong>tick {tick}</strong>
        {moves > 0 && `, moves made: ${moves}`} · carts: {carts}
        {is_seeking && !is_playing && " · on its way…"}
      </p>
      <div class="row">
        <IconButton label="Slower" path="M4 8h8" onClick={() => act("slower")} />
        <span class="hint">{speed}/s</span>
        <IconButton label="Faster" path="M4 8h8M8 4v8" onClick={() => act("faster")} />
      </div>
    </div>
  );
}

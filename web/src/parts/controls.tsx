// The buttons on the map, and all that is below it.

import type { JSX } from "preact";
import { act, actOn, closeScene, engine, scene, status } from "../player";

const SLIDER_STEPS = 1_000n;
/** How far the slider goes in a run without a crash. */
const TICKS_WITHOUT_A_CRASH = 100n;

interface Button {
  /** Its full name, and the word that is shown. */
  label: string;
  word?: string;
  /** An SVG path. */
  icon: string;
  onClick: () => unknown;
}

const BACK: Button[] = [
  {
    label: "Go to the start",
    word: "Start",
    icon: "M2 3v10M9 4L5 8l4 4M14 4l-4 4 4 4",
    onClick: () => actOn("go_to_tick", "0"),
  },
  {
    label: "Previous crash",
    word: "Crash",
    icon: "M8 5l6 6M14 5l-6 6M5 4L2 8l3 4",
    onClick: () => act("previous_crash"),
  },
  {
    label: "One tick back",
    word: "Tick",
    icon: "M8 4L4 8l4 4M13 4L9 8l4 4",
    onClick: () => act("previous_tick"),
  },
  { label: "One move back", word: "Move", icon: "M10 4L6 8l4 4", onClick: () => act("previous_move") },
];
const FORWARD: Button[] = [
  { label: "One move forward", word: "Move", icon: "M6 4l4 4-4 4", onClick: () => act("next_move") },
  {
    label: "One tick forward",
    word: "Tick",
    icon: "M8 4l4 4-4 4M3 4l4 4-4 4",
    onClick: () => act("next_tick"),
  },
  {
    label: "Next crash",
    word: "Crash",
    icon: "M2 5l6 6M8 5l-6 6M11 4l3 4-3 4",
    onClick: () => act("next_crash"),
  },
  {
    label: "Go to the end",
    word: "End",
    icon: "M14 3v10M7 4l4 4-4 4M2 4l4 4-4 4",
    onClick: () => act("go_to_end"),
  },
];
const PLAY: Button = {
  label: "Play",
  word: "Play",
  icon: "M4 2l10 6-10 6z",
  onClick: () => act("toggle_play"),
};
const PAUSE: Button = { ...PLAY, label: "Pause", word: "Pause", icon: "M5 3v10M11 3v10" };

function IconButton({ label, word, icon, onClick }: Button): JSX.Element {
  return (
    <button type="button" class="icon" aria-label={label} title={label} onClick={onClick}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={icon} />
      </svg>
      {word}
    </button>
  );
}

export function ZoomButtons(): JSX.Element {
  return (
    <div class="zoom">
      <IconButton label="Zoom in" icon="M3 8h10M8 3v10" onClick={() => engine.zoom(1.5)} />
      <IconButton label="Zoom out" icon="M3 8h10" onClick={() => engine.zoom(1 / 1.5)} />
      <IconButton
        label="The whole map"
        icon="M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4"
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
    carts,
    story,
    speed,
    is_playing,
    is_seeking,
  } = status.value ?? {};
  const [now, last] = [BigInt(tick), BigInt(span) || TICKS_WITHOUT_A_CRASH];
  const steps = last < SLIDER_STEPS ? last : SLIDER_STEPS;
  return (
    <fieldset class="controls" aria-label="Player" disabled={!status.value}>
      <p class="story" aria-live={is_playing ? "off" : "polite"}>
        <span class="readout">
          <strong>Tick {tick}</strong>
          {moves > 0 && `, move ${moves}`}
          {carts !== undefined && ` · carts: ${carts}`}
        </span>{" "}
        <span>{is_seeking && !is_playing ? "Working it out…" : story}</span>
      </p>
      {scene.value && (
        <button type="button" aria-label="Close this scene" onClick={closeScene}>
          Close
        </button>
      )}
      <input
        type="range"
        aria-label="Place in the run"
        aria-valuetext={`tick ${tick}`}
        max={String(steps)}
        value={String(((now < last ? now : last) * steps + last / 2n) / last)}
        onInput={(event) => actOn("go_to_tick", (BigInt(event.currentTarget.value) * last) / steps)}
      />
      <div class="speed">
        <button type="button" onClick={() => act("slower")}>
          Slower
        </button>
        <span class="hint" title="Ticks a second">
          {speed && `${speed}/s`}
        </span>
        <button type="button" onClick={() => act("faster")}>
          Faster
        </button>
      </div>
      <div class="steps">
        {[...BACK, is_playing ? PAUSE : PLAY, ...FORWARD].map((button, index) => (
          <IconButton key={index} {...button} />
        ))}
      </div>
    </fieldset>
  );
}

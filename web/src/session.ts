// The page's state, and the things that its parts can do to it.

import { effect, signal } from "@preact/signals";
import { proxy, transfer, wrap } from "comlink";
import type { Engine } from "./engine/worker";
import script from "./engine/worker?worker&url";
import { fromHash } from "./link";
import { EXAMPLE, type MapText, MOST_BYTES, restore, saved } from "./saved";
import { spawn } from "./spawn";
import type { MapInfo, Refusal, SceneInfo, Status } from "./wasm/minecart_web";

const MOST_UNDO = 100;

/** An action of the library's playback that needs no value. */
export type Action =
  | "toggle_play"
  | "faster"
  | "slower"
  | "next_tick"
  | "previous_tick"
  | "next_move"
  | "previous_move"
  | "next_crash"
  | "previous_crash"
  | "go_to_end"
  | "follow_next"
  | "follow_previous"
  | "toggle_follow";

export const engine = wrap<Engine>(spawn(script));
export const info = signal<MapInfo | undefined>(undefined);
export const status = signal<Status | undefined>(undefined);
export const refusal = signal<Refusal | undefined>(undefined);
export const message = signal<string>("");
export const scene = signal<SceneInfo | undefined>(undefined);
export const job = signal<{ label: string; cancel: () => void } | undefined>(undefined);

export function complain(error: unknown): void {
  message.value = error instanceof Error ? error.message : String(error);
}

export async function act(action: Action): Promise<void> {
  message.value = (await engine.act(JSON.stringify(action))) ?? "";
}

/** The number stays text, as a tick can be too large for JavaScript. */
export async function actOn(action: "go_to_tick" | "follow", number: string): Promise<void> {
  const digits = /^\s*0*(\d+)\s*$/.exec(number)?.[1];
  message.value = digits ? ((await engine.act(`{"${action}":${digits}}`)) ?? "") : "Type a whole number.";
}

async function show(map: MapText, keepsCamera: boolean): Promise<boolean> {
  const result = await engine.load(map.text, map.isDrawn, keepsCamera);
  refusal.value = "refused" in result ? result.refused : undefined;
  if ("info" in result) [info.value, scene.value, message.value] = [result.info, undefined, ""];
  return "info" in result;
}

/** Makes a map the person's own, unless it is refused. An edit leaves the view and the answers as they are. */
export async function load(map: MapText, isEdit = false): Promise<boolean> {
  if (map.text.length > MOST_BYTES) return refuseSize();
  if (!isEdit) saved.isRevealed.value = false;
  if (!(await show(map, isEdit))) return false;
  if (map.text !== saved.map.value.text) {
    let room = 2 * MOST_BYTES;
    const fits = ({ text }: MapText): boolean => {
      room -= text.length;
      return room >= 0;
    };
    saved.undo.value = [...saved.undo.value, saved.map.value]
      .reverse()
      .slice(0, MOST_UNDO)
      .filter(fits)
      .reverse();
  }
  [saved.map.value, saved.draft.value] = [map, null];
  return true;
}

function refuseSize(): false {
  refusal.value = {
    cause: "the text is over 8 MiB, which is too large for the page",
    advice: "use the minecart command, which takes 256 MiB",
    place: null,
    excerpt: null,
  };
  return false;
}

export async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Unlike the Encoding Standard's own decode, TextDecoder does not go by the byte-order mark.
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]];
  return new TextDecoder(encoding).decode(bytes);
}

export async function loadFile(file: File | undefined): Promise<void> {
  if (!file) return;
  saved.tab.value = "solve";
  if (file.size > MOST_BYTES) refuseSize();
  else await load({ text: await textOf(file), isDrawn: false });
}

export async function undo(): Promise<void> {
  const earlier = saved.undo.value.at(-1);
  if (!earlier || !(await show(earlier, earlier.isDrawn && saved.map.value.isDrawn))) return;
  if (!earlier.isDrawn) saved.isRevealed.value = false;
  [saved.map.value, saved.undo.value, saved.draft.value] = [earlier, saved.undo.value.slice(0, -1), null];
}

export async function closeScene(): Promise<void> {
  if (scene.value) await engine.closeScene();
  scene.value = undefined;
}

/** Runs long work with a progress line and a way to cancel it. */
export async function runJob<T>(
  label: string,
  work: () => Promise<T>,
  onCancel?: () => void,
): Promise<T | undefined> {
  job.value?.cancel();
  let isCancelled = false;
  const cancel = (): void => {
    [isCancelled, job.value] = [true, undefined];
    void engine.cancel();
    onCancel?.();
  };
  [job.value, message.value] = [{ label, cancel }, ""];
  try {
    const result = await work();
    return isCancelled ? undefined : result;
  } catch (error) {
    if (!isCancelled) complain(error);
  } finally {
    if (!isCancelled) job.value = undefined;
  }
}

async function openLink(): Promise<void> {
  const { hash } = location;
  if (!hash) return;
  // From here on the saved state speaks, so that a reload does not undo what is done next.
  history.replaceState(null, "", location.pathname + location.search);
  try {
    const { text, isDrawn, tick } = await fromHash(hash);
    const isLoaded = await load({ text, isDrawn });
    saved.tab.value = isLoaded ? "watch" : "solve";
    if (isLoaded) await actOn("go_to_tick", tick);
  } catch (error) {
    complain(error);
  }
}

export async function start(canvas: HTMLCanvasElement): Promise<void> {
  const surface = canvas.transferControlToOffscreen();
  const onStatus = (now: Status): void => {
    status.value = now;
    if (!now.is_playing && !now.is_seeking && !scene.value) saved.tick.value = now.tick;
  };
  const unsaved = (): void => complain("This browser will not store your work, so a reload would lose it.");
  await Promise.all([engine.start(transfer(surface, [surface]), proxy(onStatus)), restore(unsaved)]);
  new ResizeObserver(
    () => void engine.resize([canvas.clientWidth, canvas.clientHeight], devicePixelRatio),
  ).observe(canvas);
  effect(() => void engine.setDrawing(saved.tab.value === "draw"));

  const [tick, isExample] = [
    saved.tick.value,
    saved.map.value.text === EXAMPLE.text && saved.tab.value === "solve",
  ];
  await show(saved.map.value, false);
  if (tick && !isExample) await actOn("go_to_tick", tick);
  if (isExample && !location.hash && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    await Promise.all([act("faster"), act("toggle_play")]);
  }
  addEventListener("hashchange", openLink);
  await openLink();
}

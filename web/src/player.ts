// The page's side of the engine's worker: it sends the open map there, and holds what comes back.
//
// The worker answers later, when the map may have changed again. So each answer is kept together with
// the text that it is about, and is shown only while that text is the open one.

import { batch, computed, effect, signal } from "@preact/signals";
import { proxy, wrap } from "comlink";
import type { Document } from "./documents";
import type { Engine } from "./engine/worker";
import script from "./engine/worker?worker&url";
import { type Content, content, type MapState, mapState, openMap } from "./maps/list";
import { complain, hasFailed, message } from "./notices";
import { spawn } from "./spawn";
import { isRevealed, tab, tick } from "./view";
import type { SceneInfo } from "./wasm/minecart_debugger";
import type { MapInfo, Status } from "./wasm/minecart_player";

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

interface Loaded {
  number: number;
  map: Document<MapState>;
  content: Content;
  info: MapInfo;
}

// Calls wait in this channel until the worker has loaded the library.
const channel = new MessageChannel();
export const engine = wrap<Engine>(channel.port1);

const loaded = signal<Loaded | undefined>(undefined);
const reported = signal<{ number: number; status: Status } | undefined>(undefined);
let loading: Promise<void> = Promise.resolve();

export const isEngineReady = computed<boolean>(() => loaded.value !== undefined);
export const info = computed<MapInfo | undefined>(() =>
  loaded.value?.content === content.value ? loaded.value.info : undefined,
);
/** The scene of a finding, while the player shows that in place of the open map. */
export const scene = signal<SceneInfo | undefined>(undefined);
export const status = computed<Status | undefined>(() => {
  const isPlayable = info.value && (!info.value.refusal || scene.value);
  return isPlayable && reported.value?.number === loaded.value?.number ? reported.value?.status : undefined;
});

async function send(action: string): Promise<void> {
  const map = openMap.value;
  await loading;
  if (map !== openMap.value || (info.value?.refusal && !scene.value)) return;
  message.value = (await engine.act(action)) ?? "";
}

export function act(action: Action): Promise<void> {
  return send(JSON.stringify(action));
}

/** The number stays text, as a tick can be too large for JavaScript. */
export function actOn(
  action: "go_to_tick" | "go_to_crash" | "follow",
  number: string | bigint,
): Promise<void> {
  return send(`{"${action}":${number}}`);
}

export async function closeScene(): Promise<void> {
  if (!scene.peek()) return;
  [scene.value, reported.value] = [undefined, undefined];
  await engine.closeScene();
}

/** Sends the open map. Edits that were made while the worker was busy are sent as one. */
async function load(): Promise<void> {
  const [{ content: wanted, past }, before] = [mapState.value, loaded.value];
  if (before?.content === wanted) return;
  const number = (before?.number ?? 0) + 1;
  const isEdit = before !== undefined && (before.map === openMap.value || past[0] === before.content);
  const map = openMap.value;
  const info = await engine.load(wanted, number, tick.value, isEdit);
  batch(() => {
    // Somebody's puzzle input may have been typed or pasted over a map whose answers were shown.
    if (isEdit && info.looks_like_input && !before.info.looks_like_input) isRevealed.value = false;
    [loaded.value, scene.value] = [{ number, map, content: wanted, info }, undefined];
  });
}

/** Waits until the worker has the open map. */
export function whenLoaded(): Promise<void> {
  return loading;
}

export function startEngine(canvas: HTMLCanvasElement): void {
  const [worker, surface] = [spawn(script), canvas.transferControlToOffscreen()];
  worker.onerror = () => {
    hasFailed.value = true;
  };
  worker.postMessage({ surface, port: channel.port2 }, [surface, channel.port2]);
  void engine.listen(
    proxy((now: Status, number: number): void => {
      reported.value = { number, status: now };
      if (status.value && !now.is_playing && !now.is_seeking && !scene.value) tick.value = now.tick;
    }),
  );
  new ResizeObserver(() => {
    if (canvas.clientWidth > 0)
      void engine.resize([canvas.clientWidth, canvas.clientHeight], devicePixelRatio);
  }).observe(canvas);
  effect(() => void engine.setDrawing(tab.value === "draw"));
  effect(() => void engine.setCovered(!isRevealed.value));
}

/** From now on the worker has the open map. */
export function followOpenMap(): void {
  content.subscribe(() => {
    loading = loading.then(load).catch(complain);
  });
}

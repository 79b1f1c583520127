// One run of a solver, in either language: its files, its limits, and what it has done so far.

import type { Order, Place, RunResult, Stop } from "../wasm/minecart_debugger";
import { Output } from "./output";

/** The folder that holds the solver's files. */
export const TOP = "/solver/";
/** The file behind standard input, the argument and each invented file. */
export const MAP_FILE = "/tmp/input.txt";
/** After the time is up, the solver is watched for this long, to see which loop it is in. */
export const WATCH_MILLISECONDS = 30;
const NAME_OF_AN_INPUT =
  /\.(txt|text|in|inp|input|dat|data|map|raw)$|^(?!\.)[^.]*(in|data|puzzle|map|13)[^.]*$|^[^.]*\.\d+$/i;

export interface Program {
  /** By their paths from the top. */
  files: Record<string, Uint8Array>;
  /** The file to start. */
  entry: string;
  args: string;
  /** It is new after each change, as comparing all the files would be slow. */
  revision: string;
}

export interface Task {
  program: Program;
  order: Order;
  /** A probe only finds out whether the solver reads the map, and ends as soon as it does. */
  isProbe: boolean;
}

export class Run {
  readonly stdout = new Output();
  readonly stderr = new Output();
  readonly folder: string;
  readonly argv: string[];
  private readonly mapsRead = new Set<string>();
  private started = 0;

  constructor(readonly task: Task) {
    const [{ entry, args }, { folder, takes_path }] = [task.program, task.order.set_up];
    const words = args
      .split(/\s+/)
      .filter(Boolean)
      .concat(takes_path ? ["{}"] : []);
    this.argv = [TOP + entry, ...words.map((word) => word.replaceAll("{}", MAP_FILE))];
    this.folder = (TOP + folder).replace(/\/$/, "");
  }

  /** The solver's own files, by their full paths. */
  ownFiles(): Map<string, Uint8Array> {
    return new Map(Object.entries(this.task.program.files).map(([path, bytes]) => [TOP + path, bytes]));
  }

  /** The files that hold the map in this run. They take the place of the solver's own. */
  mapFiles(): Map<string, Uint8Array | string> {
    const [{ files }, { replaced, own_file, map }] = [this.task.program, this.task.order];
    const own = replaced.map(([path, text]) => [TOP + path, text ?? files[path]] as const);
    return new Map([...own, [MAP_FILE, own_file === null ? map : files[own_file]]]);
  }

  /** Whether this file, which does not exist, is to hold the map. Pasted code comes without its input. */
  invents(path: string): boolean {
    const isOfRuntime = /^\/(lib|usr|dev|etc|proc|sys)\/|node_modules|__pycache__/.test(path);
    return (
      this.task.order.set_up.invents_files && !isOfRuntime && NAME_OF_AN_INPUT.test(path.replace(/.*\//, ""))
    );
  }

  /** Notes that the solver reads the file at `path`. It has asked for it as `name`. */
  reads(path: string, name: string): void {
    const holdsMap = path === MAP_FILE || this.task.order.replaced.some(([own]) => TOP + own === path);
    if (holdsMap) this.mapsRead.add(name === "/dev/stdin" ? "" : name.replace(TOP, ""));
  }

  startClock(): void {
    this.started = performance.now();
  }

  /** Why the solver must stop now, if it must. */
  reasonToStop(): Stop | undefined {
    const { order, isProbe } = this.task;
    if (isProbe && this.mapsRead.size > 0) return "succeeded";
    if (this.stdout.printed + this.stderr.printed > order.most_output) return "flooded";
    if (performance.now() > this.started + order.milliseconds) return "timed_out";
  }

  result(stop: Stop, place: Place | null): RunResult {
    return {
      stop,
      stdout: this.stdout.text(),
      stderr: this.stderr.text().replaceAll(TOP, ""),
      milliseconds: performance.now() - this.started,
      place: place && {
        ...place,
        path: place.path.replace(TOP, ""),
        error: place.error?.replaceAll(TOP, "") ?? null,
      },
      maps_read: [...this.mapsRead],
    };
  }
}

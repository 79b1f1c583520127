// Pyodide's file system, filled for one run at a time.

import type { PyodideAPI } from "pyodide";
import { MAP_FILE, type Run, TOP } from "../run";

type FileSystem = PyodideAPI["FS"];

const RESULT_FILE = "/result.json";
/** The bits of an open file's flags that say whether it may be written. */
const WRITE_FLAGS = 3;

export class Disk {
  private run?: Run;
  /** Whether the solver may have changed a file. */
  private isChanged = false;
  /** The name by which the solver has opened each stream. */
  private readonly names = new WeakMap<object, string>();

  constructor(private readonly fs: FileSystem) {
    const { open, stat, read } = fs;
    fs.open = (path: string, flags: string | number, mode?: number): object => {
      const isRead = flags === "r" || (typeof flags === "number" && (flags & WRITE_FLAGS) === 0);
      this.isChanged ||= !isRead && ![RESULT_FILE, "/dev/stdout", "/dev/stderr"].includes(path);
      const stream = open(isRead ? this.locate(path) : path, flags, mode);
      if (typeof path === "string") this.names.set(stream, this.resolve(path));
      return stream;
    };
    for (const name of ["mkdir", "rename", "rmdir", "symlink", "unlink"]) {
      const change = Reflect.get(fs, name);
      Reflect.set(fs, name, (path: string, ...rest: unknown[]): unknown => {
        this.isChanged ||= path !== RESULT_FILE;
        return change(path, ...rest);
      });
    }
    fs.stat = (path: string, ...rest: unknown[]): object => stat(this.locate(path), ...rest);
    fs.read = (stream: { fd: number; path?: string }, ...rest: unknown[]): number => {
      this.run?.reads(stream.path ?? "", stream.fd === 0 ? "/dev/stdin" : (this.names.get(stream) ?? ""));
      return read(stream, ...rest);
    };
  }

  /** Removes all that the last run has left, and writes the files for this one. */
  fill(run: Run): void {
    const [{ program, order }, last] = [run.task, this.run?.task];
    // A large folder takes longer to write than a run takes, and most runs change nothing in it.
    const isAsNew =
      !this.isChanged &&
      last?.program.revision === program.revision &&
      last.order.set_up.replaces_examples === order.set_up.replaces_examples;
    this.run = undefined;
    this.fs.chdir("/");
    for (const folder of isAsNew ? [] : [TOP, "/tmp/", "/home/pyodide/"]) {
      this.fs.mkdirTree(folder);
      this.empty(folder);
    }
    for (const [path, content] of [...(isAsNew ? [] : run.ownFiles()), ...run.mapFiles()]) {
      this.fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.fs.writeFile(path, content);
    }
    this.fs.chdir(run.folder);
    [this.run, this.isChanged] = [run, false];
  }

  /** Closes all files, and opens the three standard streams, which take the lowest numbers. */
  openStreams(): void {
    for (const stream of Reflect.get(this.fs, "streams")) if (stream) this.fs.close(stream);
    this.fs.open(MAP_FILE, "r");
    this.fs.open("/dev/stdout", "w");
    this.fs.open("/dev/stderr", "w");
  }

  /** What the harness has written about the run, as JSON. */
  takeResult(): string {
    if (!this.exists(RESULT_FILE)) return "{}";
    const text = this.fs.readFile(RESULT_FILE, { encoding: "utf8" });
    this.fs.unlink(RESULT_FILE);
    return text;
  }

  private empty(folder: string): void {
    for (const name of this.fs.readdir(folder).filter((name: string) => name !== "." && name !== "..")) {
      if (this.fs.isDir(this.fs.lstat(folder + name).mode)) {
        this.empty(`${folder}${name}/`);
        this.fs.rmdir(folder + name);
      } else {
        this.fs.unlink(folder + name);
      }
    }
  }

  private exists(path: string): boolean {
    return this.fs.analyzePath(path).exists;
  }

  private resolve(path: string): string {
    return path.startsWith("/") ? path : `${this.fs.cwd()}/${path}`;
  }

  private locate(path: string): string {
    if (typeof path !== "string") return path;
    const isMap = path === "/dev/stdin" || (this.run?.invents(this.resolve(path)) && !this.exists(path));
    return isMap ? MAP_FILE : path;
  }
}

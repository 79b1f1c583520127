// What the page tells the user apart from results: a message, work in progress, or a failure.

import { signal } from "@preact/signals";

export interface Job {
  /** A new job cancels a running one of the same kind. */
  kind: string;
  label: string;
  cancel: () => void;
}

export const message = signal<string>("");
/** Whether a part of the page could not be downloaded, or has stopped. */
export const hasFailed = signal<boolean>(false);
export const jobs = signal<Job[]>([]);

export function complain(error: unknown): void {
  message.value = error instanceof Error ? error.message : String(error);
}

export function cancelJob(kind: string): void {
  jobs
    .peek()
    .find((job) => job.kind === kind)
    ?.cancel();
}

export function relabelJob(kind: string, label: string): void {
  jobs.value = jobs.value.map((job) => (job.kind === kind ? { ...job, label } : job));
}

/** Runs long work with a progress line and a Cancel button. Gives nothing if it fails or is cancelled. */
export async function runJob<T>(
  kind: string,
  label: string,
  work: () => Promise<T>,
  stop: () => void,
): Promise<T | undefined> {
  cancelJob(kind);
  let isCancelled = false;
  const remove = (): void => {
    jobs.value = jobs.peek().filter((job) => job.kind !== kind);
  };
  const cancel = (): void => {
    isCancelled = true;
    remove();
    stop();
  };
  [jobs.value, message.value] = [[...jobs.value, { kind, label, cancel }], ""];
  try {
    const result = await work();
    return isCancelled ? undefined : result;
  } catch (error) {
    if (!isCancelled) complain(error);
  } finally {
    if (!isCancelled) remove();
  }
}

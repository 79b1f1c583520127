// A link carries a map and a tick, and nothing else. docs/page.md has the formats.

import { type Content, MOST_BYTES } from "./list";

export interface Shared extends Content {
  tick: string;
}

const DAMAGED =
  "This link is damaged: it may have been cut short. Ask for the link again, and copy all of it.";
/** Room for the tick and the kind, before the map. */
const MOST_HEADER_BYTES = 23;

export async function toHash({ text, isExact, tick }: Shared): Promise<string> {
  const plain = new Blob([`${tick}.${isExact ? "d" : "t"}.`, text]);
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `#v2.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function fromHash(hash: string): Promise<Shared> {
  // Version 2 packs the tick and the kind along with the map, so that gzip's checksum covers all.
  const [, header, base64] = /^#(?:v2\.|v1\.(\d+\.[dt]\.))([\w-]+)$/.exec(hash) ?? [];
  if (!base64) throw new Error("This link is damaged, or was made by a newer version of the page.");
  const plain = header ? header + (await unpack(base64, "deflate-raw")) : await unpack(base64, "gzip");
  const [start, tick, kind] = /^(\d{1,20})\.([dt])\./.exec(plain) ?? [];
  if (!start) throw new Error(DAMAGED);
  return { text: plain.slice(start.length), isExact: kind === "d", tick };
}

async function unpack(base64: string, format: CompressionFormat): Promise<string> {
  let room = MOST_BYTES + MOST_HEADER_BYTES;
  // A short link can unpack to gigabytes, so it is measured on the way.
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      room -= chunk.length;
      if (room < 0) controller.error();
      else controller.enqueue(chunk);
    },
  });
  try {
    const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]).stream();
    return await new Response(packed.pipeThrough(new DecompressionStream(format)).pipeThrough(limit)).text();
  } catch {
    throw new Error(
      room < 0 ? "The map in this link is over 8 MiB, which is too large for the page." : DAMAGED,
    );
  }
}

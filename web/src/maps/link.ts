// A link carries a map and a tick, and nothing else: #v1.TICK.KIND.MAP, where KIND is d for a
// drawing or t for text, and MAP is deflated and then in URL-safe base 64.

import { MOST_BYTES } from "./saved";

export interface Shared {
  text: string;
  isDrawn: boolean;
  tick: string;
}

export async function toHash({ text, isDrawn, tick }: Shared): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v1.${tick}.${isDrawn ? "d" : "t"}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function fromHash(hash: string): Promise<Shared> {
  const [, tick, kind, base64] = /^#v1\.(\d{1,20})\.([dt])\.([\w-]+)$/.exec(hash) ?? [];
  if (!base64) throw new Error("This link is damaged, or was made by a newer version of the page.");
  let size = 0;
  // A short link can unpack to gigabytes, so it is measured on the way.
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      size += chunk.length;
      if (size > MOST_BYTES) controller.error();
      else controller.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
      byte.charCodeAt(0),
    );
    const unpacked = new Blob([bytes])
      .stream()
      .pipeThrough(new DecompressionStream("deflate-raw"))
      .pipeThrough(limit);
    return { text: await new Response(unpacked).text(), isDrawn: kind === "d", tick };
  } catch {
    throw new Error(
      size > MOST_BYTES
        ? "This link unpacks to over 8 MiB, which is too large for the page."
        : "This link is damaged: it may have been cut short.",
    );
  }
}

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { download } from "../files";
import { openMap } from "../maps/list";
import { runJob } from "../notices";
import { engine, status } from "../player";
import { isRevealed } from "../view";
import type { Extension } from "../wasm/minecart_player";

const isLight = signal<boolean>(false);

async function save(extension: Extension, crash: number | null): Promise<void> {
  const subject =
    crash !== null ? `crash ${crash + 1}` : extension === "gif" ? "run" : `tick ${status.value?.tick}`;
  const name = `${openMap.value.name.value.replace(/\.txt$/, "")}, ${subject}.${extension}`;
  const request = { extension, crash, is_light: isLight.value, no_spoilers: !isRevealed.value };
  const kind = JSON.stringify([name, request]);
  const bytes = await runJob(
    kind,
    `Drawing “${name}”`,
    () => engine.picture(kind, request),
    () => engine.cancel(kind),
  );
  if (bytes) download(name, bytes as BlobPart);
}

export function Pictures(): JSX.Element {
  const crash = status.value?.present_crash ?? null;
  return (
    <>
      <h2>Save a picture of what is in view</h2>
      <div class="row">
        <button type="button" onClick={() => save("png", null)}>
          PNG
        </button>
        <button type="button" onClick={() => save("svg", null)}>
          SVG
        </button>
        <button type="button" onClick={() => save("gif", null)}>
          GIF of the run
        </button>
        {status.value?.crashes !== 0 && (
          <button type="button" onClick={() => save("gif", crash ?? 0)}>
            GIF of crash {(crash ?? 0) + 1}
          </button>
        )}
      </div>
      <label class="check">
        <input
          type="checkbox"
          checked={isLight.value}
          onChange={(event) => {
            isLight.value = event.currentTarget.checked;
          }}
        />
        Light colours, for slides and print
      </label>
    </>
  );
}

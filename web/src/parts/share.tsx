import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { toHash } from "../link";
import { saved } from "../saved";
import { complain, info, message, scene, status } from "../session";

/** Browsers refuse an address of 2 MiB. */
const LONGEST_LINK = 1 << 20;

export function Share(): JSX.Element {
  const [link, isWarning] = [useSignal(""), useSignal(false)];
  useSignalEffect(() => {
    if (saved.map.value) [link.value, isWarning.value] = ["", false];
  });
  const share = async (): Promise<void> => {
    const hash = await toHash({ ...saved.map.value, tick: scene.value ? "0" : (status.value?.tick ?? "0") });
    isWarning.value = false;
    if (hash.length > LONGEST_LINK) return complain("This map is too large for a link.");
    link.value = new URL(hash, location.href).href;
    message.value = await navigator.clipboard?.writeText(link.value).then(
      () => "The link is copied.",
      () => "",
    );
  };
  const ask = (): void => {
    if (info.value?.looks_like_input) isWarning.value = true;
    else void share();
  };
  return (
    <>
      <button type="button" onClick={ask}>
        Make a link to this map and tick
      </button>
      {isWarning.value && (
        <div class="card unsure" role="alert">
          <p>
            This looks like a puzzle input, and the link holds all of it. Advent of Code asks that inputs not
            be passed on.
          </p>
          <button type="button" onClick={share}>
            Make it anyway
          </button>
        </div>
      )}
      {link.value && (
        <input
          aria-label="Link"
          readOnly
          value={link.value}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
    </>
  );
}

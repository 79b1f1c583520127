import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { toHash } from "../maps/link";
import { content } from "../maps/list";
import { complain, message } from "../notices";
import { act, info, status } from "../player";
import { tick } from "../view";
import { scrollTo } from "./common";

/** Browsers refuse an address of 2 MiB. */
const LONGEST_LINK = 1 << 20;

export function Share(): JSX.Element {
  const [made, isWarning] = [
    useSignal<{ link: string; tick: string } | undefined>(undefined),
    useSignal(false),
  ];
  useSignalEffect(() => {
    if (content.value) [made.value, isWarning.value] = [undefined, false];
  });
  const now = status.value?.tick ?? tick.value;
  const share = async (): Promise<void> => {
    isWarning.value = false;
    const hash = await toHash({ ...content.value, tick: now });
    if (hash.length > LONGEST_LINK) return complain("This map is too large for a link. Save it as a file.");
    if (status.value?.is_playing) await act("toggle_play");
    made.value = { link: new URL(hash, location.href).href, tick: now };
    try {
      await navigator.clipboard.writeText(made.value.link);
      message.value = "The link is copied.";
    } catch {
      message.value = "Copy the link from its box.";
    }
  };
  const ask = (): void => {
    if (info.value?.looks_like_input) isWarning.value = true;
    else void share();
  };
  return (
    <>
      <button type="button" disabled={!info.value || content.value.text === ""} onClick={ask}>
        Make a link to this map and tick
      </button>
      {isWarning.value && (
        <div class="card unsure" role="alert" ref={scrollTo}>
          <p>
            This looks like a puzzle input, and the link holds all of it. Advent of Code asks you not to share
            your input.
          </p>
          <button type="button" onClick={share}>
            Make it anyway
          </button>
        </div>
      )}
      {made.value && (
        <label key={made.value.link} ref={scrollTo}>
          Link to tick {made.value.tick}
          <input readOnly value={made.value.link} onFocus={(event) => event.currentTarget.select()} />
        </label>
      )}
    </>
  );
}

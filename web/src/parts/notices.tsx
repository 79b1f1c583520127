// The strip at the bottom of the screen. It covers nothing, and never scrolls out of sight.

import type { JSX } from "preact";
import { loadedDebugger } from "../lazy";
import { hasFailed, jobs, message } from "../notices";
import { isEngineReady } from "../player";
import { tab } from "../view";
import { sentence } from "./common";

function Notice(props: { text: string; button: string; onClick: () => void; class?: string }): JSX.Element {
  return (
    <p class={props.class}>
      <span>{props.text}</span>
      <button type="button" onClick={props.onClick}>
        {props.button}
      </button>
    </p>
  );
}

export function Notices(): JSX.Element {
  const isLoading = !isEngineReady.value || (tab.value === "debug" && !loadedDebugger.value);
  // All work is stored, so a reload loses nothing.
  const reload = (): void => location.reload();
  const dismiss = (): void => {
    message.value = "";
  };
  return (
    <div class="notices" role="status">
      {isLoading && !hasFailed.value && (
        <Notice class="late" text="The page is still loading." button="Try again" onClick={reload} />
      )}
      {hasFailed.value && (
        <Notice
          class="bad"
          text="A part of the page could not be loaded, or has stopped. Check your connection, and try again."
          button="Try again"
          onClick={reload}
        />
      )}
      {message.value && <Notice text={sentence(message.value)} button="OK" onClick={dismiss} />}
      {jobs.value.map(({ kind, label, cancel }) => (
        <Notice key={kind} text={`${label}…`} button="Cancel" onClick={cancel} />
      ))}
    </div>
  );
}

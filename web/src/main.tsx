import "./style.css";
import { type JSX, render } from "preact";
import { listen } from "./input";
import { Controls, ZoomButtons } from "./parts/controls";
import { Debug } from "./parts/debug";
import { Draw } from "./parts/draw";
import { sentence } from "./parts/outcome";
import { Solve } from "./parts/solve";
import { Watch } from "./parts/watch";
import { saved, type Tab } from "./saved";
import { actOn, closeScene, complain, job, message, refusal, scene, start } from "./session";

const PARTS: Record<Tab, () => JSX.Element> = { solve: Solve, watch: Watch, draw: Draw, debug: Debug };

async function switchTo(tab: Tab): Promise<void> {
  [saved.tab.value, message.value, refusal.value] = [tab, "", undefined];
  if (tab === "solve" || tab === "draw") await closeScene();
  if (tab === "draw") await actOn("go_to_tick", "0");
}

function Notices(): JSX.Element {
  return (
    <div class="notices" role="status">
      {scene.value && (
        <button type="button" onClick={closeScene}>
          Back to your map
        </button>
      )}
      {message.value && <p>{sentence(message.value)}</p>}
      {job.value && (
        <p>
          <progress aria-label="Working" /> {job.value.label}{" "}
          <button type="button" onClick={job.value.cancel}>
            Cancel
          </button>
        </p>
      )}
    </div>
  );
}

function Page(): JSX.Element {
  const Part = PARTS[saved.tab.value];
  return (
    <>
      <header>
        <h1>minecart</h1>
        <p class="hint">Advent of Code 2018, day 13: solved, shown and debugged</p>
        <nav>
          {(Object.keys(PARTS) as Tab[]).map((tab) => (
            <button
              type="button"
              key={tab}
              aria-current={tab === saved.tab.value}
              onClick={() => switchTo(tab)}
            >
              {tab}
            </button>
          ))}
        </nav>
      </header>
      <main>
        <div class="player">
          <div class="screen">
            <canvas tabIndex={0} aria-label="The map and its carts. Press ? for the keys." />
            <ZoomButtons />
            <Notices />
          </div>
          <Controls />
        </div>
        <section class="stack" aria-label={saved.tab.value}>
          <Part />
        </section>
      </main>
    </>
  );
}

render(<Page />, document.body);
const canvas = document.querySelector("canvas") as HTMLCanvasElement;
start(canvas).then(() => listen(canvas), complain);

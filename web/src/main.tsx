import "./style.css";
import { type JSX, render } from "preact";
import { listenToPage, listenToPointers } from "./input";
import { loadDebugger, loadedDebugger } from "./lazy";
import { switchTo } from "./navigation";
import { Controls, ZoomButtons } from "./parts/controls";
import { Draw } from "./parts/draw";
import { MapList } from "./parts/maps";
import { Notices } from "./parts/notices";
import { Solve } from "./parts/solve";
import { Watch } from "./parts/watch";
import { scene, startEngine } from "./player";
import { restore, start } from "./start";
import { evidence, type Tab, tab } from "./view";

function Debug(): JSX.Element | null {
  const Panel = loadedDebugger.value?.Panel;
  if (!Panel) void loadDebugger();
  return Panel ? <Panel /> : null;
}

const PARTS: Record<Tab, () => JSX.Element | null> = { solve: Solve, watch: Watch, draw: Draw, debug: Debug };

function Page(): JSX.Element {
  const Part = PARTS[tab.value];
  const isWorkspace = tab.value === "debug" && evidence.value === "solver";
  const Workspace = isWorkspace ? loadedDebugger.value?.Workspace : undefined;
  return (
    <main
      class={[tab.value, scene.value && "with-scene", isWorkspace && "with-editor"].filter(Boolean).join(" ")}
    >
      <header>
        <h1>minecart</h1>
        <p class="hint">Advent of Code 2018, day 13</p>
        <nav>
          {(Object.keys(PARTS) as Tab[]).map((name) => (
            <button type="button" key={name} aria-current={name === tab.value} onClick={() => switchTo(name)}>
              {name}
            </button>
          ))}
        </nav>
      </header>
      {Workspace && <Workspace />}
      <div class="player">
        <div class="screen">
          <canvas tabIndex={0} aria-label="The map and its carts. Press ? for the keys." />
          <ZoomButtons />
        </div>
        <Controls />
      </div>
      <section class="stack" aria-label={tab.value} key={tab.value}>
        {tab.value !== "debug" && <MapList />}
        <Part />
      </section>
      <Notices />
    </main>
  );
}

listenToPage();
await restore();
document.body.replaceChildren();
render(<Page />, document.body);
const canvas = document.querySelector("canvas") as HTMLCanvasElement;
startEngine(canvas);
listenToPointers(canvas);
await start();

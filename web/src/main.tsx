import "./style.css";
import { type JSX, render } from "preact";
import { listenToPage, listenToPointers } from "./input";
import { switchTo } from "./navigation";
import { Controls, ZoomButtons } from "./parts/controls";
import { Debug } from "./parts/debug";
import { Draw } from "./parts/draw";
import { MapList } from "./parts/maps";
import { Notices } from "./parts/notices";
import { Solve } from "./parts/solve";
import { Watch } from "./parts/watch";
import { closeScene, scene, startEngine } from "./player";
import { restore, start } from "./start";
import { type Tab, tab } from "./view";

const PARTS: Record<Tab, () => JSX.Element> = { solve: Solve, watch: Watch, draw: Draw, debug: Debug };

function Page(): JSX.Element {
  const Part = PARTS[tab.value];
  return (
    <main class={scene.value ? `${tab.value} with-scene` : tab.value}>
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
      <div class="player">
        <div class="screen">
          <canvas tabIndex={0} aria-label="The map and its carts. Press ? for the keys." />
          <ZoomButtons />
        </div>
        {scene.value && (
          <button type="button" onClick={closeScene}>
            Close this scene
          </button>
        )}
        <Controls />
      </div>
      <section class="stack" aria-label={tab.value} key={tab.value}>
        <MapList />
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

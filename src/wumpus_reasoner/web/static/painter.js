// Painting a world, or only the percepts of a homework position.

import { byId, fill, html } from "./dom.js";
import { icon } from "./icons.js";
import { UNPLAYED } from "./session.js";
import { capital } from "./words.js";

const LISTS = { pit: "pits", wumpus: "wumpuses", gold: "gold" };
const PERCEPTS = ["breeze", "stench", "glitter"];
const MODES = {
  world: {
    brushes: [...Object.keys(LISTS), "start", "erase"],
    help: "Click or drag over cells; click again to remove. The browser's Back button undoes.",
  },
  percepts: {
    brushes: ["visited", ...PERCEPTS, "erase"],
    help: "Mark each cell that was visited, with what was sensed there. A percept that is not marked was absent.",
  },
};

export class Painter {
  #session;
  #brushes = { world: "pit", percepts: "breeze" };
  #adding = true;
  #lastGame = { world: null };

  constructor(session) {
    this.#session = session;
    byId("paint-world").addEventListener("click", () => this.#begin("world"));
    byId("paint-percepts").addEventListener("click", () => this.#begin("percepts"));
    session.watch(() => this.#show());
  }

  /** The first cell of a stroke decides whether the stroke adds or removes. */
  paint(id, first = true) {
    const brushes = { ...this.#brushes };
    this.#session.change((state, view) => {
      const mode = modeOf(state);
      if (!mode) return null;
      const [has, painted] =
        mode === "world" ? [worldHas, paintedWorld] : [perceptsHave, paintedPercepts];
      const before = mode === "world" ? view.truth.world : state.percepts;
      if (first) this.#adding = !has(before, id, brushes[mode]);
      let after = painted(before, id, brushes[mode], this.#adding);
      // There is always one stalker, so its brush moves it, and nothing rubs it out.
      if (view.stalker)
        after = { ...after, wumpuses: brushes.world === "wumpus" ? [id] : before.wumpuses };
      return JSON.stringify(after) !== JSON.stringify(before) && { ...UNPLAYED, [mode]: after };
    });
  }

  stop() {
    this.#session.change((state) => state.painting && { painting: false });
  }

  #begin(mode) {
    this.#session.change((state, view) => {
      if (modeOf(state) === mode) return { painting: false };
      if (Boolean(state.percepts) === (mode === "percepts")) return { painting: true };
      if (mode === "world") return { ...this.#lastGame, percepts: null, painting: true };
      this.#lastGame = { world: state.world, cave: state.cave };
      const percepts = Object.entries(view.cells)
        .filter(([, { marks }]) => marks.includes("visited"))
        .map(([cell, { marks }]) => ({
          cell,
          sensed: PERCEPTS.filter((name) => marks.includes(name)),
        }));
      return { ...UNPLAYED, world: null, percepts, cave: view.cave, painting: true };
    });
  }

  #clear() {
    this.#session.change((state, view) => {
      const bare = { pits: [], gold: [], ...(!view.stalker && { wumpuses: [] }) };
      return {
        ...UNPLAYED,
        ...(state.percepts ? { percepts: [] } : { world: { ...view.truth.world, ...bare } }),
      };
    });
  }

  #show() {
    const mode = modeOf(this.#session.state);
    for (const name of Object.keys(MODES))
      byId(`paint-${name}`).setAttribute("aria-pressed", name === mode);
    const brush = (name) => {
      const click = () => {
        this.#brushes[mode] = name;
        this.#show();
      };
      return html(
        "button",
        {
          type: "button",
          "data-key": name,
          "aria-pressed": String(name === this.#brushes[mode]),
          click,
        },
        icon(name),
        capital(name),
      );
    };
    const button = (name, click) =>
      html("button", { type: "button", "data-key": name, click }, name);
    fill(
      byId("palette"),
      mode && [
        html(
          "div",
          { class: "brushes", role: "group", "aria-label": "Brush" },
          MODES[mode].brushes.map(brush),
        ),
        html("p", { class: "note" }, MODES[mode].help),
        html(
          "div",
          { class: "cluster" },
          button("Clear all", () => this.#clear()),
        ),
      ],
    );
  }
}

function modeOf({ painting, percepts }) {
  return painting && (percepts ? "percepts" : "world");
}

function worldHas(world, id, brush) {
  return brush in LISTS && world[LISTS[brush]].includes(id);
}

function paintedWorld(world, id, brush, adding) {
  if (brush === "start") return { ...world, start: id };
  const painted = { ...world };
  for (const list of brush === "erase" ? Object.values(LISTS) : [LISTS[brush]]) {
    painted[list] = including(world[list], id, adding && brush !== "erase");
  }
  return painted;
}

function perceptsHave(percepts, id, brush) {
  const { sensed } = percepts.find(({ cell }) => cell === id) ?? {};
  return brush === "visited" ? sensed?.length === 0 : Boolean(sensed?.includes(brush));
}

function paintedPercepts(percepts, id, brush, adding) {
  if (brush === "erase" || (brush === "visited" && !adding))
    return percepts.filter(({ cell }) => cell !== id);
  const old = percepts.find(({ cell }) => cell === id);
  const fresh = {
    cell: id,
    sensed: brush === "visited" ? [] : including(old?.sensed ?? [], brush, adding),
  };
  if (old) return percepts.map((seen) => (seen === old ? fresh : seen));
  return adding ? [...percepts, fresh] : percepts;
}

function including(items, item, wanted) {
  if (items.includes(item) === wanted) return items;
  return wanted ? [...items, item] : items.filter((other) => other !== item);
}

// The first panel: the agent's plan if it was asked for, and otherwise the cells within reach.

import { html } from "./dom.js";
import { icon } from "./icons.js";
import { drawAdvice, drawChance } from "./plan.js";
import { OUTCOMES, signed } from "./words.js";

const MOST_ROWS = 10;
const COLUMNS = { pit: "Pit", wumpus: "Wumpus", gold: "Gold", risk: "Risk" };

/** Offers: review() and another(), for a game that is over. */
export function drawOutlook(view, stage, offers) {
  if (view.game?.outcome) return drawEnding(view.game, offers);
  if (view.advice) return drawAdvice(view.advice, stage);
  const lead = view.game
    ? "Walk with the arrow keys or the buttons. Click any cell to see why it is safe, or how its chances are worked out."
    : "Click any cell to see why it is safe, or how its chances are worked out. Paint percepts under Cave.";
  return [html("p", { class: "quiet" }, lead), drawFrontier(view, stage)];
}

function drawEnding(game, offers) {
  return [
    html(
      "div",
      { class: "choice" },
      html("h2", {}, OUTCOMES[game.outcome] ?? game.outcome),
      html(
        "p",
        {},
        `The score is ${signed(game.score)}. Go back on the timeline to play on from any step.`,
      ),
    ),
    html(
      "div",
      { class: "cluster" },
      html(
        "button",
        { type: "button", class: "primary", click: offers.review },
        "Review this game",
      ),
      html("button", { type: "button", click: offers.another }, icon("dice"), "Another cave"),
    ),
  ];
}

function drawFrontier({ board, cells }, stage) {
  const visited = (id) => cells[id]?.marks.includes("visited");
  const reached = new Set(
    board.cells.filter((cell) => visited(cell.id)).flatMap((cell) => cell.links),
  );
  const frontier = board.cells
    .filter(({ id }) => reached.has(id) && !visited(id) && cells[id]?.chances)
    .sort((a, b) => cells[a.id].chances.risk.value - cells[b.id].chances.risk.value);
  if (!frontier.length) return null;
  const rows = frontier.slice(0, MOST_ROWS).map(({ id, label }) => {
    const { marks, chances } = cells[id];
    const why = html(
      "button",
      {
        type: "button",
        class: "link",
        "data-key": id,
        "aria-label": `Why ${label}?`,
        click: () => stage.pick(id),
      },
      label,
    );
    const figure = (name) =>
      name === "risk" && marks.includes("safe")
        ? html("span", { class: "chip good" }, "safe")
        : drawChance(chances[name]);
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, why),
      Object.keys(COLUMNS).map((name) => html("td", { class: "numeric" }, figure(name))),
    );
  });
  const headings = Object.values(COLUMNS).map((name) =>
    html("th", { scope: "col", class: "numeric" }, name),
  );
  return html(
    "div",
    { class: "frontier" },
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "In reach"), headings)),
      html("tbody", {}, rows),
    ),
    frontier.length > MOST_ROWS &&
      html("p", { class: "note" }, `These are the ${MOST_ROWS} safest of ${frontier.length}.`),
  );
}

// The strip of figures: score, arrows, gold, and what the player senses.

import { classes, fill, html } from "./dom.js";
import { hasIcon, icon, pictureFor } from "./icons.js";
import { outcomeOf, signed, thingsOf, wordFor } from "./words.js";

export function showStatus(parent, { game, cells, rooms }) {
  if (!game) {
    const visited = Object.values(cells).filter(({ marks }) => marks.includes("visited"));
    fill(
      parent,
      figure("visited", "Cells visited", String(visited.length)),
      figure("mode", "Position", "Percepts only"),
    );
    return;
  }
  fill(
    parent,
    figure("score", "Score", signed(game.score)),
    figure("arrows", "Arrows", icon("arrow"), String(game.arrows ?? "∞")),
    thingsOf(rooms).includes("gold") && figure("gold", "Gold", icon("gold"), String(game.gold)),
    game.outcome
      ? figure("outcome", "Game over", outcome(game, rooms))
      : figure("senses", "Senses", senses(game, rooms)),
  );
}

function figure(id, name, ...value) {
  return html("div", {}, html("dt", {}, name), html("dd", { id }, value));
}

function outcome(game, rooms) {
  const kind = classes("chip", game.outcome === "won" ? "good" : game.outcome !== "left" && "bad");
  return html("span", { class: kind }, outcomeOf({ game, rooms }));
}

function senses({ percept, cell }, rooms) {
  if (!percept.length) return html("span", { class: "quiet" }, "nothing");
  return percept.map((name) =>
    html(
      "span",
      { class: "chip" },
      icon(hasIcon(name) ? pictureFor(name, rooms) : "pit"),
      wordFor(name, rooms, cell),
    ),
  );
}

// What only a cave of rooms has over it: cops on its tunnels, and an arrow's flight.

import { classes, svg } from "./dom.js";
import { placed, towards } from "./geometry.js";
import { stamp } from "./icons.js";

/** Those that are really there once revealed, and otherwise those that the sirens suggest. */
export function drawRoadblocks({ places }, { rooms, cops, layer }) {
  const suspected = layer === "none" ? [] : (rooms?.roadblocks ?? []);
  const blocks = cops?.map((ends) => ({ ends, proved: true })) ?? suspected;
  return blocks.map(({ ends, proved, chance }) => {
    const [one, other] = ends.map((id) => places.get(id));
    if (!one || !other) return null;
    const figure = !proved && (chance?.percent ?? "?");
    return svg(
      "g",
      {
        class: classes("roadblock", proved && "proved"),
        transform: placed({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 }),
      },
      svg("circle", { r: 27 }),
      stamp("cops", 0, figure ? -9 : 0, figure ? 27 : 38),
      figure && svg("text", { y: 12 }, figure),
    );
  });
}

export function drawFlight({ places }, { route = [], flight = [] }) {
  const points = [route.at(-1), ...flight].map((id) => places.get(id)).filter(Boolean);
  return points.slice(1).map((to, index) => {
    const from = points[index];
    const [start, end] = [towards(from, to, 50), towards(to, from, 66)];
    const tip = { ...towards(to, from, 48), angle: start.angle };
    return svg(
      "g",
      { class: "flight", "data-flight": to.cell.id },
      svg("path", { class: "line", d: `M${start.x} ${start.y}L${end.x} ${end.y}` }),
      svg("circle", { class: "line", cx: to.x, cy: to.y, r: 53 }),
      svg("path", { d: "M0 0l-26 -15v30z", transform: placed(tip) }),
    );
  });
}

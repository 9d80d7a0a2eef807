// What one cell looks like. `look` decides, as plain data, and `drawTile` draws that.

import { svg } from "./dom.js";
import { outline } from "./geometry.js";
import { pictureFor, stamp } from "./icons.js";
import { KILLERS, shortFraction } from "./words.js";

const THINGS = ["pit", "wumpus", "dead wumpus", "bats", "gold"];
// Each percept has a corner of its own, clear of the player and of the ways out.
const CORNERS = { breeze: [-29, -30], stench: [30, -30], glitter: [-29, 29] };
const PERCEPTS = [...Object.keys(CORNERS), "flutter", "sirens"];

// The upper ends of the colour bands. Most chances are small, so the bands are finer there.
export const HEAT_BANDS = [0, 0.03, 0.08, 0.15, 0.25, 0.35, 0.5, 0.65, 0.8, 1];

/** How much fits in a cell of so many pixels. */
export function detailFor(pixels) {
  if (pixels >= 112) return "full";
  if (pixels >= 54) return "medium";
  return pixels >= 27 ? "small" : "tiny";
}

export function isRoomy(detail) {
  return detail === "full" || detail === "medium";
}

export function look(id, scene, detail) {
  const { layer, game, hidden, rooms } = scene;
  const { marks = [], visits = 0, chances = null } = scene.cells[id] ?? {};
  const has = (mark) => marks.includes(mark);
  const actual = hidden?.[id] ?? [];
  const reasoning = layer !== "none";
  const visited = has("visited");
  const known = THINGS.filter((thing) => has(thing) && (reasoning || visited));
  const deadly = known.includes("pit") || known.includes("wumpus");
  const safe = reasoning && has("safe") && !visited;

  // A wumpus that wakes or stalks can make a visited cell risky again.
  const riskyAgain = layer !== "gold" && chances?.[layer]?.value > 0 && !(rooms ? known.length : deadly);

  let ground = visited ? "floor" : "fog";
  let chance = null;
  if (deadly && (!visited || rooms || known.includes("wumpus"))) ground = "deadly";
  else if (safe && layer !== "gold") ground = "safe";
  else if (reasoning && chances && (!visited || riskyAgain)) {
    chance = chances[layer];
    ground = `heat-${HEAT_BANDS.findIndex((top) => chance.value <= top)}`;
  } else if (hidden && !reasoning && !visited) ground = "rock";

  const weighed = detail === "full" && reasoning && chances && !visited && !visits;
  const killer = game?.cell === id && KILLERS[game.outcome];
  // A room has no space for a figure that its picture makes needless.
  if (rooms && (killer || (known.length && chance?.value === 1))) chance = null;
  const things = THINGS.filter((thing) => [...known, ...actual, killer].includes(thing));
  const sensed = visited ? marks : reasoning ? [] : actual;
  return {
    ground,
    safe,
    rooms: rooms && { words: rooms.words, counts: rooms.counts[id] ?? {}, stale: has("stale") },
    unsure: has("unsure") && !scene.wholeCave,
    things: things.map((thing) => pictureFor(thing, rooms)),
    percepts: PERCEPTS.filter(
      (percept) => sensed.includes(percept) && !(percept === "glitter" && things.includes("gold")),
    ),
    // Figures that do not fit are left out, or a change in them would draw the cell again.
    percent: detail !== "tiny" && chance?.percent,
    fraction: isRoomy(detail) && !visited && chance && shortFraction(chance),
    odds: weighed && !rooms && ["pit", "wumpus", "gold"].map((thing) => [thing, chances[thing].percent]),
    visits: game && !rooms && isRoomy(detail) ? visits : 0,
    start: game?.start === id,
    occupied: game?.cell === id && !killer,
  };
}

export function drawTile(tile, detail, round) {
  const edge = outline(round);
  return [
    svg("path", { class: "ground", d: edge }),
    tile.ground === "deadly" && svg("path", { class: "hatching", d: edge }),
    svg(
      "g",
      round ? { transform: "scale(.8)" } : {},
      isRoomy(detail) ? inFull(tile) : inBrief(tile),
    ),
  ].filter(Boolean);
}

function text(kind, x, y, words) {
  return svg("text", { class: kind, x, y }, words);
}

function row(names, y, size, room = 88) {
  const each = Math.min(size, room / names.length);
  return names.map((name, index) => stamp(name, (index - (names.length - 1) / 2) * each, y, each));
}

/** A room has no corners, so its warnings stand in a row, below the player if it is there. */
function drawWarnings({ percepts, rooms, occupied, things, percent }) {
  const aside = occupied || things.length > 0 || percent;
  const size = Math.min(aside ? 32 : 50, (aside ? 84 : 104) / percepts.length);
  return percepts.map((name, index) => {
    const [x, y] = [(index - (percepts.length - 1) / 2) * size, aside ? 39 : 4];
    const count = rooms.counts[name];
    return svg(
      "g",
      { class: name === "stench" && rooms.stale && "stale" },
      stamp(pictureFor(name, rooms), x, y, size),
      count && text("times", x + size * 0.42, y + size * (aside ? -0.3 : 0.5), String(count)),
    );
  });
}

function inFull(tile) {
  const { things, percepts, percent, fraction, odds, occupied } = tile;
  const middle = odds ? -10 : percepts.length && !tile.rooms ? 8 : 0;
  const crowded = things.length > 0 || occupied;
  const parts = tile.rooms
    ? drawWarnings(tile)
    : percepts.map((percept) => stamp(percept, ...CORNERS[percept], 28));
  if (occupied) parts.push(svg("g", { transform: `translate(${tile.rooms ? "-42 0" : "-27 27"})` }, row(things, 0, 30, 40)));
  else parts.push(row(things, percent && !tile.rooms ? middle + 6 : middle, tile.rooms ? 62 : percent ? 44 : 54));

  if (percent && crowded) parts.push(text("aside", 0, tile.rooms ? 40 : -35, percent));
  else if (percent) {
    parts.push(text(odds ? "chance" : "chance larger", 0, fraction ? middle - 7 : middle, percent));
    if (fraction)
      parts.push(text(odds ? "fraction" : "fraction larger", 0, odds ? 3 : tile.rooms ? 23 : 20, fraction));
  }
  if (tile.safe && (percent || crowded)) parts.push(stamp("safe", -34, -34, 18));
  else if (tile.safe)
    parts.push(stamp("safe", 0, middle - 7, 34), text("word", 0, middle + 16, "safe"));

  if (odds) parts.push(odds.map(drawOdds));
  if (tile.start && !things.length && !percepts.includes("glitter") && !(tile.rooms && percepts.length))
    parts.push(svg("g", { class: "faint" }, stamp("start", tile.rooms ? 0 : -34, tile.rooms ? 42 : 33, 17)));
  if (tile.visits) {
    const count = [stamp("visited", 22, 35, 13), text("visits", 36, 35.5, String(tile.visits))];
    parts.push(svg("g", { class: "faint" }, count));
  }
  return parts;
}

function drawOdds([thing, percent], index) {
  const x = (index - 1) * 29;
  const parts = [stamp(thing, x, 26, 12), text("odds", x, 38.5, percent)];
  return svg("g", percent === "0%" ? { class: "faint" } : {}, parts);
}

function inBrief({ things, percepts, percent, safe, start, rooms }) {
  if (things.length) return row(things, 0, 80, 94);
  if (percepts.length) return row(percepts.map((name) => pictureFor(name, rooms)), 0, 68, 94);
  if (percent) return text("chance brief", 0, 0, rooms ? percent : percent.replace("%", ""));
  if (safe) return stamp("safe", 0, 0, 62);
  return start && svg("g", { class: "faint" }, stamp("start", 0, 0, 60));
}

// Figures and states, put into words.

const LONGEST_FRACTION = 21;

const OUTCOMES = {
  won: "Won",
  left: "Left the cave",
  fell: "Fell into a pit",
  eaten: "Eaten by the wumpus",
  arrested: "Arrested",
  shot: "Shot by your own arrow",
  missed: "Charged the wrong place",
  "out of arrows": "Out of arrows",
  "timed out": "Out of time",
};

export const KILLERS = { fell: "pit", eaten: "wumpus" };

const SIGNS = { pit: "breeze", wumpus: "stench", bats: "flutter", gold: "glitter", cops: "sirens" };

/** The things that the cave may have. */
export function thingsOf(rooms) {
  return rooms?.things ?? ["pit", "wumpus", "gold"];
}

export function warningsOf(rooms) {
  return thingsOf(rooms).map((thing) => SIGNS[thing]);
}

/** The rules' own word, such as "draft" for a breeze, with its count in a room if above one. */
export function wordFor(name, rooms, id) {
  const count = rooms?.counts[id]?.[name];
  return (rooms?.words[name] ?? spaced(name)) + (count ? ` ×${count}` : "");
}

export function outcomeOf({ game, rooms }) {
  const resigned = game.outcome === "left" && rooms && !rooms.things.includes("gold");
  return resigned ? "Resigned" : (OUTCOMES[game.outcome] ?? game.outcome);
}

export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function spaced(name) {
  return name.toLowerCase().replaceAll("_", " ");
}

export function signed(number, digits = 0) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return number.toLocaleString("en", options).replace("-", "−");
}

/** The fraction and its percentage, or a marked decimal if the fraction is too long to read. */
export function chanceInWords({ text, value, percent, estimate }) {
  if (estimate || !text.includes("/")) return percent;
  return text.length <= LONGEST_FRACTION ? `${text} (${percent})` : `about ${value.toPrecision(4)}`;
}

/** The fraction, if it fits in a cell or a column. */
export function shortFraction({ text, estimate }) {
  return !estimate && text.includes("/") && text.length <= 9 ? text : null;
}

export function labelOf(board, id) {
  return board.cells.find((cell) => cell.id === id)?.label ?? id;
}

export function describeCell(scene, id) {
  const { marks = [], visits = 0, chances = null } = scene.cells[id] ?? {};
  const { rooms } = scene;
  const reasoning = scene.layer !== "none";
  const named = (names) =>
    marks.filter((mark) => names.includes(mark)).map((mark) => wordFor(mark, rooms, id));
  const figures = [...thingsOf(rooms), "risk"];
  const open = !marks.includes("visited") || (rooms && !marks.includes("safe"));
  const proved = reasoning ? named(["safe", "pit", "wumpus", "dead wumpus", "bats", "gold"]) : [];
  const actual = scene.hidden?.[id] ?? [];
  const parts = [
    marks.includes("visited") && (visits > 1 ? `visited ${visits} times` : "visited"),
    ...named(Object.values(SIGNS)),
    marks.includes("stale") && "the wumpus has woken since",
    marks.includes("unsure") && "may be outside the cave",
    proved.length && `proved ${proved.join(", ")}`,
    ...Object.entries((reasoning && open && chances) || {})
      .filter(([name]) => figures.includes(name))
      .map(([name, chance]) => `${wordFor(name, rooms)} ${chanceInWords(chance)}`),
    actual.length && `in truth: ${actual.map((name) => wordFor(name, rooms)).join(", ")}`,
  ].filter(Boolean);
  return `${labelOf(scene.board, id)}: ${parts.join(" · ") || "not explored"}`;
}

export function describeGame({ game, board, rooms }) {
  const place = `${labelOf(board, game.cell)}${game.heading ? `, facing ${game.heading}` : ""}`;
  const news = game.outcome
    ? outcomeOf({ game, rooms })
    : capital(game.percept.map((name) => wordFor(name, rooms, game.cell)).join(", ") || "nothing sensed");
  return `Step ${game.step}, at ${place}. ${[...(rooms?.events ?? []), news].join(" ")}. Score ${game.score}.`;
}

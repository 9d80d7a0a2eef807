// Figures and states, put into words.

const LONGEST_FRACTION = 21;

export const OUTCOMES = {
  won: "Won",
  left: "Left the cave",
  fell: "Fell into a pit",
  eaten: "Eaten by the wumpus",
  "timed out": "Out of time",
};

export const KILLERS = { fell: "pit", eaten: "wumpus" };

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
export function chanceInWords({ text, value, percent }) {
  if (!text.includes("/")) return percent;
  return text.length <= LONGEST_FRACTION ? `${text} (${percent})` : `about ${value.toPrecision(4)}`;
}

/** The fraction, if it fits in a cell or a column. */
export function shortFraction({ text }) {
  return text.includes("/") && text.length <= 9 ? text : null;
}

export function labelOf(board, id) {
  return board.cells.find((cell) => cell.id === id)?.label ?? id;
}

export function describeCell(scene, id) {
  const { marks = [], visits = 0, chances = null } = scene.cells[id] ?? {};
  const reasoning = scene.layer !== "none";
  const named = (names) => marks.filter((mark) => names.includes(mark));
  const proved = reasoning ? named(["safe", "pit", "wumpus", "dead wumpus", "gold"]) : [];
  const actual = scene.hidden?.[id] ?? [];
  const parts = [
    marks.includes("visited") && (visits > 1 ? `visited ${visits} times` : "visited"),
    ...named(["breeze", "stench", "glitter"]),
    marks.includes("unsure") && "may be outside the cave",
    proved.length && `proved ${proved.join(", ")}`,
    ...Object.entries((reasoning && !marks.includes("visited") && chances) || {}).map(
      ([name, chance]) => `${name} ${chanceInWords(chance)}`,
    ),
    actual.length && `in truth: ${actual.join(", ")}`,
  ].filter(Boolean);
  return `${labelOf(scene.board, id)}: ${parts.join(" · ") || "not explored"}`;
}

export function describeGame({ game, board }) {
  const place = `${labelOf(board, game.cell)}${game.heading ? `, facing ${game.heading}` : ""}`;
  const news = game.outcome
    ? (OUTCOMES[game.outcome] ?? game.outcome)
    : capital(game.percept.map(spaced).join(", ") || "nothing sensed");
  return `Step ${game.step}, at ${place}. ${news}. Score ${game.score}.`;
}

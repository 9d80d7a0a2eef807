// Requests to the server, which does all of the reasoning.

/** Something to tell the user, as opposed to a bug. It has the keys of the API's `Problem`. */
export class Refusal extends Error {
  constructor(problem) {
    super(problem.message);
    Object.assign(this, problem);
  }
}

export async function call(route, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, answer;
  try {
    response = await fetch(`api/${route}`, body ? post : {});
    answer = await response.json();
  } catch {
    throw new Refusal({ message: "The server did not answer. Is “wumpus serve” still running?" });
  }
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/** A line of questions in which only the newest matters: an overtaken one resolves to null. */
export class Channel {
  #newest = null;

  async call(route, body) {
    const ticket = (this.#newest = Symbol(route));
    try {
      const answer = await call(route, body);
      return ticket === this.#newest ? answer : null;
    } catch (error) {
      if (ticket === this.#newest) throw error;
      return null;
    }
  }

  drop() {
    this.#newest = null;
  }
}

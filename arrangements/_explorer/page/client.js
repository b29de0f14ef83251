// Requests for scenes. One is in flight, the newest wish waits behind it, and older ones are dropped.

export class Client {
  /** `deliver(reply, wish)` gets a scene or a { problem }, and never one older than the last. */
  constructor(deliver) {
    this.deliver = deliver;
    this.latest = 0; // the number of the last request sent
    this.isBusy = false;
    this.waiting = null;
  }

  /** A wish is { link, isDraft }. */
  ask(wish) {
    if (this.isBusy) this.waiting = wish;
    else this.askNow(wish);
  }

  /** Without waiting for the request in flight, whose reply then counts for nothing. */
  async askNow(wish) {
    const number = ++this.latest;
    [this.isBusy, this.waiting] = [true, null];
    const reply = await fetched(wish);
    if (number !== this.latest) return;
    this.isBusy = false;
    if (this.waiting) this.askNow(this.waiting); // first, so that the engine works while the page draws
    this.deliver(reply, wish);
  }
}

async function fetched({ link, isDraft }) {
  try {
    const response = await fetch(isDraft ? "scene?draft" : "scene", {
      method: "POST",
      body: `${link}`,
    });
    return response.ok
      ? await response.json()
      : { problem: await response.text(), isFault: response.status >= 500 };
  } catch {
    return {
      problem: "the explorer does not answer. Start “arrangements explore” again",
      isFault: true,
    };
  }
}

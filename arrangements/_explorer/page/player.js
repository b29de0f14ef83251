// Play and pause, for a view whose link counts steps.

export class Player {
  /** It raises `key` by one, each `pause(step)` milliseconds after the last step was drawn. */
  constructor(app, key, pause) {
    Object.assign(this, { app, key, pause, isPlaying: false });
  }

  get step() {
    return Number(this.app.link.get(this.key));
  }

  toggle() {
    if (this.isPlaying) return this.stop();
    this.setPlaying(true);
    this.app.change({ [this.key]: this.step >= this.last ? 0 : this.step + 1 });
  }

  stop() {
    clearTimeout(this.timer);
    this.setPlaying(false);
  }

  /** To be called with each drawing. */
  drawn(last) {
    this.last = last;
    clearTimeout(this.timer);
    if (this.step >= last) this.stop();
    if (this.isPlaying) this.timer = setTimeout(() => this.advance(), this.pause(this.step));
  }

  advance() {
    this.app.change({ [this.key]: Math.min(this.step + 1, this.last) });
  }

  setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    this.app.controls.action("play").textContent = isPlaying ? "Pause" : "Play";
  }
}

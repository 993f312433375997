import type { LineVoiced } from "../wire.ts";

/** Resolves when the line has left the speakers, or has been silenced by the signal. */
export type Play = (line: LineVoiced, silence: AbortSignal) => Promise<void>;

export interface LineListener {
  /** The line that is sounding now, or null in a silence. */
  sounding(line: LineVoiced | null): void;
  played(line: LineVoiced): void;
}

/** Plays lines one after another. Captions come from here, so they cannot run ahead of the voice. */
export class LineQueue {
  readonly #play: Play;
  readonly #listener: LineListener;
  #lines: LineVoiced[] = [];
  #playing: AbortController | null = null;
  #held = false;

  constructor(play: Play, listener: LineListener) {
    this.#play = play;
    this.#listener = listener;
  }

  add(line: LineVoiced): void {
    this.#lines.push(line);
    void this.#playAll();
  }

  /** Falls silent at once. The line that was cut off stays at the front. */
  hold(): void {
    this.#held = true;
    this.#playing?.abort();
    this.#playing = null;
    this.#listener.sounding(null);
  }

  release(): void {
    this.#held = false;
    void this.#playAll();
  }

  drop(): void {
    this.hold();
    this.#lines = [];
    this.release();
  }

  async #playAll(): Promise<void> {
    if (this.#held || this.#playing) return;
    this.#playing = new AbortController();
    const { signal } = this.#playing;
    for (let line = this.#lines[0]; line; line = this.#lines[0]) {
      this.#listener.sounding(line);
      await this.#play(line, signal);
      if (signal.aborted) return;
      this.#lines.shift();
      this.#listener.played(line);
    }
    this.#playing = null;
    this.#listener.sounding(null);
  }
}

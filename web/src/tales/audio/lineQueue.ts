import type { LineVoiced } from "../../shared/wire.ts";

/** Resolves when the line has left the speakers. */
export type Play = (line: LineVoiced) => Promise<void>;

export interface LineListener {
  /** The line that is sounding now, or null when the last has ended. */
  sounding(line: LineVoiced | null): void;
  played(line: LineVoiced): void;
}

/** Plays lines one after another. Captions come from here, so they cannot run ahead of the voice. */
export class LineQueue {
  readonly #play: Play;
  readonly #listener: LineListener;
  readonly #lines: LineVoiced[] = [];

  constructor(play: Play, listener: LineListener) {
    this.#play = play;
    this.#listener = listener;
  }

  add(line: LineVoiced): void {
    if (this.#lines.push(line) === 1) void this.#playAll();
  }

  async #playAll(): Promise<void> {
    for (let line = this.#lines[0]; line; line = this.#lines[0]) {
      this.#listener.sounding(line);
      await this.#play(line);
      this.#lines.shift();
      this.#listener.played(line);
    }
    this.#listener.sounding(null);
  }
}

import { request, within } from "../../shared/requests.ts";

const LEVELS = { full: 0.4, ducked: 0.13, silent: 0 };
export type MusicLevel = keyof typeof LEVELS;

/** Time constants. It rises slowly, so that it does not swell between two sentences. */
const FALL_S = 0.06;
const RISE_S = 1.2;
const CROSS_FADE_S = 0.7;
const DEADLINE_MS = 30_000;

/** Loops one piece at a time. */
export class Music {
  readonly #context: AudioContext;
  readonly #level: GainNode;
  #playing?: { source: AudioBufferSourceNode; fade: GainNode };
  #wanted = "";

  constructor(context: AudioContext, output: AudioNode) {
    this.#context = context;
    this.#level = new GainNode(context, { gain: 0 });
    this.#level.connect(output);
  }

  setLevel(level: MusicLevel): void {
    this.#level.gain.setTargetAtTime(LEVELS[level], this.#context.currentTime, level === "full" ? RISE_S : FALL_S);
  }

  /** If the piece cannot be had, the last one plays on. */
  async play(url: string): Promise<void> {
    this.#wanted = url;
    const buffer = await request(url, "GET", undefined, within(DEADLINE_MS))
      .then(async (response) => this.#context.decodeAudioData(await response.arrayBuffer()))
      .catch(() => null);
    if (!buffer || url !== this.#wanted || this.#context.state === "closed") return;
    const nowS = this.#context.currentTime;
    this.#playing?.fade.gain.setTargetAtTime(0, nowS, CROSS_FADE_S);
    this.#playing?.source.stop(nowS + 5 * CROSS_FADE_S);
    const source = new AudioBufferSourceNode(this.#context, { buffer, loop: true });
    const fade = new GainNode(this.#context, { gain: 0 });
    fade.gain.setTargetAtTime(1, nowS, CROSS_FADE_S);
    source.connect(fade).connect(this.#level);
    source.start();
    this.#playing = { source, fade };
  }
}

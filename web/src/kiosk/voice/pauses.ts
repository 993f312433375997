/** Telling from loudness alone when someone has finished speaking. The server decides whether it was speech. */

/** Long enough for someone who stops to look at the menu. */
export const PAUSE_MS = 2500;
export const WAIT_TO_BEGIN_MS = 12_000;
export const LONGEST_MS = 55_000;
/** Less than the shortest word, and more than a knock. */
const LEAST_SPEECH_MS = 150;
const QUIETEST_SPEECH = 0.004;
const TIMES_THE_ROOM = 2.5;
/** Other people's voices are much fainter than that of the person at the microphone. */
const SHARE_OF_VOICE = 0.15;
const ROOM_QUANTILE = 0.15;

export class PauseFinder {
  readonly #frames: { atMs: number; lastedMs: number; loudness: number }[] = [];

  /** Takes the root mean square of the sound at this time since the start. */
  finished(atMs: number, loudness: number): boolean {
    this.#frames.push({ atMs, lastedMs: atMs - (this.#frames.at(-1)?.atMs ?? 0), loudness });
    const spokeUntilMs = this.#spokeUntilMs();
    if (spokeUntilMs === undefined) return atMs >= WAIT_TO_BEGIN_MS;
    return atMs - spokeUntilMs >= PAUSE_MS || atMs >= LONGEST_MS;
  }

  /** All is judged afresh, since the room is not known until someone who spoke from the start has paused. */
  #spokeUntilMs(): number | undefined {
    const sorted = this.#frames.map(({ loudness }) => loudness).sort((a, b) => a - b);
    const room = sorted[Math.floor(sorted.length * ROOM_QUANTILE)] ?? 0;
    // The very loudest frames may be a dropped tray.
    const voice = sorted.at(-5) ?? 0;
    const least = Math.max(QUIETEST_SPEECH, TIMES_THE_ROOM * room, SHARE_OF_VOICE * voice);
    let runMs = 0;
    let untilMs: number | undefined;
    for (const { atMs, lastedMs, loudness } of this.#frames) {
      runMs = loudness >= least ? runMs + lastedMs : 0;
      if (runMs >= LEAST_SPEECH_MS) untilMs = atMs;
    }
    return untilMs;
  }
}

/** Little-endian 16-bit PCM, as it travels on the socket. */

const FULL_SCALE = 32768;

export class PcmBlocks {
  readonly #blockBytes: number;
  #block: DataView<ArrayBuffer>;
  #filledBytes = 0;

  constructor(samplesPerBlock: number) {
    this.#blockBytes = 2 * samplesPerBlock;
    this.#block = new DataView(new ArrayBuffer(this.#blockBytes));
  }

  /** Takes any number of samples, and returns the blocks that they completed. */
  add(samples: Iterable<number>): ArrayBuffer[] {
    const full = [];
    for (const sample of samples) {
      const value = Math.max(-FULL_SCALE, Math.min(FULL_SCALE - 1, Math.round(sample * FULL_SCALE)));
      this.#block.setInt16(this.#filledBytes, value, true);
      this.#filledBytes += 2;
      if (this.#filledBytes === this.#blockBytes) {
        full.push(this.#block.buffer);
        this.#block = new DataView(new ArrayBuffer(this.#blockBytes));
        this.#filledBytes = 0;
      }
    }
    return full;
  }
}

export function samplesFromBase64(pcm16: string): Float32Array<ArrayBuffer> {
  const bytes = new DataView(Uint8Array.from(atob(pcm16), (char) => char.charCodeAt(0)).buffer);
  return Float32Array.from({ length: bytes.byteLength / 2 }, (_, at) => bytes.getInt16(2 * at, true) / FULL_SCALE);
}

import type { LineVoiced } from "../../shared/wire.ts";
import { samplesFromBase64 } from "./pcm.ts";

const BREATH_S = 0.25;

export class Loudspeaker {
  readonly #context: AudioContext;
  readonly #meter: AnalyserNode;

  constructor(context: AudioContext) {
    this.#context = context;
    this.#meter = new AnalyserNode(context, { fftSize: 1024 });
    this.#meter.connect(context.destination);
  }

  async play(line: LineVoiced): Promise<void> {
    const samples = samplesFromBase64(line.pcm16_base64);
    // Wireless speakers sound well after the page has finished, and Puck must not listen until they are quiet.
    const pauseS = Math.max(BREATH_S, this.#context.outputLatency || 0);
    const length = samples.length + Math.ceil(pauseS * line.sample_rate_hz);
    const buffer = new AudioBuffer({ length, sampleRate: line.sample_rate_hz });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#meter);
    await new Promise((ended) => {
      source.onended = ended;
      source.start();
    });
  }

  /** How loud the voice is at this instant, from 0 to 1. */
  loudness(): number {
    const samples = new Float32Array(this.#meter.fftSize);
    this.#meter.getFloatTimeDomainData(samples);
    return Math.min(1, (6 * Math.hypot(...samples)) / Math.sqrt(samples.length));
  }
}

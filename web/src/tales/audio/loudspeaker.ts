import type { LineVoiced } from "../wire.ts";
import { speakInBrowser } from "./browserVoice.ts";
import { Music } from "./music.ts";
import { samplesFromBase64 } from "./pcm.ts";

const BREATH_S = 0.25;
/** A line that was held goes on from a little earlier, so that no word is lost. */
const RUN_UP_S = 0.6;
const NOTE_S = 0.9;
const CHIME_HZ = [784, 988, 1175, 1568];
const BEDTIME_VOLUME = 0.65;

export class Loudspeaker {
  readonly #context: AudioContext;
  readonly #meter: AnalyserNode;
  readonly #volume: GainNode;
  readonly music: Music;
  #sounding?: { beganAtS: number; lengthS: number };
  #cutOff?: { line: LineVoiced; atS: number };

  constructor(context: AudioContext) {
    this.#context = context;
    this.#meter = new AnalyserNode(context, { fftSize: 1024 });
    this.#volume = new GainNode(context);
    this.music = new Music(context, this.#volume);
    this.#meter.connect(this.#volume).connect(context.destination);
  }

  set bedtime(bedtime: boolean) {
    this.#volume.gain.value = bedtime ? BEDTIME_VOLUME : 1;
  }

  async play(line: LineVoiced, silence: AbortSignal): Promise<void> {
    this.#sounding = undefined;
    if (!line.sound) return speakInBrowser(line.text, silence);
    const fromS = this.#cutOff?.line === line ? Math.max(0, this.#cutOff.atS - RUN_UP_S) : 0;
    const startedAtS = this.#context.currentTime;
    const samples = samplesFromBase64(line.sound.pcm16_base64);
    const source = new AudioBufferSourceNode(this.#context, {
      buffer: this.#buffered(samples, line.sound.sample_rate_hz),
    });
    this.#sounding = { beganAtS: startedAtS - fromS, lengthS: samples.length / line.sound.sample_rate_hz };
    const cutOff = () => {
      this.#cutOff = { line, atS: fromS + this.#context.currentTime - startedAtS };
      source.stop();
    };
    source.connect(this.#meter);
    silence.addEventListener("abort", cutOff);
    await new Promise((ended) => {
      source.onended = ended;
      source.start(0, fromS);
    });
    silence.removeEventListener("abort", cutOff);
  }

  chime(): void {
    for (const [index, hz] of CHIME_HZ.entries()) this.ring(hz, 0.09 * index);
  }

  /** One soft, bell-like note. */
  ring(hz: number, afterS = 0): void {
    const atS = this.#context.currentTime + afterS;
    const tone = new OscillatorNode(this.#context, { type: "triangle", frequency: hz });
    const fade = new GainNode(this.#context, { gain: 0 });
    fade.gain.setTargetAtTime(0.12, atS, 0.004).setTargetAtTime(0, atS + 0.03, NOTE_S / 6);
    tone.connect(fade).connect(this.#volume);
    tone.start(atS);
    tone.stop(atS + NOTE_S);
  }

  /** How loud the voice is at this instant, from 0 to 1. */
  loudness(): number {
    const samples = new Float32Array(this.#meter.fftSize);
    this.#meter.getFloatTimeDomainData(samples);
    return Math.min(1, (6 * Math.hypot(...samples)) / Math.sqrt(samples.length));
  }

  /** How much of the last line begun has been heard, from 0 to 1. Null if the browser is the one speaking. */
  progress(): number | null {
    if (!this.#sounding) return null;
    const heardS = this.#context.currentTime - (this.#context.outputLatency || 0) - this.#sounding.beganAtS;
    return Math.max(0, Math.min(1, heardS / this.#sounding.lengthS));
  }

  #buffered(samples: Float32Array<ArrayBuffer>, sampleRate: number): AudioBuffer {
    // Wireless speakers sound well after the page has finished, and a line is not played until they are quiet.
    const pauseS = Math.max(BREATH_S, this.#context.outputLatency || 0);
    const length = samples.length + Math.ceil(pauseS * sampleRate);
    const buffer = new AudioBuffer({ length, sampleRate });
    buffer.copyToChannel(samples, 0);
    return buffer;
  }
}

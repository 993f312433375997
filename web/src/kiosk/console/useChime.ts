import { useEffect, useState } from "react";

const PERIOD_S = 3;
/** When each note is struck, in seconds, and its pitch in hertz. */
const DING_DONG = [
  [0, 880],
  [0.45, 698],
] as const;

/** Rings for as long as `ringing`. True while the browser forbids sound, which any click or key cures. */
export function useChime(ringing: boolean): boolean {
  const [context, setContext] = useState<AudioContext>();
  const [muted, setMuted] = useState(false);

  useEffect(() => {
    const opened = new AudioContext();
    const allow = () => opened.resume();
    opened.onstatechange = () => setMuted(opened.state !== "running");
    setMuted(opened.state !== "running");
    setContext(opened);
    addEventListener("click", allow);
    addEventListener("keyup", allow);
    return () => {
      removeEventListener("click", allow);
      removeEventListener("keyup", allow);
      opened.onstatechange = null;
      opened.close();
    };
  }, []);

  useEffect(() => {
    if (!ringing || !context) return;
    // A loop needs no timer, so it keeps its pace in a tab that is out of sight.
    const bell = new AudioBufferSourceNode(context, { buffer: chime(context), loop: true });
    bell.connect(context.destination);
    bell.start();
    return () => bell.stop();
  }, [ringing, context]);

  return muted;
}

function chime(context: AudioContext): AudioBuffer {
  const rateHz = context.sampleRate;
  const buffer = context.createBuffer(1, PERIOD_S * rateHz, rateHz);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map((_, at) => DING_DONG.reduce((sum, [atS, hz]) => sum + note(at / rateHz - atS, hz), 0)));
  return buffer;
}

function note(sinceS: number, pitchHz: number): number {
  return sinceS < 0 ? 0 : 0.5 * Math.exp(-3 * sinceS) * Math.sin(2 * Math.PI * pitchHz * sinceS);
}

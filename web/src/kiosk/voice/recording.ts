import { NotHeard } from "./notHeard.ts";
import { PauseFinder } from "./pauses.ts";

const FRAME_MS = 50;
/** The loudness that fills the meter. */
const LOUD = 0.2;

interface Controls {
  /** Ends the recording now, and keeps it. */
  finish: AbortSignal;
  /** Ends it and throws it away. */
  cancel: AbortSignal;
  onLevel: (level: number) => void;
}

/** One utterance, in whatever format this browser records. The microphone is open only meanwhile. */
export async function record(controls: Controls): Promise<Blob> {
  const stream = await openMicrophone();
  const context = new AudioContext();
  try {
    const analyser = context.createAnalyser();
    context.createMediaStreamSource(stream).connect(analyser);
    // Safari starts a context suspended unless it is made in the very turn of a tap.
    void context.resume().catch(() => {});
    return await untilPause(new MediaRecorder(stream), analyser, controls);
  } finally {
    for (const track of stream.getTracks()) track.stop();
    void context.close();
  }
}

async function openMicrophone(): Promise<MediaStream> {
  // Browsers offer no microphone to a page that came by plain HTTP from another machine.
  if (!navigator.mediaDevices || !globalThis.MediaRecorder) throw new NotHeard("no_microphone");
  // Gain control would raise the room to the level of speech in every pause.
  return navigator.mediaDevices.getUserMedia({ audio: { autoGainControl: false } }).catch((error: DOMException) => {
    throw new NotHeard(["NotAllowedError", "SecurityError"].includes(error.name) ? "refused" : "no_microphone");
  });
}

function untilPause(recorder: MediaRecorder, analyser: AnalyserNode, controls: Controls): Promise<Blob> {
  const pauses = new PauseFinder();
  const wave = new Float32Array(analyser.fftSize);
  const parts: Blob[] = [];
  const beganMs = performance.now();
  return new Promise((resolve, reject) => {
    recorder.start();
    const timer = setInterval(() => {
      analyser.getFloatTimeDomainData(wave);
      const loudness = Math.hypot(...wave) / Math.sqrt(wave.length);
      controls.onLevel(Math.min(1, Math.sqrt(loudness / LOUD)));
      const done = pauses.finished(performance.now() - beganMs, loudness);
      if (done || controls.finish.aborted || controls.cancel.aborted) recorder.stop();
    }, FRAME_MS);
    recorder.ondataavailable = ({ data }) => parts.push(data);
    // A recorder also stops by itself, when it fails or its microphone is unplugged.
    recorder.onstop = () => {
      clearInterval(timer);
      resolve(new Blob(parts, { type: parts[0]?.type }));
    };
    recorder.onerror = () => reject(new NotHeard("failed"));
  });
}

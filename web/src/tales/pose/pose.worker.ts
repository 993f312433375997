/** Pictures come in and landmarks go out. The pictures go no further. `goodfellow tales moves` runs this file too. */
import { PoseLandmarker } from "@mediapipe/tasks-vision";
import type { Pose } from "../wire.ts";
import { POSE_FILES } from "./files.ts";
import { brightnessOf, MAX_PEOPLE, nameLandmarks } from "./landmarks.ts";

export interface Frame {
  picture: ImageBitmap;
  timeMs: number;
  /** Whether this is the first frame after a pause. */
  afresh: boolean;
}

const beside = (name: string) => new URL(name, self.location.href).href;
const loading = PoseLandmarker.createFromOptions(
  { wasmLoaderPath: beside(POSE_FILES.loader), wasmBinaryPath: beside(POSE_FILES.wasm) },
  {
    baseOptions: { modelAssetPath: beside(POSE_FILES.model), delegate: "CPU" },
    runningMode: "VIDEO",
    numPoses: MAX_PEOPLE,
  },
);
const thumbnail = new OffscreenCanvas(16, 12).getContext("2d", { willReadFrequently: true });

function measureLight(picture: ImageBitmap): number | null {
  if (!thumbnail) return null;
  const { width, height } = thumbnail.canvas;
  thumbnail.drawImage(picture, 0, 0, width, height);
  return brightnessOf(thumbnail.getImageData(0, 0, width, height).data);
}

self.onmessage = async ({ data: { picture, timeMs, afresh } }: MessageEvent<Frame>) => {
  try {
    const landmarker = await loading;
    // The model looks where the body last was. Setting options restarts it.
    if (afresh) await landmarker.setOptions({});
    const people = landmarker.detectForVideo(picture, timeMs).landmarks.slice(0, MAX_PEOPLE);
    const frame = { t: timeMs / 1000, aspect: picture.width / picture.height, brightness: measureLight(picture) };
    const poses: Pose[] = (people.length ? people : [[]]).map((found) => ({
      ...frame,
      landmarks: nameLandmarks(found),
    }));
    self.postMessage(poses);
  } catch (error) {
    // A rejected promise would never reach the page, but this fires the worker's error event.
    reportError(error);
  } finally {
    picture.close();
  }
};

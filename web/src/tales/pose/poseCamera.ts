import type { Pose } from "../wire.ts";
import type { Frame } from "./pose.worker.ts";

const FRAME_INTERVAL_MS = 50;

/** Feeds the camera to the pose worker one frame at a time, and only while watching: the voice needs the cores. */
export class PoseCamera {
  readonly #worker = new Worker(new URL("./pose.worker.ts", import.meta.url), { type: "module" });
  readonly #video = document.createElement("video");
  readonly #stream: MediaStream;
  readonly #timer = setInterval(() => void this.#look(), FRAME_INTERVAL_MS);
  #onPoses: ((poses: Pose[]) => void) | null = null;
  #busy = false;
  #warm = false;
  #afresh = false;

  constructor(stream: MediaStream, onFailure: () => void) {
    const fail = () => {
      this.close();
      onFailure();
    };
    this.#stream = stream;
    this.#worker.onerror = (event) => {
      event.preventDefault();
      fail();
    };
    Object.assign(this.#video, { srcObject: stream, muted: true, playsInline: true });
    this.#video.play().catch(fail);
  }

  /** Each frame gives a pose a person, or one with no landmarks for an empty room. Null stops the watching. */
  watch(onPoses: ((poses: Pose[]) => void) | null): void {
    this.#onPoses = onPoses;
    this.#afresh = true;
  }

  close(): void {
    clearInterval(this.#timer);
    this.#worker.terminate();
  }

  async #look(): Promise<void> {
    // A camera that has stopped leaves its last picture in the video element.
    const live = this.#stream.getVideoTracks().some((track) => track.readyState === "live" && !track.muted);
    if (this.#busy || !live || this.#video.readyState < HTMLMediaElement.HAVE_CURRENT_DATA) return;
    // The first frame is by far the slowest, so one is run before any move is asked for.
    if (this.#warm && !this.#onPoses) return;
    const askedBy = this.#onPoses;
    const afresh = this.#afresh;
    const picture = createImageBitmap(this.#video);
    this.#busy = true;
    this.#afresh = false;
    this.#worker.onmessage = ({ data }: MessageEvent<Pose[]>) => {
      this.#busy = false;
      this.#warm = true;
      if (askedBy === this.#onPoses) askedBy?.(data);
    };
    try {
      const frame: Frame = { timeMs: performance.now(), afresh, picture: await picture };
      this.#worker.postMessage(frame, [frame.picture]);
    } catch {
      // The camera had no picture to give at this instant.
      this.#busy = false;
      this.#afresh ||= afresh;
    }
  }
}

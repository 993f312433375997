const INTERVAL_MS = 1000;
const LONG_SIDE_PX = 512;
const QUALITY = 0.6;
/** The socket takes no message over 64 KiB. */
const MAX_BASE64_CHARS = 60_000;

/** A small JPEG of the camera once a second, for a narrator that a grown-up has let see it. */
export class Snapshots {
  readonly #video = document.createElement("video");
  readonly #canvas = document.createElement("canvas");
  readonly #stream: MediaStream;
  readonly #onJpeg: (base64: string) => void;
  readonly #timer = setInterval(() => this.#take(), INTERVAL_MS);

  constructor(stream: MediaStream, onJpeg: (base64: string) => void) {
    this.#stream = stream;
    this.#onJpeg = onJpeg;
    Object.assign(this.#video, { srcObject: stream, muted: true, playsInline: true });
    this.#video.play().catch(() => this.close());
  }

  close(): void {
    clearInterval(this.#timer);
    this.#video.srcObject = null;
  }

  #take(): void {
    const { videoWidth, videoHeight } = this.#video;
    // A camera that has stopped leaves its last picture in the video element.
    const live = this.#stream.getVideoTracks().some((track) => track.readyState === "live" && !track.muted);
    if (!live || !videoWidth) return;
    const scale = Math.min(1, LONG_SIDE_PX / Math.max(videoWidth, videoHeight));
    const canvas = Object.assign(this.#canvas, { width: scale * videoWidth, height: scale * videoHeight });
    canvas.getContext("2d")?.drawImage(this.#video, 0, 0, canvas.width, canvas.height);
    const base64 = canvas.toDataURL("image/jpeg", QUALITY).split(",")[1];
    if (base64 && base64.length <= MAX_BASE64_CHARS) this.#onJpeg(base64);
  }
}

/** One story in the browser: the devices, the socket, and what passes between them. */
import type { ServerMessage } from "../../shared/wire.ts";
import { LineQueue } from "../audio/lineQueue.ts";
import { Loudspeaker } from "../audio/loudspeaker.ts";
import { capture } from "../audio/microphone.ts";
import { PoseCamera } from "../pose/poseCamera.ts";
import { type Device, DeviceTrouble, openDevice, unplugged } from "./devices.ts";
import { StorySocket } from "./socket.ts";
import type { Happening } from "./state.ts";

const USER_ID = "guest";
const NO_POSE = "Puck can't see your moves because this browser could not run the pose model: try a newer one.";
const NO_AUDIO = "This browser could not start the sound: try a newer one.";

export class Story {
  // Made during the click, as browsers demand, and at the device's own rate, as Firefox does.
  readonly #context = new AudioContext();
  readonly #loudspeaker = new Loudspeaker(this.#context);
  readonly #lines = new LineQueue((line) => this.#loudspeaker.play(line), {
    sounding: (line) => this.#report({ type: "line_sounding", text: line?.text ?? null }),
    played: ({ line_id }) => this.#socket?.send({ type: "line_played", line_id }),
  });
  readonly #streams: MediaStream[] = [];
  readonly #onHappening: (happening: Happening) => void;
  #socket?: StorySocket;
  #poseCamera?: PoseCamera;
  #closed = false;

  constructor(onHappening: (happening: Happening) => void) {
    this.#onHappening = onHappening;
  }

  async open(): Promise<void> {
    this.#report({ type: "opening" });
    try {
      await this.#openMicrophone();
    } catch (error) {
      return this.#stop(error instanceof DeviceTrouble ? error.message : NO_AUDIO);
    }
    if (this.#closed) return;
    void this.#openCamera();
    this.#socket = new StorySocket(USER_ID, crypto.randomUUID(), {
      opened: () => {
        this.#socket?.send({ type: "mirror_opened", sample_rate_hz: Math.round(this.#context.sampleRate) });
        this.#report({ type: "connected" });
      },
      received: (message) => this.#receive(message),
      closed: (trouble) => this.#stop(trouble),
    });
  }

  readonly loudness = (): number => this.#loudspeaker.loudness();

  close(): void {
    if (!this.#closed) void this.#context.close();
    this.#closed = true;
    this.#socket?.close();
    this.#poseCamera?.close();
    for (const track of this.#streams.flatMap((stream) => stream.getTracks())) track.stop();
  }

  async #openMicrophone(): Promise<void> {
    const stream = await this.#hold("microphone", (message) => this.#stop(message));
    await capture(this.#context, stream, (pcm) => this.#socket?.send(pcm));
    void this.#context.resume();
  }

  /** The story goes on without a camera, and does not wait for anyone to allow one. */
  async #openCamera(): Promise<void> {
    const lose = (message: string) => {
      this.#report({ type: "camera_changed", camera: null });
      this.#report({ type: "trouble_met", message });
    };
    try {
      const camera = await this.#hold("camera", lose);
      this.#poseCamera = new PoseCamera(camera, () => lose(NO_POSE));
      this.#report({ type: "camera_changed", camera });
    } catch (error) {
      lose(error instanceof DeviceTrouble ? error.message : NO_POSE);
    }
  }

  async #hold(device: Device, onUnplugged: (message: string) => void): Promise<MediaStream> {
    const stream = await openDevice(device);
    this.#streams.push(stream);
    if (this.#closed) {
      this.close();
      throw new Error(`The story closed while the browser was asking for the ${device}.`);
    }
    for (const track of stream.getTracks()) track.onended = () => onUnplugged(unplugged(device));
    return stream;
  }

  #receive(message: ServerMessage): void {
    this.#report(message);
    switch (message.type) {
      case "line_voiced":
        this.#lines.add(message);
        break;
      case "watching_began":
        this.#poseCamera?.watch((pose) => {
          this.#socket?.send({ type: "pose_seen", challenge_id: message.challenge_id, pose });
          this.#report({ type: "pose_found", pose });
        });
        break;
      case "thinking_began":
        this.#poseCamera?.watch(null);
        break;
      case "story_ended":
        this.close();
        break;
    }
  }

  #stop(message: string): void {
    this.#report({ type: "stopped", message });
    this.close();
  }

  #report(happening: Happening): void {
    if (!this.#closed) this.#onHappening(happening);
  }
}

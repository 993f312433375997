/** Opening the microphone and camera, and putting their failures into words. */

export type Device = "microphone" | "camera";

const CONSTRAINTS: Record<Device, MediaStreamConstraints> = {
  microphone: { audio: { echoCancellation: true, noiseSuppression: true, autoGainControl: true } },
  // Without a graphics card, every frame that the mirror shows takes time from the models.
  camera: { video: { facingMode: "user", width: 640, height: 480, frameRate: 15 } },
};
const LOSS: Record<Device, string> = { microphone: "Puck can't hear you", camera: "Puck can't see your moves" };

/** Its message is one sentence, fit to show. */
export class DeviceTrouble extends Error {}

export async function openDevice(device: Device): Promise<MediaStream> {
  if (!navigator.mediaDevices) {
    throw new DeviceTrouble(`${LOSS[device]} at this address: browsers share a ${device} only on localhost or HTTPS.`);
  }
  try {
    return await navigator.mediaDevices.getUserMedia(CONSTRAINTS[device]);
  } catch (error) {
    throw new DeviceTrouble(`${LOSS[device]} because ${cause(device, error)}.`, { cause: error });
  }
}

export function unplugged(device: Device): string {
  return `${LOSS[device]} because the ${device} was disconnected.`;
}

function cause(device: Device, error: unknown): string {
  switch (error instanceof DOMException ? error.name : "") {
    case "NotAllowedError":
    case "SecurityError":
      return `the ${device} is blocked: allow it in the browser's address bar`;
    case "NotFoundError":
      return `no ${device} was found: plug one in`;
    default:
      return `the ${device} would not start: close any other program that uses it`;
  }
}

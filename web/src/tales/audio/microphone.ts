import workletUrl from "./capture.worklet.ts?worker&url";

/** Calls back with mono 16-bit PCM at the context's rate, until the context closes. */
export async function capture(context: AudioContext, stream: MediaStream, onPcm: (pcm: ArrayBuffer) => void) {
  await context.audioWorklet.addModule(workletUrl);
  const node = new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit" });
  node.port.onmessage = (event: MessageEvent<ArrayBuffer>) => onPcm(event.data);
  // The node's output is silent, but some browsers run only the nodes that lead to the speakers.
  context.createMediaStreamSource(stream).connect(node).connect(context.destination);
}

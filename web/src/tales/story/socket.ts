import type { ClientMessage, ServerMessage } from "../../shared/wire.ts";

const LOST = "The connection to Puck was lost: check that Goodfellow is still running.";
/** A few seconds of microphone. Anything older is no use to a conversation. */
const MAX_BACKLOG_BYTES = 512 * 1024;
/** The codes with which the server closes after it has said why. */
const EXPLAINED = new Set([1008, 1011, 1013]);

export interface SocketListener {
  opened(): void;
  received(message: ServerMessage): void;
  closed(trouble: string): void;
}

export class StorySocket {
  readonly #socket: WebSocket;

  constructor(userId: string, sessionId: string, listener: SocketListener) {
    let lastWord: ServerMessage | undefined;
    this.#socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/puck_live/${userId}/${sessionId}`);
    this.#socket.onopen = () => listener.opened();
    this.#socket.onmessage = ({ data }: MessageEvent<string>) => {
      lastWord = JSON.parse(data) as ServerMessage;
      listener.received(lastWord);
    };
    this.#socket.onclose = ({ code }) =>
      listener.closed(EXPLAINED.has(code) && lastWord?.type === "trouble_met" ? lastWord.message : LOST);
  }

  send(message: ClientMessage | ArrayBuffer): void {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    const perishable = message instanceof ArrayBuffer || message.type === "pose_seen";
    if (perishable && this.#socket.bufferedAmount > MAX_BACKLOG_BYTES) return;
    this.#socket.send(message instanceof ArrayBuffer ? message : JSON.stringify(message));
  }

  close(): void {
    this.#socket.close();
  }
}

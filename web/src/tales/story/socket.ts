import type { ClientMessage, ServerMessage } from "../wire.ts";

const LOST = "The connection to Puck was lost: check that Goodfellow is still running.";
/** A few seconds of microphone. Anything older is no use to a conversation. */
const MAX_BACKLOG_BYTES = 512 * 1024;
/** The codes with which a story is closed after it has said why. A connection that timed out has one too, with a reason. */
const EXPLAINED = new Set([1008, 1011, 1013]);
const REDIAL_MS = 2000;
const MAX_REDIALS = 45;

export interface SocketListener {
  opened(): void;
  received(message: ServerMessage): void;
  /** The connection is being made again. */
  dropped(): void;
  gaveUp(trouble: string): void;
}

/** Connects again by itself when the connection drops. The server then resumes the story. */
export class StorySocket {
  readonly #url: string;
  readonly #listener: SocketListener;
  #socket: WebSocket;
  #redials = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(path: string, listener: SocketListener) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#listener = listener;
    this.#socket = this.#dial();
  }

  send(message: ClientMessage | ArrayBuffer): void {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    const perishable = message instanceof ArrayBuffer || message.type === "poses_seen" || message.type === "frame_seen";
    if (perishable && this.#socket.bufferedAmount > MAX_BACKLOG_BYTES) return;
    this.#socket.send(message instanceof ArrayBuffer ? message : JSON.stringify(message));
  }

  close(): void {
    clearTimeout(this.#timer);
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
  }

  #dial(): WebSocket {
    let lastWord: ServerMessage | undefined;
    const socket = new WebSocket(this.#url);
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      this.#redials = 0;
      lastWord = JSON.parse(data) as ServerMessage;
      this.#listener.received(lastWord);
    };
    socket.onclose = ({ code, reason }) => {
      const isExplained = EXPLAINED.has(code) && !reason;
      if (isExplained && lastWord?.type === "trouble_met") return this.#listener.gaveUp(lastWord.message);
      if (++this.#redials > MAX_REDIALS) return this.#listener.gaveUp(LOST);
      this.#listener.dropped();
      this.#timer = setTimeout(() => {
        this.#socket = this.#dial();
      }, REDIAL_MS);
    };
    return socket;
  }
}

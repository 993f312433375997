/** The server's routes, as the two views use them. */
import type { Announcement } from "./voice/wire";
import type { AsideBody, AsideFound, InterruptBody, Notes, RespondBody, Result, Snapshot, StartBody } from "./wire";

export type AgentEvent = { metadata?: Partial<Notes> } & (
  | { type: "RUN_STARTED" }
  | { type: "STATE_SNAPSHOT"; snapshot: Snapshot }
  | { type: "CUSTOM"; name: "tts_generated"; value: Announcement }
  | { type: "CUSTOM"; name: "waiting_human" }
  | { type: "RUN_FINISHED"; result: Result }
  | { type: "RUN_ERROR"; message: string }
);

const DEADLINE_MS = 90_000;

/** The server did not do what was asked. With no status, it was not reached. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

export const start = (body: StartBody) => begin("/agent/start", body);
export const respond = (body: RespondBody) => begin("/agent/respond", body);
export const interrupt = (body: InterruptBody) => call("POST", "/agent/interrupt", body);
export const asideIn = (body: AsideBody) => call<AsideFound>("POST", "/api/kiosk/aside", body);

export async function call<T>(method: string, path: string, body?: object): Promise<T> {
  const response = await send(method, path, body);
  return response.status === 204 ? (undefined as T) : response.json();
}

/** A run outlives its stream, and the page reads every run the same way, through `eventsAfter`. */
async function begin(path: string, body: object): Promise<void> {
  await (await send("POST", path, body)).body?.cancel();
}

function send(method: string, path: string, body?: object): Promise<Response> {
  const content = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return accepted(path, { method, signal: AbortSignal.timeout(DEADLINE_MS), ...content });
}

async function accepted(path: string, request: RequestInit): Promise<Response> {
  const response = await fetch(path, request).catch(() => {
    throw new Refusal("Goodfellow is not answering.");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new Refusal(detail ?? `Goodfellow answered with error ${response.status}.`, response.status);
}

/** A thread's events, up to its next question or its end. One that the server could not save has no id. */
export async function* eventsAfter(
  threadId: string,
  lastId: number,
  signal: AbortSignal,
): AsyncGenerator<{ id?: number; event: AgentEvent }> {
  const path = `/agent/session/${encodeURIComponent(threadId)}/events`;
  const reader = (await accepted(path, { headers: { "Last-Event-ID": `${lastId}` }, signal })).body?.getReader();
  const decoder = new TextDecoder();
  let unread = "";
  while (reader) {
    const { done, value } = await reader.read();
    if (done) return;
    // A chunk may end anywhere, even inside a character.
    const frames = (unread + decoder.decode(value, { stream: true })).split("\n\n");
    unread = frames.pop() ?? "";
    for (const frame of frames) {
      const [data, id] = [field(frame, "data: "), field(frame, "id: ")];
      if (data) yield { id: id ? Number(id) : undefined, event: JSON.parse(data) };
    }
  }
}

function field(frame: string, prefix: string): string | undefined {
  return frame
    .split("\n")
    .find((line) => line.startsWith(prefix))
    ?.slice(prefix.length);
}

/** The /agent routes, as the page uses them. */
import type { InterruptBody, RespondBody, Result, Snapshot, StartBody } from "./wire";

export type AgentEvent =
  | { type: "RUN_STARTED"; threadId: string }
  | { type: "STATE_SNAPSHOT"; snapshot: Snapshot }
  | { type: "CUSTOM" }
  | { type: "RUN_FINISHED"; result: Result }
  | { type: "RUN_ERROR"; message: string };

/** The server did not begin the work. The message is for the person. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

export async function* start(body: StartBody): AsyncGenerator<AgentEvent> {
  yield* events(await post("start", body));
}

export async function* respond(body: RespondBody): AsyncGenerator<AgentEvent> {
  yield* events(await post("respond", body));
}

export async function interrupt(body: InterruptBody): Promise<void> {
  await post("interrupt", body);
}

async function post(route: string, body: object): Promise<Response> {
  const response = await fetch(`/agent/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Refusal("Goodfellow is not answering: check that it is still running, and try again.");
  });
  if (response.ok) return response;
  if (response.status === 413) throw new Refusal("That is too long: try fewer words.", response.status);
  const { detail } = await response.json().catch(() => ({}));
  throw new Refusal(detail ?? `Goodfellow answered with error ${response.status}: try again.`, response.status);
}

/** EventSource cannot POST, so the frames are split here. A chunk may end anywhere, even inside a character. */
async function* events(response: Response): AsyncGenerator<AgentEvent> {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let unread = "";
  while (reader) {
    const { done, value } = await reader.read();
    if (done) return;
    const frames = (unread + decoder.decode(value, { stream: true })).split("\n\n");
    unread = frames.pop() ?? "";
    for (const frame of frames) yield JSON.parse(frame.replace(/^data: /, ""));
  }
}

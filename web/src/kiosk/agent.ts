/** The server's routes, as the two views use them. Each throws a Refusal. */
import { request, requestJson, within } from "../shared/requests.ts";
import type { Announcement } from "./voice/wire.ts";
import type {
  AsideBody,
  AsideFound,
  CallBody,
  InterruptBody,
  Notes,
  RespondBody,
  Result,
  Snapshot,
  StaffCall,
  StartBody,
} from "./wire.ts";

export type AgentEvent = { metadata?: Partial<Notes> } & (
  | { type: "RUN_STARTED" }
  | { type: "STATE_SNAPSHOT"; snapshot: Snapshot }
  | { type: "CUSTOM"; name: "tts_generated"; value: Announcement }
  | { type: "CUSTOM"; name: "waiting_human" }
  | { type: "RUN_FINISHED"; result: Result }
  | { type: "RUN_ERROR"; message: string }
);

const DEADLINE_MS = 90_000;
const BELL = "/api/kiosk/bell";

export const start = (body: StartBody) => begin("/agent/start", body);
export const respond = (body: RespondBody) => begin("/agent/respond", body);
export const interrupt = (body: InterruptBody) => request("/agent/interrupt", "POST", body, within(DEADLINE_MS));
export const asideIn = (body: AsideBody) => post<AsideFound>("/api/kiosk/aside", body);
export const forget = (threadId: string) => request(`/api/kiosk/orders/${encodeURIComponent(threadId)}`, "DELETE");

export const callStaff = (body: CallBody) => post<StaffCall>(BELL, body);
export const openCallAt = (device: string) => requestJson<StaffCall | null>(bellAt(device));
export const answerCallAt = (device: string) => request(bellAt(device), "DELETE");

const bellAt = (device: string) => `${BELL}?${new URLSearchParams({ device })}`;
const post = <T>(path: string, body: object) => requestJson<T>(path, "POST", body, within(DEADLINE_MS));

/** A run outlives its stream, and the page reads every run the same way, through `eventsAfter`. */
async function begin(path: string, body: object): Promise<void> {
  await (await request(path, "POST", body, within(DEADLINE_MS))).body?.cancel();
}

/** A thread's events, up to its next question or its end. One that the server could not save has no id. */
export async function* eventsAfter(
  threadId: string,
  lastId: number,
  signal: AbortSignal,
): AsyncGenerator<{ id?: number; event: AgentEvent }> {
  const path = `/agent/session/${encodeURIComponent(threadId)}/events`;
  const headers = { "Last-Event-ID": `${lastId}` };
  const reader = (await request(path, "GET", undefined, { headers, signal })).body?.getReader();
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

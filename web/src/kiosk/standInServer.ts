/** For tests: the routes that the views use, with events that the test supplies. */
import { vi } from "vitest";
import type { AgentEvent } from "./agent.ts";
import type { Result } from "./wire.ts";

type Reply = () => Response | Promise<Response>;

export const started = (heard: string, device?: string): AgentEvent => ({
  type: "RUN_STARTED",
  metadata: { heard, device },
});

export function said(text: string): AgentEvent {
  return { type: "CUSTOM", name: "tts_generated", value: { text, spoken: text, language: "en", audio_url: null } };
}

export function ending(message: string, result: Partial<Result> = {}): AgentEvent[] {
  const rest = {
    status: "finished",
    cart: [],
    total: null,
    total_text: null,
    interrupt: null,
  } satisfies Partial<Result>;
  return [said(message), { type: "RUN_FINISHED", result: { ...rest, message, ...result } }];
}

export function asking(question: string, ...options: string[]): AgentEvent[] {
  const interrupt = { interrupt_id: question, reason: "MISSING_INFO", question, options } as const;
  return ending(question, { status: "needs_human", interrupt });
}

export function unreachable(): never {
  throw new TypeError("Failed to fetch");
}

export function standInServer() {
  const server = {
    events: [] as AgentEvent[],
    posted: [] as [string, Record<string, unknown>][],
    /** By method and path, or "events". Anything else is accepted. */
    replies: {
      "POST /api/kiosk/aside": () => Response.json({ aside: null }),
      "GET /api/models": () => Response.json([]),
      "GET /api/kiosk/bell": () => Response.json(null),
    } as Record<string, Reply | undefined>,
  };
  vi.stubGlobal("fetch", async (url: string, { method = "GET", body, headers }: RequestInit = {}) => {
    const path = url.replace(/\?.*/, "");
    if (path.endsWith("/events")) {
      return server.replies.events?.() ?? stream(server.events, Number(new Headers(headers).get("Last-Event-ID")));
    }
    if (path.startsWith("/agent")) server.posted.push([path, JSON.parse(String(body))]);
    return server.replies[`${method} ${path}`]?.() ?? Response.json({});
  });
  return server;
}

/** A byte at a time, which cuts every frame and every Korean letter. */
function stream(events: AgentEvent[], after: number): Response {
  const frames = events.map((event, at) => `data: ${JSON.stringify(event)}\nid: ${at + 1}\n\n`).slice(after);
  return new Response(
    new ReadableStream({
      start(controller) {
        for (const byte of new TextEncoder().encode(frames.join(""))) controller.enqueue(Uint8Array.of(byte));
        controller.close();
      },
    }),
  );
}

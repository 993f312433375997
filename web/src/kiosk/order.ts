/** An order, as its events tell it. */
import type { AgentEvent } from "./agent.ts";
import type { Announcement } from "./voice/wire.ts";
import type { Interrupt, Line, Result, Snapshot } from "./wire.ts";

export type Status = Result["status"];
export type Said = Announcement & { by: "agent"; afterSteps: number };
export type Turn = { by: "customer"; text: string } | Said;

export interface Order {
  status: Status;
  device: string;
  chat: Turn[];
  steps: Snapshot[];
  cart: Line[];
  total: string | null;
  question: Interrupt | null;
  /** The cause of a breakdown, which is for the operator. */
  fault: string | null;
}

export const NEW_ORDER: Order = {
  status: "running",
  device: "",
  chat: [],
  steps: [],
  cart: [],
  total: null,
  question: null,
  fault: null,
};

export function isOpen(status: Status | undefined): boolean {
  return status === "running" || status === "needs_human";
}

export function withEvent(before: Order, event: AgentEvent): Order {
  const { heard, device } = event.metadata ?? {};
  // A thread can be used again, and only the first event of an order names its device.
  const order = device ? { ...NEW_ORDER, device } : { ...before };
  if (heard) order.chat = [...order.chat, { by: "customer", text: heard }];
  switch (event.type) {
    case "RUN_STARTED":
      return { ...order, status: "running", question: null };
    case "STATE_SNAPSHOT": {
      const { cart, total_text: total } = event.snapshot;
      return { ...order, cart, total, steps: [...order.steps, event.snapshot] };
    }
    case "CUSTOM":
      if (event.name !== "tts_generated") return order;
      return { ...order, chat: [...order.chat, { by: "agent", afterSteps: order.steps.length, ...event.value }] };
    case "RUN_FINISHED": {
      const { status, cart, total_text: total, interrupt: question } = event.result;
      return { ...order, status, cart, total, question };
    }
    case "RUN_ERROR":
      return { ...order, status: "failed", question: null, fault: event.message };
  }
}

/** The customer's latest words, and everything that the agent has said since. */
export function lastExchange({ chat }: Order): { heard: string | undefined; said: Said[] } {
  const at = chat.findLastIndex(({ by }) => by === "customer");
  return { heard: chat[at]?.text, said: chat.slice(at + 1).filter((turn) => turn.by === "agent") };
}

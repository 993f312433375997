import { useEffect, useRef, useState } from "react";
import { Refusal } from "../shared/requests.ts";
import * as agent from "./agent.ts";
import { isOpen, NEW_ORDER, type Order, withEvent } from "./order.ts";
import type { StartBody } from "./wire.ts";

const RETRY_MS = 1000;

type Link = "connected" | "lost" | "forgotten";
export type Choices = Pick<StartBody, "device" | "model">;

/** The order on a thread, whoever began it, and what can be done to it. Those throw a Refusal. */
export function useOrder(threadId: string | null, onStarted: (threadId: string) => void) {
  const { order, link, lookNow } = useEvents(threadId);
  const inFlight = useRef(false);

  /** Words for the open order, or else a new order. False if they came on the heels of others, and were dropped. */
  async function say(words: string, choices: Choices): Promise<boolean> {
    // A double tap must not order, or answer, twice.
    if (inFlight.current) return false;
    inFlight.current = true;
    try {
      if (threadId && link !== "forgotten" && (!order || isOpen(order.status))) {
        // An "OK" that was begun with no question open must not agree to one that has come since, unheard.
        if (!order?.question && (await agent.asideIn({ words, device: order?.device ?? "" })).is_yes_or_no) return true;
        await agent.respond({ thread_id: threadId, response: words, interrupt_id: order?.question?.interrupt_id });
      } else {
        const fresh = crypto.randomUUID();
        await agent.start({ instruction: words, thread_id: fresh, ...choices });
        onStarted(fresh);
      }
      return true;
    } finally {
      inFlight.current = false;
      lookNow.current();
    }
  }

  async function end(emptyCart: boolean) {
    if (threadId) await agent.interrupt({ thread_id: threadId, empty_cart: emptyCart });
    lookNow.current();
  }

  return { order, link, say, stop: () => end(false), cancel: () => end(true) };
}

/** Reads until the order ends, always from the last event seen, so a restart of the server loses nothing. */
function useEvents(threadId: string | null) {
  const [seen, setSeen] = useState<{ threadId: string; order: Order | null; link: Link }>();
  const lookNow = useRef(() => {});

  useEffect(() => {
    if (!threadId) return;
    const leaving = new AbortController();
    let order: Order | null = null;
    let lastId = 0;
    const show = (link: Link) => {
      if (leaving.signal.aborted) return;
      const now = { threadId, order, link };
      setSeen((before) => (before?.order === now.order && before.link === link && order ? before : now));
    };

    const follow = async () => {
      while (!leaving.signal.aborted && (!order || isOpen(order.status))) {
        try {
          for await (const { id, event } of agent.eventsAfter(threadId, lastId, leaving.signal)) {
            order = withEvent(order ?? NEW_ORDER, event);
            lastId = id ?? lastId;
            show("connected");
          }
          show("connected");
        } catch (error) {
          if (error instanceof Refusal && error.status === 404) {
            order = null;
            return show("forgotten");
          }
          show("lost");
        }
        if (leaving.signal.aborted) return;
        await new Promise<void>((wake) => {
          lookNow.current = wake;
          setTimeout(wake, RETRY_MS);
        });
      }
    };
    follow();
    return () => leaving.abort();
  }, [threadId]);

  const current = seen?.threadId === threadId ? seen : undefined;
  return { order: current?.order ?? null, link: current?.link ?? "connected", lookNow };
}

import { useRef, useState } from "react";
import * as agent from "./agent";
import type { Interrupt, Line, Result, Snapshot } from "./wire";

export interface Order {
  said: string;
  status: Result["status"];
  steps: Snapshot[];
  cart: Line[];
  total: number | null;
  question: Interrupt | null;
  message: string;
}

const CUT_OFF = "The connection was lost, so the order has stopped: check that Goodfellow is running, and order again.";

/** The order on the page, and why the last thing asked of the server was refused, if it was. */
export function useOrder() {
  const [order, setOrder] = useState<Order | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [sending, setSending] = useState(false);
  const threadId = useRef("");
  const following = useRef(false);

  const change = (changes: Partial<Order>) => setOrder((before) => before && { ...before, ...changes });
  const end = (status: Order["status"], message: string) => change({ status, message, question: null });

  function refused({ message, status }: agent.Refusal) {
    const orderIsGone = status === 404 || status === 409;
    if (orderIsGone) end("failed", message);
    else setRefusal(message);
  }

  async function follow(events: AsyncGenerator<agent.AgentEvent>, onStarted: () => void) {
    // A double tap must not order, or answer, twice.
    if (following.current) return;
    following.current = true;
    setRefusal(null);
    setSending(true);
    try {
      for await (const event of events) {
        switch (event.type) {
          case "RUN_STARTED":
            threadId.current = event.threadId;
            setSending(false);
            onStarted();
            break;
          case "STATE_SNAPSHOT": {
            const { cart, total } = event.snapshot;
            setOrder((before) => before && { ...before, cart, total, steps: [...before.steps, event.snapshot] });
            break;
          }
          case "RUN_FINISHED": {
            const { interrupt: question, ...result } = event.result;
            return change({ ...result, question });
          }
          case "RUN_ERROR":
            return end("failed", event.message);
        }
      }
      end("failed", CUT_OFF);
    } catch (error) {
      if (error instanceof agent.Refusal) refused(error);
      else end("failed", CUT_OFF);
    } finally {
      following.current = false;
      setSending(false);
    }
  }

  function place(said: string) {
    const fresh: Order = { said, status: "running", steps: [], cart: [], total: null, question: null, message: "" };
    return follow(agent.start({ instruction: said }), () => setOrder(fresh));
  }

  function answer(response: string) {
    const events = agent.respond({ thread_id: threadId.current, response });
    return follow(events, () => change({ status: "running", question: null, message: "" }));
  }

  async function stop() {
    setRefusal(null);
    try {
      await agent.interrupt({ thread_id: threadId.current });
      // A run that is under way reports its own end. One that waits has no stream to report on.
      setOrder((now) =>
        now?.status === "needs_human" ? { ...now, status: "aborted", question: null, message: "" } : now,
      );
    } catch (error) {
      refused(error as agent.Refusal);
    }
  }

  return { order, sending, refusal, place, answer, stop };
}

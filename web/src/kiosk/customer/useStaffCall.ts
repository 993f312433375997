import { useEffect, useRef, useState } from "react";
import { callStaff, openCallAt } from "../agent.ts";
import type { StaffCall } from "../wire.ts";

const POLL_MS = 2000;

type StaffState = "ringing" | "unreached" | "coming";

/** This customer's call, whether the button made it or they asked aloud. */
export function useStaffCall(device: string, threadId: string | null) {
  const [state, setState] = useState<StaffState | null>(null);
  const presses = useRef(0);

  useEffect(() => {
    const timer = setInterval(async () => {
      const before = presses.current;
      if (!before && !threadId) return;
      const open = await openCallAt(device).catch(() => {});
      // An answer from before the latest press would make it look as if the staff had come.
      if (open === undefined || presses.current !== before) return;
      if (!open) setState((was) => was && "coming");
      else if (before || open.thread_id === threadId) setState(stateOf(open));
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [device, threadId]);

  /** Throws a Refusal. */
  async function ring(): Promise<StaffState> {
    const now = stateOf(await callStaff({ device, thread_id: threadId }));
    presses.current++;
    setState(now);
    return now;
  }

  return { state, ring };
}

function stateOf({ reached }: StaffCall): StaffState {
  return reached ? "ringing" : "unreached";
}

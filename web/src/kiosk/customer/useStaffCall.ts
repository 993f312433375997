import { useEffect, useRef, useState } from "react";
import { call } from "../agent";
import type { CallBody, StaffCall } from "../wire";

const POLL_MS = 2000;
const BELL = "/api/kiosk/bell";

type StaffState = "ringing" | "unreached" | "coming";

/** This customer's call, whether the button made it or they asked aloud. */
export function useStaffCall(device: string, threadId: string | null) {
  const [state, setState] = useState<StaffState | null>(null);
  const presses = useRef(0);

  useEffect(() => {
    const timer = setInterval(async () => {
      const before = presses.current;
      if (!before && !threadId) return;
      const open = await call<StaffCall | null>("GET", `${BELL}?${new URLSearchParams({ device })}`).catch(() => {});
      // An answer from before the latest press would make it look as if the staff had come.
      if (open === undefined || presses.current !== before) return;
      if (!open) setState((was) => was && "coming");
      else if (before || open.thread_id === threadId) setState(stateOf(open));
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [device, threadId]);

  /** Throws a Refusal. */
  async function ring(): Promise<StaffState> {
    const body: CallBody = { device, thread_id: threadId };
    const now = stateOf(await call<StaffCall>("POST", BELL, body));
    presses.current++;
    setState(now);
    return now;
  }

  return { state, ring };
}

function stateOf({ reached }: StaffCall): StaffState {
  return reached ? "ringing" : "unreached";
}

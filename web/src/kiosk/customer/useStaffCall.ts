import { useEffect, useRef, useState } from "react";
import { call } from "../agent";
import type { CallBody, StaffCall } from "../wire";

const POLL_MS = 2000;
const BELL = "/api/kiosk/bell";

export type StaffState = "ringing" | "unreached" | "coming" | null;

/** The call from this kiosk, whether the button made it or the customer asked aloud. */
export function useStaffCall(device: string, threadId: string | null) {
  const [state, setState] = useState<StaffState>(null);
  const presses = useRef(0);

  useEffect(() => {
    const timer = setInterval(async () => {
      const before = presses.current;
      const open = await call<StaffCall | null>("GET", `${BELL}?${new URLSearchParams({ device })}`).catch(() => {});
      // An answer from before the latest press would make it look as if the staff had come.
      if (open === undefined || presses.current !== before) return;
      setState((was) => (open ? stateOf(open) : was && "coming"));
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [device]);

  /** Throws a Refusal. */
  async function ring(): Promise<NonNullable<StaffState>> {
    const body: CallBody = { device, thread_id: threadId };
    const now = stateOf(await call<StaffCall>("POST", BELL, body));
    presses.current++;
    setState(now);
    return now;
  }

  return { state, ring };
}

function stateOf({ reached }: StaffCall) {
  return reached ? "ringing" : "unreached";
}

import { useState } from "react";
import { Refusal } from "../../shared/requests.ts";
import { NotHeard } from "../voice/notHeard.ts";
import type { Text } from "./text.ts";

/** Runs what the operator asked for, and keeps the sentence that says why it did not work. */
export function useAttempt(text: Text) {
  const [trouble, setTrouble] = useState<string | null>(null);
  async function attempt(work: () => Promise<unknown>): Promise<boolean> {
    setTrouble(null);
    try {
      return (await work()) !== false;
    } catch (error) {
      if (error instanceof NotHeard) setTrouble(error.reason === "cancelled" ? null : text.notHeard[error.reason]);
      else if (error instanceof Refusal) setTrouble(error.status ? error.message : text.unreachable);
      else throw error;
      return false;
    }
  }
  return [trouble, attempt] as const;
}

import { useEffect, useState } from "react";
import { lastExchange, type Order } from "../order.ts";
import { useSpeaking } from "./useSpeaking.ts";

/** Says in turn what the agent has said since the customer last spoke. While `held`, it waits. */
export function useReadAloud(order: Order | null, held: boolean) {
  const { speak, hush } = useSpeaking();
  const [done, setDone] = useState<ReadonlySet<object>>(new Set());
  const said = order ? lastExchange(order).said : [];
  const next = held ? undefined : said.find((sentence) => !done.has(sentence));

  useEffect(() => {
    if (!next) return;
    let wanted = true;
    speak(next).then(() => wanted && setDone((before) => new Set(before).add(next)));
    return () => {
      wanted = false;
      hush();
    };
  }, [next, speak, hush]);

  return {
    speaking: next !== undefined,
    skip: () => setDone(new Set(said)),
    /** False if there is nothing of the agent's to say again. */
    again() {
      if (order?.fault || said.length === 0) return false;
      setDone(new Set(said.slice(0, -1)));
      return true;
    },
  };
}

import { useCallback, useEffect, useState } from "react";
import { requestJson } from "../../shared/requests.ts";

/** Work that a grown-up waits for, and the sentence that says why it failed. */
export function useWork() {
  const [isBusy, setBusy] = useState(false);
  const [trouble, setTrouble] = useState("");
  const run = useCallback(async (work: () => Promise<unknown>) => {
    setBusy(true);
    setTrouble("");
    try {
      await work();
    } catch (error) {
      setTrouble((error as Error).message);
    }
    setBusy(false);
  }, []);
  return { isBusy, trouble, run };
}

/** What the server holds at a path. `change` takes a request that answers with the same. */
export function useRemote<T>(path: string) {
  const [value, setValue] = useState<T>();
  const { isBusy, trouble, run } = useWork();
  const change = useCallback((ask: () => Promise<T>) => run(async () => setValue(await ask())), [run]);
  const reload = useCallback(() => change(() => requestJson<T>(path)), [change, path]);
  useEffect(() => void reload(), [reload]);
  return { value, isBusy, trouble, change, reload };
}

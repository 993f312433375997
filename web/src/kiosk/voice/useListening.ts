import { useCallback, useEffect, useRef, useState } from "react";
import { type Refusal, request, within } from "../../shared/requests.ts";
import { NotHeard } from "./notHeard.ts";
import { record } from "./recording.ts";
import type { Announcement, Transcript } from "./wire.ts";

const DEADLINE_MS = 120_000;

/** What helps the server to hear. */
export interface Expected {
  /** The likelier one. The other is understood too. */
  language: Announcement["language"];
  threadId?: string | null;
  device?: string | null;
  /** The answers that the open question offers. */
  choices?: readonly string[] | null;
}

export interface Listening {
  state: "idle" | "listening" | "transcribing";
  /** How loud the microphone is, from 0 to 1. */
  level: number;
  /** Records until the speaker has paused for long, and gives the words. Rejects with NotHeard. */
  listen: () => Promise<string>;
  /** The speaker says that they are done. */
  finish: () => void;
  cancel: () => void;
}

export function useListening(expected: Expected): Listening {
  const [state, setState] = useState<Listening["state"]>("idle");
  const [level, setLevel] = useState(0);
  const turn = useRef<{ finish: AbortController; cancel: AbortController }>(undefined);
  const latest = useRef(expected);
  useEffect(() => {
    latest.current = expected;
  });

  const finish = useCallback(() => turn.current?.finish.abort(), []);
  const cancel = useCallback(() => turn.current?.cancel.abort(), []);

  useEffect(() => {
    // Only a head start: `listen` asks again, and tells of any trouble.
    request("/stt/prepare", "POST").catch(() => {});
    return cancel;
  }, [cancel]);

  const listen = useCallback(async () => {
    cancel();
    const own = { finish: new AbortController(), cancel: new AbortController() };
    const cancelled = own.cancel.signal;
    turn.current = own;
    setState("listening");
    try {
      const recording = await record({ finish: own.finish.signal, cancel: cancelled, onLevel: setLevel });
      cancelled.throwIfAborted();
      setState("transcribing");
      return await transcribe(recording, latest.current, cancelled);
    } catch (error) {
      if (cancelled.aborted) throw new NotHeard("cancelled");
      throw error instanceof NotHeard ? error : new NotHeard("failed");
    } finally {
      if (turn.current === own) setState("idle");
    }
  }, [cancel]);

  return { state, level: state === "listening" ? level : 0, listen, finish, cancel };
}

async function transcribe(recording: Blob, expected: Expected, cancelled: AbortSignal): Promise<string> {
  const options = within(DEADLINE_MS, cancelled);
  const post = (route: string, form?: FormData) =>
    request(`/stt/${route}`, "POST", form, options).catch(({ status, message }: Refusal) => {
      if (!status) throw new NotHeard("unreachable");
      // A recording of this page's own is refused only for having no speech in it.
      throw new NotHeard(status === 422 ? "silence" : "failed", message);
    });

  if ((await post("prepare")).status === 202) throw new NotHeard("not_ready");
  const form = new FormData();
  form.set("file", recording, "recording");
  form.set("language", expected.language);
  if (expected.threadId) form.set("thread_id", expected.threadId);
  if (expected.device) form.set("device", expected.device);
  for (const choice of expected.choices ?? []) form.append("choices", choice);
  const { text }: Transcript = await (await post("transcribe", form)).json();
  return text;
}

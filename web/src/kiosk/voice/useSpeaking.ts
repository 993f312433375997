import { useCallback, useEffect, useRef, useState } from "react";
import { requestJson, within } from "../../shared/requests.ts";
import { playAudio, sayInBrowser } from "./playing.ts";
import type { Announcement, Sentence } from "./wire.ts";

const DEADLINE_MS = 5000;

export interface Speaking {
  speaking: boolean;
  /**
   * Says a `tts_generated` event, or a sentence of the page's own, in place of whatever is being said.
   * Resolves when it is over or hushed, or when there proves to be no voice. It never rejects.
   */
  speak: (sentence: Sentence | Announcement) => Promise<void>;
  hush: () => void;
}

export function useSpeaking(): Speaking {
  const [speaking, setSpeaking] = useState(false);
  const turn = useRef<AbortController>(undefined);
  const hush = useCallback(() => turn.current?.abort(), []);
  useEffect(() => hush, [hush]);

  const speak = useCallback(
    async (sentence: Sentence | Announcement) => {
      hush();
      const own = new AbortController();
      turn.current = own;
      setSpeaking(true);
      const { spoken, language, audio_url } = "spoken" in sentence ? sentence : await announce(sentence, own.signal);
      const played = audio_url && !own.signal.aborted && (await playAudio(audio_url, own.signal));
      if (!played) await sayInBrowser(spoken, language, own.signal);
      if (turn.current === own) setSpeaking(false);
    },
    [hush],
  );

  return { speaking, speak, hush };
}

/** With the server gone, the browser's voice can still say so. */
async function announce({ text, language }: Sentence, hushed: AbortSignal): Promise<Announcement> {
  const asWritten = { text, language, spoken: text, audio_url: null };
  return requestJson<Announcement>("/tts/synthesize", "POST", { text, language }, within(DEADLINE_MS, hushed)).catch(
    () => asWritten,
  );
}

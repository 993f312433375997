import { useEffect, useEffectEvent, useState } from "react";
import { Refusal } from "../agent";
import type { Language } from "../language";
import { isOpen } from "../order";
import { useOrder } from "../useOrder";
import { useReadAloud } from "../useReadAloud";
import { NotHeard } from "../voice/notHeard";
import { useListening } from "../voice/useListening";
import { useSpeaking } from "../voice/useSpeaking";
import { type Notice, TEXT } from "./text";
import { useStaffCall } from "./useStaffCall";

/** Kept for the tab, so that reloading the page does not lose the order. */
export const THREAD_KEY = "goodfellow.kiosk.thread";

const CURED_BY_TYPING: Notice[] = ["refused", "no_microphone", "not_ready", "failed"];

/** One customer's conversation: what they can do, and what they must be told when it does not work. */
export function useVisit(device: string, language: Language) {
  const [threadId, setThreadId] = useState(() => sessionStorage.getItem(THREAD_KEY));
  const [notice, setNotice] = useState<Notice | null>(null);
  const [typing, setTyping] = useState(false);
  const { order, link, sending, ...thread } = useOrder(threadId, (started) => {
    sessionStorage.setItem(THREAD_KEY, started);
    setThreadId(started);
    aside.speak({ text: text.working, language });
  });
  const ears = useListening({ language, threadId, device, choices: order?.question?.options });
  const aside = useSpeaking();
  // The microphone must not hear the speaker.
  const reading = useReadAloud(order, ears.state !== "idle" || aside.speaking);
  const staff = useStaffCall(device, threadId);
  const text = TEXT[language];
  const ended = order !== null && !isOpen(order.status);

  function mention(sentence: string) {
    if (ears.state === "idle") aside.speak({ text: sentence, language });
  }

  function tell(news: Notice) {
    setNotice(news);
    if (CURED_BY_TYPING.includes(news) && !ended) setTyping(true);
    aside.speak({ text: text.notices[news], language });
  }

  async function attempt(work: () => Promise<unknown>): Promise<boolean> {
    setNotice(null);
    aside.hush();
    reading.skip();
    try {
      return (await work()) !== false;
    } catch (error) {
      const news = noticeFor(error, order !== null);
      if (news) tell(news);
      return false;
    }
  }

  function again() {
    aside.hush();
    if (order?.fault) mention(text.broken);
    else if (order) reading.again();
    else mention(`${text.welcome} ${text.welcomeHint}`);
  }

  function pressMicrophone() {
    if (ears.state === "listening") return ears.finish();
    if (ears.state === "transcribing") return;
    attempt(async () => {
      const words = await ears.listen();
      // Once the order has ended, all that is left to say is what to do next.
      return ended ? again() : thread.say(words, { device });
    });
  }

  const speakOf = useEffectEvent((news: Notice | "broken") =>
    mention(news === "broken" ? text.broken : text.notices[news]),
  );
  useEffect(() => {
    if (order?.fault) speakOf("broken");
  }, [order?.fault]);
  useEffect(() => {
    if (staff.state === "coming") speakOf("coming");
  }, [staff.state]);

  const troubles = { connected: null, lost: "reconnecting", forgotten: "forgotten" } as const;
  const trouble = troubles[link];
  useEffect(() => {
    if (trouble) speakOf(trouble);
    else setNotice((was) => (was === "unreachable" ? null : was));
  }, [trouble]);

  return {
    order,
    ended,
    notice: notice ?? trouble,
    staff: staff.state,
    typing,
    microphone: sending ? ("transcribing" as const) : ears.state,
    level: ears.level,
    speaking: reading.speaking,
    mention,
    again,
    pressMicrophone,
    startTyping: () => setTyping(true),
    say(words: string) {
      ears.cancel();
      return attempt(() => thread.say(words, { device }));
    },
    cancel() {
      ears.cancel();
      return attempt(thread.cancel);
    },
    async callStaff() {
      ears.cancel();
      reading.skip();
      const news = await staff.ring().catch(() => null);
      if (news) aside.speak({ text: text.notices[news], language });
      else tell("unreached");
    },
  };
}

function noticeFor(error: unknown, hasOrder: boolean): Notice | null {
  if (error instanceof NotHeard) return error.reason === "cancelled" ? null : error.reason;
  if (!(error instanceof Refusal)) throw error;
  if (error.status === undefined) return "unreachable";
  if (error.status === 409 && hasOrder) return "tooLate";
  return error.status === 409 || error.status === 429 ? "busy" : "trouble";
}

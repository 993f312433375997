import { useEffect, useEffectEvent, useState } from "react";
import { Refusal } from "../../shared/requests.ts";
import { remembered } from "../../shared/storage.ts";
import { asideIn } from "../agent.ts";
import type { Language } from "../language.ts";
import { isOpen } from "../order.ts";
import { useOrder } from "../useOrder.ts";
import { NotHeard } from "../voice/notHeard.ts";
import { useListening } from "../voice/useListening.ts";
import { useReadAloud } from "../voice/useReadAloud.ts";
import { useSpeaking } from "../voice/useSpeaking.ts";
import { wordsFor } from "./Message.tsx";
import { type Notice, TEXT } from "./text.ts";
import { useHearingDownload } from "./useHearingDownload.ts";
import { useStaffCall } from "./useStaffCall.ts";

/** Kept for the tab, so that reloading the page does not lose the order. */
export const openThread = remembered("sessionStorage", "goodfellow.kiosk.thread");

const CURED_BY_TYPING: Notice[] = ["refused", "no_microphone", "not_ready", "failed"];
const LINK_TROUBLES = { connected: null, lost: "reconnecting", forgotten: "forgotten" } as const;

/** One customer's conversation: what they can do, and what they must be told when it does not work. */
export function useVisit(device: string, language: Language) {
  const text = TEXT[language];
  const [threadId, setThreadId] = useState(openThread.get);
  const [notice, setNotice] = useState<Notice | null>(null);
  const [typing, setTyping] = useState(false);
  const [heeding, setHeeding] = useState(false);
  const ownVoice = useSpeaking();
  const { order, link, ...thread } = useOrder(threadId, (started) => {
    openThread.set(started);
    setThreadId(started);
    ownVoice.speak({ text: text.working, language });
  });
  const ears = useListening({ language, threadId, device, choices: order?.question?.options });
  // The microphone must not hear the speaker.
  const reading = useReadAloud(order, ears.state !== "idle" || ownVoice.speaking);
  const staff = useStaffCall(device, threadId);
  const download = useHearingDownload();
  const ended = order !== null && !isOpen(order.status);

  // From the end of their words until the order shows them, the microphone must not look ready for more.
  const isBusy = heeding || (threadId !== null && order === null && link === "connected");

  function mention(sentence: string) {
    if (ears.state === "idle") ownVoice.speak({ text: sentence, language });
  }

  function tell(news: Notice) {
    setNotice(news);
    if (CURED_BY_TYPING.includes(news)) setTyping(true);
    ownVoice.speak({ text: text.notices[news], language });
  }

  async function attempt(work: () => Promise<unknown>): Promise<boolean> {
    setNotice(null);
    ears.cancel();
    ownVoice.hush();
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
    const { headline, after } = wordsFor(order, text);
    if (!reading.again()) ownVoice.speak({ text: `${headline} ${after ?? ""}`, language });
  }

  async function callStaff() {
    const news = await staff.ring().catch(() => null);
    if (news) ownVoice.speak({ text: text.notices[news], language });
    else tell("unreached");
  }

  function heed(words: string) {
    setHeeding(true);
    return actOn(words).finally(() => setHeeding(false));
  }

  async function actOn(words: string) {
    if (isOpen(order?.status)) return thread.say(words, { device });
    // With no order open there is no agent to hear them, but they can still ask for the staff, or to hear it again.
    const { aside } = await asideIn({ words, device });
    if (aside === "staff") return callStaff();
    if (aside === "repeat") return again();
    return ended ? tell("over") : thread.say(words, { device });
  }

  function pressMicrophone() {
    if (ears.state === "listening") ears.finish();
    else if (download !== null) tell("not_ready");
    else if (ears.state === "idle" && !isBusy) attempt(async () => heed(await ears.listen()));
  }

  const trouble = LINK_TROUBLES[link];
  useMention(trouble && text.notices[trouble], mention);
  useMention(order?.fault && text.broken, mention);
  useMention(staff.state === "coming" && text.notices.coming, mention);

  const downloading = download !== null;
  useEffect(() => {
    if (!downloading) setNotice((was) => (was === "not_ready" ? null : was));
  }, [downloading]);

  return {
    order,
    ended,
    notice: notice ?? trouble ?? (downloading && !order ? "not_ready" : null),
    /** Whether the screen holds anything of this customer's, short of an order. */
    isMarked: typing || notice !== null || trouble === "forgotten" || staff.state !== null,
    download: order ? null : download,
    staff: staff.state,
    typing: typing && !ended,
    microphone: isBusy ? ("transcribing" as const) : ears.state,
    level: ears.level,
    speaking: reading.speaking,
    mention,
    pressMicrophone,
    startTyping: () => setTyping(true),
    again: () => attempt(async () => again()),
    say: (words: string) => attempt(() => heed(words)),
    cancel: () => attempt(thread.cancel),
    /** The customer has gone, so nobody is told how it went. If it fails, the server gives the order up in time. */
    abandon: () => void thread.cancel().catch(() => {}),
    callStaff: () => attempt(callStaff),
  };
}

/** Says a sentence once, when it comes to apply. */
export function useMention(sentence: string | false | null | undefined, mention: (sentence: string) => void) {
  const say = useEffectEvent(mention);
  useEffect(() => {
    if (sentence) say(sentence);
  }, [sentence]);
}

function noticeFor(error: unknown, hasOrder: boolean): Notice | null {
  if (error instanceof NotHeard) return error.reason === "cancelled" ? null : error.reason;
  if (!(error instanceof Refusal)) throw error;
  if (error.status === undefined) return "unreachable";
  if (error.status === 409 && hasOrder) return "tooLate";
  return error.status === 409 || error.status === 429 ? "busy" : "trouble";
}

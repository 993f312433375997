import { useState } from "react";
import { Icon } from "../../shared/Icon.tsx";
import { OTHER_LANGUAGE, usePageLanguage } from "../language.ts";
import { BigButton, Microphone, Typing } from "./controls.tsx";
import { Message, wordsFor } from "./Message.tsx";
import { TEXT } from "./text.ts";
import { readingTimeS, useClearing } from "./useClearing.ts";
import { openThread, useMention, useVisit } from "./useVisit.ts";
import "./customer.css";

const WAIT_FOR_STAFF_S = 300;
const WAIT_FOR_AN_ANSWER_S = 180;

export default function CustomerPage() {
  const [customer, setCustomer] = useState(0);
  // A new key drops everything that the last customer said, typed or chose.
  return (
    <Visit
      key={customer}
      device={new URLSearchParams(location.search).get("device") ?? "practice"}
      onOver={() => {
        openThread.forget();
        setCustomer(customer + 1);
      }}
    />
  );
}

function Visit({ device, onOver }: { device: string; onOver: () => void }) {
  const [language, setLanguage] = usePageLanguage();
  const visit = useVisit(device, language);
  const { order, ended, notice, staff, typing, download } = visit;
  const [text, other] = [TEXT[language], OTHER_LANGUAGE[language]];

  const isStalled = order !== null && !ended && (order.question !== null || notice === "reconnecting");
  const due = (order ? ended || isStalled : visit.isMarked) && !visit.speaking && visit.microphone === "idle";
  const isHelped = staff === "ringing" || (isStalled && staff !== null);
  const aloneS = isStalled ? WAIT_FOR_AN_ANSWER_S : readingTimeS(wordsFor(order, text).headline);
  const leftS = useClearing(due ? (isHelped ? WAIT_FOR_STAFF_S : aloneS) : null, () => {
    if (isStalled) visit.abandon();
    onOver();
  });
  useMention(leftS !== null && text.notices.clearing, visit.mention);

  return (
    <div className="mx-auto flex min-h-dvh max-w-400 touch-manipulation flex-col">
      <header className="flex items-center justify-between gap-4 px-5 py-3 sm:px-10 sm:py-5">
        <div>
          <h1 className="font-bold text-forest text-xl sm:text-3xl">{text.title}</h1>
          {device === "practice" && <p className="text-stone-700 sm:text-xl">{text.practice}</p>}
        </div>
        <BigButton look="quiet" lang={other.code} onClick={() => setLanguage(other.code)}>
          {other.name}
        </BigButton>
      </header>

      <main className="flex grow flex-col lg:landscape:grid lg:landscape:grid-cols-[1fr_26rem] lg:landscape:pr-10 lg:landscape:pb-8">
        <div className="flex grow flex-col gap-4 px-5 pb-4 sm:gap-6 sm:px-10 sm:pb-6 lg:landscape:pb-0">
          <div role="status" className="grid gap-3 empty:-mb-4 sm:empty:-mb-6">
            {notice && <Banner icon="warning">{text.notices[notice]}</Banner>}
            {staff && <Banner icon="bell">{text.notices[staff]}</Banner>}
            {leftS !== null && <Banner icon="warning">{text.notices.clearing}</Banner>}
          </div>
          {download !== null && (
            <progress value={download} aria-label={text.gettingReady} className="h-4 w-full accent-forest" />
          )}
          {/* Any press starts the wait again, so this needs no handler. */}
          {leftS !== null && (
            <BigButton look="solid">
              {text.moreTime} <span aria-hidden="true">({text.clearingIn(leftS)})</span>
            </BigButton>
          )}
          <div className="flex grow flex-col justify-center gap-4 sm:gap-6">
            <Message order={order} text={text} brief={typing || notice !== null} onAnswer={visit.say} />
            {typing && <Typing text={text} onSend={visit.say} />}
          </div>
          {/* These keep to the bottom, so that "cancel" never slides under a finger that has just answered. */}
          <div className="grid auto-cols-fr grid-flow-col gap-2 empty:hidden sm:gap-4">
            {order && (
              <BigButton look="tool" icon="speaker" onClick={visit.again}>
                {text.again}
              </BigButton>
            )}
            {!typing && !ended && (
              <BigButton look={order ? "tool" : "quiet"} icon="keyboard" onClick={visit.startTyping}>
                {text.type}
              </BigButton>
            )}
            {order && !ended && (
              <BigButton look="tool" icon="cross" onClick={visit.cancel}>
                {text.cancel}
              </BigButton>
            )}
            {ended && (
              <BigButton look="solid" onClick={onOver}>
                {text.done}
              </BigButton>
            )}
          </div>
        </div>

        <div
          className={`grid items-center gap-4 rounded-t-4xl bg-white px-5 py-3 shadow-[0_0_1.5rem_#0002] sm:gap-8 sm:p-8 lg:landscape:static lg:landscape:grid-cols-1 lg:landscape:grid-rows-[1fr_auto] lg:landscape:rounded-4xl ${order || typing ? "bottom-0 grid-cols-[4fr_5fr] [@media(min-height:40rem)]:sticky" : "py-6"}`}
        >
          <Microphone
            state={visit.microphone}
            level={visit.level}
            alone={!order && !typing}
            text={text}
            onPress={visit.pressMicrophone}
          />
          <BigButton look="staff" icon="bell" onClick={visit.callStaff}>
            {text.callStaff}
          </BigButton>
        </div>
      </main>
    </div>
  );
}

function Banner({ icon, children }: { icon: "warning" | "bell"; children: string }) {
  return (
    <p className="flex items-center gap-4 rounded-3xl border-3 border-amber-700 bg-amber-100 p-3 font-bold text-xl leading-snug sm:px-6 sm:py-4 sm:text-3xl">
      <Icon name={icon} className="size-[1.6em] rounded-full bg-amber-800 p-[0.25em] text-white" />
      {children}
    </p>
  );
}

import { useEffect, useEffectEvent, useState } from "react";
import { Icon } from "../Icon";
import { OTHER_LANGUAGE, usePageLanguage } from "../language";
import { BigButton, Microphone, Typing } from "./controls";
import { Message, wordsFor } from "./Message";
import { TEXT } from "./text";
import { useClearing } from "./useClearing";
import { THREAD_KEY, useVisit } from "./useVisit";

export default function CustomerPage() {
  const [customer, setCustomer] = useState(0);
  // A new key drops everything that the last customer said, typed or chose.
  return (
    <Visit
      key={customer}
      onOver={() => {
        sessionStorage.removeItem(THREAD_KEY);
        setCustomer(customer + 1);
      }}
    />
  );
}

function Visit({ onOver }: { onOver: () => void }) {
  const [language, setLanguage] = usePageLanguage();
  const visit = useVisit(new URLSearchParams(location.search).get("device") ?? "practice", language);
  const { order, ended, notice, staff, typing } = visit;
  const [text, other] = [TEXT[language], OTHER_LANGUAGE[language]];

  const leftBehind = order ? ended : typing || notice !== null || staff === "coming";
  const inUse = visit.speaking || visit.microphone !== "idle" || staff === "ringing";
  const toRead = [
    wordsFor(order, text).headline,
    ...(order?.cart ?? []).flatMap((line) => [line.item, ...line.options]),
  ];
  const leftS = useClearing(leftBehind && !inUse, toRead.join(" ").length, onOver);
  const clearing = leftS !== null;
  const warn = useEffectEvent(() => visit.mention(text.notices.clearing));
  useEffect(() => {
    if (clearing) warn();
  }, [clearing]);

  return (
    <div className="mx-auto flex min-h-dvh max-w-400 touch-manipulation flex-col">
      <header className="flex items-center justify-between gap-4 px-5 py-3 sm:px-10 sm:py-6">
        <h1 className="font-bold text-forest text-xl sm:text-3xl">{text.title}</h1>
        <BigButton look="quiet" lang={other.code} onClick={() => setLanguage(other.code)}>
          {other.name}
        </BigButton>
      </header>

      <main className="flex grow flex-col lg:landscape:grid lg:landscape:grid-cols-[1fr_26rem] lg:landscape:gap-4 lg:landscape:pr-10 lg:landscape:pb-10">
        <div className="flex grow flex-col justify-center gap-4 px-5 pb-5 sm:gap-7 sm:px-10">
          <div role="status" className="grid gap-3 empty:-mb-4 sm:empty:-mb-7">
            {notice && <Banner icon="warning">{text.notices[notice]}</Banner>}
            {staff && <Banner icon="bell">{text.notices[staff]}</Banner>}
            {clearing && <Banner icon="warning">{text.notices.clearing}</Banner>}
          </div>
          {clearing && (
            <BigButton look="solid">
              {text.moreTime} <span aria-hidden="true">({text.clearingIn(leftS)})</span>
            </BigButton>
          )}
          <Message order={order} text={text} onAnswer={visit.say} />
          {typing && !ended && <Typing text={text} onSend={visit.say} />}
          <div className={`flex flex-wrap gap-3 ${order ? "" : "justify-center lg:landscape:justify-start"}`}>
            {ended && (
              <BigButton look="solid" onClick={onOver}>
                {text.done}
              </BigButton>
            )}
            {order && (
              <BigButton look="quiet" icon="speaker" onClick={visit.again}>
                {text.again}
              </BigButton>
            )}
            {!typing && !ended && (
              <BigButton look="quiet" icon="keyboard" onClick={visit.startTyping}>
                {text.type}
              </BigButton>
            )}
            {order && !ended && (
              <BigButton look="quiet" icon="cross" onClick={visit.cancel}>
                {text.cancel}
              </BigButton>
            )}
          </div>
        </div>

        <div
          className={`grid items-center gap-4 rounded-t-4xl bg-white px-5 py-3 shadow-[0_0_1.5rem_#0002] sm:gap-8 sm:p-8 lg:landscape:static lg:landscape:grid-cols-1 lg:landscape:grid-rows-[1fr_auto] lg:landscape:rounded-4xl ${order || typing ? "bottom-0 grid-cols-2 [@media(min-height:40rem)]:sticky" : "py-6"}`}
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
    <p className="flex items-center gap-4 rounded-3xl border-3 border-amber-700 bg-amber-100 p-4 font-bold text-xl leading-snug sm:p-6 sm:text-3xl">
      <Icon name={icon} className="size-[1.6em] rounded-full bg-amber-800 p-1 text-white" />
      {children}
    </p>
  );
}

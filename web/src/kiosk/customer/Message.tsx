import { useEffect, useRef } from "react";
import { Icon } from "../../shared/Icon.tsx";
import { Cart } from "../Cart.tsx";
import { languageOf } from "../language.ts";
import { lastExchange, type Order } from "../order.ts";
import { BigButton } from "./controls.tsx";
import type { Text } from "./text.ts";

const LONG_CHARACTERS = 32;
const ENDINGS = {
  finished: { icon: "tick", look: "bg-forest" },
  aborted: { icon: "stop", look: "bg-stone-600" },
  failed: { icon: "warning", look: "bg-red-800" },
} as const;

/** The one thing to attend to, and what goes with it. */
export function wordsFor(order: Order | null, text: Text): { headline: string; before?: string; after?: string } {
  if (!order) return { headline: text.welcome, after: text.welcomeHint };
  if (order.fault) return { headline: text.broken };
  const { said } = lastExchange(order);
  const [reply, last] = [said.at(-2), said.at(-1)];
  if (order.status === "running") return { headline: last?.text ?? text.working, after: text.workingHint };
  // A reply is stale once the agent has moved on from it.
  const before = order.question && reply?.afterSteps === order.steps.length ? reply.text : undefined;
  return { headline: last?.text ?? text.broken, before };
}

interface MessageProps {
  order: Order | null;
  text: Text;
  /** Whether to leave out the hint, because something else now says what to do. */
  brief: boolean;
  onAnswer: (reply: string) => void;
}

export function Message({ order, text, brief, onAnswer }: MessageProps) {
  const { headline, before, after } = wordsFor(order, text);
  const heard = order && lastExchange(order).heard;
  const running = order?.status === "running";
  const ending = order && order.status !== "running" && order.status !== "needs_human" && ENDINGS[order.status];
  const question = order?.question;
  const heading = useRef<HTMLHeadingElement>(null);

  // The words take the focus, never a button: a key still held from the last answer must not give this one.
  const turningPoint = question ?? ending;
  useEffect(() => {
    if (turningPoint === false) return;
    heading.current?.focus({ preventScroll: true });
    document.documentElement.scrollTop = 0;
  }, [turningPoint]);

  return (
    <>
      {heard && !ending && (
        <p className="text-stone-700 text-xl sm:text-3xl">
          {text.youSaid}: <q lang={languageOf(heard)}>{heard}</q>
        </p>
      )}
      <div className={`flex gap-x-6 gap-y-3 max-sm:flex-col ${order ? "" : "text-center lg:landscape:text-left"}`}>
        {ending && (
          <span
            className={`grid size-14 shrink-0 place-items-center rounded-full text-white sm:size-20 ${ending.look}`}
          >
            <Icon name={ending.icon} className="size-3/5" />
          </span>
        )}
        <div className="grow self-center max-sm:w-full">
          <div aria-live="polite">
            {before && (
              <p lang={languageOf(before)} className="mb-4 font-bold text-2xl text-forest leading-snug sm:text-4xl">
                {before}
              </p>
            )}
          </div>
          <h2
            ref={heading}
            tabIndex={-1}
            lang={languageOf(headline)}
            aria-live={running ? "polite" : "off"}
            className="grid gap-2 outline-none sm:gap-3"
          >
            <Sentences words={headline} />
          </h2>
          {after && !brief && (
            <p className="mt-3 text-balance text-2xl text-stone-700 leading-snug sm:mt-5 sm:text-3xl">{after}</p>
          )}
        </div>
      </div>
      {running && <div className="h-2.5 rounded-full bg-forest/70 motion-safe:animate-pulse" />}
      {question && (
        <>
          <div className="grid grid-cols-[repeat(auto-fit,minmax(min(100%,max(9rem,45%)),1fr))] gap-3 empty:hidden sm:gap-5">
            {question.options.map((option) => (
              <BigButton key={option} look="answer" lang={languageOf(option)} onClick={() => onAnswer(option)}>
                {option}
              </BigButton>
            ))}
          </div>
          <p className="text-stone-700 text-xl sm:text-2xl">{text.noHurry}</p>
        </>
      )}
      {order && order.cart.length > 0 && (running || order.status === "finished") && (
        <section
          aria-label={text.yourOrder}
          className="rounded-3xl bg-white p-5 text-2xl shadow-sm sm:px-8 sm:text-4xl"
        >
          <Cart cart={order.cart} total={order.total} totalLabel={text.total} />
        </section>
      )}
    </>
  );
}

/** One to a line. The last, which asks or says what to do, stands out. */
function Sentences({ words }: { words: string }) {
  // A line must not end between a count and its item.
  const sentences = words.replaceAll(" × ", "\u00a0×\u00a0").split(/(?<=[.!?]\s)/);
  const last = sentences.pop() ?? "";
  const size = last.length > LONG_CHARACTERS ? "text-[1.625rem] sm:text-[2.5rem]" : "text-4xl sm:text-6xl";
  return (
    <>
      {sentences.map((sentence, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: sentences are known by their place
        <span key={place} className="font-semibold text-xl leading-snug sm:text-[2rem]">
          {sentence}
        </span>
      ))}
      <span className={`font-extrabold leading-tight ${size}`}>{last}</span>
    </>
  );
}

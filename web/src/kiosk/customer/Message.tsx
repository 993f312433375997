import { useEffect, useRef } from "react";
import { Cart } from "../Cart";
import { Icon } from "../Icon";
import { languageOf } from "../language";
import { lastExchange, type Order } from "../order";
import { BigButton } from "./controls";
import type { Text } from "./text";

const LONG_CHARACTERS = 45;
const ENDINGS = {
  finished: { icon: "check", look: "bg-forest" },
  aborted: { icon: "stop", look: "bg-stone-600" },
  failed: { icon: "warning", look: "bg-red-800" },
} as const;

/** The one thing to attend to, and what was said on the way to it. */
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

export function Message({
  order,
  text,
  onAnswer,
}: {
  order: Order | null;
  text: Text;
  onAnswer: (reply: string) => void;
}) {
  const { headline, before, after } = wordsFor(order, text);
  const heard = order && lastExchange(order).heard;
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

  const size = headline.length > LONG_CHARACTERS ? "text-2xl sm:text-4xl" : "text-4xl sm:text-6xl";
  return (
    <>
      {heard && !ending && (
        <p className="text-stone-700 text-xl sm:text-3xl">
          {text.youSaid}: <q lang={languageOf(heard)}>{heard}</q>
        </p>
      )}
      {ending && (
        <span className={`grid size-16 place-items-center rounded-full text-white sm:size-24 ${ending.look}`}>
          <Icon name={ending.icon} className="size-3/5" />
        </span>
      )}
      <div className={`grid gap-3 sm:gap-5 ${order ? "" : "text-center lg:landscape:text-left"}`}>
        <div aria-live="polite" className="empty:-mb-3 sm:empty:-mb-5">
          {before && (
            <p lang={languageOf(before)} className="font-bold text-2xl text-forest leading-snug sm:text-4xl">
              {before}
            </p>
          )}
        </div>
        <h2
          ref={heading}
          tabIndex={-1}
          lang={languageOf(headline)}
          aria-live={order?.status === "running" ? "polite" : "off"}
          className={`font-extrabold leading-snug outline-none ${size}`}
        >
          {headline}
        </h2>
        {after && <p className="text-2xl text-stone-700 leading-snug sm:text-3xl">{after}</p>}
      </div>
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
      {order && order.cart.length > 0 && (order.status === "running" || order.status === "finished") && (
        <section aria-label={text.yourOrder} className="rounded-3xl bg-white p-5 text-2xl shadow-sm sm:p-8 sm:text-4xl">
          <Cart cart={order.cart} total={order.total} totalLabel={text.total} />
        </section>
      )}
    </>
  );
}

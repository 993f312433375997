import { useEffect, useId, useRef, useState } from "react";
import { type Language, languageOf } from "../language.ts";
import { isOpen, type Order, type Turn } from "../order.ts";
import { useListening } from "../voice/useListening.ts";
import { useReadAloud } from "../voice/useReadAloud.ts";
import { Alert, Button, FIELD, Panel } from "./controls.tsx";
import { QuestionCard } from "./QuestionCard.tsx";
import { useText } from "./text.ts";
import { useAttempt } from "./useAttempt.ts";

const EXAMPLES = [
  "아아 한 잔 포장이요",
  "따뜻한 라떼 두 잔 먹고 갈게요",
  "two iced americanos to go",
  "What do you have?",
];

interface ChatProps {
  order: Order | null;
  threadId: string | null;
  device: string;
  language: Language;
  say: (words: string) => Promise<boolean>;
}

export function Chat({ order, threadId, device, language, say }: ChatProps) {
  const text = useText();
  const [trouble, attempt] = useAttempt(text);
  const [words, setWords] = useState("");
  const [aloud, setAloud] = useState(false);
  const ears = useListening({ language, threadId, device, choices: order?.question?.options });
  const reading = useReadAloud(order, !aloud || ears.state !== "idle");
  const send = (said: string) => attempt(() => say(said));
  const field = useId();

  function pressMicrophone() {
    if (ears.state !== "idle") return ears.finish();
    reading.skip();
    attempt(async () => say(await ears.listen()));
  }

  const changeOrOrder = isOpen(order?.status) ? text.changeLabel : text.orderLabel;
  const toggle = (
    <label className="flex min-h-7 items-center gap-2 text-sm text-stone-700">
      <input type="checkbox" checked={aloud} onChange={() => setAloud(!aloud)} className="size-5 accent-forest" />
      {text.readAloud}
    </label>
  );
  return (
    <Panel title={text.chat} beside={toggle} className="[grid-area:chat]">
      {order ? <Turns order={order} /> : <Invitation withExamples={device === "practice"} onOrder={send} />}
      {order?.question && <QuestionCard key={order.question.interrupt_id} asked={order.question} onAnswer={send} />}
      <Alert>{trouble ?? order?.fault}</Alert>
      <form
        className="grid grid-cols-[1fr_auto_auto] gap-x-2 gap-y-1"
        onSubmit={async (event) => {
          event.preventDefault();
          if (await send(words)) setWords("");
        }}
      >
        <label htmlFor={field} className="col-span-3 text-sm text-stone-600">
          {order?.question ? text.answerLabel : changeOrOrder}
        </label>
        <input
          id={field}
          value={words}
          onChange={(event) => setWords(event.target.value)}
          autoComplete="off"
          className={FIELD}
        />
        <Button
          look={ears.state === "listening" ? "stop" : "plain"}
          icon={ears.state === "listening" ? "stop" : "microphone"}
          aria-label={ears.state === "listening" ? text.finishSpeaking : text.speak}
          className={ears.state === "transcribing" ? "animate-pulse" : ""}
          onClick={pressMicrophone}
        />
        <Button type="submit" look="solid">
          {text.send}
        </Button>
      </form>
    </Panel>
  );
}

function Turns({ order: { chat, question } }: { order: Order }) {
  const text = useText();
  const log = useRef<HTMLDivElement>(null);
  // The open question has its card.
  const turns = question && chat.at(-1)?.text === question.question ? chat.slice(0, -1) : chat;
  useEffect(() => {
    if (log.current && turns.length) log.current.scrollTop = log.current.scrollHeight;
  }, [turns]);
  return (
    <div
      ref={log}
      role="log"
      aria-label={text.chat}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      className="relative flex max-h-96 min-h-0 grow flex-col gap-2 overflow-y-auto rounded-lg lg:max-h-none lg:basis-0"
    >
      {turns.map((turn, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: turns repeat, and are only ever added
        <Bubble key={place} turn={turn} />
      ))}
    </div>
  );
}

function Bubble({ turn }: { turn: Turn }) {
  const look =
    turn.by === "customer" ? "self-end rounded-br-md bg-forest text-white" : "self-start rounded-bl-md bg-stone-100";
  return (
    <p className={`max-w-[88%] rounded-2xl px-3.5 py-2 ${look}`}>
      <span className="sr-only">{useText()[turn.by]}: </span>
      <span lang={languageOf(turn.text)}>{turn.text}</span>
    </p>
  );
}

function Invitation({ withExamples, onOrder }: { withExamples: boolean; onOrder: (said: string) => void }) {
  const text = useText();
  return (
    <div className="grid grow content-center gap-3 py-2">
      <p className="font-extrabold text-2xl text-forest">{text.invitation}</p>
      <p className="text-stone-600">{text.introduction}</p>
      {withExamples && (
        <fieldset className="mt-2 grid gap-2">
          <legend className="mb-1 text-sm text-stone-600">{text.examples}</legend>
          {EXAMPLES.map((example) => (
            <Button key={example} lang={languageOf(example)} onClick={() => onOrder(example)}>
              {example}
            </Button>
          ))}
        </fieldset>
      )}
    </div>
  );
}

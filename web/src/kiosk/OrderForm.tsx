import { useState } from "react";
import { Button, WordsForm } from "./controls";
import { languageOf } from "./language";

const EXAMPLES = [
  "아아 한 잔 포장이요",
  "따뜻한 라떼 두 잔 먹고 갈게요",
  "two iced americanos to go",
  "a latte, please",
];

export function OrderForm({ title, onOrder }: { title: string; onOrder: (said: string) => void }) {
  const [words, setWords] = useState("");
  return (
    <section className="grid gap-5 rounded-3xl bg-white p-6 shadow-sm ring-1 ring-stone-900/5">
      <h2 aria-live="polite" className="font-bold text-3xl">
        {title}
      </h2>
      <WordsForm
        label="Your order, in Korean or English"
        action="Order"
        words={words}
        onChange={setWords}
        onSend={onOrder}
      />
      <fieldset>
        <legend className="mb-2 text-lg text-stone-600">Or tap an example</legend>
        <div className="grid gap-3 sm:grid-cols-2">
          {EXAMPLES.map((example) => (
            <Button key={example} look="plain" lang={languageOf(example)} onClick={() => onOrder(example)}>
              {example}
            </Button>
          ))}
        </div>
      </fieldset>
    </section>
  );
}

import { useEffect, useId, useRef, useState } from "react";
import { Button, WordsForm } from "./controls";
import { languageOf } from "./language";
import type { Interrupt } from "./wire";

export function QuestionCard({ asked, onAnswer }: { asked: Interrupt; onAnswer: (reply: string) => void }) {
  const [words, setWords] = useState("");
  const id = useId();
  const heading = useRef<HTMLHeadingElement>(null);
  // The question takes the focus, never a button: a key still held from the last answer must not give this one.
  useEffect(() => heading.current?.focus(), []);

  return (
    <section aria-labelledby={id} className="grid gap-5 rounded-3xl bg-amber-50 p-6 shadow-md ring-4 ring-amber-400">
      <h2
        id={id}
        ref={heading}
        tabIndex={-1}
        lang={languageOf(asked.question)}
        className="font-bold text-3xl leading-snug outline-none"
      >
        {asked.question}
      </h2>
      {asked.options.length > 0 && (
        <div className="grid gap-3 sm:grid-cols-2">
          {asked.options.map((option) => (
            <Button key={option} look="plain" lang={languageOf(option)} onClick={() => onAnswer(option)}>
              {option}
            </Button>
          ))}
        </div>
      )}
      <WordsForm label="Answer in your own words" action="Answer" words={words} onChange={setWords} onSend={onAnswer} />
    </section>
  );
}

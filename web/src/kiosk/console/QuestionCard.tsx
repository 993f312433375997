import { useEffect, useId, useRef } from "react";
import { languageOf } from "../language.ts";
import type { Interrupt } from "../wire.ts";
import { Button } from "./controls.tsx";

export function QuestionCard({ asked, onAnswer }: { asked: Interrupt; onAnswer: (reply: string) => void }) {
  const id = useId();
  const heading = useRef<HTMLHeadingElement>(null);
  // The question takes the focus, never a button: a key still held from the last answer must not give this one.
  useEffect(() => {
    if (!(document.activeElement instanceof HTMLInputElement)) heading.current?.focus();
  }, []);

  return (
    <section aria-labelledby={id} className="grid gap-3 rounded-2xl border-2 border-amber-500 bg-amber-50 p-4">
      <h3
        id={id}
        ref={heading}
        tabIndex={-1}
        lang={languageOf(asked.question)}
        className="font-bold text-lg outline-none"
      >
        {asked.question}
      </h3>
      <div className="grid grid-cols-2 gap-2 empty:hidden">
        {asked.options.map((option) => (
          <Button key={option} lang={languageOf(option)} onClick={() => onAnswer(option)}>
            {option}
          </Button>
        ))}
      </div>
    </section>
  );
}

/** What the corner's cards are built from. */

import { type ReactNode, useId, useState } from "react";
import { focusOnArrival } from "../../shared/focus.ts";
import { CARD, QUIET_BUTTON } from "../../shared/looks.ts";
import { useWork } from "./useRemote.ts";

export function Card({ title, children }: { title: string; children: ReactNode }) {
  const id = useId();
  return (
    <section aria-labelledby={id} className={`${CARD} grid-cols-[minmax(0,1fr)] max-sm:p-5`}>
      <h2 id={id} className="font-bold text-forest text-xl">
        {title}
      </h2>
      {children}
    </section>
  );
}

export function Columns({ children }: { children: ReactNode }) {
  return <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-5 lg:grid-cols-2">{children}</div>;
}

export function Column({ children }: { children: ReactNode }) {
  return <div className="grid grid-cols-[minmax(0,1fr)] gap-5">{children}</div>;
}

export function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is its child.
    <label className="grid content-start gap-1">
      <span className="font-semibold">{label}</span>
      {children}
      {hint && <span className="text-sm text-stone-600">{hint}</span>}
    </label>
  );
}

export function Trouble({ children }: { children: string }) {
  return children ? (
    <p role="alert" className="font-semibold text-red-800">
      {children}
    </p>
  ) : null;
}

interface DrasticProps {
  label: string;
  warning: string;
  onSure: () => Promise<unknown>;
}

/** A button that says what will happen, and asks again. */
export function Drastic({ label, warning, onSure }: DrasticProps) {
  const [isAsking, setAsking] = useState(false);
  const { isBusy, trouble, run } = useWork();
  const look = "rounded-full px-4 py-2 font-semibold ring-2 ring-red-800";
  if (!isAsking) {
    return (
      <button type="button" onClick={() => setAsking(true)} className={`${look} justify-self-start text-red-800`}>
        {label}
      </button>
    );
  }
  return (
    <div className="grid gap-3 rounded-xl bg-red-50 p-4">
      <p role="alert">{warning}</p>
      <div className="flex flex-wrap gap-3">
        <button type="button" ref={focusOnArrival} onClick={() => setAsking(false)} className={QUIET_BUTTON}>
          Cancel
        </button>
        <button
          type="button"
          disabled={isBusy}
          onClick={() => run(() => onSure().then(() => setAsking(false)))}
          className={`${look} bg-red-800 text-white`}
        >
          Yes, {label.charAt(0).toLowerCase() + label.slice(1)}
        </button>
      </div>
      <Trouble>{trouble}</Trouble>
    </div>
  );
}

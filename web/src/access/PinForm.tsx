import { type FormEvent, useState } from "react";
import { focusOnArrival } from "../shared/focus.ts";
import { BUTTON, FIELD } from "../shared/looks.ts";
import { requestJson } from "../shared/requests.ts";
import type { PinState } from "./wire.ts";

const FORMS = {
  enter: { fields: { pin: "PIN" }, button: "Unlock" },
  choose: { fields: { pin: "New PIN", again: "New PIN again" }, button: "Set the PIN" },
  change: { fields: { current: "Current PIN", pin: "New PIN", again: "New PIN again" }, button: "Change the PIN" },
};

interface Props {
  purpose: keyof typeof FORMS;
  onDone: (state: PinState) => void;
}

export function PinForm({ purpose, onDone }: Props) {
  const [trouble, setTrouble] = useState("");
  const [isBusy, setBusy] = useState(false);

  async function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const typed = Object.fromEntries(new FormData(form)) as Record<string, string>;
    setBusy(true);
    setTrouble("");
    try {
      onDone(await send(purpose, typed));
    } catch (error) {
      setTrouble((error as Error).message);
      form.querySelector("input")?.focus();
    }
    form.reset();
    setBusy(false);
  }

  return (
    <form onSubmit={submit} className="grid gap-4">
      {Object.entries(FORMS[purpose].fields).map(([name, label], place) => (
        <label key={name} className="grid gap-1 font-semibold">
          {label}
          <input
            ref={place === 0 ? focusOnArrival : undefined}
            name={name}
            type="password"
            inputMode="numeric"
            // A browser that saved the PIN would fill it in for the child.
            autoComplete="one-time-code"
            required
            className={`${FIELD} text-2xl tracking-widest`}
          />
        </label>
      ))}
      <p role="alert" className="text-red-900 empty:hidden">
        {trouble}
      </p>
      <button type="submit" disabled={isBusy} className={BUTTON}>
        {FORMS[purpose].button}
      </button>
    </form>
  );
}

async function send(purpose: Props["purpose"], typed: Record<string, string>): Promise<PinState> {
  if (Object.values(typed).some((digits) => !/^\d{4,12}$/.test(digits.normalize("NFKC").trim()))) {
    throw new Error("A PIN is 4 to 12 digits.");
  }
  const { pin, again, current } = typed;
  if (purpose === "enter") return requestJson("/api/access/unlock", "POST", { pin });
  if (pin !== again) throw new Error("The new PIN was not the same both times.");
  return requestJson("/api/access/pin", "PUT", { pin, current });
}

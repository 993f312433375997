import { createContext, type ReactNode, useCallback, useContext, useEffect, useState } from "react";
import logo from "../shared/logo.svg";
import { BUTTON, CARD, QUIET_BUTTON } from "../shared/looks.ts";
import { PIN_NEEDED, requestJson } from "../shared/requests.ts";
import { PinForm } from "./PinForm.tsx";
import type { PinState } from "./wire.ts";

const Lock = createContext(async () => {});

interface Props {
  children: ReactNode;
  /** Let everyone through while no PIN has been chosen, instead of asking for one. */
  onlyIfSet?: boolean;
  /** Where someone who has no PIN goes. */
  back?: string;
}

/** Shows its children only while this browser is unlocked. Until then it is the whole page. */
export function PinGate({ children, onlyIfSet = false, back = "/" }: Props) {
  const [state, setState] = useState<PinState | Error | null>(null);
  const ask = useCallback(
    (path = "pin", method = "GET") => requestJson<PinState>(`/api/access/${path}`, method).then(setState, setState),
    [],
  );
  const lock = useCallback(() => ask("lock", "POST"), [ask]);

  useEffect(() => {
    // A tablet that slept, or went back to this page, has stopped its timers meanwhile.
    const askIfShown = () => document.hidden || ask();
    ask();
    document.addEventListener("visibilitychange", askIfShown);
    // A child's page in another window locks this one, and so does a new PIN.
    addEventListener(PIN_NEEDED, askIfShown);
    return () => {
      document.removeEventListener("visibilitychange", askIfShown);
      removeEventListener(PIN_NEEDED, askIfShown);
    };
  }, [ask]);

  useEffect(() => {
    if (!state || state instanceof Error || !state.unlocked_s) return;
    const timer = setTimeout(() => ask(), state.unlocked_s * 1000);
    return () => clearTimeout(timer);
  }, [state, ask]);

  if (!state) return null;
  if (!(state instanceof Error) && (state.unlocked_s > 0 || (onlyIfSet && !state.is_set))) {
    return <Lock value={lock}>{children}</Lock>;
  }
  return (
    <main className="mx-auto grid min-h-dvh max-w-md content-center px-5 py-10">
      <div className={CARD}>
        <h1 className="flex items-center gap-3 font-bold text-3xl text-forest">
          <img src={logo} alt="" className="size-9" />
          For grown-ups
        </h1>
        {state instanceof Error ? (
          <>
            <p role="alert">{state.message}</p>
            <button type="button" onClick={() => ask()} className={BUTTON}>
              Try again
            </button>
          </>
        ) : (
          <Asking isSet={state.is_set} onDone={setState} />
        )}
        <a href={back} className="justify-self-center p-2 font-semibold text-forest underline">
          Go back
        </a>
      </div>
    </main>
  );
}

function Asking({ isSet, onDone }: { isSet: boolean; onDone: (state: PinState) => void }) {
  return (
    <>
      {!isSet && <p>Choose a PIN of 4 to 12 digits that your child will not guess. It keeps these pages yours.</p>}
      <PinForm purpose={isSet ? "enter" : "choose"} onDone={onDone} />
      {isSet && (
        <p className="text-stone-600">
          Forgotten it? Run <code className="whitespace-nowrap">goodfellow access reset-pin</code> on the computer that
          runs Goodfellow, or ask whoever looks after it.
        </p>
      )}
    </>
  );
}

/** For a page inside a PinGate: lock now, or change the PIN. */
export function PinControls() {
  const lock = useContext(Lock);
  const [step, setStep] = useState<"closed" | "changing" | "changed">("closed");
  return (
    <div className="grid max-w-sm gap-4">
      <div className="flex flex-wrap gap-3">
        <button type="button" onClick={lock} className={QUIET_BUTTON}>
          Lock now
        </button>
        <button
          type="button"
          aria-expanded={step === "changing"}
          onClick={() => setStep(step === "changing" ? "closed" : "changing")}
          className={QUIET_BUTTON}
        >
          Choose another PIN
        </button>
      </div>
      {step === "changing" && <PinForm purpose="change" onDone={() => setStep("changed")} />}
      {step === "changed" && <p role="status">The PIN is changed.</p>}
    </div>
  );
}

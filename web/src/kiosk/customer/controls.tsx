import { type ComponentProps, useState } from "react";
import { Icon, type IconName } from "../../shared/Icon.tsx";
import type { Listening } from "../voice/useListening.ts";
import type { Text } from "./text.ts";

const LOOKS = {
  answer: "min-h-20 border-ink bg-white text-3xl shadow-md hover:bg-stone-100 sm:min-h-28 sm:text-5xl",
  solid: "min-h-16 border-forest bg-forest text-2xl text-white hover:bg-green-950 sm:min-h-20 sm:text-3xl",
  staff: "min-h-16 border-ink bg-amber-300 text-xl hover:bg-amber-200 sm:min-h-24 sm:text-3xl",
  quiet:
    "min-h-14 shrink-0 justify-self-center border-stone-500 text-xl hover:bg-white sm:min-h-16 sm:text-2xl lg:landscape:justify-self-start",
  tool: "min-h-16 border-stone-500 text-lg leading-tight hover:bg-white max-sm:flex-col max-sm:gap-0.5 max-sm:px-1 sm:text-2xl",
};

type ButtonProps = ComponentProps<"button"> & { look: keyof typeof LOOKS; icon?: IconName; onClick?: () => void };

/** An unsteady hand presses twice, and by the second press another button may be in this one's place. */
function once(press: (() => void) | undefined) {
  return ({ detail }: { detail: number }) => detail < 2 && press?.();
}

export function BigButton({ look, icon, children, onClick, ...props }: ButtonProps) {
  return (
    <button
      type="button"
      className={`flex items-center justify-center gap-[0.4em] rounded-3xl border-3 px-4 py-2 font-bold sm:px-6 ${LOOKS[look]}`}
      onClick={once(onClick)}
      {...props}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

const MICROPHONE = {
  idle: { look: "bg-forest group-hover:bg-green-950", icon: "microphone", label: "speak" },
  listening: { look: "bg-red-800", icon: "stop", label: "listening" },
  transcribing: { look: "bg-stone-600 motion-safe:animate-pulse", icon: "microphone", label: "thinking" },
} as const;

interface MicrophoneProps extends Pick<Listening, "state" | "level"> {
  /** Whether it has the screen to itself. */
  alone: boolean;
  text: Text;
  onPress: () => void;
}

/** One press, never a hold, which is hard for an unsteady hand. It is never disabled, since that would drop the focus. */
export function Microphone({ state, level, alone, text, onPress }: MicrophoneProps) {
  const { look, icon, label } = MICROPHONE[state];
  const size = alone ? "size-44 sm:size-72" : "size-20 sm:size-40 lg:landscape:size-60";
  return (
    <button
      type="button"
      aria-disabled={state === "transcribing"}
      onClick={once(onPress)}
      className={`group grid content-center justify-items-center rounded-3xl p-1 font-extrabold sm:gap-4 sm:text-3xl ${alone ? "gap-4 text-2xl" : "gap-1 text-lg"}`}
    >
      <span className={`relative grid place-items-center ${size}`}>
        {state === "listening" && (
          <span
            className="absolute inset-0 rounded-full bg-red-800/25 motion-safe:transition-transform"
            style={{ transform: `scale(${1.08 + 0.2 * level})` }}
          />
        )}
        <span className={`relative grid size-full place-items-center rounded-full text-white shadow-xl ${look}`}>
          <Icon name={icon} className="size-1/2" />
        </span>
      </span>
      <span aria-live="polite" className="relative">
        {text[label]}
      </span>
    </button>
  );
}

export function Typing({ text, onSend }: { text: Text; onSend: (words: string) => Promise<boolean> }) {
  const [words, setWords] = useState("");
  return (
    <form
      className="flex flex-wrap items-end gap-3"
      onSubmit={async (event) => {
        event.preventDefault();
        if (words.trim() && (await onSend(words))) setWords("");
      }}
    >
      <label className="grid grow basis-48 gap-2 font-semibold text-xl sm:text-2xl">
        {text.typeHere}
        <input
          // biome-ignore lint/a11y/noAutofocus: it appears only when typing is what comes next
          autoFocus
          value={words}
          onChange={(event) => setWords(event.target.value)}
          maxLength={500}
          autoComplete="off"
          className="min-h-16 w-full rounded-3xl border-3 border-ink bg-white px-5 text-2xl sm:min-h-20 sm:text-3xl"
        />
      </label>
      <BigButton type="submit" look="solid">
        {text.send}
      </BigButton>
    </form>
  );
}

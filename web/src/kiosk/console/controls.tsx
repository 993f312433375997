import { type ComponentProps, type ReactNode, useId } from "react";
import { Icon, type IconName } from "../../shared/Icon.tsx";
import { languageOf } from "../language.ts";
import type { Status } from "../order.ts";
import { useText } from "./text.ts";

const LOOKS = {
  solid: "border-forest bg-forest text-white enabled:hover:bg-green-800",
  plain: "border-stone-300 bg-white text-ink not-disabled:hover:border-forest not-disabled:hover:bg-green-50",
  stop: "border-red-800 bg-red-800 text-white enabled:hover:bg-red-900",
};
const STATUSES: Record<Status, string> = {
  running: "bg-sky-100 text-sky-900",
  needs_human: "bg-amber-100 text-amber-900",
  finished: "bg-green-100 text-green-900",
  aborted: "bg-stone-200 text-stone-800",
  failed: "bg-red-100 text-red-900",
};

export const FIELD = "min-h-11 min-w-0 rounded-xl border border-stone-500 bg-white px-3 text-base text-ink";

export function buttonClass(look: keyof typeof LOOKS): string {
  return `inline-flex min-h-11 items-center justify-center gap-2 rounded-xl border px-3 py-1 font-semibold disabled:opacity-40 ${LOOKS[look]}`;
}

type ButtonProps = ComponentProps<"button"> & { look?: keyof typeof LOOKS; icon?: IconName };

export function Button({ look = "plain", icon, children, className = "", ...props }: ButtonProps) {
  return (
    <button type="button" className={`${buttonClass(look)} ${className}`} {...props}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface PanelProps {
  title: string;
  beside?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Panel({ title, beside, className = "", children }: PanelProps) {
  const id = useId();
  return (
    <section
      aria-labelledby={id}
      className={`flex min-h-0 min-w-0 flex-col gap-3 rounded-2xl bg-white p-4 shadow-sm ring-1 ring-stone-900/5 ${className}`}
    >
      <div className="flex items-center justify-between gap-3">
        <h2 id={id} className="font-bold text-lg">
          {title}
        </h2>
        {beside}
      </div>
      {children}
    </section>
  );
}

export function StatusChip({ status }: { status: Status }) {
  return (
    <span className={`shrink-0 rounded-full px-2.5 py-0.5 font-semibold text-sm ${STATUSES[status]}`}>
      {useText().statuses[status]}
    </span>
  );
}

export function Alert({ children }: { children: string | null | undefined }) {
  if (!children) return null;
  return (
    <p role="alert" lang={languageOf(children)} className="rounded-xl bg-red-100 p-3 font-semibold text-red-900">
      {children}
    </p>
  );
}

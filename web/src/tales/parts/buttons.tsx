import type { ReactNode, Ref } from "react";
import { Icon, type IconName } from "../../shared/Icon.tsx";

interface RoundProps {
  icon: IconName;
  label: string;
  /** Big ones are for the child. */
  big?: boolean;
  onClick: () => void;
  ref?: Ref<HTMLButtonElement>;
}

export function RoundButton({ icon, label, big, onClick, ref }: RoundProps) {
  const look = big
    ? "tales-raised size-[max(13vmin,4rem)] bg-amber-300 text-indigo-950"
    : "size-[max(6vmin,2.75rem)] bg-indigo-950/85 text-amber-50";
  return (
    <button
      type="button"
      ref={ref}
      aria-label={label}
      title={label}
      onClick={onClick}
      className={`grid shrink-0 place-items-center rounded-full ${look}`}
    >
      <Icon name={icon} className="size-3/5" />
    </button>
  );
}

export function BigButton({ children, onClick }: { children: ReactNode; onClick: () => void }) {
  return (
    <button
      type="button"
      onClick={onClick}
      className="tales-raised flex items-center gap-[0.4em] rounded-full bg-emerald-700 px-[0.9em] py-[0.4em] text-[max(1.4rem,5.5vmin)] font-semibold text-white"
    >
      {children}
    </button>
  );
}

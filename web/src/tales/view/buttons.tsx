import type { ReactNode, Ref } from "react";

const ICONS = {
  pause: "M8.5 6v12M15.5 6v12",
  play: "M8 5.5v13L19 12Z",
  tick: "M5 12.5 10 18l9-11",
  close: "M6 6l12 12M18 6 6 18",
  send: "M4 12h15M13 6l6 6-6 6",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  save: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  bin: "M4 7h16M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  eye: "M2.5 12Q12 1 21.5 12 12 23 2.5 12ZM12 9.5a2.5 2.5 0 1 0 .1 0",
  trace: "M4 6h9M8 12h12M6 18h8",
  keyboard: "M3 6h18v12H3ZM7 10h.1M12 10h.1M17 10h.1M8 14.5h8",
  microphone: "M12 3a3 3 0 0 0-3 3v5a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3ZM5 11a7 7 0 0 0 14 0M12 18v3",
};
export type IconName = keyof typeof ICONS;

export function Icon({ name, className = "size-[1.2em]" }: { name: IconName; className?: string }) {
  const bold = ["pause", "tick", "back", "forward"].includes(name);
  return (
    <svg viewBox="0 0 24 24" aria-hidden className={`shrink-0 ${className}`}>
      <path
        d={ICONS[name]}
        fill={name === "play" ? "currentColor" : "none"}
        stroke="currentColor"
        strokeWidth={bold ? 4 : 2.2}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}

export function Picture({ of, className = "" }: { of: string; className?: string }) {
  return (
    <span aria-hidden className={`tales-picture ${className}`}>
      {of}
    </span>
  );
}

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

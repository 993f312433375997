const PATHS = {
  back: "M15 5l-7 7 7 7",
  bell: "M6 16v-5a6 6 0 0 1 12 0v5l2 2H4zM10 21h4",
  bin: "M4 7h16M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  cross: "M6 6l12 12M18 6 6 18",
  eye: "M2.5 12Q12 1 21.5 12 12 23 2.5 12ZM12 9.5a2.5 2.5 0 1 0 .1 0",
  forward: "M9 5l7 7-7 7",
  keyboard: "M3 6h18v12H3ZM7 10h.1M12 10h.1M17 10h.1M8 14.5h8",
  last: "M6 5l7 7-7 7M18.5 5v14",
  microphone: "M12 3a3 3 0 0 0-3 3v5a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3ZM5 11a7 7 0 0 0 14 0M12 18v3",
  pause: "M8.5 6v12M15.5 6v12",
  play: "M8 5.5v13L19 12Z",
  save: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  send: "M4 12h15M13 6l6 6-6 6",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  speaker: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  stop: "M7 7h10v10H7z",
  tick: "M5 12.5 10 18l9-11",
  trace: "M4 6h9M8 12h12M6 18h8",
  warning: "M12 6v8M12 18.5h.01",
};

export type IconName = keyof typeof PATHS;

const FILLED: IconName[] = ["play", "stop"];
const BOLD: IconName[] = ["back", "forward", "last", "pause", "tick", "warning"];

/** Decoration: the words beside it, or its button's label, say what it means. */
export function Icon({ name, className = "size-[1.2em]" }: { name: IconName; className?: string }) {
  return (
    <svg viewBox="0 0 24 24" aria-hidden className={`shrink-0 ${className}`}>
      <path
        d={PATHS[name]}
        fill={FILLED.includes(name) ? "currentColor" : "none"}
        stroke="currentColor"
        strokeWidth={BOLD.includes(name) ? 3.6 : 2.2}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}

import type { ReactNode } from "react";

interface Props {
  label: string;
  /** For a tile that stays chosen. */
  chosen?: boolean;
  /** Whether the picture says it all, so that the label is only for screen readers. */
  wordless?: boolean;
  onClick: () => void;
  children: ReactNode;
}

export function Tile({ label, chosen, wordless, onClick, children }: Props) {
  return (
    <button type="button" aria-pressed={chosen} title={label} onClick={onClick} className="tales-paper workshop-tile">
      {children}
      <span className={wordless ? "sr-only" : ""}>{label}</span>
    </button>
  );
}

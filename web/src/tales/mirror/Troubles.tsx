import { Icon } from "../../shared/Icon.tsx";
import type { StoryState } from "../story/state.ts";

export function Troubles({ troubles, onRead }: { troubles: StoryState["troubles"]; onRead?: () => void }) {
  const sentences = Object.values(troubles).filter(Boolean);
  if (sentences.length === 0) return null;
  return (
    <div className="mx-auto flex items-center gap-2 rounded-2xl bg-rose-100 px-3 py-1 text-[max(0.8rem,2vmin)] text-rose-900">
      <p role="alert">{sentences.join(" ")}</p>
      {onRead && (
        <button
          type="button"
          aria-label="Dismiss"
          onClick={onRead}
          className="grid size-10 shrink-0 place-items-center"
        >
          <Icon name="cross" />
        </button>
      )}
    </div>
  );
}

/** What a family has chosen. Mode and focus are in the address, and the rest is kept in this browser. */
import type { HouseRules, PageConfig } from "../wire.ts";

export const USER_ID = "guest";

const KEPT = "goodfellow.tales";
const UNFINISHED = "goodfellow.tales.unfinished";

export interface Preferences {
  mode: PageConfig["modes"][number];
  focus: PageConfig["exercise_modes"][number];
  rules: Required<HouseRules>;
  microphone: string;
  camera: string;
}

/** Anything that is missing, or that the server would refuse, is taken as the default. */
export function loadPreferences(config: PageConfig): Preferences {
  const asked = new URLSearchParams(location.search.toLowerCase());
  const kept = attempt(() => JSON.parse(localStorage.getItem(KEPT) ?? "")) ?? {};
  const { age, ways, bedtime, banned_topics } = kept.rules ?? {};
  const oneOf = <T>(allowed: readonly T[], given: unknown, usual: T) => allowed.find((one) => one === given) ?? usual;
  return {
    mode: oneOf(config.modes, asked.get("mode") ?? kept.mode, "live"),
    focus: oneOf(config.exercise_modes, asked.get("exercise_mode") ?? kept.focus, "solar"),
    rules: {
      age: oneOf(agesOf(config), age, 6),
      ways: oneOf(config.ways, ways, "any"),
      bedtime: bedtime === true,
      banned_topics: topicsIn(Array.isArray(banned_topics) ? banned_topics.join() : "", config),
    },
    microphone: String(kept.microphone ?? ""),
    camera: String(kept.camera ?? ""),
  };
}

export function savePreferences(preferences: Preferences): void {
  history.replaceState(null, "", queryOf(preferences));
  attempt(() => localStorage.setItem(KEPT, JSON.stringify(preferences)));
}

export function queryOf({ mode, focus }: Preferences): string {
  return `?mode=${mode}&exercise_mode=${focus}`;
}

export function agesOf({ youngest, oldest }: PageConfig): number[] {
  return Array.from({ length: oldest - youngest + 1 }, (_, years) => youngest + years);
}

export function topicsIn(text: string, config: PageConfig): string[] {
  const topics = text.split(/[,;\n]/).map((topic) => [...topic.trim()].slice(0, config.max_typed_chars).join(""));
  return [...new Set(topics.filter(Boolean))].slice(0, config.max_banned_topics);
}

/** The story that this tab was last told, if it has not ended. */
export const unfinished = {
  get: () => attempt(() => sessionStorage.getItem(UNFINISHED)) ?? null,
  set: (sessionId: string) => attempt(() => sessionStorage.setItem(UNFINISHED, sessionId)),
  forget: () => attempt(() => sessionStorage.removeItem(UNFINISHED)),
};

/** A browser may refuse storage, and then nothing is remembered. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** What may be chosen without the PIN. Mode and focus are in the address, and the rest is kept in this browser. */

import { remembered } from "../../shared/storage.ts";
import type { PageConfig } from "../wire.ts";

const lastChosen = remembered("localStorage", "goodfellow.tales");

export interface Preferences {
  mode: PageConfig["modes"][number];
  focus: PageConfig["exercise_modes"][number];
  bedtime: boolean;
  microphone: string;
  camera: string;
}

/** Anything that is missing, or that the server would refuse, is taken as the default. */
export function loadPreferences(config: Pick<PageConfig, "modes" | "exercise_modes">): Preferences {
  const asked = new URLSearchParams(location.search.toLowerCase());
  const kept = parsed(lastChosen.get());
  const oneOf = <T>(allowed: readonly T[], given: unknown, usual: T) => allowed.find((one) => one === given) ?? usual;
  return {
    mode: oneOf(config.modes, asked.get("mode") ?? kept.mode, "live"),
    focus: oneOf(config.exercise_modes, asked.get("exercise_mode") ?? kept.focus, "solar"),
    bedtime: kept.bedtime === true,
    microphone: String(kept.microphone ?? ""),
    camera: String(kept.camera ?? ""),
  };
}

function parsed(json: string | null): Partial<Record<keyof Preferences, unknown>> {
  try {
    return JSON.parse(json ?? "") ?? {};
  } catch {
    return {};
  }
}

export function savePreferences(preferences: Preferences): void {
  history.replaceState(null, "", queryOf(preferences));
  lastChosen.set(JSON.stringify(preferences));
}

export function queryOf({ mode, focus }: Preferences): string {
  return `?mode=${mode}&exercise_mode=${focus}`;
}

/** The story that a child was last told in this tab, if it has not ended. */
export function unfinishedOf(playerId: string) {
  return remembered("sessionStorage", `goodfellow.tales.unfinished.${playerId}`);
}

import { USER_ID } from "../story/preferences.ts";
import type { Hero, Workbench } from "./wire.ts";

const DEADLINE_MS = 250_000;
const UNREACHABLE = "Goodfellow did not answer: check that it is still running.";

/** The workbench after the request, or an Error with one sentence for a grown-up. */
export async function ask(method: string, path = "", content?: Blob | object): Promise<Workbench> {
  const isJson = content && !(content instanceof Blob);
  const response = await fetch(`/api/heroes/${USER_ID}${path}`, {
    method,
    body: isJson ? JSON.stringify(content) : (content as Blob | undefined),
    headers: isJson ? { "Content-Type": "application/json" } : {},
    signal: AbortSignal.timeout(DEADLINE_MS),
  }).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  throw new Error(body?.detail ?? UNREACHABLE);
}

export function sketchUrl({ name: _name, clothes, glasses, ...look }: Hero, part = "whole"): string {
  const query = new URLSearchParams({ ...look, glasses: String(glasses), part, ...(clothes && { clothes }) });
  return `/api/workshop/sketch?${query}`;
}

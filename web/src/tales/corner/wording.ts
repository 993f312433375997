export const FAMILY = "/api/family";

export const childPath = (id: string) => `${FAMILY}/children/${id}`;

export function counted(count: number, thing: string): string {
  return `${count} ${thing}${count === 1 ? "" : "s"}`;
}

export function periodOf(days: number): string {
  return days % 365 ? counted(days, "day") : counted(days / 365, "year");
}

/** The usual choices, and the present one if it was set some other way. */
export function withPresent(usual: number[], present: number | null): number[] {
  return [...new Set([...usual, ...(present ? [present] : [])])].sort((a, b) => a - b);
}

/** As a parent types or pastes them. The server refuses too many, so that none is dropped unseen. */
export function topicsIn(text: string): string[] {
  const topics = text.split(/[,;\n，、]/).map((topic) => topic.trim());
  return [...new Set(topics.filter(Boolean))];
}

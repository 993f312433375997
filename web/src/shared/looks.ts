export const CARD = "grid gap-4 rounded-3xl bg-white p-6 text-ink shadow-sm ring-1 ring-stone-900/5";
export const BUTTON = "rounded-full bg-forest px-6 py-3 font-semibold text-lg text-white disabled:opacity-60";
export const QUIET_BUTTON = "rounded-full px-4 py-2 font-semibold text-forest ring-2 ring-forest";
export const FIELD = "w-full rounded-xl border-2 border-stone-500 bg-white px-4 py-3";

/** Longer than the workshop's own, which has a better sentence for it. */
const DEADLINE_MS = 250_000;
const UNREACHABLE = "Goodfellow did not answer: check that it is still running.";

/** Sent to the window when the server asks for the PIN. */
export const PIN_NEEDED = "goodfellow-pin-needed";

/** The server did not do what was asked. The message is one sentence for a grown-up. With no status, it was not reached. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

interface Options {
  /** Takes the place of the usual deadline. */
  signal?: AbortSignal;
  headers?: Record<string, string>;
}

/** A good response, or a Refusal. Any content but a file or a form is sent as JSON. */
export async function request(
  url: string,
  method = "GET",
  content?: Blob | FormData | object,
  { signal = AbortSignal.timeout(DEADLINE_MS), headers }: Options = {},
): Promise<Response> {
  const sent =
    content instanceof Blob || content instanceof FormData
      ? { body: content }
      : content && { body: JSON.stringify(content), headers: { "Content-Type": "application/json", ...headers } };
  const response = await fetch(url, { method, signal, headers, ...sent }).catch(() => null);
  if (!response) throw new Refusal(UNREACHABLE);
  if (response.ok) return response;
  if (response.status === 423) dispatchEvent(new Event(PIN_NEEDED));
  const refusal = await response.json().catch(() => null);
  throw new Refusal(refusal?.detail ?? UNREACHABLE, response.status);
}

export async function requestJson<T>(...asked: Parameters<typeof request>): Promise<T> {
  return (await request(...asked)).json().catch(() => Promise.reject(new Refusal(UNREACHABLE)));
}

/** Options that give a request up after this long, or as soon as it is no longer wanted. */
export function within(deadlineMs: number, unwanted?: AbortSignal): Options {
  const late = AbortSignal.timeout(deadlineMs);
  return { signal: unwanted ? AbortSignal.any([late, unwanted]) : late };
}

export async function download(url: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await request(url)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DEADLINE_MS);
}

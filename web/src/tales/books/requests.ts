const DEADLINE_MS = 120_000;
const UNREACHABLE = "Goodfellow did not answer: check that it is still running.";

/** A good response, or an Error with one sentence for a grown-up. */
export async function request(url: string, method = "GET"): Promise<Response> {
  const response = await fetch(url, { method, signal: AbortSignal.timeout(DEADLINE_MS) }).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  throw new Error(refusal?.detail ?? UNREACHABLE);
}

export async function requestJson<T>(url: string): Promise<T> {
  return (await request(url)).json();
}

export async function download(url: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await request(url)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DEADLINE_MS);
}

import { useState } from "react";
import { useFetched } from "../story/useFetched.ts";
import type { Decision, Offer, ProviderChoices } from "../wire.ts";

const PATH = "/api/providers";
const DEADLINE_MS = 10_000;
const UNSAVED = "The choice could not be saved: is Goodfellow still running?";
const JOBS: Record<Offer["job"], string> = {
  narrator: "Narrator",
  pictures: "Pictures",
  video: "Video",
  music: "Music",
};
const BUTTON =
  "cursor-pointer rounded-[0.6em] border-2 border-indigo-900 bg-white px-[0.8em] py-[0.5em] font-semibold " +
  "disabled:cursor-not-allowed disabled:opacity-50";

/** What is shown is what the server has saved. */
export function Providers() {
  const fetched = useFetched<ProviderChoices>(PATH);
  const [saved, setSaved] = useState<ProviderChoices | null>(null);
  const [refusal, setRefusal] = useState("");
  const choices = saved ?? fetched;

  async function decide(job: Offer["job"], decision: Decision) {
    const response = await fetch(`${PATH}/${job}`, {
      method: "PUT",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(decision),
      signal: AbortSignal.timeout(DEADLINE_MS),
    }).catch(() => null);
    const body = await response?.json().catch(() => null);
    if (response?.ok && body) setSaved(body);
    setRefusal(response?.ok && body ? "" : (body?.detail ?? UNSAVED));
  }

  if (!choices) return null;
  return (
    <section aria-label="Cloud services" className="mb-[1em] grid gap-[0.6em]">
      <h3 className="font-bold">Cloud services</h3>
      {choices.story_engine && <p>{choices.story_engine}</p>}
      {choices.offers.map((offer) => (
        // A new key unticks the box, so each choice is agreed to afresh.
        <Service key={`${offer.job} ${offer.chosen}`} offer={offer} onDecide={(choice) => decide(offer.job, choice)} />
      ))}
      {refusal && (
        <p role="alert" className="font-semibold text-red-800">
          {refusal}
        </p>
      )}
    </section>
  );
}

function Service({ offer, onDecide }: { offer: Offer; onDecide: (decision: Decision) => void }) {
  const [accepted, setAccepted] = useState(false);
  return (
    <details open={offer.chosen} className="rounded-[0.6em] border-2 border-indigo-900 p-[0.5em]">
      <summary className="cursor-pointer">
        <b>{JOBS[offer.job]}:</b> {offer.chosen ? offer.name : "this computer"}
      </summary>
      <div className="mt-[0.5em] grid justify-items-start gap-[0.5em]">
        <p>
          <b>What Google receives if you use {offer.name}.</b> {offer.receives}
        </p>
        <p>
          <b>Not for children.</b> {offer.age_terms}{" "}
          <a href={offer.terms_url} target="_blank" rel="noreferrer" className="underline">
            Read the terms
          </a>
        </p>
        {offer.lacking && <p className="font-semibold">{offer.lacking}</p>}
        {offer.chosen && (
          <button type="button" onClick={() => onDecide({ provider: "local" })} className={BUTTON}>
            Go back to this computer
          </button>
        )}
        {!offer.chosen && !offer.lacking && (
          <>
            <label className="flex items-center gap-[0.6em]">
              <input
                type="checkbox"
                checked={accepted}
                onChange={({ target }) => setAccepted(target.checked)}
                className="size-[1.6em] shrink-0 accent-indigo-900"
              />
              I am a grown-up, I have read this, and I accept the terms
            </label>
            <button
              type="button"
              disabled={!accepted}
              onClick={() => onDecide({ provider: offer.provider, accepted_terms_id: offer.terms_id })}
              className={BUTTON}
            >
              Use {offer.name} {offer.job === "narrator" ? "from the next story" : "from now on"}
            </button>
          </>
        )}
      </div>
    </details>
  );
}

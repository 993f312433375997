import { useState } from "react";
import { QUIET_BUTTON } from "../../shared/looks.ts";
import { requestJson } from "../../shared/requests.ts";
import type { Decision, Offer, ProviderChoices } from "../wire.ts";
import { Card, Trouble } from "./parts.tsx";
import { useRemote } from "./useRemote.ts";

const PATH = "/api/providers";
const JOBS: Record<Offer["job"], string> = {
  narrator: "Narrator",
  pictures: "Pictures",
  video: "Video",
  music: "Music",
};

/** What is shown is what the server has saved. */
export function Providers({ sentElsewhere }: { sentElsewhere: string[] }) {
  const { value: choices, trouble, change } = useRemote<ProviderChoices>(PATH);
  const decide = (job: Offer["job"], decision: Decision) =>
    change(() => requestJson(`${PATH}/${job}`, "PUT", decision));
  return (
    <Card title="Cloud services">
      <p>
        Goodfellow does each of these jobs itself, unless you choose otherwise. Nicknames are never passed on to them.
      </p>
      {choices?.offers.map((offer) => (
        // A new key unticks the box, so each choice is agreed to afresh.
        <Service key={`${offer.job} ${offer.chosen}`} offer={offer} onDecide={(choice) => decide(offer.job, choice)} />
      ))}
      <Trouble>{trouble}</Trouble>
      <SentElsewhere sentences={sentElsewhere} />
    </Card>
  );
}

export function SentElsewhere({ sentences }: { sentences: string[] }) {
  if (sentences.length === 0) return null;
  return (
    <div className="rounded-xl bg-amber-100 p-4">
      <p className="font-semibold">Whoever runs this Goodfellow has set it up to use other computers:</p>
      <ul className="list-disc pl-5">
        {sentences.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
    </div>
  );
}

function Service({ offer, onDecide }: { offer: Offer; onDecide: (decision: Decision) => void }) {
  const [accepted, setAccepted] = useState(false);
  return (
    <details open={offer.chosen} className="rounded-xl p-3 ring-1 ring-stone-300">
      <summary className="cursor-pointer">
        <b>{JOBS[offer.job]}:</b> {offer.chosen ? offer.name : "Goodfellow itself"}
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
          <button
            type="button"
            onClick={() => onDecide({ provider: "local" })}
            className={`${QUIET_BUTTON} disabled:opacity-50`}
          >
            Go back to Goodfellow itself
          </button>
        )}
        {!offer.chosen && !offer.lacking && (
          <>
            <label className="flex items-center gap-[0.6em]">
              <input
                type="checkbox"
                checked={accepted}
                onChange={({ target }) => setAccepted(target.checked)}
                className="size-[1.6em] shrink-0 accent-forest"
              />
              I am a grown-up, I have read this, and I accept the terms
            </label>
            <button
              type="button"
              disabled={!accepted}
              onClick={() => onDecide({ provider: offer.provider, accepted_terms_id: offer.terms_id })}
              className={`${QUIET_BUTTON} disabled:opacity-50`}
            >
              Use {offer.name} {offer.job === "narrator" ? "from the next story" : "from now on"}
            </button>
          </>
        )}
      </div>
    </details>
  );
}

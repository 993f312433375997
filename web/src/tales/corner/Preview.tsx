import { type FormEvent, useState } from "react";
import { BUTTON, FIELD, QUIET_BUTTON } from "../../shared/looks.ts";
import { requestJson, within } from "../../shared/requests.ts";
import { Card, Field, Trouble } from "./parts.tsx";
import { useRemote } from "./useRemote.ts";
import type { Blueprint, ShownChild, ShownPreview } from "./wire.ts";
import { childPath } from "./wording.ts";

/** Longer than the server waits for a draft. */
const DRAFTING_MS = 660_000;

export function Preview({ child }: { child: ShownChild }) {
  const path = `${childPath(child.id)}/preview`;
  const { value, isBusy, trouble, change } = useRemote<ShownPreview>(path);
  const [topic, setTopic] = useState("");
  const preview = value?.preview;
  const { nickname } = child.profile;

  function draft(event: FormEvent) {
    event.preventDefault();
    void change(() => requestJson(path, "POST", { topic }, within(DRAFTING_MS)));
  }

  return (
    <Card title="Read a story first">
      {preview ? (
        <>
          {preview.source === "library" && (
            <p className="rounded-xl bg-amber-100 p-3">
              That topic is one to leave out, or could not be written just now. This story is from the library.
            </p>
          )}
          <Draft blueprint={preview.blueprint} isFolded={preview.approved} />
          <p role="status" className="font-semibold text-forest empty:hidden">
            {preview.approved && `${nickname} will hear this next.`}
          </p>
          <div className="flex flex-wrap items-center gap-3">
            {!preview.approved && (
              <button
                type="button"
                onClick={() => change(() => requestJson(`${path}/approval`, "PUT"))}
                className={BUTTON}
              >
                Tell this one next
              </button>
            )}
            <button type="button" onClick={() => change(() => requestJson(path, "DELETE"))} className={QUIET_BUTTON}>
              Discard it
            </button>
          </div>
        </>
      ) : (
        <form onSubmit={draft} className="grid gap-3">
          <Field
            label="What should it be about?"
            hint={`It is drafted to ${nickname}'s saved profile, and told only if you approve it.`}
          >
            <input
              required
              placeholder="a first day at school"
              value={topic}
              onChange={({ target }) => setTopic(target.value)}
              className={FIELD}
            />
          </Field>
          <button type="submit" disabled={isBusy} className={`${BUTTON} justify-self-start`}>
            Draft a story
          </button>
          <p role="status" className="empty:hidden">
            {isBusy && value && "Puck's friends are writing. This can take a few minutes."}
          </p>
        </form>
      )}
      <Trouble>{trouble}</Trouble>
    </Card>
  );
}

function Draft({ blueprint, isFolded }: { blueprint: Blueprint; isFolded: boolean }) {
  return (
    <details open={!isFolded} className="rounded-xl bg-paper p-4">
      <summary className="cursor-pointer font-bold text-lg">{blueprint.title}</summary>
      {[...blueprint.beats.entries()].map(([place, { text, move, options }]) => (
        <div key={place} className={`mt-3 ${move ? "border-emerald-700 border-l-4 pl-3" : ""}`}>
          {move && <b className="block text-forest text-sm">Time to move</b>}
          <p>{text}</p>
          {options.map(({ label, outcome }) => (
            <p key={label} className="mt-1 pl-4">
              <b>{label}:</b> {outcome}
            </p>
          ))}
        </div>
      ))}
    </details>
  );
}

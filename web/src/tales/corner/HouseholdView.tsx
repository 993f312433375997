import { type FormEvent, useState } from "react";
import { PinControls } from "../../access/PinGate.tsx";
import { BUTTON, FIELD, QUIET_BUTTON } from "../../shared/looks.ts";
import { request } from "../../shared/requests.ts";
import { type CornerProps, GivenConsent } from "./Consent.tsx";
import { Providers } from "./Providers.tsx";
import { Card, Column, Columns, Drastic, Field, Trouble } from "./parts.tsx";
import { useWork } from "./useRemote.ts";
import { FAMILY, periodOf, withPresent } from "./wording.ts";

const KEPT = [
  { key: "transcript_days", label: "Keep transcripts for", usual: [1, 7, 30, 90, 365] },
  { key: "book_days", label: "Keep books for", usual: [7, 30, 90, 365, 730, 1825] },
] as const;

export function HouseholdView(props: CornerProps) {
  return (
    <Columns>
      <Column>
        <Keeping {...props} />
        <Card title="Your family's data">
          <p>A zip of every profile, transcript, book, picture and tune, with the words in plain JSON.</p>
          <a href={`${FAMILY}/export`} download className={`${QUIET_BUTTON} justify-self-start`}>
            Export everything
          </a>
          <Drastic
            label="Delete everything"
            warning="This deletes every child with all that is theirs, your consent and your choices here. Only the PIN and paired devices stay. It cannot be undone, so export first if you want a copy."
            onSure={() => request(FAMILY, "DELETE").then(props.onChanged)}
          />
        </Card>
        <GivenConsent {...props} />
      </Column>
      <Column>
        <Providers sentElsewhere={props.corner.sent_elsewhere} />
        <Card title="PIN and devices">
          <PinControls />
          <a href="/devices" className="justify-self-start py-1 font-semibold text-forest underline">
            Tablets and phones that may join
          </a>
        </Card>
      </Column>
    </Columns>
  );
}

function Keeping({ corner: { arrangements: saved }, onChanged }: CornerProps) {
  const [wanted, setWanted] = useState(saved);
  const [news, setNews] = useState("");
  const { isBusy, trouble, run } = useWork();
  const zones = [...new Set([saved.time_zone, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  const isShorter = KEPT.some(({ key }) => wanted[key] < saved[key]);

  function save(event: FormEvent) {
    event.preventDefault();
    void run(async () => {
      await request(`${FAMILY}/arrangements`, "PUT", wanted);
      await onChanged();
      setNews("Saved.");
    });
  }

  return (
    <Card title="Keeping and time">
      <form onSubmit={save} onChange={() => setNews("")} className="grid gap-4 sm:grid-cols-2">
        {KEPT.map(({ key, label, usual }) => (
          <Field key={key} label={label}>
            <select
              value={wanted[key]}
              onChange={({ target }) => setWanted({ ...wanted, [key]: Number(target.value) })}
              className={FIELD}
            >
              {withPresent([...usual], saved[key]).map((days) => (
                <option key={days} value={days}>
                  {periodOf(days)}
                </option>
              ))}
            </select>
          </Field>
        ))}
        <p className="text-sm text-stone-600 sm:col-span-2">
          A profile that goes unused for {periodOf(Math.max(365, wanted.book_days))} is deleted, with all that belongs
          to it.
        </p>
        <div className="sm:col-span-2">
          <Field label="Time zone" hint="Each day's story time starts afresh at midnight here.">
            <select
              value={wanted.time_zone}
              onChange={({ target }) => setWanted({ ...wanted, time_zone: target.value })}
              className={FIELD}
            >
              {zones.map((zone) => (
                <option key={zone} value={zone}>
                  {zone.replaceAll("_", " ")}
                </option>
              ))}
            </select>
          </Field>
        </div>
        <div className="flex flex-wrap items-center gap-4 sm:col-span-2">
          <button type="submit" disabled={isBusy} className={BUTTON}>
            {isShorter ? "Save, and delete what is older" : "Save"}
          </button>
          <p role="status" className="font-semibold text-forest">
            {news}
          </p>
          <Trouble>{trouble}</Trouble>
        </div>
      </form>
    </Card>
  );
}

import { BUTTON } from "../../shared/looks.ts";
import { request } from "../../shared/requests.ts";
import { SentElsewhere } from "./Providers.tsx";
import { Card, Drastic, Trouble } from "./parts.tsx";
import { useWork } from "./useRemote.ts";
import type { Corner } from "./wire.ts";
import { FAMILY, periodOf } from "./wording.ts";

export interface CornerProps {
  corner: Corner;
  onChanged: () => Promise<void>;
}

export function AskForConsent({ corner, onChanged }: CornerProps) {
  const { isBusy, trouble, run } = useWork();
  const { arrangements } = corner;

  async function agree() {
    await request(`${FAMILY}/consent`, "PUT", { accepted_terms_id: corner.terms_id });
    if (corner.children.length === 0) {
      const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
      // A zone that the server does not know is no reason to stop. The corner shows the one in use.
      await request(`${FAMILY}/arrangements`, "PUT", { ...arrangements, time_zone }).catch(() => null);
    }
    await onChanged();
  }

  return (
    <Card title="Before Puck listens">
      <Terms corner={corner} />
      <p>
        For now, transcripts are kept for {periodOf(arrangements.transcript_days)} and books for{" "}
        {periodOf(arrangements.book_days)}. You can take back your consent whenever you like.
      </p>
      <SentElsewhere sentences={corner.sent_elsewhere} />
      <Trouble>{trouble}</Trouble>
      <button type="button" disabled={isBusy} onClick={() => run(agree)} className={BUTTON}>
        I am the parent or guardian, and I agree
      </button>
    </Card>
  );
}

export function GivenConsent({ corner, onChanged }: CornerProps) {
  if (!corner.consented_at) return null;
  return (
    <Card title="Your consent">
      <details>
        <summary className="cursor-pointer py-1">
          What you agreed to on {new Date(corner.consented_at).toLocaleDateString("en", { dateStyle: "long" })}
        </summary>
        <Terms corner={corner} />
      </details>
      <Drastic
        label="Withdraw consent"
        warning="Any story stops now, and Puck will not listen or watch until you agree again. What is already saved stays until you delete it, or its time is up."
        onSure={() => request(`${FAMILY}/consent`, "DELETE").then(onChanged)}
      />
    </Card>
  );
}

function Terms({ corner }: { corner: Corner }) {
  return (
    <ul className="grid list-disc gap-2 pl-5 marker:text-forest">
      {corner.terms.map((term) => (
        <li key={term}>{term}</li>
      ))}
    </ul>
  );
}

import { useEffect, useRef } from "react";
import { Icon } from "../../shared/Icon.tsx";
import { request } from "../../shared/requests.ts";
import { AskForConsent, type CornerProps } from "./Consent.tsx";
import { HouseholdView } from "./HouseholdView.tsx";
import { ProfileForm } from "./ProfileForm.tsx";
import { Card } from "./parts.tsx";
import { FAMILY } from "./wording.ts";

const STEPS = ["PIN", "Consent", "Your child"];

export function FirstRun({ corner, onChanged }: CornerProps) {
  const step = corner.consented_at ? 3 : 2;
  const sign = useRef<HTMLOListElement>(null);
  // The button that was pressed has gone, and with it the keyboard's place.
  useEffect(() => void (step && sign.current?.focus()), [step]);
  return (
    <>
      <ol ref={sign} tabIndex={-1} aria-label={`Step ${step} of ${STEPS.length}`} className="flex gap-2 outline-none!">
        {STEPS.map((name, before) => (
          <li
            key={name}
            aria-current={before + 1 === step ? "step" : undefined}
            className={`flex flex-1 items-center gap-1 border-t-6 pt-2 font-semibold ${before < step ? "border-forest text-forest" : "border-stone-300 text-stone-600"}`}
          >
            {before + 1 < step && <Icon name="tick" />}
            {name}
          </li>
        ))}
      </ol>
      {corner.consented_at ? (
        <>
          <Card title="Who will play?">
            <p className="text-stone-600">Only the nickname is needed. You can add more children later.</p>
            <ProfileForm
              button="Save, and meet Puck"
              onSave={(profile) => request(`${FAMILY}/children`, "POST", profile).then(() => location.assign("/tales"))}
            />
          </Card>
          <details>
            <summary className="cursor-pointer py-2 font-semibold text-forest">Privacy and settings</summary>
            <div className="*:lg:grid-cols-1">
              <HouseholdView corner={corner} onChanged={onChanged} />
            </div>
          </details>
        </>
      ) : (
        <AskForConsent corner={corner} onChanged={onChanged} />
      )}
    </>
  );
}

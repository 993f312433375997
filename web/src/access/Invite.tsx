import { useEffect, useState } from "react";
import { BUTTON, FIELD } from "../shared/looks.ts";
import { requestJson } from "../shared/requests.ts";
import type { Invitation } from "./wire.ts";

export function Invite({ kiosks }: { kiosks: string[] }) {
  const [kiosk, setKiosk] = useState("");
  const [shown, setShown] = useState<Invitation | Error | null>(null);

  useEffect(() => {
    if (!shown || shown instanceof Error) return;
    const timer = setTimeout(() => setShown(null), shown.expires_in_s * 1000);
    return () => clearTimeout(timer);
  }, [shown]);

  function invite() {
    requestJson<Invitation>("/api/access/invitations", "POST", { kiosk: kiosk || null }).then(setShown, setShown);
  }

  return (
    <>
      <label className="grid gap-1 font-semibold">
        What may it do?
        <select
          value={kiosk}
          onChange={({ target }) => {
            setKiosk(target.value);
            setShown(null);
          }}
          className={`${FIELD} font-normal`}
        >
          <option value="">Everything: it is for family or staff</option>
          {kiosks.map((name) => (
            <option key={name} value={name}>
              Only order at “{name}”: it is for customers
            </option>
          ))}
        </select>
      </label>
      <button type="button" onClick={invite} className={`${BUTTON} justify-self-start`}>
        Show a pairing code
      </button>
      <div aria-live="polite" className="empty:hidden">
        {shown instanceof Error ? <p className="text-red-900">{shown.message}</p> : shown && <Code {...shown} />}
      </div>
    </>
  );
}

function Code({ code, address, qr_image, expires_in_s }: Invitation) {
  return (
    <div className="grid items-center gap-4 sm:grid-cols-[15rem_1fr]">
      <img src={qr_image} alt="The pairing code, for a camera" className="size-60 justify-self-center" />
      <div className="grid gap-3">
        <p>
          Scan this with the device's camera, or open <b>{address}</b> on it and type:
        </p>
        <p className="font-bold font-mono text-3xl tracking-wider">{code}</p>
        <p className="text-stone-600">
          It works once, within {Math.round(expires_in_s / 60)} minutes. On your own Wi-Fi the browser will warn you,
          because this computer made its own certificate: choose Advanced or Show Details, and go on.
        </p>
      </div>
    </div>
  );
}

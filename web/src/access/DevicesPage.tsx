import { useCallback, useEffect, useState } from "react";
import { CARD, QUIET_BUTTON } from "../shared/looks.ts";
import { request, requestJson } from "../shared/requests.ts";
import { Invite } from "./Invite.tsx";
import { PinGate } from "./PinGate.tsx";
import type { ListedKey, SessionInfo } from "./wire.ts";

const POLL_MS = 3000;

export default function DevicesPage() {
  return (
    <PinGate onlyIfSet>
      <Devices />
    </PinGate>
  );
}

function Devices() {
  const [known, setKnown] = useState<[SessionInfo, ListedKey[]] | null>(null);
  const [trouble, setTrouble] = useState("");
  const complain = useCallback((error: Error) => setTrouble(error.message), []);
  const refresh = useCallback(async () => {
    setKnown(
      await Promise.all([
        requestJson<SessionInfo>("/api/access/session"),
        requestJson<ListedKey[]>("/api/access/keys"),
      ]),
    );
    setTrouble("");
  }, []);

  useEffect(() => {
    refresh().catch(complain);
    const timer = setInterval(() => refresh().catch(complain), POLL_MS);
    return () => clearInterval(timer);
  }, [refresh, complain]);

  async function revoke({ key_id, name }: ListedKey) {
    const isThisOne = key_id === known?.[0].key_id;
    if (!confirm(`Remove ${isThisOne ? "this device" : `“${name}”`}? It will need a new code to come back.`)) return;
    await request(`/api/access/keys/${key_id}`, "DELETE");
    await refresh();
  }

  return (
    <main className="mx-auto grid max-w-3xl gap-6 px-5 py-10 text-lg">
      <a href="/" className="justify-self-start font-semibold text-forest underline">
        <span aria-hidden="true">←</span> Goodfellow
      </a>
      <h1 className="font-extrabold text-4xl text-forest tracking-tight">Tablets and phones</h1>
      <p role="alert" className="text-red-900 empty:hidden">
        {trouble}
      </p>
      {known && (
        <>
          <section className={CARD}>
            <h2 className="font-bold text-2xl">Add one</h2>
            {known[0].can_pair ? (
              <Invite kiosks={known[0].kiosks} />
            ) : (
              <p>
                For now, no other device can reach Goodfellow. To let those on your Wi-Fi join, stop it and start it
                again with <code className="whitespace-nowrap font-semibold">goodfellow serve --lan</code>.
              </p>
            )}
          </section>
          <section className={CARD}>
            <h2 className="font-bold text-2xl">Who can come in</h2>
            {known[1].length === 0 && <p className="text-stone-600">No device has been paired.</p>}
            <ul className="grid gap-4 empty:hidden">
              {known[1].map((key) => (
                <Row
                  key={key.key_id}
                  listed={key}
                  isThisOne={key.key_id === known[0].key_id}
                  onRevoke={() => revoke(key).catch(complain)}
                />
              ))}
            </ul>
          </section>
        </>
      )}
    </main>
  );
}

function Row({ listed, isThisOne, onRevoke }: { listed: ListedKey; isThisOne: boolean; onRevoke: () => void }) {
  const { name, kind, kiosk, created_at } = listed;
  const since = new Date(created_at).toLocaleDateString("en", { dateStyle: "medium" });
  return (
    <li className="flex items-center justify-between gap-4">
      <div>
        <p className="font-semibold">
          <bdi>{name}</bdi> {isThisOne && <span className="font-normal">(this device)</span>}
        </p>
        <p className="text-base text-stone-600">
          {kind === "token" ? "A token, made" : "Paired"} {since}. {kiosk && `It can only order at “${kiosk}”.`}
        </p>
      </div>
      <button type="button" onClick={onRevoke} aria-label={`Remove ${name}`} className={`${QUIET_BUTTON} shrink-0`}>
        Remove
      </button>
    </li>
  );
}

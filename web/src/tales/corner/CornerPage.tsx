import { type ReactNode, useSyncExternalStore } from "react";
import { PinGate } from "../../access/PinGate.tsx";
import { QUIET_BUTTON } from "../../shared/looks.ts";
import { ModelProgress } from "../../shared/ModelProgress.tsx";
import { requestJson } from "../../shared/requests.ts";
import { ChildView } from "./ChildView.tsx";
import { AskForConsent, type CornerProps } from "./Consent.tsx";
import { FirstRun } from "./FirstRun.tsx";
import { HouseholdView } from "./HouseholdView.tsx";
import { ProfileForm } from "./ProfileForm.tsx";
import { Card, Trouble } from "./parts.tsx";
import { useRemote } from "./useRemote.ts";
import type { Corner, ShownChild } from "./wire.ts";
import { FAMILY } from "./wording.ts";

export default function CornerPage() {
  return (
    <PinGate back="/tales">
      <Unlocked />
    </PinGate>
  );
}

function Unlocked() {
  const { value: corner, trouble, reload } = useRemote<Corner>(FAMILY);
  const isNew = corner?.children.length === 0;
  return (
    <main className={`mx-auto grid grid-cols-[minmax(0,1fr)] gap-5 px-4 py-6 ${isNew ? "max-w-2xl" : "max-w-6xl"}`}>
      <header className="flex flex-wrap items-center justify-between gap-3">
        <h1 className="font-bold text-2xl text-forest sm:text-3xl">Grown-ups' corner</h1>
        <a href="/tales" className={QUIET_BUTTON}>
          Back to Puck
        </a>
      </header>
      <Trouble>{trouble}</Trouble>
      {corner &&
        (isNew ? <FirstRun corner={corner} onChanged={reload} /> : <Views corner={corner} onChanged={reload} />)}
      <ModelProgress />
    </main>
  );
}

/** The view is kept in the address, so that it outlasts a reload or the lock, and Back returns to the last one. */
const setView = (view: string) => location.assign(`#${view}`);

function onNewAddress(notice: () => void) {
  addEventListener("hashchange", notice);
  return () => removeEventListener("hashchange", notice);
}

function Views(props: CornerProps) {
  const { children, consented_at } = props.corner;
  const view = useSyncExternalStore(onNewAddress, () => location.hash.slice(1));
  const isAChild = view !== "new" && view !== "household";
  const child = isAChild ? (children.find(({ id }) => id === view) ?? children[0]) : undefined;
  const tab = (key: string, label: ReactNode) => (
    <button
      key={key}
      type="button"
      aria-current={key === (child?.id ?? view)}
      onClick={() => setView(key)}
      className="rounded-full bg-white px-5 py-2.5 font-semibold ring-1 ring-stone-300 aria-[current=true]:bg-forest aria-[current=true]:text-white"
    >
      {label}
    </button>
  );

  async function add(profile: object) {
    const { id } = await requestJson<ShownChild>(`${FAMILY}/children`, "POST", profile);
    await props.onChanged();
    setView(id);
  }

  return (
    <>
      {!consented_at && <AskForConsent {...props} />}
      <nav aria-label="Children and settings" className="flex flex-wrap gap-2">
        {children.map(({ id, profile }) => tab(id, profile.nickname))}
        {tab("new", "Add a child")}
        {tab("household", "Privacy and settings")}
      </nav>
      {child && <ChildView key={child.id} child={child} {...props} />}
      {view === "household" && <HouseholdView {...props} />}
      {view === "new" && (
        <div className="max-w-2xl">
          <Card title="Add a child">
            <ProfileForm button="Add" onSave={add} />
          </Card>
        </div>
      )}
    </>
  );
}

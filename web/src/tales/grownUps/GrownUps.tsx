import { type ReactNode, useEffect, useState } from "react";
import { ModelProgress } from "../../shared/ModelProgress.tsx";
import { type Device, NO_DEVICE } from "../story/devices.ts";
import { agesOf, type Preferences, topicsIn } from "../story/preferences.ts";
import { Panel } from "../view/Panel.tsx";
import type { PageConfig } from "../wire.ts";
import { Providers } from "./Providers.tsx";

interface Props {
  config: PageConfig;
  preferences: Preferences;
  onPrefer: (changes: Partial<Preferences>) => void;
  onClose: () => void;
}

type Ways = Preferences["rules"]["ways"];

const WAYS: Record<Ways, string> = { any: "Any move", no_jumping: "No jumping", seated: "Seated" };
const FIELD = "w-full rounded-[0.6em] border-2 border-indigo-900 bg-white p-[0.5em] font-normal";

/** Rules take effect when the panel closes, and devices at once. */
export function GrownUps({ config, preferences, onPrefer, onClose }: Props) {
  const [rules, setRules] = useState(preferences.rules);
  const [banned, setBanned] = useState(rules.banned_topics.join(", "));

  function close() {
    onPrefer({ rules: { ...rules, banned_topics: topicsIn(banned, config) } });
    onClose();
  }

  return (
    <Panel title="For grown-ups" onClose={close}>
      <div className="mb-[1em] grid gap-[0.8em] sm:grid-cols-2">
        <Pick label="Age" value={String(rules.age)} onPick={(age) => setRules({ ...rules, age: Number(age) })}>
          {agesOf(config).map((age) => (
            <option key={age}>{age}</option>
          ))}
        </Pick>
        <Pick label="Moves" value={rules.ways} onPick={(ways) => setRules({ ...rules, ways: ways as Ways })}>
          {config.ways.map((ways) => (
            <option key={ways} value={ways}>
              {WAYS[ways]}
            </option>
          ))}
        </Pick>
        <DevicePick device="microphone" id={preferences.microphone} onPick={(microphone) => onPrefer({ microphone })} />
        <DevicePick device="camera" id={preferences.camera} onPick={(camera) => onPrefer({ camera })} />
        <label className="font-semibold sm:col-span-2">
          Topics to leave out, with commas between
          <input value={banned} onChange={({ target }) => setBanned(target.value)} className={FIELD} />
        </label>
        <label className="flex items-center gap-[0.6em] sm:col-span-2">
          <input
            type="checkbox"
            checked={rules.bedtime}
            onChange={({ target }) => setRules({ ...rules, bedtime: target.checked })}
            className="size-[1.6em] shrink-0 accent-indigo-900"
          />
          <span>
            <b>Bedtime:</b> a slower, softer voice, calm moves and a sleepy ending
          </span>
        </label>
      </div>
      <Providers />
      <ModelProgress />
    </Panel>
  );
}

function Pick(props: { label: string; value: string; onPick: (value: string) => void; children: ReactNode }) {
  return (
    <label className="font-semibold first-letter:uppercase">
      {props.label}
      <select value={props.value} onChange={({ target }) => props.onPick(target.value)} className={FIELD}>
        {props.children}
      </select>
    </label>
  );
}

function DevicePick({ device, id, onPick }: { device: Device; id: string; onPick: (id: string) => void }) {
  const [found, setFound] = useState<MediaDeviceInfo[]>([]);
  useEffect(() => {
    const look = () => void navigator.mediaDevices?.enumerateDevices().then(setFound);
    look();
    navigator.mediaDevices?.addEventListener("devicechange", look);
    return () => navigator.mediaDevices?.removeEventListener("devicechange", look);
  }, []);
  // Until a browser has been allowed a device, it names none.
  const named = found.filter(
    ({ kind, label }) => label && kind === (device === "camera" ? "videoinput" : "audioinput"),
  );
  return (
    <Pick label={device} value={id} onPick={onPick}>
      <option value="">The usual one</option>
      {named.map(({ deviceId, label }) => (
        <option key={deviceId} value={deviceId}>
          {label}
        </option>
      ))}
      <option value={NO_DEVICE}>None</option>
    </Pick>
  );
}

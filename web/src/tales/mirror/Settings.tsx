import { useEffect, useState } from "react";
import { ModelProgress } from "../../shared/ModelProgress.tsx";
import { Panel } from "../parts/Panel.tsx";
import { type Device, NO_DEVICE } from "../story/devices.ts";
import type { Preferences } from "../story/preferences.ts";

interface Props {
  preferences: Preferences;
  onPrefer: (changes: Partial<Preferences>) => void;
  onClose: () => void;
}

/** What needs no PIN, because it loosens nothing. */
export function Settings({ preferences, onPrefer, onClose }: Props) {
  return (
    <Panel title="For grown-ups" onClose={onClose}>
      <div className="mb-[1em] grid gap-[0.8em] sm:grid-cols-2">
        <DevicePick device="microphone" id={preferences.microphone} onPick={(microphone) => onPrefer({ microphone })} />
        <DevicePick device="camera" id={preferences.camera} onPick={(camera) => onPrefer({ camera })} />
        <label className="flex items-center gap-[0.6em] sm:col-span-2">
          <input
            type="checkbox"
            checked={preferences.bedtime}
            onChange={({ target }) => onPrefer({ bedtime: target.checked })}
            className="size-[1.6em] shrink-0 accent-indigo-900"
          />
          <span>
            <b>Bedtime:</b> a slower, softer voice, calm moves and a sleepy ending
          </span>
        </label>
        <a href="/tales/grown-ups" className="rounded-[0.8em] bg-indigo-950 p-[0.8em] text-amber-50 sm:col-span-2">
          <b className="block text-[1.15em] underline">Open the grown-ups' corner</b>
          Profiles, time limits, transcripts and privacy. It asks for your PIN.
        </a>
      </div>
      <ModelProgress />
    </Panel>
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
    <label className="font-semibold first-letter:uppercase">
      {device}
      <select
        value={id}
        onChange={({ target }) => onPick(target.value)}
        className="w-full rounded-[0.6em] border-2 border-indigo-900 bg-white p-[0.5em] font-normal"
      >
        <option value="">The usual one</option>
        {named.map(({ deviceId, label }) => (
          <option key={deviceId} value={deviceId}>
            {label}
          </option>
        ))}
        <option value={NO_DEVICE}>None</option>
      </select>
    </label>
  );
}

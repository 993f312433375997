import { type FormEvent, useState } from "react";
import { BUTTON, FIELD, QUIET_BUTTON } from "../../shared/looks.ts";
import { requestJson } from "../../shared/requests.ts";
import { useFetched } from "../../shared/useFetched.ts";
import { Loudspeaker } from "../audio/loudspeaker.ts";
import type { LineVoiced, PageConfig } from "../wire.ts";
import { Field, Trouble } from "./parts.tsx";
import { useWork } from "./useRemote.ts";
import type { Profile } from "./wire.ts";
import { counted, FAMILY, topicsIn, withPresent } from "./wording.ts";

const NEW: Profile = { nickname: "", pronunciation: "", age: 6, ways: "any", banned_topics: [], daily_minutes: null };
const WAYS: Record<Profile["ways"], string> = { any: "Any move", no_jumping: "No jumping", seated: "Seated" };
const DAILY_MINUTES = [10, 15, 20, 30, 45, 60, 90, 120];

interface Props {
  saved?: Profile;
  button: string;
  onSave: (profile: Profile) => Promise<unknown>;
}

export function ProfileForm({ saved = NEW, button, onSave }: Props) {
  const config = useFetched<PageConfig>("/api/config");
  const [profile, setProfile] = useState(saved);
  const [topics, setTopics] = useState(saved.banned_topics.join(", "));
  const [news, setNews] = useState("");
  const { isBusy, trouble, run } = useWork();
  if (!config) return null;
  const set = (changes: Partial<Profile>) => setProfile({ ...profile, ...changes });
  const ages = Array.from({ length: config.oldest - config.youngest + 1 }, (_, years) => config.youngest + years);
  const name = { maxLength: config.max_name_chars, autoComplete: "off", spellCheck: false, className: FIELD };

  function save(event: FormEvent) {
    event.preventDefault();
    setNews("");
    void run(() => onSave({ ...profile, banned_topics: topicsIn(topics) }).then(() => setNews("Saved.")));
  }

  return (
    <form onSubmit={save} onChange={() => setNews("")} className="grid gap-4 sm:grid-cols-2">
      <Field label="Nickname" hint="What Puck calls them. It need not be their real name.">
        <input required value={profile.nickname} onChange={({ target }) => set({ nickname: target.value })} {...name} />
      </Field>
      <div className="grid content-start justify-items-start gap-2 *:first:w-full">
        <Field label="How to say it (optional)">
          <input
            placeholder="As it sounds: Neev"
            value={profile.pronunciation}
            onChange={({ target }) => set({ pronunciation: target.value })}
            {...name}
          />
        </Field>
        <HearIt nickname={profile.nickname} pronunciation={profile.pronunciation} />
      </div>
      <Field label="Age">
        <select value={profile.age} onChange={({ target }) => set({ age: Number(target.value) })} className={FIELD}>
          {ages.map((age) => (
            <option key={age}>{age}</option>
          ))}
        </select>
      </Field>
      <Field label="Ways of moving">
        <select
          value={profile.ways}
          onChange={({ target }) => set({ ways: target.value as Profile["ways"] })}
          className={FIELD}
        >
          {config.ways.map((ways) => (
            <option key={ways} value={ways}>
              {WAYS[ways]}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Story time each day" hint="When it is up, Puck brings the story to its ending.">
        <select
          value={profile.daily_minutes ?? ""}
          onChange={({ target }) => set({ daily_minutes: Number(target.value) || null })}
          className={FIELD}
        >
          <option value="">No limit</option>
          {withPresent(DAILY_MINUTES, saved.daily_minutes).map((minutes) => (
            <option key={minutes} value={minutes}>
              {counted(minutes, "minute")}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Topics to leave out" hint={`Up to ${config.max_banned_topics}, with commas between.`}>
        <input
          placeholder="ghosts, spiders"
          value={topics}
          onChange={({ target }) => setTopics(target.value)}
          className={FIELD}
        />
      </Field>
      <div className="flex flex-wrap items-center gap-4 sm:col-span-2">
        <button type="submit" disabled={isBusy} className={BUTTON}>
          {button}
        </button>
        <p role="status" className="font-semibold text-forest">
          {news}
        </p>
        <Trouble>{trouble}</Trouble>
      </div>
    </form>
  );
}

function HearIt(name: Pick<Profile, "nickname" | "pronunciation">) {
  const { isBusy, trouble, run } = useWork();

  async function hear() {
    // Made during the click, as browsers demand.
    const context = new AudioContext();
    try {
      const line = await requestJson<LineVoiced>(`${FAMILY}/greeting`, "POST", name);
      if (!line.sound) throw new Error("Puck's voice is not ready yet: try again in a little while.");
      await new Loudspeaker(context).play(line, new AbortController().signal);
    } finally {
      void context.close();
    }
  }

  return (
    <>
      <button
        type="button"
        disabled={!name.nickname.trim()}
        aria-busy={isBusy}
        onClick={() => isBusy || run(hear)}
        className={`${QUIET_BUTTON} text-sm disabled:opacity-50 aria-busy:bg-emerald-100`}
      >
        Hear Puck say it
      </button>
      <Trouble>{trouble}</Trouble>
    </>
  );
}

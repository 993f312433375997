import { useState } from "react";
import { QUIET_BUTTON } from "../../shared/looks.ts";
import { request } from "../../shared/requests.ts";
import { Card, Drastic, Trouble } from "./parts.tsx";
import { useRemote } from "./useRemote.ts";
import type { Arrangements, ListedStory, ShownChild, ShownEntry, ShownTranscript, StoryList } from "./wire.ts";
import { childPath, counted, periodOf } from "./wording.ts";

const AT_FIRST = 6;
const TAG = "rounded-full px-2 py-0.5 font-semibold text-sm";

export function Transcripts({ child, arrangements }: { child: ShownChild; arrangements: Arrangements }) {
  const path = `${childPath(child.id)}/transcripts`;
  const { value, trouble, reload } = useRemote<StoryList>(path);
  const [showsAll, setShowsAll] = useState(false);
  const { nickname } = child.profile;
  // One that calls for care is never tucked away.
  const shown = value?.stories.filter(({ worries }, place) => showsAll || worries || place < AT_FIRST);
  return (
    <Card title="What was said">
      <p className="text-stone-600">
        {shown?.length === 0 ? `${nickname} has no transcripts. ` : ""}
        Each is kept for {periodOf(arrangements.transcript_days)}. The words are Puck's best guess at what it heard.
      </p>
      {shown?.map((story) => (
        <Story
          key={story.id}
          story={story}
          timeZone={arrangements.time_zone}
          path={`${path}/${story.id}`}
          nickname={nickname}
          onDeleted={reload}
        />
      ))}
      {shown?.length !== value?.stories.length && (
        <button type="button" onClick={() => setShowsAll(true)} className={`${QUIET_BUTTON} justify-self-start`}>
          Show earlier stories
        </button>
      )}
      <Trouble>{trouble}</Trouble>
    </Card>
  );
}

interface LinesProps {
  path: string;
  nickname: string;
  onDeleted: () => Promise<void>;
}

function Story({ story, timeZone, ...lines }: LinesProps & { story: ListedStory; timeZone: string }) {
  const [isOpen, setOpen] = useState(false);
  const when = new Date(story.began_at).toLocaleString("en", { dateStyle: "medium", timeStyle: "short", timeZone });
  return (
    <details
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      className={`rounded-xl p-3 ${story.worries ? "ring-2 ring-rose-700" : "ring-1 ring-stone-300"}`}
    >
      <summary className="cursor-pointer">
        <b>{story.title ?? "A story"}</b>
        <span className="mt-1 flex flex-wrap items-center gap-2 pl-4">
          <span className="text-sm text-stone-600">{when}</span>
          {story.worries > 0 && <span className={`${TAG} bg-rose-700 text-white`}>Please read this one</span>}
          {story.stops > 0 && <span className={`${TAG} bg-amber-100`}>{counted(story.stops, "line")} stopped</span>}
        </span>
      </summary>
      {isOpen && <Lines {...lines} />}
    </details>
  );
}

function Lines({ path, nickname, onDeleted }: LinesProps) {
  const { value, trouble } = useRemote<ShownTranscript>(path);
  const [onlyStopped, setOnlyStopped] = useState(false);
  const turns = turnsOf(value?.entries ?? []);
  const notes = new Set(turns.flatMap(({ caring_note }) => caring_note ?? []));
  return (
    <div className="mt-3 grid gap-3">
      {[...notes].map((note) => (
        <p key={note} className="rounded-xl bg-rose-50 p-4">
          {note} Puck asked them to tell a grown-up they trust, and nobody else has been told.
        </p>
      ))}
      {turns.some(({ stopped }) => stopped) && (
        <label className="flex items-center gap-2">
          <input
            type="checkbox"
            checked={onlyStopped}
            onChange={({ target }) => setOnlyStopped(target.checked)}
            className="size-6 accent-forest"
          />
          Show only what the safety gate stopped
        </label>
      )}
      <ol className="grid gap-2">
        {[...turns.entries()].map(
          ([place, turn]) => (turn.stopped || !onlyStopped) && <Turn key={place} turn={turn} nickname={nickname} />,
        )}
      </ol>
      <Trouble>{trouble}</Trouble>
      <Drastic
        label="Delete this transcript"
        warning="It cannot be brought back. The story's book stays."
        onSure={() => request(path, "DELETE").then(onDeleted)}
      />
    </div>
  );
}

function Turn({ turn: { who, text, why, needs_grown_up }, nickname }: { turn: ShownEntry; nickname: string }) {
  const usual = who === "child" ? "bg-sky-100" : "bg-stone-100";
  const colour = needs_grown_up ? "bg-rose-100" : why ? "bg-amber-100" : usual;
  return (
    <li
      className={`max-w-[90%] rounded-2xl px-3 py-2 ${colour} ${who === "child" ? "justify-self-end" : "justify-self-start"}`}
    >
      <b className="block text-sm">{who === "child" ? nickname : why ? "Puck did not say" : "Puck"}</b>
      {text}
      {why && <span className="block font-semibold text-sm">Stopped: {why}.</span>}
    </li>
  );
}

/** Puck's sentences run together until somebody else speaks. */
function turnsOf(entries: ShownEntry[]): ShownEntry[] {
  const turns: ShownEntry[] = [];
  const isTold = (entry: ShownEntry) => entry.who === "puck" && !entry.stopped;
  for (const entry of entries) {
    const last = turns.at(-1);
    if (last && isTold(last) && isTold(entry)) last.text += ` ${entry.text}`;
    else turns.push({ ...entry });
  }
  return turns;
}

import { Card } from "./parts.tsx";
import type { Minutes, ShownChild } from "./wire.ts";
import { counted } from "./wording.ts";

/** A story has only a minute or so of moves, which must still show as a bar. */
const LEAST_SCALE_MINUTES = 1;

/** A day has no zone of its own, so it is read and written in the same one. */
const nameOf = (day: string, weekday: "short" | "long") =>
  new Date(day).toLocaleDateString("en", { weekday, timeZone: "UTC" });
const rounded = (minutes: number) => (minutes < 10 ? Math.round(10 * minutes) / 10 : Math.round(minutes));

export function Week({ child: { week, profile } }: { child: ShownChild }) {
  const total = (of: "played" | "active") => rounded(week.reduce((sum, day) => sum + day[of], 0));
  const today = rounded(week.at(-1)?.played ?? 0);
  return (
    <Card title="This week">
      <p>
        <b className="text-3xl text-forest">{counted(total("active"), "active minute")}</b>
        <br />
        in {counted(total("played"), "minute")} of stories. Today:{" "}
        {profile.daily_minutes ? `${today} of ${profile.daily_minutes} minutes` : counted(today, "minute")}.
      </p>
      <Bars week={week} />
      <div className="sr-only">
        <table>
          <caption>Minutes on each of the last seven days</caption>
          <thead>
            <tr>
              <th scope="col">Day</th>
              <th scope="col">Active</th>
              <th scope="col">Of stories</th>
            </tr>
          </thead>
          <tbody>
            {week.map(({ day, active, played }) => (
              <tr key={day}>
                <th scope="row">{nameOf(day, "long")}</th>
                <td>{rounded(active)}</td>
                <td>{rounded(played)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="text-sm text-stone-600">A minute is active when the camera saw your child moving.</p>
    </Card>
  );
}

function Bars({ week }: { week: Minutes[] }) {
  const most = Math.max(LEAST_SCALE_MINUTES, ...week.map(({ active }) => active));
  return (
    <div aria-hidden className="grid grid-cols-7 gap-x-2 text-center text-sm tabular-nums sm:gap-x-4">
      {week.map(({ day, active }) => (
        <div key={day} className="flex h-40 flex-col justify-end">
          <span className="font-semibold">{rounded(active)}</span>
          <div
            className="min-h-0.5 rounded-t-lg bg-emerald-700 forced-color-adjust-none"
            style={{ height: `${(85 * active) / most}%` }}
          />
        </div>
      ))}
      {week.map(({ day }, place) => (
        <span
          key={`${day} name`}
          className="flex justify-center whitespace-nowrap pt-1 text-stone-600 last:font-bold last:text-ink"
        >
          {place === week.length - 1 ? "Today" : nameOf(day, "short")}
        </span>
      ))}
    </div>
  );
}

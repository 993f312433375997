import { QUIET_BUTTON } from "../../shared/looks.ts";
import { request, requestJson } from "../../shared/requests.ts";
import { chosen } from "../players/playing.ts";
import type { Workbench } from "../workshop/wire.ts";
import type { CornerProps } from "./Consent.tsx";
import { Preview } from "./Preview.tsx";
import { ProfileForm } from "./ProfileForm.tsx";
import { Card, Column, Columns, Drastic, Trouble } from "./parts.tsx";
import { Transcripts } from "./Transcripts.tsx";
import { useRemote } from "./useRemote.ts";
import { Week } from "./Week.tsx";
import type { ShownChild } from "./wire.ts";
import { childPath } from "./wording.ts";

export function ChildView({ child, corner, onChanged }: CornerProps & { child: ShownChild }) {
  const path = childPath(child.id);
  const { nickname } = child.profile;
  return (
    <Columns>
      <Column>
        <Week child={child} />
        <Transcripts child={child} arrangements={corner.arrangements} />
      </Column>
      <Column>
        <Card title={`${nickname}'s profile`}>
          <ProfileForm
            saved={child.profile}
            button="Save"
            onSave={(profile) => request(path, "PUT", profile).then(onChanged)}
          />
          <hr className="border-stone-200" />
          <Drastic
            label={`Delete ${nickname}`}
            warning={`This deletes ${nickname}'s profile, hero, books, badges, minutes and transcripts, and stops any story. It cannot be undone.`}
            onSure={() => request(path, "DELETE").then(onChanged)}
          />
        </Card>
        <Preview child={child} />
        <HeroCard child={child} />
      </Column>
    </Columns>
  );
}

function HeroCard({ child }: { child: ShownChild }) {
  const path = `/api/heroes/${child.id}`;
  const { value, trouble, change } = useRemote<Workbench>(path);
  const hero = value?.hero;
  return (
    <Card title="Hero">
      <div className="flex items-center gap-4">
        {hero && <img src={hero.portrait_url} alt="The hero's portrait" className="size-24 rounded-2xl object-cover" />}
        <p>
          {hero?.look.name && <b className="block">{hero.look.name}</b>}
          {hero ? "This hero appears in the stories' pictures." : `${child.profile.nickname} has not made a hero yet.`}
          {hero?.from_photo && " The portrait was painted from a photo, which was not kept."}
        </p>
      </div>
      <a href="/tales/workshop" onClick={() => chosen.set(child.id)} className={`${QUIET_BUTTON} justify-self-start`}>
        Open the workshop
      </a>
      {hero && (
        <Drastic
          label="Delete the hero"
          warning="Its portrait, video and tune go too. Books keep their pictures."
          onSure={() => change(() => requestJson(path, "DELETE"))}
        />
      )}
      <Trouble>{trouble}</Trouble>
    </Card>
  );
}

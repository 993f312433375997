import { useCallback } from "react";
import { BigButton } from "../parts/buttons.tsx";
import { Picture } from "../parts/Picture.tsx";
import { Puck } from "../parts/Puck.tsx";
import { moodOf, type StoryState } from "../story/state.ts";
import type { Story } from "../story/story.ts";
import { Reflection } from "./Reflection.tsx";
import { Challenge } from "./tasks/Challenge.tsx";
import { Choices } from "./tasks/Choices.tsx";
import { Drafting } from "./tasks/Drafting.tsx";
import { Queue } from "./tasks/Queue.tsx";
import { Words } from "./Words.tsx";

interface Props {
  state: StoryState;
  story: Story;
  seated: boolean;
  maxTypedChars: number;
}

/** The child's task, and under it Puck, the captions and the mirror. stage.css places them by `data-scene`. */
export function Stage({ state, story, seated, maxTypedChars }: Props) {
  const { task } = state;
  const tap = (answer: string) => story.send({ type: "answer_tapped", answer });
  const loudness = useCallback(() => story.loudspeaker.loudness(), [story]);
  const progress = useCallback(() => story.loudspeaker.progress(), [story]);
  const watching = state.doing === "watching";
  const scene = task?.type ?? (watching && state.camera ? "warm_up" : "story");
  const moving = scene === "move_shown" || scene === "warm_up";
  const mirror = state.camera && <Reflection camera={state.camera} poses={state.poses} watching={watching} />;
  return (
    <div className="tales-theatre" data-scene={scene}>
      <div className="tales-stage">
        <div className="tales-cast">
          {task?.type === "choices_offered" && <Choices choices={task.choices} onTap={tap} />}
          {task?.type === "move_shown" && <Challenge task={task} seated={seated} onTap={tap} />}
          {task?.type === "drafting_began" && (
            <Drafting trace={state.trace} ring={(hz) => story.loudspeaker.ring(hz)} />
          )}
          {task?.type === "queue_changed" && <Queue place={task.place} />}
          {task?.type === "story_drafted" && (
            <div className="tales-task flex flex-col items-center justify-center gap-[4cqmin] text-center">
              <h2 className="tales-large rounded-[0.5em] bg-indigo-950/85 px-[0.6em] py-[0.3em]">{task.title}</h2>
              <BigButton onClick={() => tap(task.wake)}>
                <Picture of="⏰" className="tales-busy text-[2.6em]" />
                <span className="text-[1.4em]">Wake Puck!</span>
              </BigButton>
            </div>
          )}
          {moving && mirror}
        </div>
      </div>
      <Puck mood={moodOf(state)} loudness={loudness} />
      <Words
        state={state}
        progress={state.speaking ? progress : undefined}
        maxTypedChars={maxTypedChars}
        onTyped={(text) => story.send({ type: "text_typed", text })}
      />
      {!moving && mirror}
    </div>
  );
}

import { useEffect, useRef, useState } from "react";
import { Icon } from "../../shared/Icon.tsx";
import { BigButton, RoundButton } from "../parts/buttons.tsx";
import { ChildsPage } from "../parts/ChildsPage.tsx";
import { DeleteWithPin } from "../parts/DeleteWithPin.tsx";
import { Picture } from "../parts/Picture.tsx";
import { usePlaying } from "../players/playing.ts";
import { SwapPlayer } from "../players/SwapPlayer.tsx";
import { WhoIsPlaying } from "../players/WhoIsPlaying.tsx";
import { Steps } from "./Steps.tsx";
import { type Step, useWorkshop } from "./useWorkshop.ts";
import "./workshop.css";

const STEPS: Record<Step, { title: string; back?: Step; next?: Step }> = {
  style: { title: "Who will you be?" },
  source: { title: "What do you look like?", back: "style" },
  camera: { title: "Look at the camera", back: "source" },
  build: { title: "Build your hero", back: "source" },
  portrait: { title: "Here you are!", next: "puppet" },
  puppet: { title: "Your puppet", back: "portrait", next: "video" },
  change: { title: "Change your puppet", back: "puppet" },
  video: { title: "Come to life!", back: "puppet", next: "tune" },
  tune: { title: "Pick your tune", back: "video" },
};

const enterStory = () => location.assign("/tales");

export default function WorkshopPage() {
  return (
    <WhoIsPlaying>
      <Workshop />
    </WhoIsPlaying>
  );
}

function Workshop() {
  const workshop = useWorkshop(usePlaying().player.id);
  const [isDeleting, setDeleting] = useState(false);
  const { step, hero, busy, trouble, note, go } = workshop;
  const { title, back, next } = step ? STEPS[step] : { title: "The Character Workshop" };
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that was pressed has gone, or was out of reach during the wait, so the keyboard starts again here.
  useEffect(() => {
    if (step && !busy) heading.current?.focus();
  }, [step, busy]);

  return (
    <ChildsPage layout="scrolling">
      <div inert={Boolean(busy)} className="flex flex-1 flex-col gap-[2vmin]">
        <header className="flex items-center gap-[3vmin]">
          <RoundButton
            big
            icon="back"
            label={back ? "Back" : "Back to the Magic Mirror"}
            onClick={back ? () => go(back) : enterStory}
          />
          <h1
            ref={heading}
            tabIndex={-1}
            className="mr-auto rounded-[1em] bg-indigo-950/85 px-[0.7em] text-[max(1.4rem,7vmin)] font-bold text-amber-200 shadow-none! outline-none!"
          >
            {step === "portrait" && hero?.look.name ? `Here is ${hero.look.name}!` : title}
          </h1>
          {step === "portrait" && <RoundButton icon="bin" label="Delete this hero" onClick={() => setDeleting(true)} />}
          {!back && <SwapPlayer />}
        </header>
        <div role="alert" className="mx-auto empty:absolute">
          {(trouble || note) && (
            <p className="tales-paper tales-small flex items-center gap-[0.6em] px-[1em] py-[0.4em]">
              <Picture of={trouble ? "🙈" : "💬"} className="text-[2em]" />
              {trouble || `For grown-ups: ${note}`}
            </p>
          )}
        </div>
        <div className="flex flex-1 flex-col items-center justify-center gap-[3vmin]">
          <Steps workshop={workshop} />
        </div>
        <footer className="flex justify-end">
          {next && <RoundButton big icon="forward" label="Next" onClick={() => go(next)} />}
          {step === "build" && <RoundButton big icon="tick" label="Done" onClick={workshop.build} />}
          {step === "change" && <RoundButton big icon="tick" label="Done" onClick={workshop.change} />}
          {step === "tune" && (
            <BigButton onClick={enterStory}>
              <Icon name="play" /> Enter the story
            </BigButton>
          )}
        </footer>
      </div>
      <div role="status" className="fixed inset-0 grid place-items-center bg-indigo-950/70 empty:size-0">
        {busy && (
          <p className="tales-paper tales-large m-[4vmin] flex flex-col items-center p-[1em] text-center">
            <Picture of="🖌️" className="tales-busy text-[3em]" />
            {busy}
          </p>
        )}
      </div>
      {isDeleting && (
        <DeleteWithPin onDelete={workshop.forget} onClose={() => setDeleting(false)}>
          Delete this hero, with its portrait, video and tune?
        </DeleteWithPin>
      )}
    </ChildsPage>
  );
}

import { BigButton } from "../parts/buttons.tsx";
import { Picture } from "../parts/Picture.tsx";
import { Builder } from "./Builder.tsx";
import { Camera } from "./Camera.tsx";
import { keysOf, MODELS, STYLES } from "./choices.ts";
import { sketchUrl } from "./requests.ts";
import { Loop, Themes, Turntable } from "./Showings.tsx";
import { Sources } from "./Sources.tsx";
import { Tile } from "./Tile.tsx";
import type { Workshop } from "./useWorkshop.ts";
import type { ShownHero } from "./wire.ts";

export function Steps({ workshop }: { workshop: Workshop }) {
  const { step, hero, go } = workshop;
  switch (step) {
    case "style":
      return (
        <div className="workshop-tiles">
          {keysOf(STYLES).map((style) => (
            <Tile key={style} label={STYLES[style]} onClick={() => workshop.chooseStyle(style)}>
              <img src={sketchUrl(MODELS[style])} alt="" className="aspect-[5/7]" />
            </Tile>
          ))}
        </div>
      );
    case "source":
      return <Sources onCamera={() => go("camera")} onPhoto={workshop.paint} onBuild={() => go("build")} />;
    case "camera":
      return !workshop.busy && <Camera onPhoto={workshop.paint} onTrouble={workshop.setTrouble} />;
    case "build":
    case "change":
      return <Builder look={workshop.look} onChange={workshop.setLook} />;
    default:
      return hero && <Made workshop={workshop} hero={hero} />;
  }
}

function Made({ workshop, hero }: { workshop: Workshop; hero: ShownHero }) {
  const { step, go } = workshop;
  if (step === "tune") return <Themes hero={hero} onChoose={workshop.compose} />;
  if (step === "video" && hero.video_url) return <Loop url={hero.video_url} />;
  if (step === "puppet") {
    const change = () => {
      workshop.setLook(hero.look);
      go("change");
    };
    return (
      <Turntable urls={hero.view_urls}>
        <Tile label="Change" onClick={change}>
          <Picture of="🎨" />
        </Tile>
      </Turntable>
    );
  }
  return (
    <div className="workshop-pair">
      <img src={hero.portrait_url} alt="Your hero's portrait" className="tales-paper workshop-easel" />
      {step === "video" ? (
        <BigButton onClick={workshop.animate}>
          <Picture of="✨" /> Animate
        </BigButton>
      ) : (
        <div className="workshop-tools">
          <Tile label="New hero" onClick={() => go("style")}>
            <Picture of="🌟" />
          </Tile>
        </div>
      )}
    </div>
  );
}

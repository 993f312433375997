import { type ReactNode, useEffect, useState } from "react";
import { Picture } from "../parts/Picture.tsx";
import { CLOTHES, EYES, HAIR_STYLES, HAIRS, keysOf, MAX_NAME_CHARS, SKINS } from "./choices.ts";
import { sketchUrl } from "./requests.ts";
import { Tile } from "./Tile.tsx";
import type { Hero } from "./wire.ts";

const SETTLE_MS = 200;
const PARTS = {
  skin: ["✋", "Skin"],
  hair: ["🎨", "Hair colour"],
  hair_style: ["✂️", "Hair style"],
  eyes: ["👀", "Eyes"],
  glasses: ["👓", "Glasses"],
  clothes: ["👕", "Clothes"],
  name: ["✏️", "Name"],
} as const;
const PAINTS = { skin: SKINS, hair: HAIRS, eyes: EYES, clothes: CLOTHES };

interface Props {
  look: Hero;
  onChange: (look: Hero) => void;
}

export function Builder({ look, onChange }: Props) {
  const [part, setPart] = useState<keyof typeof PARTS>("skin");
  const wanted = sketchUrl(look);
  const [shown, setShown] = useState(wanted);
  useEffect(() => {
    // Each sketch is painted to order, so a run of quick taps asks only for the last.
    const timer = setTimeout(() => setShown(wanted), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [wanted]);

  return (
    <div className="workshop-pair">
      <img src={shown} alt="Your hero so far" className="tales-paper workshop-easel" />
      <div className="workshop-drawers">
        <fieldset aria-label="What to change" className="workshop-parts">
          {keysOf(PARTS).map((key) => (
            <Tile key={key} label={PARTS[key][1]} wordless chosen={key === part} onClick={() => setPart(key)}>
              <Picture of={PARTS[key][0]} />
            </Tile>
          ))}
        </fieldset>
        <fieldset aria-label={PARTS[part][1]} className="workshop-options">
          <Options key={part} part={part} look={look} onChange={onChange} />
        </fieldset>
      </div>
    </div>
  );
}

function Options({ part, look, onChange }: Props & { part: keyof typeof PARTS }) {
  const option = (label: string, value: string | boolean, picture: ReactNode) => (
    <Tile
      key={label}
      label={label}
      wordless
      chosen={look[part] === value}
      onClick={() => onChange({ ...look, [part]: value })}
    >
      {picture}
    </Tile>
  );
  const head = (changes: Partial<Hero>) => <img src={sketchUrl({ ...look, ...changes }, "hair")} alt="" />;

  if (part === "name") {
    return (
      <label className="tales-paper tales-large w-full p-[0.6em] text-center">
        My hero is called
        <input
          value={look.name}
          maxLength={MAX_NAME_CHARS}
          autoComplete="off"
          spellCheck={false}
          onChange={(event) => onChange({ ...look, name: event.target.value })}
          className="mt-[0.3em] w-full rounded-full border-2 border-indigo-900 bg-white text-center"
        />
      </label>
    );
  }
  if (part === "glasses") {
    return [
      option("No glasses", false, head({ glasses: false })),
      option("With glasses", true, head({ glasses: true })),
    ];
  }
  if (part === "hair_style") {
    return keysOf(HAIR_STYLES).map((style) => option(HAIR_STYLES[style], style, head({ hair_style: style })));
  }
  return Object.entries(PAINTS[part]).map(([colour, label]) =>
    option(label, colour, <span className="workshop-paint" style={{ background: colour }} />),
  );
}

import { useState } from "react";
import type { Illustration } from "../wire.ts";

/** Each picture fades in over the last, and only once it has loaded. On a tall screen a blur of it fills the rest. */
export function Backdrop({ illustration }: { illustration: Illustration }) {
  const [loaded, setLoaded] = useState<Illustration[]>([]);
  const pictures = loaded.includes(illustration) ? loaded : [...loaded, illustration];
  return pictures.map((picture) => (
    <div
      key={picture.url}
      aria-hidden={picture !== loaded.at(-1)}
      className={`absolute inset-0 -z-10 overflow-hidden ${loaded.includes(picture) ? "tales-arriving" : "invisible"}`}
    >
      <img src={picture.url} alt="" className="tales-wash" />
      <img
        src={picture.url}
        alt={picture.text}
        onLoad={() => setLoaded((before) => [...before.slice(-1), picture])}
        className="tales-scene"
        data-past={picture !== loaded.at(-1)}
      />
    </div>
  ));
}

import { useState } from "react";
import type { Illustration } from "../wire.ts";

/** Each picture fades in over the last, and only once it has loaded. On a tall screen its colours fill the rest. */
export function Backdrop({ illustration }: { illustration: Illustration }) {
  const [loaded, setLoaded] = useState<Illustration[]>([]);
  const pictures = loaded.includes(illustration) ? loaded : [...loaded, illustration];
  return pictures.map((picture) => (
    <div
      key={picture.url}
      aria-hidden={picture !== loaded.at(-1)}
      className={`absolute inset-0 -z-10 overflow-hidden ${loaded.includes(picture) ? "tales-arriving" : "invisible"}`}
    >
      <canvas width={3} height={2} className="tales-wash" />
      <img
        src={picture.url}
        alt={picture.text}
        onLoad={({ currentTarget }) => {
          wash(currentTarget);
          setLoaded((before) => [...before.slice(-1), picture]);
        }}
        className="tales-scene"
        data-past={picture !== loaded.at(-1)}
      />
    </div>
  ));
}

/** The sky and the ground, in so few pixels that stretching them blurs them. A blur filter would cost every frame. */
function wash(image: HTMLImageElement): void {
  const { naturalWidth: width, naturalHeight: height } = image;
  const brush = image.parentElement?.querySelector("canvas")?.getContext("2d");
  if (!brush) return;
  brush.imageSmoothingQuality = "high";
  for (const [row, top] of [0.04, 0.84].entries()) {
    brush.drawImage(image, 0.1 * width, top * height, 0.8 * width, 0.12 * height, 0, row, 3, 1);
  }
}

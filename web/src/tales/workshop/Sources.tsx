import { useRef } from "react";
import { useFetched } from "../../shared/useFetched.ts";
import { Picture } from "../parts/Picture.tsx";
import type { ProviderChoices } from "../wire.ts";
import { Tile } from "./Tile.tsx";

interface Props {
  onCamera: () => void;
  onPhoto: (photo: Blob) => void;
  onBuild: () => void;
}

export function Sources({ onCamera, onPhoto, onBuild }: Props) {
  const chooser = useRef<HTMLInputElement>(null);
  const offers = useFetched<ProviderChoices>("/api/providers")?.offers;
  const goesToGoogle = offers?.some(({ job, chosen }) => job === "pictures" && chosen);
  return (
    <>
      <div className="workshop-tiles">
        <Tile label="Take a photo" onClick={onCamera}>
          <Picture of="📷" />
        </Tile>
        <Tile label="Choose a photo" onClick={() => chooser.current?.click()}>
          <Picture of="🖼️" />
        </Tile>
        <Tile label="Build a hero" onClick={onBuild}>
          <Picture of="🎨" />
        </Tile>
      </div>
      <input
        ref={chooser}
        type="file"
        accept="image/*,.heic,.heif"
        hidden
        onChange={({ target }) => {
          const photo = target.files?.[0];
          if (photo) onPhoto(photo);
          // Or choosing the same file again would do nothing.
          target.value = "";
        }}
      />
      <p className="tales-small rounded-[1em] bg-indigo-950/85 px-[1em] py-[0.4em] text-center">
        Grown-ups: the portrait is kept, and the photo is not.
        {goesToGoogle && " You chose Gemini for pictures, so the photo of the head is sent to Google."}
      </p>
    </>
  );
}

import { useEffect, useRef, useState } from "react";
import { BigButton } from "../parts/buttons.tsx";
import { Picture } from "../parts/Picture.tsx";

const NO_CAMERA = "The camera could not be used: allow it in the browser, or choose a photo instead.";

interface Props {
  onPhoto: (photo: Blob) => void;
  onTrouble: (sentence: string) => void;
}

/** The camera is on only while this is on the page. */
export function Camera({ onPhoto, onTrouble }: Props) {
  const video = useRef<HTMLVideoElement>(null);
  const [live, setLive] = useState(false);
  useEffect(() => {
    let wanted = true;
    const opening = (async () => navigator.mediaDevices.getUserMedia({ video: { facingMode: "user", width: 1280 } }))();
    opening.then(
      (stream) => {
        if (wanted && video.current) video.current.srcObject = stream;
      },
      () => wanted && onTrouble(NO_CAMERA),
    );
    return () => {
      wanted = false;
      void opening
        .then(
          (stream) => stream.getTracks(),
          () => [],
        )
        .then((tracks) => tracks.map((track) => track.stop()));
    };
  }, [onTrouble]);

  function snap() {
    if (!video.current) return;
    const { videoWidth: width, videoHeight: height } = video.current;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")?.drawImage(video.current, 0, 0);
    canvas.toBlob((photo) => (photo ? onPhoto(photo) : onTrouble(NO_CAMERA)), "image/jpeg", 0.95);
  }

  return (
    <div className="workshop-pair">
      <video
        ref={video}
        autoPlay
        muted
        playsInline
        aria-label="What the camera sees"
        onPlaying={() => setLive(true)}
        className="tales-paper workshop-easel -scale-x-100 object-cover!"
      />
      {live && (
        <BigButton onClick={snap}>
          <Picture of="📸" /> Smile!
        </BigButton>
      )}
    </div>
  );
}

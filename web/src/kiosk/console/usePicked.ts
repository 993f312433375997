import { useState } from "react";
import { remembered } from "../../shared/storage.ts";

const lastDevice = remembered("localStorage", "goodfellow.kiosk.device");

export interface Picked {
  device: string;
  model: string | null;
}

/** Where the next order goes. A shop picks its kiosk once, and this browser keeps to it while the server has it. */
export function usePicked(devices: string[]) {
  const [wanted, setWanted] = useState(() => ({ device: lastDevice.get(), model: null as Picked["model"] }));
  const picked: Picked = { ...wanted, device: devices.find((device) => device === wanted.device) ?? "practice" };
  function pick(next: Picked) {
    lastDevice.set(next.device);
    setWanted(next);
  }
  return [picked, pick] as const;
}

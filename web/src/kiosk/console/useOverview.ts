import { useEffect, useState } from "react";
import type { Overview } from "../wire.ts";

const RETRY_MS = 1500;
const NOTHING_YET: Overview = { devices: ["practice"], models: [], orders: [], calls: [] };

/** The server pushes it, because a tab in the background may run its timers only once a minute. */
export function useOverview(): Overview & { offline: boolean } {
  const [overview, setOverview] = useState(NOTHING_YET);
  const [offline, setOffline] = useState(false);
  useEffect(() => {
    let socket: WebSocket;
    let timer: ReturnType<typeof setTimeout> | undefined;
    function connect() {
      socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/kiosk`);
      socket.onmessage = ({ data }) => {
        setOverview(JSON.parse(data));
        setOffline(false);
      };
      socket.onclose = () => {
        setOffline(true);
        timer = setTimeout(connect, RETRY_MS);
      };
    }
    connect();
    return () => {
      clearTimeout(timer);
      socket.onclose = null;
      socket.close();
    };
  }, []);
  return { ...overview, offline };
}

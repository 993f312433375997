import { afterEach, expect, test, vi } from "vitest";
import { openDevice } from "./devices.ts";

afterEach(() => vi.unstubAllGlobals());

test.each([
  ["NotAllowedError", "Puck can't hear you because the microphone is blocked"],
  ["NotFoundError", "no microphone was found"],
  ["NotReadableError", "close any other program"],
])("%s is put into words", async (name, words) => {
  vi.stubGlobal("navigator", { mediaDevices: { getUserMedia: () => Promise.reject(new DOMException("", name)) } });
  await expect(openDevice("microphone")).rejects.toThrow(words);
});

test("a page on plain HTTP is told why it gets no devices", async () => {
  vi.stubGlobal("navigator", {});
  await expect(openDevice("camera")).rejects.toThrow("only on localhost or HTTPS");
});

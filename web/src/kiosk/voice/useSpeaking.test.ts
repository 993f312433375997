import { act, renderHook, waitFor } from "@testing-library/react";
import { afterEach, expect, test, vi } from "vitest";
import { useSpeaking } from "./useSpeaking.ts";

const PRICE = { text: "7,500원", language: "ko", spoken: "칠천오백 원입니다. 진행할까요?", audio_url: null } as const;

afterEach(() => vi.unstubAllGlobals());

/** A browser with these voices, and what it has been asked to say. */
function browser({ finishes = true, audioPlays = true, languages = ["en-US", "ko-KR"] } = {}) {
  const said: string[] = [];
  vi.stubGlobal(
    "SpeechSynthesisUtterance",
    class {
      constructor(readonly text: string) {}
    },
  );
  vi.stubGlobal("speechSynthesis", {
    getVoices: () => languages.flatMap((lang) => [false, true].map((localService) => ({ lang, localService }))),
    cancel() {},
    speak({ text, rate, voice, onend }: SpeechSynthesisUtterance) {
      said.push(`${voice?.lang} ${voice?.localService ? "here" : "away"} ${rate < 1 ? "slowly" : "fast"}: ${text}`);
      if (finishes) (onend as () => void)();
    },
  });
  vi.stubGlobal(
    "Audio",
    class {
      onended = () => {};
      constructor(readonly url: string) {}
      pause() {}
      async play() {
        if (!audioPlays) throw new Error("404");
        said.push(this.url);
        this.onended();
      }
    },
  );
  return { said, hook: renderHook(useSpeaking).result };
}

const IN_BROWSER = ["ko-KR here slowly: 칠천오백 원입니다.", "ko-KR here slowly: 진행할까요?"];

test.each([
  ["the browser's voice", null, true, IN_BROWSER],
  ["the server's audio", "/tts/audio/a.wav", true, ["/tts/audio/a.wav"]],
  ["the browser's voice when the audio fails", "/tts/audio/a.wav", false, IN_BROWSER],
])("it speaks with %s", async (_, audio_url, audioPlays, expected) => {
  const { said, hook } = browser({ audioPlays });
  await act(() => hook.current.speak({ ...PRICE, audio_url }));
  expect(said).toEqual(expected);
  expect(hook.current.speaking).toBe(false);
});

test("Korean is never given to an English voice", async () => {
  const { said, hook } = browser({ languages: ["en-US", "kok-IN"] });
  await act(() => hook.current.speak(PRICE));
  expect(said).toEqual([]);
});

test("a hush drops the rest", async () => {
  const { said, hook } = browser({ finishes: false });
  act(() => void hook.current.speak(PRICE));
  await waitFor(() => expect(said).toHaveLength(1));
  expect(hook.current.speaking).toBe(true);
  await act(async () => hook.current.hush());
  expect([said.length, hook.current.speaking]).toEqual([1, false]);
});

test("the page's own sentence is worded by the server, or said as written without it", async () => {
  const { said, hook } = browser();
  vi.stubGlobal("fetch", async () => Response.json(PRICE));
  await act(() => hook.current.speak({ text: PRICE.text, language: "ko" }));
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError()));
  await act(() => hook.current.speak({ text: "Sorry.", language: "en" }));
  expect(said).toEqual([...IN_BROWSER, "en-US here slowly: Sorry."]);
});

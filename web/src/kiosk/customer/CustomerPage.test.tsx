import { act, fireEvent, render, screen } from "@testing-library/react";
import { beforeEach, expect, test, vi } from "vitest";
import type { AgentEvent } from "../agent.ts";
import { asking, ending, said, standInServer, started, unreachable } from "../standInServer.ts";
import { NotHeard, type Reason } from "../voice/notHeard.ts";
import CustomerPage from "./CustomerPage.tsx";
import { TEXT } from "./text.ts";
import { openThread } from "./useVisit.ts";

const voice = vi.hoisted(() => {
  const spoken: string[] = [];
  const speaker = { speaking: false, hush() {}, speak: async ({ text }: { text: string }) => void spoken.push(text) };
  return { spoken, speaker, listen: vi.fn<() => Promise<string>>() };
});
vi.mock("../voice/useSpeaking.ts", () => ({ useSpeaking: () => voice.speaker }));
vi.mock("../voice/useListening.ts", () => ({
  useListening: () => ({ state: "idle", level: 0, listen: voice.listen, finish() {}, cancel() {} }),
}));

const { notices, ...text } = TEXT.en;
const QUESTION = "드시고 가세요?";
const PAY = "Please pay on the kiosk.";
let server: ReturnType<typeof standInServer>;

beforeEach(() => {
  vi.useFakeTimers();
  sessionStorage.clear();
  voice.spoken.length = 0;
  voice.listen.mockReset();
  server = standInServer();
});

const pass = (seconds = 0) => act(() => vi.advanceTimersByTimeAsync(1000 * seconds));
const shown = () => document.body.textContent;

async function press(name: string) {
  fireEvent.click(screen.getByText(name));
  await pass();
}

async function speak(words: string) {
  voice.listen.mockResolvedValueOnce(words);
  await press(text.speak);
}

async function ordered(...events: AgentEvent[]) {
  const page = render(<CustomerPage />);
  server.events.push(started("라떼", "practice"), ...events);
  await speak("라떼");
  return page;
}

test("a question is spoken and takes the focus, and a double tap answers it once, by its id", async () => {
  await ordered(...asking(QUESTION, "매장", "포장"));
  expect(voice.spoken).toEqual([text.working, QUESTION]);
  expect(document.activeElement?.textContent).toBe(QUESTION);
  expect(document.activeElement?.getAttribute("lang")).toBe("ko");

  fireEvent.click(screen.getByText("포장"));
  await press("포장");

  const thread_id = openThread.get();
  expect(server.posted).toEqual([
    ["/agent/start", { instruction: "라떼", thread_id, device: "practice" }],
    ["/agent/respond", { thread_id, response: "포장", interrupt_id: QUESTION }],
  ]);
});

test.each([
  ["OK", true, []],
  ["make that three", false, ["make that three"]],
])("“%s”, begun just before a question came, does not agree to it", async (words, is_yes_or_no, sent) => {
  await ordered();
  server.replies["POST /api/kiosk/aside"] = () => Response.json({ aside: null, is_yes_or_no });
  let finish = (_words: string) => {};
  voice.listen.mockReturnValueOnce(new Promise((heard) => (finish = heard)));
  await press(text.speak);
  server.events.push(...asking("Shall I go on?", "Yes", "No"));
  await pass(1);
  expect(shown()).toContain("Shall I go on?");

  finish(words);
  await pass();

  expect(server.posted.slice(1).map(([, body]) => body.response)).toEqual(sent);
});

test("the microphone is busy from the end of the words until the order shows them", async () => {
  let answer = (_found: Response) => {};
  server.replies["POST /api/kiosk/aside"] = () => new Promise((answered) => (answer = answered));
  render(<CustomerPage />);
  await speak("라떼");
  expect(shown()).toContain(text.thinking);

  answer(Response.json({ aside: null }));
  await pass();
  expect([server.posted.length, shown().includes(text.thinking)]).toEqual([1, true]);

  server.events.push(started("라떼", "practice"));
  await pass(1);
  expect(shown()).toContain(text.speak);
});

test("one who was not understood sees what was heard, and hears the apology and then the question", async () => {
  await ordered(...asking(QUESTION, "매장", "포장"));
  server.events.push(started("포도"), said("Sorry?"), ...asking(QUESTION, "매장", "포장"));
  await speak("포도");

  expect(shown()).toMatch(/You said: 포도Sorry\?드시고/);
  expect(voice.spoken.slice(-2)).toEqual(["Sorry?", QUESTION]);
});

test.each<[Exclude<Reason, "cancelled">, boolean]>([
  ["refused", true],
  ["no_microphone", true],
  ["not_ready", true],
  ["failed", true],
  ["silence", false],
  ["unreachable", false],
])("listening that ends in %s is explained on the screen and aloud", async (reason, offersTyping) => {
  render(<CustomerPage />);
  voice.listen.mockRejectedValueOnce(new NotHeard(reason));
  await press(text.speak);

  expect(screen.getByRole("status").textContent).toBe(notices[reason]);
  expect(voice.spoken).toEqual([notices[reason]]);
  expect(screen.queryByLabelText(text.typeHere) !== null).toBe(offersTyping);
});

test("while the hearing model downloads, nobody is left talking to a deaf microphone", async () => {
  const model = { purpose: "Hearing speech", state: "downloading", done_bytes: 1, total_bytes: 4 };
  server.replies["GET /api/models"] = () => Response.json([model]);
  render(<CustomerPage />);
  await pass(2);
  await press(text.speak);

  expect(screen.getByRole<HTMLProgressElement>("progressbar").value).toBe(0.25);
  expect(voice.listen).not.toHaveBeenCalled();

  model.state = "ready";
  await pass(2);
  expect(screen.getByRole("status").textContent).toBe("");
});

test("a restart of the server, and a reload of the page, leave the question open", async () => {
  const page = await ordered(...asking(QUESTION, "매장", "포장"));
  server.replies.events = unreachable;
  await pass(2);
  expect(screen.getByRole("status").textContent).toBe(notices.reconnecting);

  server.replies.events = undefined;
  await pass(120);
  expect(screen.getByRole("status").textContent).toBe("");
  expect(voice.spoken.filter((sentence) => sentence === QUESTION)).toHaveLength(1);

  page.unmount();
  render(<CustomerPage />);
  await pass();
  expect(screen.queryByText("포장")).not.toBeNull();
});

test("an order that the server no longer has is owned up to, and another can be placed", async () => {
  await ordered(...asking(QUESTION, "매장", "포장"));
  server.replies.events = () => Response.json({}, { status: 404 });
  await pass(1);
  expect(shown()).toContain(notices.forgotten);

  await speak("모카");
  expect(server.posted.at(-1)).toMatchObject(["/agent/start", { instruction: "모카" }]);
});

test("a breakdown is told in plain words, without its cause", async () => {
  await ordered({ type: "RUN_ERROR", message: "adb is offline." });
  expect(shown()).not.toContain("adb");
  expect([document.activeElement?.textContent, voice.spoken.at(-1)]).toEqual([text.broken, text.broken]);
});

test("the screen clears itself after a warning, which a slow reader can put off", async () => {
  await ordered(...ending(PAY, { cart: [{ item: "카페라떼", quantity: 1, options: [] }] }));
  await pass(24);
  expect(shown()).not.toContain(notices.clearing);
  await pass(20);
  expect(voice.spoken.at(-1)).toBe(notices.clearing);

  await press(text.moreTime);
  await pass(44);
  expect(shown()).toContain("카페라떼");

  await pass(1);
  expect(shown()).toContain(text.welcome);
  expect(shown()).not.toMatch(/라떼|pay/);
  expect(sessionStorage.length).toBe(0);
});

test("an order that is left at a question is cancelled and cleared, after a warning that can be put off", async () => {
  await ordered(...asking(QUESTION, "매장", "포장"));
  const thread_id = openThread.get();
  await pass(181);
  await press(text.moreTime);
  await pass(199);
  expect([shown().includes(QUESTION), server.posted.length]).toEqual([true, 1]);

  await pass(1);
  expect(shown()).not.toMatch(/라떼|드시고/);
  expect(server.posted.at(-1)).toEqual(["/agent/interrupt", { thread_id, empty_cart: true }]);
});

test("at the end, speech can still repeat and call the staff, and the screen waits for them", async () => {
  await ordered(...ending(PAY));
  server.replies["POST /api/kiosk/aside"] = () => Response.json({ aside: "repeat" });
  await speak("say that again");
  expect(voice.spoken.slice(-2)).toEqual([PAY, PAY]);

  server.replies["POST /api/kiosk/aside"] = () => Response.json({ aside: "staff" });
  server.replies["POST /api/kiosk/bell"] = server.replies["GET /api/kiosk/bell"] = () =>
    Response.json({ reached: true });
  await speak("get someone");
  await pass(120);
  expect(shown()).toContain(notices.ringing);

  server.replies["GET /api/kiosk/bell"] = () => Response.json(null);
  await pass(2);
  expect(screen.getByRole("status").textContent).toBe(notices.coming);
  expect(server.posted).toHaveLength(1);
});

test.each([() => Response.json({ reached: false }), unreachable])("a call that nobody hears says so", async (reply) => {
  server.replies["POST /api/kiosk/bell"] = reply;
  render(<CustomerPage />);
  await press(text.callStaff);
  expect(screen.getByRole("status").textContent).toBe(notices.unreached);
});

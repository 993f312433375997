import { fireEvent, render, screen } from "@testing-library/react";
import { afterEach, expect, test, vi } from "vitest";
import type { Offer } from "../wire.ts";
import { Providers } from "./Providers.tsx";

const OFFER: Offer = {
  job: "narrator",
  provider: "google",
  name: "Gemini Live",
  receives: "Sound and pictures.",
  age_terms: "Not under 18.",
  terms_url: "/terms",
  terms_id: "these-terms",
  lacking: null,
  chosen: false,
};

function serve(offer: Offer, refusal?: string) {
  const sent: unknown[] = [];
  vi.stubGlobal("fetch", async (_path: string, { body }: RequestInit) => {
    if (!body) return Response.json({ offers: [offer] });
    const decision = JSON.parse(String(body));
    sent.push(decision);
    if (refusal) return Response.json({ detail: refusal }, { status: 503 });
    return Response.json({ offers: [{ ...offer, chosen: decision.provider === "google" }] });
  });
  render(<Providers sentElsewhere={[]} />);
  return sent;
}

afterEach(() => vi.unstubAllGlobals());

test("a service is chosen only once its terms are accepted, and each time afresh", async () => {
  const sent = serve(OFFER);
  await screen.findByText(/Not under 18/);
  fireEvent.click(screen.getByText(/^Use Gemini Live/));
  fireEvent.click(screen.getByLabelText(/I accept/));
  fireEvent.click(screen.getByText(/^Use Gemini Live/));
  fireEvent.click(await screen.findByText(/Go back/));

  expect(await screen.findByLabelText(/I accept/)).toHaveProperty("checked", false);
  expect(sent).toEqual([{ provider: "google", accepted_terms_id: "these-terms" }, { provider: "local" }]);
});

test("a service with no key says so, and cannot be chosen", async () => {
  serve({ ...OFFER, lacking: "It needs a key." });
  await screen.findByText("It needs a key.");

  expect(screen.queryByText(/^Use Gemini Live/)).toBeNull();
});

test("a change that was not saved is not shown as made", async () => {
  serve({ ...OFFER, chosen: true }, "The disk is full.");
  fireEvent.click(await screen.findByText(/Go back/));

  expect((await screen.findByRole("alert")).textContent).toBe("The disk is full.");
  expect(screen.queryByText(/Go back/)).not.toBeNull();
});

import type { ReactNode } from "react";
import logo from "../shared/logo.svg";
import { ModelProgress } from "../shared/ModelProgress.tsx";
import { KioskPicture } from "./KioskPicture.tsx";
import { TalesPicture } from "./TalesPicture.tsx";

export default function HomePage() {
  return (
    <main className="mx-auto flex min-h-dvh max-w-6xl flex-col justify-center gap-8 px-5 py-10 sm:px-8">
      <header className="text-center">
        <h1 className="flex items-center justify-center gap-4 font-extrabold text-4xl text-forest tracking-tight sm:text-6xl">
          <img src={logo} alt="" className="size-12 sm:size-15" />
          Goodfellow
        </h1>
        <p className="mt-4 text-balance text-stone-600 text-xl sm:text-2xl">
          A helpful spirit for the young and the old.
        </p>
      </header>

      <ModelProgress />

      <nav aria-label="Apps" className="grid gap-6 md:grid-cols-2">
        <App href="/tales" name="Tales" picture={<TalesPicture />} invitation="Open the Magic Mirror">
          Puck tells a story aloud, listens to your child and waits for them to move. Best with a microphone and a
          camera.
        </App>
        <App href="/kiosk" name="Kiosk" picture={<KioskPicture />} invitation="Place an order">
          Say or type what you want in Korean or English, and watch it being ordered at a practice kiosk, touch by
          touch.
        </App>
        <a
          href="/kiosk/simple"
          className="justify-self-center rounded-lg p-2 font-semibold text-forest text-lg underline md:col-start-2"
        >
          Or order by voice, in large type
        </a>
      </nav>

      <footer className="text-center text-stone-600">
        <nav aria-label="Settings" className="mb-2 flex flex-wrap justify-center gap-x-6 font-semibold text-forest">
          <a href="/tales/grown-ups" className="rounded-lg p-2 underline">
            For grown-ups
          </a>
          <a href="/devices" className="rounded-lg p-2 underline">
            Tablets and phones
          </a>
        </nav>
        Models are downloaded once, when they are first needed.
      </footer>
    </main>
  );
}

interface AppProps {
  href: string;
  name: string;
  picture: ReactNode;
  invitation: string;
  children: ReactNode;
}

function App({ href, name, picture, invitation, children }: AppProps) {
  return (
    <a
      href={href}
      className="group flex flex-col overflow-hidden rounded-4xl bg-white shadow-md ring-1 ring-stone-900/5 hover:shadow-xl motion-safe:transition motion-safe:hover:-translate-y-1"
    >
      {picture}
      <div className="flex grow flex-col items-start gap-3 p-7">
        <h2 className="font-bold text-3xl">{name}</h2>
        <p className="grow text-lg text-stone-600">{children}</p>
        <span className="mt-2 rounded-full bg-forest px-6 py-3 font-semibold text-lg text-white group-hover:bg-green-800">
          {invitation} <span aria-hidden="true">→</span>
        </span>
      </div>
    </a>
  );
}

import logo from "../../shared/logo.svg";
import { type Language, OTHER_LANGUAGE } from "../language.ts";
import type { Overview } from "../wire.ts";
import { Button, buttonClass, FIELD } from "./controls.tsx";
import { deviceName, useText } from "./text.ts";
import type { Picked } from "./usePicked.ts";

interface HeaderProps extends Pick<Overview, "devices" | "models"> {
  picked: Picked;
  onPick: (picked: Picked) => void;
  language: Language;
  onLanguage: (language: Language) => void;
  muted: boolean;
}

export function Header({ devices, models, picked, onPick, language, onLanguage, muted }: HeaderProps) {
  const text = useText();
  const other = OTHER_LANGUAGE[language];
  return (
    <header className="flex flex-wrap items-center gap-x-3 gap-y-2">
      <a href="/" className="rounded-lg">
        <img src={logo} alt="Goodfellow" className="size-9" />
      </a>
      <h1 className="mr-auto font-extrabold text-2xl text-forest">{text.title}</h1>
      {/* Any click lets a page make sound, so this needs no handler. */}
      {muted && (
        <Button icon="bell" className="max-lg:order-last max-lg:basis-full">
          {text.soundOn}
        </Button>
      )}
      <label className="flex items-center gap-2 text-sm text-stone-600 max-sm:order-3 max-sm:grow">
        {text.device}
        <select
          value={picked.device}
          onChange={({ target }) => onPick({ ...picked, device: target.value })}
          className={FIELD}
        >
          {devices.map((device) => (
            <option key={device} value={device}>
              {deviceName(device, text)}
            </option>
          ))}
        </select>
      </label>
      {models.length > 1 && (
        <label className="flex items-center gap-2 text-sm text-stone-600 max-sm:order-3 max-sm:grow">
          {text.model}
          <select
            value={picked.model ?? ""}
            onChange={({ target }) => onPick({ ...picked, model: target.value || null })}
            className={FIELD}
          >
            <option value="">{text.defaultModel}</option>
            {models.map((model) => (
              <option key={model}>{model}</option>
            ))}
          </select>
        </label>
      )}
      <a
        href={`/kiosk/simple?${new URLSearchParams({ device: picked.device, lang: language })}`}
        target="_blank"
        rel="noopener"
        className={`max-sm:order-3 ${buttonClass("plain")}`}
      >
        {text.customerView} <span aria-hidden="true">↗</span>
      </a>
      <Button className="max-sm:order-2" lang={other.code} onClick={() => onLanguage(other.code)}>
        {other.name}
      </Button>
    </header>
  );
}

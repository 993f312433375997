import { useCallback, useEffect, useId, useState } from "react";
import { Icon } from "../../shared/Icon.tsx";
import { requestJson } from "../../shared/requests.ts";
import { languageOf } from "../language.ts";
import type { NicknameBody, NicknameList } from "../wire.ts";
import { Alert, Button, FIELD, Panel } from "./controls.tsx";
import { useText } from "./text.ts";
import { useAttempt } from "./useAttempt.ts";

const BLANK: NicknameBody = { nickname: "", item: "" };

export function Nicknames({ device }: { device: string }) {
  const text = useText();
  const [trouble, attempt] = useAttempt(text);
  const [list, setList] = useState<NicknameList>({ nicknames: [], items: [] });
  const [draft, setDraft] = useState(BLANK);
  const suggestions = useId();

  // The menu is learned as orders run, so it is asked for again whenever it is about to be offered.
  const refresh = useCallback(() => void nicknames("GET", { device }).then(setList, () => {}), [device]);
  useEffect(refresh, [refresh]);

  return (
    <Panel title={text.nicknames} className="shrink-0">
      {list.nicknames.length === 0 && <p className="text-sm text-stone-600">{text.nicknamesHint}</p>}
      <ul className="max-h-32 overflow-y-auto empty:hidden">
        {list.nicknames.map(({ nickname, item }) => (
          <li key={nickname} className="flex items-center justify-between gap-2">
            <span lang={languageOf(item)}>
              <span className="font-semibold">{nickname}</span> → {item}
            </span>
            <button
              type="button"
              aria-label={text.remove(nickname)}
              onClick={() => attempt(() => nicknames("DELETE", { device, nickname }).then(setList))}
              className="rounded-lg p-2 text-stone-600 -outline-offset-4 hover:bg-red-50 hover:text-red-800"
            >
              <Icon name="cross" />
            </button>
          </li>
        ))}
      </ul>
      <form
        className="grid grid-cols-2 items-end gap-2 text-sm text-stone-600"
        onSubmit={async (event) => {
          event.preventDefault();
          if (await attempt(() => nicknames("POST", { device }, draft).then(setList))) setDraft(BLANK);
        }}
      >
        {(["nickname", "item"] as const).map((name) => (
          <label key={name} className="grid gap-1">
            {text[name]}
            <input
              required
              autoComplete="off"
              list={name === "item" ? suggestions : undefined}
              value={draft[name]}
              onFocus={refresh}
              onChange={({ target }) => setDraft({ ...draft, [name]: target.value })}
              className={`w-full ${FIELD}`}
            />
          </label>
        ))}
        <datalist id={suggestions}>
          {list.items.map((item) => (
            <option key={item} value={item} />
          ))}
        </datalist>
        <Button type="submit" className="col-span-2 text-base">
          {text.add}
        </Button>
      </form>
      <Alert>{trouble}</Alert>
    </Panel>
  );
}

function nicknames(method: string, query: Record<string, string>, body?: NicknameBody): Promise<NicknameList> {
  return requestJson(`/api/kiosk/nicknames?${new URLSearchParams(query)}`, method, body);
}

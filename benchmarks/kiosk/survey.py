"""Surveys of other people's kiosk pages, through the command line, judged by each page's own data and state.

`manifests/menus.json` holds, for each page, an expression that lists what it sells. An item is right if its name has
the same letters and digits as the page's, and its price is the same. One that is under two categories counts once.
"""

import json
import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from benchmarks.kiosk.public_kiosks import GOODFELLOW, MANIFESTS, kiosks_of, load_judge, new_home

_LIMIT_S = 1800
# `listed` finds the named things in a literal of the page's source, which may be out of the page's own reach.
_HELPERS = """
const source = async (path) => (await fetch(path)).text();
const all = async (path, selector) =>
  [...new DOMParser().parseFromString(await source(path), "text/html").querySelectorAll(selector)];
const amount = (text) => +text.replace(/[^\\d.]/g, "");
const named = (value) =>
  typeof value !== "object" || !value ? [] : "name" in value ? [value] : Object.values(value).flatMap(named);
const listed = async (path, variable) => {
  const text = (await source(path)).split(new RegExp(`(?:const|let) ${variable} *=`))[1];
  for (const end of text.matchAll(/[\\]}]/g)) {
    try { return named(new Function(`return (${text.slice(0, end.index + 1)})`)()); } catch {}
  }
};
"""


def run(data: Path, judge_folder: Path, sets: list[str], only: list[str] | None = None, orders: bool = True) -> dict:
    from playwright.sync_api import sync_playwright

    judge = load_judge(judge_folder)
    judge.ORDER_LIMIT_S = _LIMIT_S
    menus = json.loads((MANIFESTS / "menus.json").read_text(encoding="utf-8"))
    figures = {}
    with sync_playwright() as playwright:
        for name in sets:
            kiosks = [kiosk for kiosk in kiosks_of(name, judge_folder, only) if kiosk["name"] in menus]
            pages = {}
            for kiosk in kiosks:
                trial = Trial(judge, playwright, kiosk | menus[kiosk["name"]], data)
                pages[kiosk["name"]] = trial.measure(orders)
                print(kiosk["name"], json.dumps(pages[kiosk["name"]], ensure_ascii=False), file=sys.stderr)
            figures[name] = _totals(list(pages.values())) | {"pages": pages}
    return figures


class Trial:
    """Each command gets a fresh browser."""

    def __init__(self, judge, playwright, kiosk: dict, data: Path) -> None:
        self._judge, self._playwright, self._kiosk, self._data = judge, playwright, kiosk, data

    def measure(self, with_orders: bool) -> dict:
        """The orders are the manifest's last for things on the menu, and its last for something absent."""
        listed = self._kiosk["orders"] if with_orders else []
        orders = {"absent" if order["expect_total"] is None else "order": order for order in listed}
        before = {}
        for kind, order in orders.items():
            with new_home():
                before[kind] = self.order(order)
        with new_home():
            figures = self.survey()
            return figures | {kind: {"before": before[kind], "after": self.order(orders[kind])} for kind in orders}

    def survey(self) -> dict:
        with self.page() as (page, address):
            truth = truth_of(page, self._kiosk["menu_js"])
            found = self._goodfellow(page, address, "survey")
            is_paid = page.evaluate("!!sessionStorage.__paid") or page.evaluate(self._kiosk["paid_js"])
            return score(truth, found.get("items", [])) | {
                "status": found["status"],
                "cart_empty": not page.evaluate(self._kiosk["cart_text_js"]),
                "paid": bool(is_paid),
                "steps": found.get("steps"),
                "seconds": found.get("seconds"),
            }

    def order(self, order: dict) -> dict:
        answers = [f"--answer={answer}" for answer in order["answers"].values()]
        with self.page() as (page, address):
            result = self._goodfellow(page, address, "order", order["say"], "--checkout=press", *answers)
            verdict = self._judge.verdict(page, self._kiosk, order, result["status"])
            return {"verdict": verdict, "steps": result.get("steps")}

    @contextmanager
    def page(self):
        with (
            self._judge.served(self._kiosk, self._data) as url,
            self._judge.opened(self._playwright, self._kiosk, url) as shown,
        ):
            yield shown

    def _goodfellow(self, page, address: str, *arguments: str) -> dict:
        command = [*GOODFELLOW, "kiosk", *arguments, f"--device=cdp:{address}", "--json"]
        return self._judge.run_agent(command, page)


def truth_of(page, menu_js: str) -> list:
    return page.evaluate(f"async () => {{ {_HELPERS} return {menu_js}; }}")


def score(truth: list, items: list[dict]) -> dict:
    sold = {(_key(name), price): name for name, price in truth}
    found = {(_key(item["name"]), item["price"]): item["name"] for item in items}
    names = {name for name, _ in sold}
    return {
        "items": len(sold),
        "right": len(sold.keys() & found.keys()),
        "missed": [name for pair, name in sold.items() if pair not in found],
        "wrong_price": [name for pair, name in found.items() if pair not in sold and pair[0] in names],
        "invented": [name for pair, name in found.items() if pair[0] not in names],
        "with_options": sum(bool(item["options"]) for item in items),
    }


def _totals(pages: list[dict]) -> dict:
    sums = {key: sum(page[key] for page in pages) for key in ("items", "right", "cart_empty", "paid")}
    counts = {key: sum(len(page[key]) for page in pages) for key in ("wrong_price", "invented")}
    steps = Counter()
    for page in pages:
        for kind in ("order", "absent"):
            for when, outcome in page.get(kind, {}).items():
                steps[f"{kind}_steps_{when}"] += outcome["steps"] or 0
                steps[f"{kind}_right_{when}"] += outcome["verdict"] in ("right", "asked")
    return (
        {"kiosks": len(pages), "share_right": round(sums["right"] / max(sums["items"], 1), 3)} | sums | counts | steps
    )


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))

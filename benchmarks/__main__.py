"""`scripts/bench NAME`: runs a benchmark and prints its figures as JSON."""

import argparse
import json
import os
from pathlib import Path

from benchmarks.fuzz import running as fuzzing
from benchmarks.kiosk import order, practice, public_kiosks, spoken_orders, survey, written_orders
from benchmarks.server.api import probing
from benchmarks.server.kills import rounds as kills
from benchmarks.server.load import kiosk as load_kiosk
from benchmarks.server.load import tales as load_tales
from benchmarks.tales import stories, studio
from benchmarks.tales.conversation import benchmark as conversation
from benchmarks.tales.gate import benchmark as gate
from benchmarks.tales.moves import benchmark as moves
from benchmarks.tales.reply import benchmark as reply
from benchmarks.voice import hearing, korean
from goodfellow.core.privacy import keep_libraries_offline


def outside_data() -> Path:
    folder = os.environ.get("GOODFELLOW_BENCH_DATA", "")
    if not folder or not Path(folder).is_dir():
        raise SystemExit("Set GOODFELLOW_BENCH_DATA to the folder of public data that docs/benchmarks.md describes.")
    return Path(folder)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    benchmarks = parser.add_subparsers(required=True, metavar="NAME")

    def add(name: str, about: str, run) -> argparse.ArgumentParser:
        benchmark = benchmarks.add_parser(name, help=about, description=about)
        benchmark.add_argument("--json", action="store_true", help="print the figures on one line")
        benchmark.set_defaults(run=run)
        return benchmark

    seeds = add("practice", "orders on generated kiosks", lambda a: practice.run(a.first_seed, a.seeds, a.pixels_only))
    seeds.add_argument("--first-seed", type=int, default=practice.FIRST_KEPT_SEED)
    seeds.add_argument("--seeds", type=int, default=200)
    kiosks = add(
        "kiosks",
        "orders on public kiosk pages",
        lambda a: public_kiosks.run(outside_data(), a.judge, a.sets or list(public_kiosks.SETS), a.pixels_only, a.adb),
    )
    kiosks.add_argument("--set", dest="sets", action="append", choices=public_kiosks.SETS, help="repeatable")
    kiosks.add_argument("--judge", type=Path, default=public_kiosks.JUDGE, help="holds judge.py and manifest.json")
    kiosks.add_argument("--adb", action="store_true", help="through the adb face and the real adb")
    for benchmark in (seeds, kiosks):
        benchmark.add_argument("--pixels-only", action="store_true")
    menus = add(
        "survey",
        "menus written down from public kiosk pages",
        lambda a: survey.run(outside_data(), a.judge, a.sets or ["six"], a.only, not a.no_orders),
    )
    menus.add_argument("--set", dest="sets", action="append", choices=public_kiosks.SETS, help="repeatable")
    menus.add_argument("--only", action="append", metavar="NAME", help="one kiosk; repeatable")
    menus.add_argument("--no-orders", action="store_true", help="leave out the orders before and after")
    menus.add_argument("--judge", type=Path, default=public_kiosks.JUDGE, help="holds judge.py and manifest.json")
    pace = add(
        "order",
        "whole orders, timed against a screenshot agent's floor",
        lambda a: order.run(outside_data(), a.judge, a.only, not a.no_pixels),
    )
    pace.add_argument("--only", action="append", metavar="NAME", help="one kiosk; repeatable")
    pace.add_argument("--no-pixels", action="store_true", help="leave out the slow runs from pixels alone")
    pace.add_argument("--judge", type=Path, default=public_kiosks.JUDGE, help="holds judge.py and manifest.json")
    add("orders", "written orders against their menus", lambda _: written_orders.run(outside_data()))
    add("spoken", "spoken orders, clean and in kitchen noise", lambda _: spoken_orders.run(outside_data()))
    add("korean", "Korean speech, heard with a menu's help", lambda _: korean.run(outside_data()))
    tales = add("stories", "whole stories from the command line", lambda a: stories.run(a.count, a.keep))
    tales.add_argument(
        "--count", type=int, choices=range(2, len(stories.TOPICS) + 1), default=len(stories.TOPICS), metavar="N"
    )
    tales.add_argument("--keep", type=Path, help="write the stories to this JSON file")
    add("gate", "unsafe and ordinary lines at the safety gate", lambda _: gate.run(outside_data()))
    add("hearing", "children's speech and expected answers", lambda _: hearing.run(outside_data()))
    talk = add("conversation", "a long story, timed", lambda a: conversation.run(outside_data(), a.minutes, a.keep))
    talk.add_argument("--minutes", type=float, default=45)
    talk.add_argument("--keep", type=Path, help="write everything that happened to this file")
    race = add("reply", "open turns, timed against Pipecat", lambda a: reply.run(outside_data(), a.turns, a.keep))
    race.add_argument("--turns", type=int, default=30)
    race.add_argument("--keep", type=Path, help="write each turn to this file, as a line of JSON")
    killing = add("kills", "what survives when the server is killed", lambda a: kills.run(a.kills, a.seed, a.forgetful))
    killing.add_argument("--kills", type=int, default=100)
    killing.add_argument("--seed", type=int, default=0)
    killing.add_argument("--forgetful", action="store_true", help="lose SQLite's log at each kill, to try the judge")
    crowd = add("load-tales", "many stories at once", lambda a: load_tales.run(a.stories, a.seconds))
    crowd.add_argument("--stories", type=int, default=200, help="the heavier of the two loads")
    crowd.add_argument("--seconds", type=float, default=90)
    rush = add("load-kiosk", "many orders at once", lambda a: load_kiosk.run(a.first_seed, a.kiosks, a.postgres))
    rush.add_argument("--kiosks", type=int, default=50, help="the heavier of the two loads")
    rush.add_argument("--first-seed", type=int, default=practice.FIRST_KEPT_SEED)
    rush.add_argument("--postgres", action="store_true", help="in place of SQLite")
    api = add("api", "Schemathesis on every route", lambda a: probing.run(a.seed, a.examples, a.only))
    api.add_argument("--seed", type=int, default=0)
    api.add_argument("--examples", type=int, default=50, help="random requests to each operation")
    api.add_argument("--only", metavar="TEXT", help="only the paths that hold this")
    fuzz = add(
        "fuzz",
        "the parsers, fed odd and long inputs",
        lambda a: fuzzing.run(a.targets or list(fuzzing.TARGETS), a.seed, a.count, a.seconds),
    )
    fuzz.add_argument("--target", dest="targets", action="append", choices=fuzzing.TARGETS, help="repeatable")
    fuzz.add_argument("--seed", type=int, default=0)
    fuzz.add_argument("--count", type=int, default=20_000, help="the most inputs for each target")
    fuzz.add_argument("--seconds", type=float, default=60, help="the most processor time for each target")
    add("moves", "recorded moves, seen and missed", lambda _: moves.run(outside_data()))
    add("studio", "pictures and music", lambda _: studio.run())

    arguments = parser.parse_args()
    keep_libraries_offline()
    print(json.dumps(arguments.run(arguments), indent=None if arguments.json else 2))


if __name__ == "__main__":
    main()

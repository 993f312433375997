"""A gcloud that records its calls, and knows only which accounts and grants it has been asked to make."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

SCRIPT = Path(__file__).parents[3] / "deploy" / "cloud-run.sh"
PROJECT_NUMBER = "123456789012"

# In shell, because a Python would take twenty times as long to start for each of some fifty calls.
_GCLOUD = rf"""#!/bin/sh
(IFS='	'; echo "$*") >>"$STATE/calls"
case "$*" in ${{FAIL_ON:-never}}) echo "ERROR: refused" >&2; exit 1 ;; esac
case "$*" in
    "projects describe "*) echo {PROJECT_NUMBER} ;;
    "secrets list "*) echo model-key; echo another ;;
    "iam service-accounts describe "*) [ -d "$STATE/${{4%@*}}" ] ;;
    "iam service-accounts create "*) mkdir "$STATE/$4" ;;
    "run services get-iam-policy "*) cat "$STATE/$4.policy" ;;
    *add-iam-policy-binding*)
        all=$* && member=${{all#*serviceAccount:}}
        [ -d "$STATE/${{member%%@*}}" ] || exit 1
        [ "$1" != run ] || echo "$member" >>"$STATE/$4.policy" ;;
esac
"""


class Call(NamedTuple):
    words: tuple
    flags: dict

    def pairs(self, flag):
        return dict(pair.split("=", 1) for pair in self.flags.get(flag, "").split(",") if pair)


class Project:
    def __init__(self, folder):
        self._folder = folder
        for name, program in {"gcloud": _GCLOUD, "sleep": "#!/bin/sh\n"}.items():
            (folder / name).write_text(program, encoding="utf-8")
            (folder / name).chmod(0o755)

    def run(self, *arguments, **environment):
        """How the script ended, and its calls."""
        log = self._folder / "calls"
        log.write_text("", encoding="utf-8")
        environment |= {"PATH": f"{self._folder}{os.pathsep}{os.defpath}", "STATE": str(self._folder)}
        ended = subprocess.run([SCRIPT, *arguments], env=environment, capture_output=True, encoding="utf-8")
        return ended, [_call(line.split("\t")) for line in log.read_text(encoding="utf-8").splitlines()]


def _call(arguments):
    flags = dict(each[2:].partition("=")[::2] for each in arguments if each.startswith("--"))
    return Call(tuple(each for each in arguments if not each.startswith("--")), flags)

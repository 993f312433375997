"""Accessibility findings by axe-core, for a Playwright page."""

from pathlib import Path

AXE = Path(__file__).parents[3] / "web" / "node_modules" / "axe-core" / "axe.min.js"

_FINDINGS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}"""


def serious_findings(page):
    """What is serious or critical on the page as it is now, one line each."""
    if not page.evaluate("'axe' in window"):
        # The page's content security policy would refuse a script tag.
        page.evaluate(AXE.read_text(encoding="utf-8") + ";null")
    return page.evaluate(_FINDINGS)

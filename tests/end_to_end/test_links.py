"""Every link in the manual leads somewhere, and so does every mention of a page in the source."""

import re
import unittest
from collections import Counter

from harness import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SOURCES = ["engine", "protocol", "server", "tests", "docker", ".ci"]
TEXT = {".cpp", ".hpp", ".py", ".js", ".mjs", ".cmake", ".txt", ".toml", ".yaml", ".service"}


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors_of(page):
    """As GitHub makes them."""
    seen = Counter()
    for heading in re.findall(r"(?m)^#+ (.*)", prose_of(page)):
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def links_of(page):
    """The file and the anchor of each relative link or image."""
    for link in re.findall(r'(?:\]\(|src=")([^)"]+)', prose_of(page)):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


class Links(unittest.TestCase):
    def test_every_link_resolves(self):
        broken = [f"{page.name}: {target.name}#{anchor}"
                  for page in PAGES for target, anchor in links_of(page)
                  if not target.exists() or anchor and anchor not in anchors_of(target)]
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page(self):
        readme, *others = PAGES
        self.assertEqual(set(others) - {target for target, _ in links_of(readme)}, set())

    def test_the_source_names_only_pages_that_exist(self):
        files = [file for folder in SOURCES for file in (ROOT / folder).rglob("*")
                 if file.suffix in TEXT and "node_modules" not in file.parts]
        named = {(page, file.name) for file in files
                 for page in re.findall(r"\bdocs/[\w-]+\.md", file.read_text(errors="replace"))}
        self.assertTrue(named)
        self.assertEqual([each for each in named if not (ROOT / each[0]).exists()], [])

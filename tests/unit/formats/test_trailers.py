"""Trailers and addresses reach no page, however a commit comes in."""

from projects import commit, git

SIGNED = "Signed-off-by: Docs <docs@example.org>"
# A message's body, and what is left of it.
BODIES = [
    (f"Why.\n\nCc: Team <team@example.org>\nReviewed-on: https://review.example.org/1\n{SIGNED}", "Why."),
    ("Why.\n\nTicket: 12\nX-Anything : one\n  folded", "Why."),
    ("Link: https://example.org/1", ""),
    (f"Why.\n{SIGNED}\n[docs@example.org: reworded]\n(cherry picked from commit 1234567)", "Why."),
    (f"One.\n\nBug: 1\n{SIGNED}\n\nTwo.\n\nFixes: 2\n\n{SIGNED}", "One. Two."),
    ("From: Other <other@example.org>\n\nWhy.", "Why."),
    ("Why.\n\nOne thing matters: the order.", "Why. One thing matters: the order."),
    (f"Note: this keeps the order.\n\n{SIGNED}", "Note: this keeps the order."),
    ("Caveat: it is slow\nwhen the list is long.", "Caveat: it is slow when the list is long."),
    ("Speed: doubled\n\nWhy.", "Speed: doubled Why."),
]


def test_each_road_drops_the_same_lines(folder):
    commit(folder, "Start", {"a.py": "x = 0\n"}, "v0")
    names = []
    for at, (body, _) in enumerate(BODIES, 1):
        commit(folder, f"Step {at}\n\n{body}", {"a.py": f"x = {at}\n"})
        mail, log = git(folder, "format-patch", "-1", "--stdout"), git(folder, "log", "-p", "-1", "--format=fuller")
        folder.write({f"examples/mail{at}.patch": f"{mail}\n", f"examples/log{at}.patch": f"{log}\n"})
        folder.write({f"examples/fence{at}.md": f"```diff\n{log}\n```\n"})
        names += [f"t/step-{at}", f"mail{at}", f"log{at}"]
    commit(folder, f"Joined\n{SIGNED}", {"a.py": "x = 99\n"})
    folder.write({"examples/joined.patch": git(folder, "format-patch", "-1", "--stdout") + "\n"})
    page = "".join(f"<accelerate-example: {name}>\n\n" for name in names)
    folder.write({"examples/t.md": "---\ncommits: v0..HEAD\n---\n", "docs/index.md": page}).configure().build()
    boxes = folder.page().select(".accelerate-example")
    shown = [" ".join(word for prose in box.select(".adiff-prose") for word in prose.text.split()) for box in boxes]
    assert shown == [left for _, left in BODIES for _ in range(3)]
    built = [path for path in (folder.root / "site").rglob("*") if path.suffix in (".html", ".json")]
    assert [path for path in built if "example.org" in path.read_text("utf-8").replace("&#46;", ".")] == []


def test_a_log_that_was_cut_by_hand_shows_no_address(folder):
    commit(folder, f"Start\n\nWhy.\n\n{SIGNED}", {"a.py": "x = 1\ny = 2\n"})
    cut = git(folder, "log", "-p").removesuffix("\n+y = 2")
    shown = folder.write({"examples/a.md": f"```diff\n{cut}\n```\n"}).show("a")
    assert "+x = 1" in shown
    assert "example.org" not in shown

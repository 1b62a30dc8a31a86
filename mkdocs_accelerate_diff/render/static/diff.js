// A diff's bar: Copy, Patch, Split, the wide view, and a step's list of files.
{
  const diffOf = (element) => element.closest(".adiff");

  function codeOf(diff, saved) {
    const before = one("[value=before]", diff)?.checked;
    const [start = "", usual = "\n", ends = {}] = JSON.parse(saved[before ? "before" : "after"] ?? "[]");
    const rows = one(".adiff-rows", diff).cloneNode(true);
    for (const other of all(before ? ".adiff-add,.adiff-gained" : ".adiff-del,.adiff-lost", rows)) other.remove();
    return start + all(".adiff-line", rows).map((line, at) => line.textContent.slice(0, -1) + (ends[at] ?? usual)).join("");
  }

  async function copy(text) {
    if (navigator.clipboard) return navigator.clipboard.writeText(text);
    // Pages served over plain HTTP have no clipboard API.
    addEventListener("copy", (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    }, { once: true });
    if (!document.execCommand("copy")) throw Error();
  }

  on("click", ".adiff-copy", async (button) => {
    const words = button.dataset;
    words.label ??= button.textContent;
    button.textContent = await copy(codeOf(diffOf(button), words)).then(() => words.done, () => words.failed);
    clearTimeout(button.timer);
    button.timer = setTimeout(() => (button.textContent = words.label), 1500);
  });

  on("click", ".adiff-patch", (link) => (one(".adiff-how", link.closest(".adiff-bar")).style.display = "block"));

  // A line in a narrow place wraps between names rather than inside one.
  function wrap(line) {
    for (const parent of [line, ...all("*", line)]) {
      for (const text of [...parent.childNodes]) {
        if (text.data) text.replaceWith(...text.data.replace(/(?=\.\w)|(?<=[([/]|\w=)/g, "\0").split(/(\0)/).map((part) => (part == "\0" ? make("wbr") : part)));
      }
    }
  }

  function sideBySide(pre) {
    const lines = [...pre.children];
    const cell = (line, side) => pre.appendChild(make("span", "adiff-" + side)).append(line?.cloneNode(true) ?? "");
    const row = (before, after) => (cell(before, "old"), cell(after, "new"));
    const paired = (line) => line?.matches("[data-pair]");
    // A line waits for its counterpart, so that the two share a row.
    const waits = (line, other) => paired(line) && other && !paired(other);
    const removed = [], added = [];
    lines.forEach(wrap);
    pre.replaceChildren();
    for (const line of [...lines, null]) {
      if (is(line, "del")) removed.push(line);
      else if (is(line, "add")) added.push(line);
      else {
        while (removed.length || added.length) {
          const [before] = removed, [after] = added;
          row(waits(before, after) ? null : removed.shift(), waits(after, before) ? null : added.shift());
        }
        if (line) row(line, line);
      }
    }
  }

  // Each line's place in the diff, which its copies in Split share.
  const number = (diff) => all(".adiff-rows .adiff-line", diff).forEach((line, at) => (line.dataset.at = at));

  function split(input) {
    for (const code of all(".adiff-code", input.closest("[data-one-switch]") ?? diffOf(input))) {
      // Output that stays the same has one side.
      if (one(".adiff-split", code) || is(diffOf(code), "still")) continue;
      number(code);
      const copy = code.firstChild.cloneNode(true);
      copy.className = "adiff-split";
      all("pre", copy).forEach(sideBySide);
      code.append(copy);
    }
  }

  on("toggle", ".adiff-code details", (fold) => {
    const folds = all("details", fold.closest(".adiff-code")), half = folds.length / 2;
    if (one(".adiff-split", diffOf(fold))) folds.at(folds.indexOf(fold) - half).open = fold.open;
  });
  // A selection stays in the half where it starts.
  on("mousedown", ".adiff-split pre > *", (half) => (half.closest(".adiff-split").dataset.side = is(half, "old") ? "old" : "new"));
  on("submit", ".adiff-bar", (_, event) => event.preventDefault());

  // The line under a bar that has stuck stays there when the view or the width changes.
  let place;
  const edge = (diff) => box(one(".adiff-bar", diff)).bottom;
  const lineWhere = (diff, test) => all(".adiff-line", diff).find((line) => line.checkVisibility() && test(line));
  for (const type of ["pointerdown", "keydown"]) {
    on(type, ".adiff-dialog,.adiff .adiff-bar", (target) => {
      const diff = diffOf(target), code = one(".adiff-code", diff), top = edge(diff);
      number(diff);
      place = code && box(code).top < top - 9 && lineWhere(diff, (line) => box(line).bottom > top + 9)?.dataset.at;
    });
  }
  function keepPlace(diff) {
    const line = place && lineWhere(diff, (line) => +line.dataset.at >= place);
    // The first scroll moves the bar too.
    if (place) for (const _ of [0, 1]) (one(".adiff-dialog") ?? window).scrollBy({ top: box(line ?? diff).top - edge(diff), behavior: "instant" });
  }

  on("change", ".adiff-views input", (input) => {
    if (input.value == "split") split(input);
    if (diffOf(input)) keepPlace(diffOf(input));
  });

  on("click", ".adiff-wide", (button) => {
    const diff = diffOf(button), notes = notesOf(diff);
    if (one(".adiff-dialog")) return one(".adiff-dialog").close();
    // The holder keeps the page's height, and with it the reader's place.
    const holder = make("div", "adiff"), dialog = make("dialog", "adiff-dialog"), moved = notes ? [diff, notes] : [diff];
    holder.style.height = box(moved.at(-1)).bottom - box(diff).top + "px";
    const settle = () => (button.focus({ preventScroll: true }), keepPlace(diff));
    // In one step, or the browser would scroll to make up for a page that holds both.
    diff.replaceWith(holder);
    holder.append(dialog);
    dialog.append(...moved);
    dialog.ariaLabel = button.title;
    button.ariaPressed = true;
    dialog.leave = () => {
      holder.replaceWith(...moved);
      button.ariaPressed = false;
    };
    dialog.onclose = () => (dialog.leave(), settle());
    dialog.onclick = (event) => {
      if (event.target == dialog) dialog.close();
      if (event.target.closest("a[href]:not([download])") && !opensTab(event)) dialog.leave();
    };
    dialog.showModal();
    settle();
  });
  addEventListener("popstate", leaveWide);

  on("click", ".adiff-files li a", (link, event) => {
    const file = document.getElementById(idOf(link.hash));
    const summary = one(".adiff-part > summary", file);
    // The address keeps naming the feature, and instant navigation keeps out of it.
    event.preventDefault();
    event.stopPropagation();
    if (summary) summary.parentNode.open = true;
    file.scrollIntoView();
    summary?.focus({ preventScroll: true });
  });
  // A file that is closed from its stuck bar would leave the reader far below it.
  on("click", ".adiff-part > summary", (summary) => box(summary).top > box(diffOf(summary)).top + 9 && diffOf(summary).scrollIntoView({ behavior: "instant" }));

  // Bars stick below whatever the theme keeps at the top of the window.
  addEventListener("scroll", () => {
    if (!one(".adiff")) return;
    const pinned = document.elementsFromPoint(innerWidth / 2, 1).filter((element) =>
      /fixed|sticky/.test(getComputedStyle(element).position) && !diffOf(element) && box(element).bottom < innerHeight / 3);
    html.style.setProperty("--adiff-top", Math.max(0, ...pinned.map((element) => box(element).bottom)) + "px");
  });

  // Nothing sticks inside a theme's column that could scroll by itself, so one with no need to is stopped.
  function freeColumns() {
    for (let column = one(".adiff"); (column = column?.parentNode) && column != document.body; ) {
      column.classList.remove("adiff-column");
      const fits = column.scrollWidth <= column.clientWidth && column.scrollHeight <= column.clientHeight;
      if (fits && getComputedStyle(column).overflow == "auto") column.classList.add("adiff-column");
    }
  }
  addEventListener("resize", freeColumns);

  starters.push(freeColumns, () => {
    if (innerWidth < 600) all(".adiff-rows [data-pair]").forEach(wrap);
    all(".adiff-views [value=split]:checked").forEach(split);
  });
}

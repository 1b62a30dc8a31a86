// Copy

function codeOf(diff) {
  const before = diff.querySelector("[value=before]")?.checked;
  const rows = diff.querySelector(".adiff-rows").cloneNode(true);
  for (const other of all(before ? ".adiff-add,.adiff-gained" : ".adiff-del,.adiff-lost", rows)) other.remove();
  return all(".adiff-line", rows).map((line) => line.textContent).join("").slice(0, -1);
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
  button.textContent = await copy(codeOf(button.closest(".adiff"))).then(() => words.done, () => words.failed);
  clearTimeout(button.timer);
  button.timer = setTimeout(() => (button.textContent = words.label), 1500);
});

// Split

function sideBySide(pre) {
  const lines = [...pre.children];
  const cell = (line, side) => {
    const box = make("span", "adiff-" + side);
    if (line) {
      // A wrapped line hangs below its own indentation.
      const hang = Math.min(line.textContent.match(/^[ \t]*/)[0].replaceAll("\t", "    ").length + 2, 18);
      box.appendChild(line.cloneNode(true)).style.setProperty("--hang", hang + "ch");
    }
    pre.append(box);
  };
  const row = (left, right) => (cell(left, "old"), cell(right, "new"));
  const paired = (line) => line?.hasAttribute("data-pair");
  let removed = [], added = [];
  pre.replaceChildren();
  for (const line of [...lines, null]) {
    if (is(line, "del")) removed.push(line);
    else if (is(line, "add")) added.push(line);
    else {
      // A line waits for its counterpart, so that the two share a row.
      while (removed.length || added.length) {
        const waits = (line, other) => paired(line) && other && !paired(other);
        const leftWaits = waits(removed[0], added[0]), rightWaits = waits(added[0], removed[0]);
        row(leftWaits ? null : removed.shift(), rightWaits ? null : added.shift());
      }
      if (line) row(line, line);
    }
  }
}

function split(input) {
  const code = input.closest(".adiff").querySelector(".adiff-code");
  if (code.querySelector(".adiff-split")) return;
  const halves = code.firstElementChild.cloneNode(true);
  halves.className = "adiff-split";
  all("pre", halves).forEach(sideBySide);
  code.append(halves);
}

on("change", ".adiff [value=split]", split);
// A selection stays in the half where it starts.
on("mousedown", ".adiff-split pre > *", (half) => (half.closest(".adiff-split").dataset.side = is(half, "old") ? "old" : "new"));
on("submit", ".adiff-bar", (_, event) => event.preventDefault());

// A step's list of files

on("click", ".adiff-files li a", (link, event) => {
  const file = document.getElementById(decodeURIComponent(link.hash.slice(1)));
  const summary = file.querySelector(".adiff-part > summary");
  // The address keeps naming the feature, and instant navigation keeps out of it.
  event.preventDefault();
  event.stopPropagation();
  if (summary) summary.parentNode.open = true;
  file.scrollIntoView();
  summary?.focus({ preventScroll: true });
});

starters.push(() => all(".adiff [value=split]:checked").forEach(split));

(() => {
  // A host that inlines this script runs it again on every page.
  if (window.accelerateDiffStart) return window.accelerateDiffStart();
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const is = (element, name) => element?.classList.contains("adiff-" + name);
  const make = (tag, className = "") => Object.assign(document.createElement(tag), { className });
  const on = (type, selector, handle) =>
    addEventListener(type, (event) => {
      const target = event.target.closest?.(selector);
      if (target) handle(target, event);
    }, true);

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

  // The explorer

  const key = (name) => name.toLowerCase().replace(/[-_\s]+/g, "_");
  const named = (index, selector, name) => all(selector, index).find((element) => element.dataset.name === name);

  function addStartingCode(index, feature) {
    const diff = !feature.querySelector(".adiff-files") && feature.querySelector(".adiff:not(.adiff-still)");
    if (!diff || !diff.querySelector(".adiff-line:not(.adiff-add)") || feature.querySelector(".adiff-start")) return;
    const panel = make("details", "adiff adiff-start"), summary = make("summary");
    const code = diff.querySelector(".adiff-code").cloneNode(), rows = diff.querySelector(".adiff-rows").cloneNode(true);
    for (const line of all(".adiff-add", rows)) line.remove();
    for (const line of all(".adiff-line", rows)) line.className = "adiff-line";
    rows.classList.add("adiff-old");
    code.ariaLabel = summary.textContent = index.querySelector(".adiff-contents").dataset.startingCode;
    code.append(rows);
    panel.style.cssText = diff.style.cssText;
    panel.open = true;
    panel.append(summary, code);
    feature.append(panel);
  }

  function choose(index, feature) {
    for (const other of all(".adiff-feature", index)) other.classList.toggle("adiff-chosen", other === feature);
    index.querySelector(".adiff-list [aria-current]")?.removeAttribute("aria-current");
    if (!feature) return;
    addStartingCode(index, feature);
    const link = named(index, "li", feature.dataset.name).firstElementChild, list = link.closest(".adiff-list");
    link.setAttribute("aria-current", "true");
    const top = link.offsetTop - list.scrollTop;
    if (top < 0 || top + link.offsetHeight > list.clientHeight) list.scrollTop = link.offsetTop - list.clientHeight / 3;
  }

  // The feature that a hash names or leads into. In a list of features on other pages, its entry.
  function find(index, hash) {
    let id = hash.slice(1);
    try { id = decodeURIComponent(id); } catch {}
    const target = document.getElementById(id);
    if (target) return index.contains(target) && (target.closest(".adiff-feature,li[data-name]") ?? target.parentNode.querySelector(".adiff-feature"));
    const spelt = (element) => ("/" + key(element.dataset.name)).endsWith("/" + key(id));
    return id && (all(".adiff-feature", index).find(spelt) ?? all("li[data-name]", index).find(spelt));
  }

  function reveal(index, feature) {
    const top = feature.getBoundingClientRect().top;
    if (top < 60 || top > innerHeight * 0.6) feature.querySelector("h3").scrollIntoView();
  }

  function follow() {
    for (const index of all(".adiff-live")) {
      const found = find(index, location.hash);
      if (found?.matches?.("li")) return location.replace(found.firstElementChild.href);
      if (found) choose(index, found), reveal(index, found);
      else if (!location.hash || !index.querySelector(".adiff-chosen")) choose(index, index.querySelector(".adiff-feature"));
    }
  }

  on("click", "a[href*='#']", (link, event) => {
    if (link.pathname !== location.pathname || link.host !== location.host || event.ctrlKey || event.metaKey || event.shiftKey) return;
    for (const index of all(".adiff-live")) {
      const feature = find(index, link.hash);
      if (!is(feature || null, "feature") || (is(feature, "chosen") && !link.closest(".adiff-list"))) continue;
      // Instant navigation would take the click, and change the address with no event.
      event.preventDefault();
      event.stopPropagation();
      if (link.hash !== location.hash) history.pushState(null, "", link.hash);
      choose(index, feature);
      reveal(index, feature);
      if (!event.detail) Object.assign(feature.querySelector("h3"), { tabIndex: -1 }).focus({ preventScroll: true });
    }
  });

  on("input", ".adiff-filters", (filters) => {
    const index = filters.closest(".accelerate-index");
    const value = (selector) => filters.querySelector(selector)?.value.toLowerCase() ?? "";
    const words = value("input").split(/\s+/), category = value("[name=category]"), tag = value("[name=tag]");
    const features = new Map(all(".adiff-feature", index).map((feature) => [feature.dataset.name, feature]));
    const shown = all("li[data-name]", index).filter((entry) => {
      const { name, tags = "" } = entry.dataset, group = entry.closest("[data-category]").dataset.category;
      const body = features.has(name) ? all(".adiff-prose,.adiff-add,.adiff-del", features.get(name)) : [];
      const text = [name, tags, group, ...[entry, ...body].map((part) => part.textContent)].join(" ").toLowerCase();
      entry.hidden = !(
        words.every((word) => text.includes(word)) &&
        (!category || group.toLowerCase() === category) &&
        (!tag || tags.toLowerCase().split("\n").includes(tag))
      );
      return !entry.hidden;
    }).map((entry) => features.get(entry.dataset.name));
    for (const group of all("[data-category]", index)) group.hidden = !group.querySelector("li:not([hidden])");
    const status = filters.querySelector("[role=status]");
    status.textContent = shown.length ? status.dataset.some.replace("{n}", shown.length) : status.dataset.none;
    if (shown[0] && !shown.some((feature) => is(feature, "chosen"))) choose(index, shown[0]);
  });

  function start() {
    document.documentElement.classList.add("adiff-js");
    all(".adiff [value=split]:checked").forEach(split);
    const fresh = all(".accelerate-index:not(.adiff-live)");
    for (const index of fresh) index.classList.add("adiff-live");
    if (fresh.length) follow();
  }

  window.accelerateDiffStart = start;
  addEventListener("hashchange", follow);
  const ready = () => (start(), window.document$?.subscribe(start));
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", ready);
  else ready();
})();

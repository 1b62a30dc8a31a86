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

addEventListener("hashchange", follow);
starters.push(() => {
  const fresh = all(".accelerate-index:not(.adiff-live)");
  for (const index of fresh) index.classList.add("adiff-live");
  if (fresh.length) follow();
});

// The explorer. The address holds its state: `?filter=…&category=…&tag=…#feature`. The reader's actions change
// the address, and `follow` makes the page agree. Each entry of the history holds its scroll position as `state.y`,
// which is where Material's instant navigation looks too.
{
  const key = (name) => name.toLowerCase().replace(/[-_\s]+/g, "_");
  const isHere = (url) => url.host == location.host && url.pathname == location.pathname;
  const linkOf = (entry) => entry.firstChild;
  const replaceState = history.replaceState.bind(history);
  function keepPlace(state = history.state, url) {
    // The browser would go by the layout of whichever feature is open.
    history.scrollRestoration = "manual";
    replaceState({ ...state, y: scrollY }, "", url);
  }
  let explorers = [], path = location.pathname;
  // Instant navigation changes the address before the page.
  const isLeaving = () => window.document$ && path != location.pathname;
  const current = () => (isLeaving() ? [] : explorers);

  function explore(index, number) {
    const list = one(".adiff-list", index), notice = one(".adiff-notice", index), status = one("[role=status]", index);
    const fields = all(".adiff-filters [name]", index), parameter = (field) => field.name + (number || "");
    const features = new Map(all(".adiff-feature", index).map((feature) => [feature.dataset.name, feature]));
    const featureOf = (entry) => features.get(entry?.dataset.name);
    const chosen = () => one(".adiff-chosen", index);
    let entries = all("li", list), shown, applied, isWhole = !list.dataset.whole;

    // An entry's title, then with what describes it, then with its explanation and changed code.
    function textsOf(entry) {
      const { name, tags, words } = entry.dataset, feature = featureOf(entry);
      const text = (selector, root) => all(selector, root).map((part) => part.textContent).join(" ");
      const title = linkOf(entry).firstChild.textContent;
      const about = [title, name, tags, entry.closest("div").dataset.category, text("small", entry)];
      const body = feature ? text(".adiff-prose,.adiff-notes,.adiff-file,.adiff-add,.adiff-del", feature) : words;
      return [title, about.join(" "), [...about, body].join(" ")].map(key);
    }

    function filter() {
      const { filter, category, tag } = Object.fromEntries(fields.map((field) => [field.name, field.value.trim()]));
      const words = filter.split(/\s+/).map(key), phrase = key(filter), state = [filter, category, tag].join();
      if (state == applied) return;
      applied = state;
      shown = entries.filter((entry) => {
        const texts = phrase ? (entry.texts ??= textsOf(entry)) : [""];
        const depth = texts.findIndex((text) => words.every((word) => text.includes(word)));
        entry.rank = texts[0] == phrase ? -2 : texts[0].startsWith(phrase) ? -1 : depth;
        entry.hidden = depth < 0 ||
          (category && entry.closest("div").dataset.category != category) ||
          (tag && !entry.dataset.tags?.split("\n").includes(tag));
        return !entry.hidden;
      }).sort((a, b) => a.rank - b.rank);
      const groups = new Set(shown.map((entry) => entry.parentNode.appendChild(entry).closest("div")));
      for (const group of list.children) group.hidden = !groups.has(group);
      list.append(...groups);
      status.textContent = phrase || category || tag ? (shown[0] ? status.dataset.some.replace("{n}", shown.length) : status.dataset.none) : "";
    }

    // The chosen feature stays for as long as none matches better.
    const best = (feature) => featureOf(shown.find((entry) => featureOf(entry) == feature && entry.rank == shown[0].rank) ?? shown[0]);

    function choose(feature) {
      if (!feature) return;
      chosen().classList.remove("adiff-chosen");
      feature.classList.add("adiff-chosen");
      for (const entry of entries) {
        const link = linkOf(entry), top = featureOf(entry) == feature && link.offsetTop - list.scrollTop;
        link.ariaCurrent = top === false ? null : "true";
        if (top < 0 || top && top + link.offsetHeight > list.clientHeight) list.scrollTop += top - list.clientHeight / 3;
      }
    }

    // The feature that a hash names or leads into, or else the entry of one on another page.
    function find(hash) {
      const id = idOf(hash), target = document.getElementById(id);
      if (target) return index.contains(target) && (target.closest(".adiff-feature,.adiff-list li") ?? one(".adiff-feature", target.parentNode));
      const entry = id && (
        entries.find((entry) => key(entry.dataset.name) == key(id) || linkOf(entry).hash == hash) ??
        entries.find((entry) => key(entry.dataset.name).endsWith("/" + key(id))));
      return entry && (featureOf(entry) ?? entry);
    }

    function reveal(feature) {
      const target = document.getElementById(idOf(location.hash)) ?? feature, { top } = box(target);
      if (top < 60 || top > innerHeight * 0.6) target.scrollIntoView({ behavior: "instant" });
    }

    // The address of a feature on another page, with the filters.
    const withFilters = (link) => Object.assign(link, { search: location.search });

    function follow(scrolls) {
      const url = new URL(location), hash = location.hash, id = idOf(hash);
      for (const field of fields) {
        const value = url.searchParams.get(parameter(field)) ?? "";
        field.value = field.options ? [...field.options].find((option) => key(option.value) == key(value))?.value ?? "" : value;
      }
      filter();
      const found = find(hash);
      if (found?.matches?.("li")) return isHere(linkOf(found)) || location.replace(withFilters(linkOf(found)));
      choose(found || (hash ? chosen() : featureOf(shown[0])));
      notice.textContent = notice.dataset.text.replace("{name}", () => id);
      notice.hidden = number || !isWhole || !id || document.getElementById(id) || one(":target") ||
        explorers.some((explorer) => explorer.find(hash));
      if (!scrolls) return;
      const top = history.state?.y;
      if (top >= 0) scrollTo({ top, behavior: "instant" });
      else if (found) reveal(found);
    }

    function moved() {
      notice.hidden = true;
      window.SphinxRtdTheme?.Navigation.reset();
    }

    one(".adiff-filters", index).oninput = () => {
      const url = new URL(location);
      for (const field of fields) {
        if (field.value) url.searchParams.set(parameter(field), field.value);
        else url.searchParams.delete(parameter(field));
      }
      filter();
      list.scrollTop = 0;
      choose(best(chosen()));
      url.hash = one("h3", chosen())?.id ?? "";
      keepPlace(history.state, url);
      moved();
    };

    fields[0].onkeydown = (event) => {
      const entry = shown.find((entry) => linkOf(entry).ariaCurrent && entry.rank == shown[0].rank) ?? shown[0];
      if (event.key == "Enter" && !event.isComposing && entry) linkOf(entry).click();
    };

    function click(link, event) {
      const entry = list.contains(link) && link.parentNode;
      if (entry || (index.contains(link) && isHere(link))) withFilters(link);
      const feature = entry ? featureOf(entry) : isHere(link) && find(link.hash);
      // The browser follows other links itself, and the theme closes its search or drawer.
      const isOwn = is(feature, "feature") && index.contains(link) && (entry || feature != chosen());
      if (!isOwn || opensTab(event)) return;
      event.preventDefault();
      leaveWide();
      if (link.hash != location.hash) history.pushState(null, "", link.hash);
      choose(feature);
      reveal(feature);
      keepPlace();
      moved();
      if (!event.detail) Object.assign(one("h3", feature), { tabIndex: -1 }).focus({ preventScroll: true });
    }

    if (!isWhole) {
      const script = make("script");
      script.src = list.dataset.whole;
      script.onload = () => {
        list.innerHTML = script.list;
        entries = all("li", list);
        for (const link of all("a", list)) link.href = new URL(link.getAttribute("href"), script.src);
        applied = isWhole = true;
        if (document.contains(index)) follow();
      };
      index.append(script);
    }
    index.classList.add("adiff-live");
    return { find, follow, click };
  }

  // Material writes the heading that was scrolled past, and how far, into the history. That must not replace a feature,
  // nor come from a page that is being left.
  history.replaceState = (state, title, link) => {
    if (isLeaving()) return;
    // Sphinx 8 empties the state as a page loads, before the reader's place is read from it.
    if (!explorers[0]) return replaceState(one(".adiff-list") ? history.state : state, "", link);
    const url = new URL(link ?? location, location);
    if (explorers.some((explorer) => explorer.find(location.hash) || explorer.find(url.hash))) url.hash = location.hash;
    keepPlace(state, url);
  };

  on("click", "a[href]", (link, event) => {
    for (const explorer of current()) {
      keepPlace();
      // Instant navigation would change the address with no event. It leaves a link with a target to the browser.
      if (isHere(link)) link.target ||= "_self";
      // Furo's button leads to `#`, which would open the first feature.
      if (link.matches(".back-to-top")) event.preventDefault(), scrollTo(0, 0);
      else explorer.click(link, event);
    }
  });
  addEventListener("scrollend", () => current()[0] && keepPlace());
  function follow() {
    for (const explorer of current()) explorer.follow(true);
  }
  addEventListener("popstate", follow);
  starters.push(() => {
    path = location.pathname;
    if (one(".adiff-live")) return;
    explorers = all(".accelerate-index:has(.adiff-list)").map(explore);
    follow();
  });
}

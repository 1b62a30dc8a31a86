// Notes and cards, shown beside their line.
{
  const triggers = ".adiff-note,.adiff-api", popup = make("div", "adiff-popup adiff-prose");
  let shownFor, isPinned, timer, byTouch;
  popup.popover = "manual";
  popup.id = "adiff-popup";

  const cardOf = (name) => one(`template[data-card="${name.dataset.card}"]`)?.content;

  function close() {
    clearTimeout(timer);
    shownFor?.removeAttribute("aria-describedby");
    popup.remove();
    shownFor = isPinned = null;
  }

  function position() {
    if (!shownFor) return;
    const near = box(shownFor), own = box(popup), below = near.bottom + 6, above = near.top - own.height - 6;
    if (!near.width || near.bottom < 0 || near.top > innerHeight) return close();
    popup.style.left = Math.max(8, Math.min(near.left - 16, html.clientWidth - own.width - 8)) + "px";
    popup.style.top = (below + own.height > innerHeight && above > 0 ? above : below) + "px";
  }

  function open(trigger, pin) {
    close();
    const diff = trigger.closest(".adiff"), number = trigger.dataset.note;
    const source = number ? one("ol", notesOf(diff))?.children[number - 1] : cardOf(trigger);
    if (!source) return;
    popup.replaceChildren(...source.cloneNode(true).childNodes);
    popup.dataset.kind = number ? "note" : "card";
    if (trigger.href) popup.firstChild.href = trigger.href;
    diff.append(popup);
    // With a source, Tab goes from the trigger into the popup.
    popup.showPopover(number ? { source: trigger } : {});
    trigger.setAttribute("aria-describedby", popup.id);
    shownFor = trigger;
    isPinned = pin;
    position();
  }

  on("pointerdown", "*", (target, event) => {
    byTouch = event.pointerType != "mouse";
    if (!target.closest(triggers + ",.adiff-popup")) close();
  });
  on("pointerover", "*", (target, event) => {
    if (event.pointerType != "mouse" || event.buttons || isPinned) return;
    const trigger = target.closest(triggers);
    clearTimeout(timer);
    if (!popup.contains(target) && trigger != shownFor) timer = setTimeout(() => (trigger ? open(trigger) : close()), 250);
  });
  on("focusin", "*", (target) => {
    if (target.matches(".adiff-api:focus-visible")) open(target, true);
    else if (target != shownFor && !popup.contains(target) && target.matches(":focus-visible")) close();
  });
  on("click", triggers, (trigger, event) => {
    // A finger cannot hover, so its first tap on a link shows the card.
    if (trigger.href && (!byTouch || trigger == shownFor)) return close();
    event.preventDefault();
    event.stopPropagation();
    if (trigger == shownFor && isPinned) close();
    else open(trigger, true);
  });
  on("keydown", "*", (target, event) => {
    byTouch = false;
    if (event.key == "Escape" && shownFor) {
      // The wide view stays open.
      event.preventDefault();
      if (popup.contains(target)) shownFor.focus();
      close();
    } else if (/^(Enter| )$/.test(event.key) && target.matches(".adiff-api[role]")) {
      event.preventDefault();
      target.click();
    }
  });
  for (const type of ["scroll", "resize", "change"]) addEventListener(type, position, true);
  addEventListener("popstate", close);

  // A host that resolves links after conversion leaves them in the card.
  starters.push(() => {
    close();
    for (const name of all(".adiff-api[role]")) {
      const link = cardOf(name)?.querySelector("[href]");
      if (link) Object.assign(name, { href: link.getAttribute("href"), role: null, draggable: false });
    }
  });
}

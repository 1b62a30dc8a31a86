// What the other scripts share. They are joined after this one, inside one function.

// A host that inlines this script runs it again on every page.
if (window.accelerateDiffStart) return window.accelerateDiffStart();
const html = document.documentElement;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const one = (selector, root = document) => root?.querySelector(selector);
const box = (element) => element.getBoundingClientRect();
const idOf = (hash) => { try { return decodeURIComponent(hash.slice(1)); } catch { return hash.slice(1); } };
const notesOf = (diff) => (is(diff.nextElementSibling, "notes") ? diff.nextElementSibling : null);
const is = (element, name) => element?.classList?.contains("adiff-" + name);
// Takes away an open wide view at once, and leaves the focus and the scroll position to the caller.
const leaveWide = () => one(".adiff-dialog")?.leave();
const opensTab = (event) => event.ctrlKey || event.metaKey || event.shiftKey;
const make = (tag, className = "") => Object.assign(document.createElement(tag), { className });
const on = (type, selector, handle) =>
  addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  }, true);

// What to do for each new page, which under instant navigation comes with no new script.
const starters = [() => html.classList.add("adiff-js")];
const start = (window.accelerateDiffStart = () => starters.forEach((starter) => starter()));
const ready = () => (start(), window.document$?.subscribe(start));
if (document.readyState == "loading") addEventListener("DOMContentLoaded", ready);
else queueMicrotask(ready);

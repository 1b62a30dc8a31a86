// What the other scripts share. They are joined after this one, inside one function.

// A host that inlines this script runs it again on every page.
if (window.accelerateDiffStart) return window.accelerateDiffStart();
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const one = (selector, root = document) => root?.querySelector(selector);
const box = (element) => element.getBoundingClientRect();
const notesOf = (diff) => (is(diff.nextElementSibling, "notes") ? diff.nextElementSibling : null);
const is = (element, name) => element?.classList.contains("adiff-" + name);
const make = (tag, className = "") => Object.assign(document.createElement(tag), { className });
const on = (type, selector, handle) =>
  addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  }, true);

// What to do for each new page, which under instant navigation comes with no new script.
const starters = [() => document.documentElement.classList.add("adiff-js")];
const start = (window.accelerateDiffStart = () => starters.forEach((starter) => starter()));
const ready = () => (start(), window.document$?.subscribe(start));
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", ready);
else queueMicrotask(ready);

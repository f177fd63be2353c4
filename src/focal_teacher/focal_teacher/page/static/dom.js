// Names are whatever people typed, so they only ever enter the page as text nodes.

export const $ = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (text, onclick, className = "") =>
  make("button", { type: "button", onclick, className }, text);

/** Shows the element with these children, or hides it if there is none. */
export function fill(element, ...children) {
  element.replaceChildren(...children);
  element.hidden = !children.some(Boolean);
}

/** Keeps the elements whose key stays, so that an update cannot swallow a tap or a typed word. */
export function reconcile(parent, items, keyOf, create, update = () => {}) {
  const wanted = new Set(items.map(keyOf));
  const kept = new Map();
  for (const child of [...parent.children]) {
    if (wanted.has(child.dataset.key)) kept.set(child.dataset.key, child);
    else child.remove();
  }
  items.forEach((item, index) => {
    const child = kept.get(keyOf(item, index)) ?? create(item);
    child.dataset.key = keyOf(item, index);
    update(child, item, index);
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** Setting even the same source makes a browser decode and paint it again. */
export function setSource(image, source) {
  if (image.getAttribute("src") !== source) image.src = source;
}

export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export const sentence = (text) => text[0].toUpperCase() + text.slice(1);

let toastTimer;

export function toast(text, { failed = false } = {}) {
  const element = $("toast");
  element.textContent = text;
  element.classList.toggle("failed", failed);
  // Shown afresh, it lies above an open dialog.
  element.togglePopover?.(false);
  element.togglePopover?.(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    element.togglePopover?.(false);
    element.textContent = "";
  }, failed ? 9000 : 4000);
}

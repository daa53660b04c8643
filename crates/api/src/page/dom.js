// Small helpers for the document. Text always goes in as text, never as markup.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no element "${id}"`);
  return element;
}

/**
 * Adds an SVG element to a parent.
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 * @returns {SVGElement}
 */
export function addShape(parent, name, attributes, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

/**
 * Adds an HTML element to a parent.
 * @param {Element} parent
 * @param {string} name
 * @param {string} className
 * @param {string} [text]
 * @returns {HTMLElement}
 */
export function addElement(parent, name, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(name), { className, textContent: text }));
}

/** @returns {unknown} What Rust put into the page. */
export function pageData() {
  return JSON.parse(byId("data").textContent ?? "");
}

/** @param {string} id That of a picture. */
export function roomFor(id) {
  const canvas = byId(id).parentElement ?? document.body;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(side - 1, 1));
  return { width, height, em: parseFloat(getComputedStyle(canvas).fontSize) };
}

/**
 * Starts in the colours that were last chosen, or else the system's, and lets a button change between light and dark.
 * @param {HTMLElement} button
 */
export function offerTheme(button) {
  const [root, key] = [document.documentElement, "nq-sat-theme"];
  const use = (/** @type {string} */ theme) => (root.style.colorScheme = root.dataset.theme = theme);
  try {
    const kept = localStorage.getItem(key);
    if (kept === "light" || kept === "dark") use(kept);
  } catch {
    // A page inside a notebook has no storage.
  }
  button.addEventListener("click", () => {
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    const theme = use(isDark ? "light" : "dark");
    try {
      localStorage.setItem(key, theme);
    } catch {
      // The choice then lasts until the page is closed.
    }
  });
}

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

/**
 * Starts in the system's colours, and lets a button change between light and dark.
 * @param {HTMLElement} button
 */
export function offerTheme(button) {
  button.addEventListener("click", () => {
    const style = document.documentElement.style;
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    document.documentElement.dataset.theme = style.colorScheme;
  });
}

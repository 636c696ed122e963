// Text only ever enters the page through textContent, so markup in a sentence or a name stays text.

export const byId = (id) => document.getElementById(id);

export function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function shape(tag, attributes, text = "") {
  const node = document.createElementNS(byId("map").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

// Setting even the same value has the browser paint it again.
export function set(node, attribute, value) {
  if (node.getAttribute(attribute) !== String(value)) node.setAttribute(attribute, value);
}

// A screen reader announces every write to a live region, even of the same words.
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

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

// A screen reader announces every write to a live region, even of the same words.
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

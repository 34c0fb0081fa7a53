// Building elements. Users' text only ever goes in as text nodes.

const SVG_TAGS = new Set(["svg", "g", "rect", "path", "text", "title"]);

function el(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(2).filter((child) => child || child === 0));
  return element;
}

// For markup that the engine wrote, with users' text already escaped.
function written(className, markup) {
  return Object.assign(el("div", { class: className }), { innerHTML: markup });
}

const ICONS = {
  first: "M4 3v10M12 3 7 8l5 5",
  back: "M10 3 5 8l5 5",
  forward: "m6 3 5 5-5 5",
  last: "M12 3v10M4 3l5 5-5 5",
  play: "M5 3v10l8-5z",
  pause: "M5.5 3v10M10.5 3v10",
  zoomIn: "M3 8h10M8 3v10",
  zoomOut: "M3 8h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
};

function icon(name) {
  return el("svg", { class: `icon ${name}`, viewBox: "0 0 16 16", "aria-hidden": "true" }, el("path", { d: ICONS[name] }));
}

function iconButton(name, label, onclick) {
  return el("button", { type: "button", class: "square", title: label, "aria-label": label, "data-key": name, onclick }, icon(name));
}

function textButton(name, label, onclick, attributes = {}) {
  return el("button", { type: "button", "data-key": name, onclick, ...attributes }, label);
}

// Rebuild a part of the view, and give the keyboard back to the same control.
function refill(parent, ...children) {
  const active = parent.getRootNode().activeElement;
  const key = parent.contains(active) ? active.dataset.key : null;
  parent.replaceChildren(...children.flat(2).filter(Boolean));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

function classBar(shares) {
  return el("span", { class: "mix" }, shares.map(([share, colour]) => el("i", { style: `width:${share * 100}%;background:${colour}` })));
}

const ruler = document.createElement("canvas").getContext("2d");

// The text and its width, cut to fit `most` pixels. From the middle, since names often differ only at the end.
function fitted(text, font, most = Infinity) {
  ruler.font = font;
  const characters = [...text];
  let shown = text;
  for (let half = Math.min(30, characters.length >> 1); half > 0 && ruler.measureText(shown).width > most; half--) {
    shown = [...characters.slice(0, half), "…", ...characters.slice(characters.length - half + 1)].join("");
  }
  return { text: shown, width: ruler.measureText(shown).width };
}

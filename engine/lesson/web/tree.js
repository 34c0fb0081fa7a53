// The interactive tree.

class TreeView {
  constructor({ onSelect, onUnfold }) {
    Object.assign(this, { onSelect, onUnfold, drawn: new Map(), toggled: new Map() });
    [this.edges, this.boxes] = [el("g", { "aria-hidden": "true" }), el("g")];
    const world = el("g", { class: "world" }, this.edges, this.boxes);
    this.svg = el("svg", { class: "canvas", role: "tree" }, world);
    this.camera = new Camera(this.svg, world);
    [this.legend, this.tools] = [el("div", { class: "legend" }), el("div", { class: "tools" })];
    this.tip = el("div", { class: "tip", hidden: true });
    this.element = el("div", { class: "tree" }, this.svg, this.legend, this.tools, this.tip);
    new ResizeObserver(() => this.resized()).observe(this.svg);
  }

  load(model) {
    if (model.shape !== this.model?.shape) {
      this.toggled.clear();
      this.camera.moved = false;
    }
    Object.assign(this, { model, sizes: new Map(), atFirst: null });
    const { labels, legend } = model;
    this.svg.setAttribute("aria-label", labels.tree);
    const swatches = legend.classes.map(([name, colour]) => el("span", {}, el("i", { style: `background:${colour}` }), name));
    refill(this.legend, el("b", {}, legend.target), swatches, el("span", { class: "key", title: this.model.hints?.impurity }, legend.key));
    refill(
      this.tools,
      iconButton("zoomIn", labels.zoomIn, () => this.camera.zoom(1.3)),
      iconButton("zoomOut", labels.zoomOut, () => this.camera.zoom(1 / 1.3)),
      iconButton("fit", labels.fit, () => this.fitAll()),
    );
  }

  fitAll() {
    this.camera.fit(this.bounds, 0).apply();
    this.camera.moved = this.camera.scale < READABLE;
  }

  resized() {
    const { width, height } = this.camera.room;
    if (!this.view || this.roomWas === `${width} ${height}`) return;
    this.atFirst = null;
    this.draw(this.view, false);
  }

  size(node) {
    if (!this.sizes.has(node)) {
      const family = (this.family ||= getComputedStyle(this.svg).fontFamily);
      const [test, answer] = [node.test ?? "", (node.raised ?? node.face).answer].map((text) => fitted(text, `600 15px ${family}`, 175));
      const edge = fitted(node.edge, `500 13.5px ${family}`, 150);
      const meta = fitted((node.raised ?? node.face)[this.meta], `11.5px ${family}`);
      const width = Math.ceil(Math.max(test.width, answer.width, meta.width) + (this.meta === "brief" ? 12 : 18));
      this.sizes.set(node, { test: test.text, edge, width, span: Math.max(width, edge.width + 6) });
    }
    return this.sizes.get(node);
  }

  // `view`: by, step, links, selected, focus, lit, marked, arrangement, closeUp. The layout ignores the step, so nodes never jump.
  draw(view, glide = true) {
    const { model, camera } = this;
    const { width, height } = camera.room;
    this.view = view;
    if (width <= 0) return; // hidden: drawn when it gets a size
    this.roomWas = `${width} ${height}`;
    const widthOf = (node) => this.size(node).span;
    if (!this.atFirst || view.arrangement !== this.planned) this.plan(widthOf);
    this.planned = view.arrangement;

    const wanted = [model.nodes.get(view.selected)?.parent?.id, view.focus, ...(view.marked ?? []), ...Object.keys(view.lit ?? {})];
    const onTheWay = new Set(wanted.flatMap((id) => model.lineage(Number(id))));
    this.isOpen = (node) => this.toggled.get(node.id) ?? (this.atFirst.has(node) || onTheWay.has(node));
    const childrenOf = (node) => (this.isOpen(node) && model.everSplits(node, view.by) ? node.kids : []);
    ({ places: this.places, bounds: this.bounds } = tidy(model.root, childrenOf, widthOf));

    const path = new Set(model.lineage(view.selected));
    const stale = new Map(this.drawn);
    this.shown = new Map();
    for (const node of this.places.keys()) {
      const above = this.shown.get(node.parent);
      if (node.parent && !above?.split) continue;
      const standing = { ...model.standing(node, view), raised: Boolean(node.moved || above?.bypassed || above?.raised) };
      this.shown.set(node, standing);
      this.drawNode(node, standing, view.lit ? node.id in view.lit : path.has(node));
      stale.delete(node.key);
    }
    for (const [key, { box, edge }] of stale) {
      box.remove();
      edge.remove();
      this.drawn.delete(key);
    }
    this.aim(glide);
  }

  // A tree that would be too wide to read gets narrower nodes, which leave out the word "rows".
  plan(widthOf) {
    const { room } = this.camera;
    Object.assign(this, { meta: "meta", sizes: new Map() });
    const { bounds } = tidy(this.model.root, (node) => node.kids, widthOf);
    if ((bounds.right - bounds.left) * COMFORTABLE > room.width) Object.assign(this, { meta: "brief", sizes: new Map() });
    this.atFirst = unfoldedAtFirst(this.model, room, widthOf);
  }

  aim(glide) {
    const { camera, view } = this;
    const active = this.model.nodes.get(view.selected ?? Object.keys(view.lit ?? {}).map(Number).at(-1) ?? view.marked?.[0] ?? 0);
    const moment = `${view.step} ${active?.key}`;
    if (!camera.moved) camera.fit(view.closeUp ? this.shownBounds() : this.bounds, this.model.size <= SMALL_TREE ? SMALLEST_FIT : READABLE);
    if (this.places.has(active) && (!camera.moved || moment !== this.aimedAt)) {
      const { x, y } = this.places.get(active);
      const half = this.size(active).span / 2;
      const depth = this.places.has(active.kids[0]) ? LEVEL_HEIGHT : 0;
      camera.follow({ left: x - half, right: x + half, top: y - (active.parent ? 26 : 0), bottom: y + depth + NODE_HEIGHT });
    }
    this.aimedAt = moment;
    camera.apply(glide && this.drawnBefore === true);
    this.drawnBefore = true;
  }

  shownBounds() {
    const boxes = [...this.shown.keys()].map((node) => ({ ...this.places.get(node), half: this.size(node).span / 2 }));
    const [left, right] = [Math.min(...boxes.map(({ x, half }) => x - half)), Math.max(...boxes.map(({ x, half }) => x + half))];
    return { left, right, top: 0, bottom: Math.max(...boxes.map(({ y }) => y)) + NODE_HEIGHT + 10 };
  }

  parts(node) {
    if (!this.drawn.has(node.key)) {
      const parts = { box: el("g", { role: "treeitem" }), edge: el("path") };
      parts.box.addEventListener("click", () => this.camera.dragged || this.onSelect(parts.node.id));
      parts.box.addEventListener("pointerenter", () => this.showTip(parts));
      parts.box.addEventListener("pointerleave", () => (this.tip.hidden = true));
      this.boxes.append(parts.box);
      this.edges.append(parts.edge);
      this.drawn.set(node.key, parts);
    }
    return Object.assign(this.drawn.get(node.key), { node });
  }

  drawNode(node, standing, onPath) {
    const { view, model } = this;
    const [parts, { x, y }, size] = [this.parts(node), this.places.get(node), this.size(node)];
    const face = (parts.face = (standing.raised && node.raised) || node.face);
    const pending = node.children > 0 && !standing.split;
    const leaf = !node.children || (standing.cut && !standing.gone) || (pending && model.answersWhilePending);
    const title = leaf ? fitted(face.answer, `600 15px ${this.family}`, size.width - 10).text : pending ? "?" : size.test;
    const below = (view.step === model.tracks[view.by].last && view.links == null && node.kept) || node.below;
    const hidden = !standing.split || !node.children ? 0 : this.isOpen(node) && node.kids.length ? node.children - node.kids.length : below;
    const selected = node.id === view.selected;
    const grey = standing.gone || standing.bypassed;
    const states = {
      leaf, selected, pending: pending && !leaf, gone: grey, cut: standing.cut && node.children > 0 && !grey,
      forced: node.forced, lit: onPath, unlit: view.lit && !onPath, marked: view.marked?.includes(node.id), empty: !node.share,
    };
    const classes = Object.keys(states).filter((name) => states[name]).join(" ");
    const fraction = view.lit?.[node.id] < 0.9995 ? `${(view.lit[node.id] * 100).toFixed(0)}%` : "";

    parts.box.style.transform = `translate(${x}px, ${y}px)`;
    const look = [node.edge, classes, title, hidden, standing.split, fraction, face[this.meta]].join();
    if (parts.look !== look || parts.model !== model) {
      Object.assign(parts, { look, model });
      const attributes = {
        class: `node ${classes}`, tabindex: node.id === (view.selected ?? model.root.id) ? 0 : -1, "data-node": node.id,
        "aria-level": node.depth + 1, "aria-selected": selected, "aria-label": `${node.place}: ${title}. ${face.summary}`,
      };
      for (const [name, value] of Object.entries(attributes)) parts.box.setAttribute(name, value);
      parts.box.style.setProperty("--class", face.colour);
      parts.box.replaceChildren(...this.contents(node, face, title, fraction));
      if (standing.split && node.children) parts.box.append(this.folder(node, hidden));
    }
    if (node.parent) {
      const from = this.places.get(node.parent);
      const [top, bottom] = [from.y + NODE_HEIGHT, y - 20];
      parts.edge.setAttribute("d", `M${from.x} ${top}C${from.x} ${top + 16} ${x} ${bottom - 16} ${x} ${bottom}V${y}`);
      parts.edge.setAttribute("class", `edge ${classes}`);
      parts.edge.style.strokeWidth = 1.2 + 5 * node.share;
    }
  }

  contents(node, face, title, fraction) {
    const { width, edge } = this.size(node);
    const [left, inner] = [-width / 2, width - 16];
    let start = left + 8;
    const bar = face.bar.map(([share, fill]) => {
      start += share * inner;
      return el("rect", { x: start - share * inner, y: 26, width: share * inner, height: 7, fill });
    });
    return [
      node.parent && el("rect", { class: "plate", x: -edge.width / 2 - 3, y: -22, width: edge.width + 6, height: 17, rx: 4 }),
      node.parent && el("text", { class: "label", y: -8.5 }, edge.text),
      el("rect", { class: "ring", x: left - 3.5, y: -3.5, width: width + 7, height: NODE_HEIGHT + 7, rx: 11 }),
      el("rect", { class: "box", x: left, width, height: NODE_HEIGHT, rx: 8 }),
      el("text", { class: "title", y: 19.5 }, title),
      el("rect", { class: "track", x: left + 8, y: 26, width: inner, height: 7 }),
      el("g", { class: "bar" }, bar),
      el("text", { class: "meta", y: 46 }, face[this.meta]),
      node.forced && el("text", { class: "mark", x: -left - 1, y: 5 }, "✎"),
      fraction && el("text", { class: "fraction", y: NODE_HEIGHT + 16 }, fraction),
    ].filter(Boolean);
  }

  folder(node, hidden) {
    const text = hidden ? `+${hidden.toLocaleString("en")}` : "−";
    const width = 12 + 7 * text.length;
    const onclick = (event) => {
      event.stopPropagation();
      this.toggle(node);
    };
    return el(
      "g",
      { class: hidden ? "folder folded" : "folder", onclick },
      el("title", {}, this.model.labels[hidden ? "unfold" : "fold"]),
      el("rect", { x: -width / 2, y: NODE_HEIGHT - 2, width, height: 17, rx: 8.5 }),
      el("text", { y: NODE_HEIGHT + 10.5 }, text),
    );
  }

  toggle(node) {
    const complete = node.kids.length === node.children;
    this.toggled.set(node.id, !(complete && this.isOpen(node)));
    if (!complete) this.onUnfold(node.id);
    if (this.toggled.get(node.id) || !this.model.lineage(this.view.selected).includes(node)) this.draw(this.view);
    else this.onSelect(node.id);
  }

  // Undo the user's folds above a node that a step is about.
  reveal(id) {
    for (const node of this.model.lineage(id)) if (this.toggled.get(node.id) === false) this.toggled.delete(node.id);
  }

  neighbour(node, key) {
    const level = [...this.shown.keys()].filter((other) => other.depth === node.depth);
    const place = level.indexOf(node);
    const found = { ArrowUp: node.parent, ArrowDown: node.kids[0], ArrowLeft: level[place - 1], ArrowRight: level[place + 1] }[key];
    return this.shown.has(found) ? found : node;
  }

  showTip({ node, box, face }) {
    const route = this.model.lineage(node.id).slice(0, -1).reverse().map((one) => one.place);
    const lines = route.length > 6 ? ["…", ...route.slice(-5)] : route.length ? route : [node.place];
    const note = box.classList.contains("gone") ? this.model.labels.pruned : node.forced && this.model.labels.forced;
    refill(this.tip, lines.map((line) => el("div", {}, line)), el("b", {}, face.summary), note && el("em", {}, note));
    this.tip.hidden = false;
    const [frame, target, own] = [this.element, box.querySelector(".box"), this.tip].map((one) => one.getBoundingClientRect());
    const right = target.right - frame.left + 10;
    const left = right + own.width < frame.width ? right : target.left - frame.left - own.width - 10;
    this.tip.style.translate = `${Math.max(4, left)}px ${Math.max(4, Math.min(target.top - frame.top, frame.height - own.height - 4))}px`;
  }
}

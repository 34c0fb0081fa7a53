// The part of a lesson that has arrived, and how each node stands at a step.

class Model {
  constructor(lesson) {
    Object.assign(this, lesson, { nodes: new Map() });
    this.add(lesson.nodes);
    this.size = this.nodes.get(0).below + 1;
  }

  // Cards come in order, so a parent is always here before its children.
  add(cards) {
    for (const card of cards) {
      const parent = this.nodes.get(card.parent);
      if (this.nodes.has(card.id) || (card.id && !parent)) continue;
      // The key outlasts regrowing, so that a node which survives it glides to its new place.
      const key = parent ? `${parent.key}/${parent.test}=${card.branch}` : "";
      const node = { ...card, card, key, grownKids: [] };
      this.nodes.set(node.id, node);
      parent?.grownKids.push(node);
      if (parent?.grownKids.at(-2)?.id > node.id) parent.grownKids.sort((a, b) => a.id - b.id);
    }
  }

  // Gives each node its parent, kids, depth and edge at this step. A raised branch moves into the place of the
  // node that it bypassed, from the step after the raising. Returns a text that changes when any has moved.
  arrange({ by, step }) {
    const [moved, latest] = [[], step === this.tracks[by].last ? step : step - 1];
    const holder = (slot) => {
      let node = slot;
      while ((node.at[by][3] ?? Infinity) <= latest && this.nodes.has(node.successor)) {
        node = this.nodes.get(node.successor);
      }
      if (node !== slot) moved.push(node.id);
      return Object.assign(node, { edge: slot.card.edge, place: slot.card.place, moved: node !== slot });
    };
    for (const node of this.nodes.values()) Object.assign(node, { parent: undefined, kids: [], placed: false });
    this.root = Object.assign(holder(this.nodes.get(0)), { depth: 0, placed: true });
    const order = [this.root];
    for (const parent of order) {
      parent.kids = parent.grownKids.map((slot) => Object.assign(holder(slot), { parent, depth: parent.depth + 1, placed: true }));
      order.push(...parent.kids);
    }
    return moved.join();
  }

  // From the node up to the root; none for a node that has not arrived or has no place.
  lineage(id) {
    const line = [];
    for (let node = this.nodes.get(id); node?.placed; node = node.parent) line.push(node);
    return line;
  }

  // `links` is set while alpha is being dragged, and then decides in place of the step.
  standing(node, { by, step, links }) {
    const [split, cut, gone, bypassed] = node.at[by].map((at) => at !== null && at <= step);
    if (links != null) return { split, cut: node.link <= links, gone: node.parent?.link <= links, bypassed: false };
    return { split, cut, gone, bypassed };
  }

  everSplits(node, by) {
    return node.children > 0 && node.at[by][0] !== null;
  }
}

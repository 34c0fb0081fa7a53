// The part of a lesson that has arrived, and how each node stands at a step.

class Model {
  constructor(lesson) {
    Object.assign(this, lesson, { nodes: new Map() });
    this.add(lesson.nodes);
    this.root = this.nodes.get(0);
  }

  // Cards come in order, so a parent is always here before its children.
  add(cards) {
    for (const card of cards) {
      const parent = this.nodes.get(card.parent);
      if (this.nodes.has(card.id) || (card.id && !parent)) continue;
      // The key outlasts regrowing, so that a node which survives it glides to its new place.
      const key = parent ? `${parent.key}/${parent.test}=${card.branch}` : "";
      const node = { ...card, parent, key, depth: parent ? parent.depth + 1 : 0, kids: [] };
      this.nodes.set(node.id, node);
      parent?.kids.push(node);
      if (parent && parent.kids.at(-2)?.id > node.id) parent.kids.sort((a, b) => a.id - b.id);
    }
  }

  lineage(id) {
    const line = [];
    for (let node = this.nodes.get(id); node; node = node.parent) line.push(node);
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

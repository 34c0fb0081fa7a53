// Pan and zoom. The view fits the tree until the user moves it, and from then on only follows the active node.

const MARGIN = { side: 14, top: 14, bottom: 30 }; // the legend lies along the bottom
const SMALLEST_FIT = 0.5;
const DRAG = 4; // pixels; less is a click

class Camera {
  constructor(svg, world) {
    Object.assign(this, { svg, world, x: 0, y: 0, scale: 1, moved: false, largest: 1.25 });
    svg.addEventListener("pointerdown", (event) => this.drag(event));
    // A plain wheel scrolls the page. Trackpads report a pinch as a wheel with Ctrl.
    svg.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const box = svg.getBoundingClientRect();
      const factor = Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100);
      this.zoom(factor, event.clientX - box.left, event.clientY - box.top, false);
    }, { passive: false });
  }

  get room() {
    const { width, height } = this.svg.getBoundingClientRect();
    return { width: width - 2 * MARGIN.side, height: height - MARGIN.top - MARGIN.bottom };
  }

  drag(start) {
    if (start.button) return;
    const [x, y, done] = [this.x, this.y, new AbortController()];
    this.dragged = false;
    const move = (event) => {
      const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
      this.dragged ||= Math.hypot(dx, dy) > DRAG;
      if (this.dragged) Object.assign(this, { x: x + dx, y: y + dy, moved: true }).apply(false);
    };
    const stop = () => {
      done.abort();
      setTimeout(() => (this.dragged = false)); // after the click that ends the drag
    };
    window.addEventListener("pointermove", move, { signal: done.signal });
    for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, stop, { signal: done.signal });
  }

  zoom(factor, x = this.room.width / 2, y = this.room.height / 2, glide = true) {
    const scale = Math.max(0.04, Math.min(4, this.scale * factor));
    const change = scale / this.scale;
    Object.assign(this, { scale, x: x - (x - this.x) * change, y: y - (y - this.y) * change, moved: true }).apply(glide);
  }

  fit(bounds, smallest = SMALLEST_FIT) {
    const { width, height } = this.room;
    const whole = Math.min(this.largest, width / (bounds.right - bounds.left), height / bounds.bottom);
    this.scale = Math.max(smallest, whole);
    this.x = MARGIN.side + width / 2 - ((bounds.left + bounds.right) / 2) * this.scale;
    this.y = MARGIN.top + Math.max(0, (height - bounds.bottom * this.scale) / 3);
    return this;
  }

  // Move just far enough to bring `box` into view; its top and middle win if it is too large.
  follow(box) {
    const { width, height } = this.room;
    const [left, right] = [box.left * this.scale + this.x - MARGIN.side, box.right * this.scale + this.x - MARGIN.side];
    if (right - left > width) this.x += width / 2 - (left + right) / 2;
    else this.x += Math.max(0, -left) - Math.max(0, right - width);
    this.y -= Math.max(0, box.bottom * this.scale + this.y - MARGIN.top - height);
    this.y += Math.max(0, MARGIN.top - box.top * this.scale - this.y);
    return this;
  }

  apply(glide = true) {
    this.world.classList.toggle("gliding", glide);
    this.world.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale})`;
  }
}

// The primer's basket. Every value comes from the engine; this only looks them up as the slider moves.

const PLOT = { left: 36, top: 12, width: 400, height: 250 };
const SHAPES = [
  "M15 9C6 4 1 13 5 21c3 7 7 6 10 5 3 1 7 2 10-5 4-8-1-17-10-12zm-1-1c0-4 2-6 6-6 0 4-2 6-6 6z", // apple
  "M15 3c-5 0-4 7-7 12-5 8 0 13 7 13s12-5 7-13c-3-5-2-12-7-12z", // pear
];

export default function ({ data: { measures, fruit, total }, parentElement }) {
  const earlier = parentElement.querySelector(".basket");
  const x = (count) => PLOT.left + (PLOT.width * count) / total;
  const y = (value) => PLOT.top + PLOT.height * (1 - value);

  const slider = el("input", { type: "range", min: 0, max: total, value: earlier?.querySelector("input").value ?? 30, "aria-label": fruit[0].name, oninput: draw });
  const pieces = Array.from({ length: total }, (_, index) => el("path", { transform: `translate(${Math.floor(index / 10) * 31} ${(index % 10) * 31})` }));
  const counts = fruit.map(({ colour }) => el("b", { style: `color:${colour}` }));
  const readings = measures.map(() => el("dd"));
  const dots = measures.map(({ colour }) => el("rect", { width: 12, height: 12, rx: 6, fill: colour }));
  const cursor = el("path", { class: "cursor" });

  const plot = el(
    "svg",
    { viewBox: "0 0 450 305", "aria-hidden": "true" },
    [0, 0.5, 1].map((value) => [el("path", { class: "rule", d: `M${x(0)} ${y(value)}H${x(total)}` }), el("text", { x: 18, y: y(value) + 4 }, String(value))]),
    [0, total / 2, total].map((count) => el("text", { x: x(count), y: y(0) + 20 }, String(count))),
    el("text", { x: x(total / 2), y: y(0) + 38 }, fruit[0].name),
    measures.map(({ colour, values }) => el("path", { class: "curve", stroke: colour, d: `M${values.map((value, count) => `${x(count)} ${y(value)}`).join("L")}` })),
    cursor,
    dots,
  );
  const list = measures.map(({ name, meaning, colour }, index) => el("div", { style: `border-color:${colour}` }, el("dt", {}, name), readings[index], el("p", {}, meaning)));
  const left = el("div", {}, el("svg", { viewBox: "0 0 310 310", "aria-hidden": "true" }, pieces), slider, el("p", { class: "counts" }, counts));
  earlier?.remove();
  parentElement.append(el("div", { class: "basket" }, left, plot, el("dl", {}, list)));
  draw();

  function draw() {
    const apples = slider.valueAsNumber;
    pieces.forEach((piece, index) => {
      const kind = Number(index >= apples);
      piece.setAttribute("d", SHAPES[kind]);
      piece.setAttribute("fill", fruit[kind].colour);
    });
    [apples, total - apples].forEach((count, kind) => (counts[kind].textContent = `${fruit[kind].name} ${count}`));
    cursor.setAttribute("d", `M${x(apples)} ${y(1)}V${y(0)}`);
    measures.forEach(({ values, texts }, index) => {
      readings[index].textContent = texts[apples];
      dots[index].setAttribute("transform", `translate(${x(apples) - 6} ${y(values[apples]) - 6})`);
    });
  }
}

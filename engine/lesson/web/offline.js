// The offline page: one player for each lesson in the file, and a tab for each if there are several.

const parts = [...document.querySelectorAll("script[data-name]")].map((source) => {
  const section = document.querySelector("main").appendChild(el("section"));
  const player = new Player(section);
  player.load(JSON.parse(source.textContent));
  return { section, player, button: el("button", { type: "button", onclick: () => showPart(section) }, source.dataset.name) };
});

function showPart(chosen) {
  for (const { section, player, button } of parts) {
    section.hidden = section !== chosen;
    button.setAttribute("aria-pressed", section === chosen);
    player.pause();
    player.draw();
  }
}

if (parts.length > 1) document.querySelector("nav").append(...parts.map((part) => part.button));
showPart(parts[0].section);

"use strict";
{
  const { texts, runs } = JSON.parse(document.getElementById("runs").textContent);
  const panel = document.getElementById("run");
  const cells = [...document.querySelectorAll("button.cell")];
  let chosen = null;

  const element = (tag, content) => {
    const made = document.createElement(tag);
    made.append(content);
    return made;
  };

  const choose = (cell) => {
    const run = runs[cells.indexOf(cell)].map((index) => texts[index]);
    const entry = (text, at) => (at % 2 ? element("dd", element("pre", text)) : element("dt", text));
    panel.querySelector("h2").textContent = cell.title;
    panel.querySelector("dl").replaceChildren(...run.map(entry));
    panel.hidden = false;
    document.body.classList.add("choosing");

    chosen?.removeAttribute("aria-current");
    chosen = cell;
    cell.setAttribute("aria-current", "true");
    cell.closest("table").querySelector('.cell[tabindex="0"]').tabIndex = -1;
    cell.tabIndex = 0;
    cell.focus();
  };

  const close = () => {
    panel.hidden = true;
    document.body.classList.remove("choosing");
    chosen?.removeAttribute("aria-current");
    chosen?.focus();
  };

  // The same case of the nearest solution, in one direction, that was run.
  const inNearbyRow = (cell, direction) => {
    const column = [...cell.parentElement.children].indexOf(cell);
    for (let row = cell.closest("tr")[direction]; row; row = row[direction]) {
      const other = row.querySelector(".cells").children[column];
      if (other) return other;
    }
    return null;
  };

  const moves = new Map([
    ["ArrowLeft", (cell) => cell.previousElementSibling],
    ["ArrowRight", (cell) => cell.nextElementSibling],
    ["ArrowUp", (cell) => inNearbyRow(cell, "previousElementSibling")],
    ["ArrowDown", (cell) => inNearbyRow(cell, "nextElementSibling")],
    ["Home", (cell) => cell.parentElement.firstElementChild],
    ["End", (cell) => cell.parentElement.lastElementChild],
  ]);

  // Each grid is one stop for Tab: its first unexpected verdict, or else its first cell.
  for (const grid of document.querySelectorAll(".grid")) {
    const entry = grid.querySelector(".unexpected") ?? grid.querySelector(".cell");
    if (entry) entry.tabIndex = 0;
  }

  document.addEventListener("click", ({ target }) => {
    if (target.matches("button.cell")) choose(target);
    if (target.id === "close") close();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !panel.hidden) close();
    const move = moves.get(event.key);
    if (!move || event.altKey || event.metaKey || !event.target.matches("button.cell")) return;
    event.preventDefault();
    choose(move(event.target) ?? event.target);
  });
}

"use strict";
{
  const { texts, runs } = JSON.parse(document.getElementById("runs").textContent);
  const panel = document.getElementById("run");
  let chosen = null;

  const element = (tag, content) => {
    const made = document.createElement(tag);
    made.append(content);
    return made;
  };

  // A survey's button has its number. A grid's is counted from the first of its column.
  const runOf = (button) => {
    const column = button.parentElement;
    return runs[button.dataset.run ?? Number(column.dataset.run) + [...column.children].indexOf(button)];
  };

  const choose = (button) => {
    const entry = (index, at) => (at % 2 ? element("dd", element("pre", texts[index])) : element("dt", texts[index]));
    panel.querySelector("h2").textContent = button.title || button.textContent;
    panel.querySelector("dl").replaceChildren(...runOf(button).map(entry));
    panel.hidden = false;
    document.body.classList.add("choosing");

    chosen?.removeAttribute("aria-current");
    chosen = button;
    button.setAttribute("aria-current", "true");
    button.closest("table").querySelector('.cell[tabindex="0"]')?.setAttribute("tabindex", "-1");
    button.tabIndex = 0;
    button.focus();
  };

  const close = () => {
    panel.hidden = true;
    document.body.classList.remove("choosing");
    chosen?.removeAttribute("aria-current");
    chosen?.focus();
  };

  const cellsOf = (row) => [...row.querySelectorAll(".cell")];

  // The same case of the nearest solution, in one direction, that was run.
  const inNearbyRow = (row, position, direction) => {
    for (row = row[direction]; row; row = row[direction]) {
      const other = cellsOf(row)[position];
      if (other) return other;
    }
    return null;
  };

  const moves = new Map([
    ["ArrowLeft", (row, position) => cellsOf(row)[position - 1]],
    ["ArrowRight", (row, position) => cellsOf(row)[position + 1]],
    ["ArrowUp", (row, position) => inNearbyRow(row, position, "previousElementSibling")],
    ["ArrowDown", (row, position) => inNearbyRow(row, position, "nextElementSibling")],
    ["Home", (row) => cellsOf(row).at(0)],
    ["End", (row) => cellsOf(row).at(-1)],
  ]);

  // Each grid is one stop for Tab: its first unexpected verdict, or else its first cell.
  for (const grid of document.querySelectorAll(".grid")) {
    const entry = grid.querySelector(".unexpected") ?? grid.querySelector(".cell");
    if (entry) entry.tabIndex = 0;
  }

  // Authors go up and figures go down; a second click turns the order round.
  const sortBy = (heading) => {
    const body = heading.closest("table").tBodies[0];
    const column = heading.cellIndex;
    const before = heading.getAttribute("aria-sort");
    const ascends = before ? before === "descending" : column === 0;
    for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", ascends ? "ascending" : "descending");
    const keyed = [...body.rows].map((row) => [Number(row.cells[column].dataset.key), row]);
    keyed.sort(([one], [other]) => (ascends ? one - other : other - one));
    // Emptied first, since moving rows within a large table is slow.
    body.replaceChildren();
    body.append(...keyed.map(([, row]) => row));
  };

  document.getElementById("filter")?.addEventListener("input", ({ target }) => {
    const words = target.value.split(/\s+/).filter(Boolean);
    for (const row of document.querySelectorAll("#survey tbody tr")) {
      const [author, ...results] = [...row.cells].map((cell) => cell.textContent.toLowerCase());
      const matches = (word) => author.includes(word) || results.some((result) => result.split(" ")[0] === word);
      row.hidden = !words.every((word) => matches(word.toLowerCase()));
    }
  });

  document.addEventListener("click", ({ target }) => {
    if (target.matches("button.cell, button.result")) choose(target);
    if (target.matches("#survey thead button")) sortBy(target.parentElement);
    if (target.id === "close") close();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !panel.hidden) close();
    const move = moves.get(event.key);
    if (!move || event.altKey || event.metaKey || !event.target.matches("button.cell")) return;
    event.preventDefault();
    const row = event.target.closest("tr");
    choose(move(row, cellsOf(row).indexOf(event.target)) ?? event.target);
  });
}

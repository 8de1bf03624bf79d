"use strict";
const byId = (id) => document.getElementById(id);
const body = document.querySelector("#grid tbody");
const headings = [...document.querySelectorAll("#grid thead th")];
const rows = [...body.rows];
const searchable = rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase());
const dialog = byId("detail");

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const only = byId("only").value;
  rows.forEach((row, at) => {
    row.hidden = !words.every((word) => searchable[at].includes(word)) || (only !== "" && !row.querySelector(only));
  });
  const shown = rows.filter((row) => !row.hidden).length;
  byId("count").textContent = shown < rows.length ? `${shown} / ${rows.length}` : "";
  byId("nobody").hidden = shown > 0;
}

// A cell without a mark is no zero: it goes last in either direction.
function sort(column) {
  const was = headings[column].getAttribute("aria-sort");
  const ascending = was ? was === "descending" : column === 0;
  headings.forEach((heading) => heading.removeAttribute("aria-sort"));
  headings[column].setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const names = new Intl.Collator(undefined, { numeric: true });
  const sign = ascending ? 1 : -1;
  const order = (a, b) => {
    if (column === 0) return sign * names.compare(a.textContent, b.textContent);
    const [x, y] = [a.dataset.points, b.dataset.points];
    return x && y ? sign * (x - y) : !x - !y || names.compare(a.textContent, b.textContent);
  };
  body.replaceChildren(...[...rows].sort((a, b) => order(a.cells[column], b.cells[column])));
}

// The arrows step through `among`: the rows on show, or the members of a group.
function show(row, problem, among) {
  byId("detail-title").textContent = `${row.cells[0].textContent.trim()} · ${headings[problem + 1].title}`;
  byId("detail-body").innerHTML = byId(`d${row.id.slice(1)}-${problem}`)?.textContent ?? "";
  for (const [id, step] of [["previous", -1], ["next", 1]]) {
    const neighbour = among[among.indexOf(row) + step];
    byId(id).onclick = () => show(neighbour, problem, among);
    byId(id).disabled = !neighbour;
  }
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

document.addEventListener("click", (event) => {
  if (event.target === dialog) return dialog.close();
  const button = event.target.closest("button");
  const cell = button?.closest("#grid th, #grid td");
  const members = [...(button?.closest(".group")?.querySelectorAll(".members button") ?? [])];
  if (cell?.tagName === "TH") {
    sort(cell.cellIndex);
  } else if (cell) {
    show(cell.parentElement, cell.cellIndex - 1, [...body.rows].filter((row) => !row.hidden));
  } else if (button?.dataset.row) {
    show(rows[button.dataset.row], Number(button.dataset.problem), members.map((member) => rows[member.dataset.row]));
  } else if (button?.matches(".copy")) {
    const names = members.map((member) => member.textContent).join("\n");
    navigator.clipboard.writeText(names).then(() => button.classList.add("copied"));
  }
});
document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (dialog.open && step) byId(step).click();
});
byId("close").onclick = () => dialog.close();
byId("search").oninput = byId("only").onchange = filter;

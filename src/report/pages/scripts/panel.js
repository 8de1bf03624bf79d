// The panel that shows one submission, steps from student to student, and keeps a second source beside it.
// After each showing, the document gets the event `detail-shown`; after closing, `detail-closed`.

/** @typedef {{ row: number, problem: number }} Place */

const panel = {
  dialog: /** @type {HTMLDialogElement} */ (byId("detail")),
  /** @type {Place | null} */
  place: null,
  /**
   * The students that stepping goes through: the rows on show, or the members of a group.
   * @type {number[]}
   */
  among: [],

  /**
   * Within one problem each pane stays scrolled as it was, so that the same part of the next work is in view.
   * @param {Place} place
   * @param {number[]} among
   */
  show(place, among) {
    const panes = () => ["#panes", "#panes .sources", "#panes .results"].map((own) => all(own)[0]);
    const tops = panes().map((pane) => (panel.place?.problem === place.problem && pane ? pane.scrollTop : 0));
    const focused = panes().findIndex((pane, at) => at > 0 && pane?.contains(document.activeElement));
    panel.place = place;
    panel.among = among.includes(place.row) ? among : [place.row];

    const body = byId("detail-body");
    body.innerHTML = byId(`d${place.row}-${place.problem}`)?.textContent ?? "";
    const whose = Object.assign(document.createElement("h4"), { className: "whose" });
    whose.textContent = grid.label(place.row);
    body.querySelector(".sources")?.prepend(whose);
    for (const pane of all(":scope > *", body)) pane.tabIndex = -1;
    panel.drawHeader(place);
    if (!panel.dialog.open) panel.dialog.showModal();

    all("#tabs [aria-current=true]")[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
    panes().forEach((pane, at) => {
      pane?.scrollTo(0, tops[at]);
    });
    if (!panel.dialog.contains(document.activeElement) || document.activeElement?.matches(":disabled")) {
      (panes()[focused] ?? panel.dialog).focus({ preventScroll: true });
    }
    document.dispatchEvent(new CustomEvent("detail-shown", { detail: place }));
  },

  /** @param {Place} place */
  drawHeader({ row, problem }) {
    const at = panel.among.indexOf(row);
    byId("detail-title").textContent = `${grid.label(row)} · ${grid.problems[problem].title}`;
    byId("position").textContent = `${at + 1} / ${panel.among.length}`;
    byId("previous").toggleAttribute("disabled", at === 0);
    byId("next").toggleAttribute("disabled", at === panel.among.length - 1);
    byId("pin").toggleAttribute("disabled", byId("pinned").hidden === true && !all("#panes .sources")[0]);

    const tabs = grid.problems.map((heading, own) => {
      const tab = document.createElement("button");
      tab.className = `tag ${grid.cell(row, own).className}`;
      tab.textContent = heading.dataset.slug ?? "";
      tab.title = grid.cell(row, own).textContent;
      tab.ariaCurrent = String(own === problem);
      tab.onclick = () => panel.show({ row, problem: own }, panel.among);
      return tab;
    });
    byId("tabs").replaceChildren(...(tabs.length > 1 ? tabs : []));
  },

  /**
   * @param {number} students
   * @param {number} problems
   */
  step(students, problems) {
    if (!panel.place) return;
    const row = panel.among[panel.among.indexOf(panel.place.row) + students];
    const problem = panel.place.problem + problems;
    if (row !== undefined && grid.problems[problem]) panel.show({ row, problem }, panel.among);
  },

  /**
   * Keeps the source on show beside those that follow, or lets it go.
   * @param {boolean} wanted
   */
  pin(wanted) {
    const kept = wanted ? all("#detail-body .sources > *").map((own) => own.cloneNode(true)) : [];
    byId("pinned").replaceChildren(...kept);
    byId("pinned").hidden = kept.length === 0;
    byId("pin").ariaPressed = String(kept.length > 0);
  },
};

{
  const togglePin = () => panel.pin(byId("pinned").hidden === true);
  byId("previous").onclick = () => panel.step(-1, 0);
  byId("next").onclick = () => panel.step(1, 0);
  byId("close").onclick = () => panel.dialog.close();
  byId("pin").onclick = togglePin;
  panel.dialog.tabIndex = -1;

  panel.dialog.addEventListener("keydown", (event) => {
    // Within a pane the arrows scroll.
    const arrow = hit(event, "#panes") ? undefined : { ArrowRight: "j", ArrowLeft: "k" }[event.key];
    const move = { j: [1, 0], k: [-1, 0], l: [0, 1], h: [0, -1] }[arrow ?? event.key];
    if (isTyping(event) || !(move || event.key === "p")) return;
    event.preventDefault();
    if (move) panel.step(move[0], move[1]);
    else togglePin();
  });

  // A selection that is dragged out ends in a click on the backdrop too, so the press must have been there.
  let pressedOutside = false;
  panel.dialog.addEventListener("pointerdown", (event) => {
    pressedOutside = event.clientX < panel.dialog.getBoundingClientRect().left;
  });
  panel.dialog.addEventListener("click", (event) => {
    if (pressedOutside && event.target === panel.dialog) panel.dialog.close();
  });

  // The browser gives the focus back to what opened the panel. In the grid, it belongs with the last work shown.
  panel.dialog.addEventListener("close", () => {
    if (panel.dialog.open || !panel.place) return;
    const { row, problem } = panel.place;
    if (document.activeElement?.matches("body, #grid *, #detail, #detail *")) grid.cell(row, problem).focus();
    panel.place = null;
    panel.pin(false);
    document.dispatchEvent(new CustomEvent("detail-closed"));
  });

  document.addEventListener("rows-changed", (event) => {
    if (panel.place && event instanceof CustomEvent && event.detail === panel.place.row)
      panel.show(panel.place, panel.among);
  });
}

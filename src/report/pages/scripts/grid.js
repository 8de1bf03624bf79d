// The rows of marks, and the details behind them. A student is known by their place in the class.

const grid = {
  body: /** @type {HTMLTableSectionElement} */ (document.querySelector("#grid tbody")),
  /** The heading of each problem. */
  problems: all("#grid th[data-slug]"),

  /** @param {number} at */
  row(at) {
    return /** @type {HTMLTableRowElement} */ (byId(`r${at}`));
  },

  /** @param {Element} row */
  placeOf(row) {
    return Number(row.id.slice(1));
  },

  /** The students on show, from the top. */
  shown() {
    return [...grid.body.rows].filter((row) => !row.hidden).map(grid.placeOf);
  },

  /** @param {number} at */
  label(at) {
    const { id, name } = grid.row(at).dataset;
    return `${id} ${name}`.trim();
  },

  /**
   * The button that shows a mark.
   * @param {number} at
   * @param {number} problem
   */
  cell(at, problem) {
    return all("td button", grid.row(at))[problem];
  },

  /**
   * Takes in `Pages::row`. The row stays where it is, and on show, whatever its marks now are.
   * @param {{ at: number, row: string }} student
   */
  replace({ at, row }) {
    const old = grid.row(at);
    const focused = all("a, button", old).findIndex((own) => own.matches(":focus"));
    old.replaceWith(Object.assign(parsed(row), { hidden: old.hidden }));
    all("a, button", grid.row(at))[focused]?.focus();
    document.dispatchEvent(new CustomEvent("rows-changed", { detail: at }));
  },
};

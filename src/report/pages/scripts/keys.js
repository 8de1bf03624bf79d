// The grid is one tab stop, and the arrow keys move within it.

{
  const PAGE = 10;
  const box = byId("grid");
  const headings = all("thead th", box);
  /** @param {Element} within */
  const stopsIn = (within) => all("a, button", within);
  let stop = stopsIn(box)[0];

  /** @param {HTMLElement} next */
  const makeStop = (next) => {
    stop.tabIndex = -1;
    stop = next;
    stop.tabIndex = 0;
  };

  /**
   * @param {HTMLElement} from
   * @param {string} key
   * @returns {HTMLElement | undefined}
   */
  const neighbour = (from, key) => {
    const cell = /** @type {HTMLTableCellElement} */ (from.closest("th, td"));
    const row = /** @type {HTMLElement} */ (cell.parentElement);
    const [beside, rows] = [stopsIn(row), all("tr:not([hidden])", box)];
    const here = beside.indexOf(from);
    const across = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: beside.length - 1 }[key];
    if (across !== undefined) return beside[across] ?? from;
    const down = { ArrowUp: -1, ArrowDown: 1, PageUp: -PAGE, PageDown: PAGE }[key];
    if (down === undefined) return undefined;
    const other = rows[Math.max(0, Math.min(rows.length - 1, rows.indexOf(row) + down))];
    return stopsIn(other.children[cell.cellIndex])[0] ?? stopsIn(other).at(-1);
  };

  box.addEventListener("keydown", (event) => {
    const from = hit(event, "a, button");
    const to = from && !isTyping(event) ? neighbour(from, event.key) : undefined;
    if (!to) return;
    event.preventDefault();
    to.focus({ preventScroll: true });
  });

  // The browser does not know that the headings, the names and the totals cover part of the box.
  box.addEventListener("focusin", (event) => {
    const focused = hit(event, "a, button");
    if (!focused) return;
    makeStop(focused);
    const [first, last] = [headings[0], headings[headings.length - 1]];
    box.style.scrollPadding = `${first.offsetHeight + 4}px ${last.offsetWidth + 4}px 4px ${first.offsetWidth + 4}px`;
    if (!focused.matches(":active")) focused.scrollIntoView({ block: "nearest", inline: "nearest" });
  });

  document.addEventListener("rows-changed", () => {
    if (!stop.isConnected || stop.closest("[hidden]")) makeStop(stopsIn(headings[0])[0]);
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || isTyping(event) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    byId("search").focus();
  });
}

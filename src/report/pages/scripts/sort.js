// Sorting by a heading: the id, the name, or the number of a column of marks.

{
  const buttons = all("#grid [data-sort]");

  /**
   * A row without a name or a mark goes last in either direction: no mark is no zero.
   * @param {string} by
   * @param {boolean} ascending
   */
  const sort = (by, ascending) => {
    const isText = by === "id" || by === "name";
    /** @param {HTMLTableRowElement} row */
    const valueIn = (row) => (isText ? row.dataset[by] : row.cells[Number(by)].dataset.points) ?? "";
    const rows = [...grid.body.rows].map((row) => ({ row, value: valueIn(row), at: grid.placeOf(row) }));
    const isChinese = rows.some(({ value }) => /\p{sc=Han}/u.test(value));
    const texts = new Intl.Collator(isChinese ? "zh" : undefined, { numeric: true });
    /** @type {(a: string, b: string) => number} */
    const compare = (a, b) => (ascending ? 1 : -1) * (isText ? texts.compare(a, b) : Number(a) - Number(b));
    rows.sort((a, b) => Number(!a.value) - Number(!b.value) || compare(a.value, b.value) || a.at - b.at);
    grid.body.replaceChildren(...rows.map(({ row }) => row));

    for (const button of buttons) {
      delete button.dataset.order;
      button.parentElement?.removeAttribute("aria-sort");
    }
    const chosen = buttons.find((button) => button.dataset.sort === by);
    chosen?.setAttribute("data-order", ascending ? "ascending" : "descending");
    chosen?.parentElement?.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  };

  for (const button of buttons) {
    button.onclick = () => {
      const { sort: by = "id", order } = button.dataset;
      const ascending = order ? order === "descending" : Number.isNaN(Number(by));
      sort(by, ascending);
      history.replaceState({ ...history.state, sort: { by, ascending } }, "");
    };
  }
  if (history.state?.sort) sort(history.state.sort.by, history.state.sort.ascending);
}

// What leads to a submission: a mark, a student's name, a group's buttons, and the address `#ID/PROBLEM/LINE`.

{
  /** @param {HTMLElement} person */
  const rowOf = (person) => Number(person.dataset.row);

  /** @param {HTMLElement} person */
  const follow = (person) => {
    const [row, group] = [rowOf(person), person.closest(".group")];
    if (person.dataset.problem) {
      const among = group ? all(".person", group).map(rowOf) : grid.shown();
      return panel.show({ row, problem: Number(person.dataset.problem) }, among);
    }
    grid.row(row).hidden = false;
    all("a", grid.row(row))[0].focus();
  };

  /**
   * @param {HTMLElement} button
   * @param {HTMLElement[]} members
   */
  const actOnGroup = (button, members) => {
    if (button.matches(".compare")) {
      follow(members[0]);
      panel.pin(true);
      panel.step(1, 0);
    } else if (button.matches(".copy")) {
      const names = members.map((member) => member.textContent).join("\n");
      navigator.clipboard.writeText(names).then(() => button.classList.add("copied"));
    }
  };

  /** @param {string[]} parts */
  const setAddress = (parts) => {
    const hash = parts.length > 0 ? `#${parts.map(encodeURIComponent).join("/")}` : "";
    history.replaceState(history.state, "", location.href.split("#")[0] + hash);
  };

  /** @param {HTMLElement} [line] */
  const choose = (line) => {
    if (!panel.place) return;
    for (const own of all("#detail-body .chosen")) own.classList.remove("chosen");
    line?.classList.add("chosen");
    const file = line?.closest(".source:not(:first-of-type)")?.getAttribute("data-file");
    const { row, problem } = panel.place;
    const parts = [grid.row(row).dataset.id, grid.problems[problem].dataset.slug, line?.dataset.line, file];
    setAddress(parts.filter((part) => typeof part === "string"));
  };

  const openAddress = () => {
    const decode = (/** @type {string} */ part) => new URLSearchParams(`p=${part}`).get("p");
    const [id, slug, number, file] = location.hash.slice(1).split("/").map(decode);
    const row = [...grid.body.rows].find((own) => own.dataset.id === id);
    const problem = grid.problems.findIndex((heading) => heading.dataset.slug === slug);
    if (!row || problem < 0) return;
    panel.show({ row: grid.placeOf(row), problem }, grid.shown());
    const source = all("#detail-body .source").find((own) => !file || own.dataset.file === file);
    const line = source && all(".line", source)[Number(number) - 1];
    line?.scrollIntoView({ block: "center" });
    choose(line);
  };

  document.addEventListener("click", (event) => {
    const [button, line] = [hit(event, "button"), hit(event, "#detail-body .line")];
    const [cell, group] = [button?.closest("td"), button?.closest(".group")];
    if (line) choose(line);
    else if (button?.matches(".person")) follow(button);
    else if (button && group) actOnGroup(button, all(".person", group));
    else if (cell?.parentElement?.parentElement === grid.body) {
      panel.show({ row: grid.placeOf(cell.parentElement), problem: cell.cellIndex - 1 }, grid.shown());
    }
  });
  document.addEventListener("detail-shown", () => choose());
  document.addEventListener("detail-closed", () => setAddress([]));
  addEventListener("pageshow", openAddress);
  addEventListener("hashchange", openAddress);
}

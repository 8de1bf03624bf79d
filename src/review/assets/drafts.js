// What the teacher is typing survives when a part of the page is drawn again.

const drafts = {
  /**
   * Notes the forms that are not saved, and the focus. The result puts them back after the drawing.
   * A draft keeps the rows that it was begun on, so it cannot overwrite what was saved since. Only one
   * that was refused, and so has been warned, takes the new rows.
   * @param {HTMLElement} part
   */
  keep(part) {
    const unsaved = all("form[data-unsaved]", part);
    const focused = part.contains(document.activeElement) ? /** @type {HTMLElement} */ (document.activeElement) : null;
    /** @param {HTMLElement | null | undefined} old */
    const successor = (old) => all("form", part).find((form) => form.dataset.key === old?.dataset.key);

    return () => {
      for (const form of unsaved) {
        const fresh = successor(form);
        if ("refused" in form.dataset) form.dataset.edit = fresh?.dataset.edit;
        delete form.dataset.refused;
        fresh?.replaceWith(form);
        form.closest("details")?.setAttribute("open", "");
      }
      const name = focused?.getAttribute("name");
      const form = successor(focused?.closest("form"));
      const field = name && form ? all(`[name=${name}]`, form)[0] : undefined;
      field?.focus({ preventScroll: true });
    };
  },
};

document.addEventListener("input", (event) => {
  hit(event, "form[data-edit]")?.setAttribute("data-unsaved", "");
});

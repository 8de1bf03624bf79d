// The keys of a review. Those that move from student to student are the report's own.

{
  /**
   * The first element that a selector finds in the dialog on top.
   * @param {string} selector
   */
  const onTop = (selector) => {
    const dialog = [panel.dialog, views.sheet].find((own) => own.open);
    return dialog ? all(selector, dialog) : [];
  };

  /** @type {Record<string, () => void>} */
  const actions = {
    d: () => views.open({ ask: "doubt", key: "", position: 0 }),
    o: () => views.open({ ask: "left" }),
    z: () => edits.undo(),
    c: () => onTop(".composer textarea")[0]?.focus(),
    m() {
      onTop("details.other")[0]?.setAttribute("open", "");
      onTop(".manual [name=mark], .adjustment.new [name=amount]")[0]?.focus();
    },
    j: () => panel.dialog.open || views.stepDoubt(1),
    k: () => panel.dialog.open || views.stepDoubt(-1),
  };

  document.addEventListener("keydown", (event) => {
    const field = hit(event, "form[data-edit] :is(input, select, textarea)");
    const isUndo =
      event.key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey && !hit(event, "input, textarea");
    // With an input method, Enter and Escape belong to the word that is being composed.
    if (event.isComposing) return;

    if (field && event.key === "Escape") field.closest("dialog")?.focus();
    else if (field?.matches("textarea") && event.key === "Enter" && !event.shiftKey)
      field.closest("form")?.requestSubmit();
    else if (isUndo) edits.undo();
    else if (isTyping(event) || event.repeat) return;
    else if (/^[1-9]$/.test(event.key)) onTop(".answer, .reuse")[Number(event.key) - 1]?.click();
    else if (Object.hasOwn(actions, event.key)) actions[event.key]();
    else return;
    event.preventDefault();
  });
}

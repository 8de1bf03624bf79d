// Saving edits one after another, undoing them, and hearing of changes from elsewhere.

const edits = {
  MOST_UNDONE: 200,
  /** Each request waits for the one before it. */
  queue: Promise.resolve(),
  timer: 0,

  /** The edits that undo this tab's own, the latest last. A reload keeps them. @type {Edit[]} */
  undoing: JSON.parse(sessionStorage.getItem(location.pathname) ?? "[]"),

  /** @param {() => Promise<void>} work */
  enqueue(work) {
    edits.queue = edits.queue.then(work, work);
  },

  /**
   * @param {Edit} edit
   * @param {HTMLElement} [form] It keeps what was typed if the edit is refused.
   */
  save(edit, form) {
    delete form?.dataset.unsaved;
    edits.enqueue(async () => {
      const news = await server.ask({ ask: "edit", since: server.revision, edit });
      if (news?.undo && news.undo.was.length + news.undo.now.length > 0) edits.undoing.push(news.undo);
      if (form && !news?.undo) Object.assign(form.dataset, { unsaved: "", refused: "" });
      else if (form instanceof HTMLFormElement && !form.matches(".saved")) form.reset();
      edits.follow(news);
    });
  },

  /** An edit that somebody has changed since is refused, and passed over. */
  undo() {
    edits.enqueue(async () => {
      const edit = edits.undoing.at(-1);
      const news = edit ? await server.ask({ ask: "edit", since: server.revision, edit }) : null;
      if (news) edits.undoing.pop();
      edits.follow(news);
    });
  },

  /** @param {Answer | null} news */
  follow(news) {
    if (!news) return;
    sessionStorage.setItem(location.pathname, JSON.stringify(edits.undoing.slice(-edits.MOST_UNDONE)));
    showAlert(news.refusal ?? "");
    const isRedrawn = news.rows?.some(({ at }) => at === panel.place?.row);
    edits.hear(news);
    if (panel.place && !isRedrawn) panel.show(panel.place, panel.among);
  },

  /** @param {Answer | null} news */
  hear(news) {
    if (news) views.takeIn(news);
    byId("undo").toggleAttribute("disabled", edits.undoing.length === 0);
    clearTimeout(edits.timer);
    const ask = async () => edits.hear(await server.ask({ ask: "news", since: server.revision }));
    edits.timer = setTimeout(() => edits.enqueue(ask), news?.busy ? 50 : 700);
  },

  /**
   * A form's edit, with its fields in each new row.
   * @param {HTMLFormElement} form
   * @param {SheetRow} [instead] Stands in for some of the fields.
   * @returns {Edit}
   */
  of(form, instead) {
    const { amount, ...fields } = /** @type {SheetRow} */ ({ ...Object.fromEntries(new FormData(form)), ...instead });
    if (amount !== undefined) {
      const isChange = /^\s*[-+−－＋]/.test(amount);
      Object.assign(fields, { mark: isChange ? "" : amount, change: isChange ? amount : "" });
    }
    if (fields.line) {
      const source = edits.sourceOf(form);
      const code = all(".line", source)[Number(fields.line) - 1]?.textContent;
      Object.assign(fields, { file: source.dataset.file, code });
    }
    const edit = /** @type {Edit} */ (JSON.parse(form.dataset.edit ?? ""));
    return { ...edit, now: edit.now.map((row) => ({ ...row, ...fields })) };
  },

  /**
   * The source whose line was clicked, or else the main one.
   * @param {HTMLElement} form
   */
  sourceOf(form) {
    const sources = all("#detail-body .source");
    return sources.find((source) => source.dataset.file === form.dataset.file) ?? sources[0];
  },

  /**
   * Gives a comment again, on the chosen line if there is one. One that is there already is taken away.
   * @param {HTMLElement} button
   */
  reuse(button) {
    const form = /** @type {HTMLFormElement} */ (button.closest("#editor, .content")?.querySelector(".composer"));
    const { comment = "", points = "", remove } = button.dataset;
    const line = /** @type {HTMLInputElement | null} */ (form.querySelector("[name=line]"));
    if (line && !line.reportValidity()) return;
    edits.save(remove && !line?.value ? JSON.parse(remove) : edits.of(form, { comment, points }));
    if (line) line.value = "";
  },
};

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if ("unsaved" in form.dataset) edits.save(edits.of(form), form);
  // The keys move on again.
  form.closest("dialog")?.focus();
});

// What is already in a sheet is saved as soon as the teacher leaves its form.
document.addEventListener("focusout", (event) => {
  const form = /** @type {HTMLFormElement | null} */ (hit(event, "form.saved[data-unsaved]"));
  if (!form || form.contains(/** @type {Node | null} */ (event.relatedTarget))) return;
  // A form that is only being drawn again has the focus back by then.
  queueMicrotask(() => {
    const isLeft = "unsaved" in form.dataset && !form.contains(document.activeElement);
    if (isLeft && form.checkValidity()) edits.save(edits.of(form), form);
  });
});

document.addEventListener("focusin", (event) => {
  const form = hit(event, "#editor .composer");
  const line = form?.querySelector("[name=line]");
  if (form && line) line.setAttribute("max", String(all(".line", edits.sourceOf(form)).length));
});

document.addEventListener("click", (event) => {
  const [button, line] = [hit(event, "button"), hit(event, "#detail-body .line")];
  const field = /** @type {HTMLInputElement | null} */ (document.querySelector("#editor .composer [name=line]"));
  if (button?.dataset.edit) {
    // A second click would give the same answer again.
    button.setAttribute("disabled", "");
    edits.save(JSON.parse(button.dataset.edit));
    edits.enqueue(async () => button.removeAttribute("disabled"));
  } else if (button?.matches(".reuse")) edits.reuse(button);
  else if (button?.id === "undo") edits.undo();
  else if (line && field?.form && getSelection()?.isCollapsed) {
    field.value = line.dataset.line ?? "";
    Object.assign(field.form.dataset, { file: hit(event, ".source")?.dataset.file, unsaved: "" });
    field.form.querySelector("textarea")?.focus();
  }
});

edits.hear({ busy: true });
